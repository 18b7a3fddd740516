"""A simulation's results in plain words and tables, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from footpath.config.learning import Learning
from footpath.lab.sheet import Paragraph, Table
from footpath.lab.simulation.calibration import Calibration, Fit
from footpath.lab.simulation.comparison import Comparison, Estimate, Measure, Verdict
from footpath.lab.simulation.plans import CURRENT, RULES

CLOSE_GAP, CLOSE_POPULARITY = 10, 0.15
"""A fit is close if it is within so much of what one half of the real visits achieves against the other."""


@dataclass(frozen=True)
class Study:
    setting: str
    """What was simulated, in a sentence."""
    seeds: Sequence[int]
    comparisons: Sequence[Comparison]
    tried: Mapping[str, Learning] = field(default_factory=dict)
    calibration: Calibration | None = None


def findings(study: Study) -> list[Paragraph]:
    found = []
    for one in study.comparisons:
        where = f"{one.plan.title}: " if len(study.comparisons) > 1 else ""
        found += [Paragraph(_evidence(one, arm), f"{where}{_verdict(one, arm)}.") for arm in one.rivals]
    return found or [_state(study.comparisons[0])]


def advice(study: Study) -> str | None:
    """What to do next, where an admin's own settings were simulated."""
    one = study.comparisons[0]
    if one.baseline != CURRENT:
        return None
    if not one.rivals:
        return "To try a change, add for example: --try discover_prior=30 --try symmetry=0.6"
    verdicts = {arm: one.verdict(arm) for arm in one.rivals}
    if helpful := [arm for arm, verdict in verdicts.items() if verdict is Verdict.HELPS]:
        best = max(helpful, key=lambda arm: one.curve(arm)[-1].mean)
        risky = study.tried[best].min_readers < Learning().min_readers
        return f"Consider {best}: put it under [learning] in footpath.toml, and restart the sidecar." + risky * (
            " But with min_readers below 3, one person's reading can show in a box."
        )
    unsure = Verdict.UNCLEAR in verdicts.values()
    return (
        "Keep the current settings."
        + unsure * f" To settle what is unclear, add --seeds {min(3 * len(study.seeds), 100)}."
    )


def tables(one: Comparison) -> list[Table]:
    """The measures that decide, with their intervals, and then the rest."""
    deciding, others = one.measures[:2], one.measures[2:]
    columns = [name for measure in deciding for name in (measure.value, "Change")]
    names = {arm: arm.replace("=", " = ") for arm in one.runs}  # so that a narrow screen breaks them there
    rows = [
        [name, *(cell for measure in deciding for cell in (_level(one, arm, measure), _change(one, arm, measure)))]
        for arm, name in names.items()
    ]
    kept = slice(None) if one.rivals else slice(None, None, 2)
    made = [Table(one.plan.title, ["", *columns[kept]], [[row[0], *row[1:][kept]] for row in rows])]
    if others:
        rest = [[name, *(_rough(one.level(arm, measure)) for measure in others)] for arm, name in names.items()]
        made.append(Table("Other measures, in percent", ["", *(measure.value for measure in others)], rest))
    return made


def fit_table(calibration: Calibration) -> Table:
    def cells(fit: Fit) -> list[str]:
        seconds = "not timed" if fit.seconds_gap is None else f"{fit.seconds_gap:.1f}%"
        return [f"{fit.length_gap:.1f}%", seconds, f"{fit.popularity:.2f}"]

    readings = {"Simulated readers": calibration.simulated, "The other real visits": calibration.fitted}
    return Table(
        "Likeness to the half of the real visits that was held out",
        ["", "Visit length (0% is best)", "Reading time (0% is best)", "Popularity (1 is best)"],
        [[name, *cells(calibration.fit_of(reading))] for name, reading in readings.items()],
    )


def fit_verdict(calibration: Calibration) -> Paragraph:
    fit, best = calibration.fit_of(calibration.simulated), calibration.fit_of(calibration.fitted)
    off = {
        "visit length": fit.length_gap > best.length_gap + CLOSE_GAP,
        "reading time": (fit.seconds_gap or 0) > (best.seconds_gap or 0) + CLOSE_GAP,
        "popularity": fit.popularity < best.popularity - CLOSE_POPULARITY,
    }
    if poor := [name for name, wrong in off.items() if wrong]:
        return Paragraph("Take the results as a hint only.", f"The simulated readers differ in {' and '.join(poor)}.")
    return Paragraph("Why they choose a link is still assumed.", "The simulated readers are close to the real ones.")


def _verdict(one: Comparison, arm: str) -> str:
    verdict = one.verdict(arm)
    if one.baseline != RULES:
        return f"{arm} {verdict}"
    place = {Verdict.HELPS: "ahead of", Verdict.HURTS: "behind"}.get(verdict, "not clearly apart from")
    return f"{arm}: {place} the three rules"


def _evidence(one: Comparison, arm: str) -> str:
    said = [
        f"{measure.value}: {_level(one, arm, measure)} against {_level(one, one.baseline, measure)}."
        for measure in one.measures[:2]
    ]
    if one.baseline == RULES:
        clicks, last = one.catches_up(arm), one.plan.stages[-1]
        when = f"Does not reach their level in {last:,}" if clicks is None else f"Reaches their level after {clicks:,}"
        said.append(f"{when} clicks.")
    return " ".join(said)


def _state(one: Comparison) -> Paragraph:
    first, *_, last = one.curve(one.baseline)
    return Paragraph(
        f"From text and links alone it finds {first.mean:.0f}%.",
        f"After {one.plan.stages[-1]} weeks the box finds {last.mean:.0f}% of the missing links.",
    )


def _level(one: Comparison, arm: str, measure: Measure) -> str:
    level = one.level(arm, measure)
    return f"{level.mean:.1f}%" if level else "–"


def _rough(level: Estimate | None) -> str:
    return f"{level.mean:.0f} ±{level.margin:.0f}" if level else "–"


def _change(one: Comparison, arm: str, measure: Measure) -> str:
    change = None if arm == one.baseline else one.change(arm, measure)
    return f"{change.mean:+.1f} ±{change.margin:.1f}" if change else ""
