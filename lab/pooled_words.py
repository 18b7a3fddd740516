"""Pooled tables in plain words."""

import math

from footpath.lab.pooling import Effect, Measure, Pooled

MEASURES = {Measure.OR: "Odds ratio", Measure.RR: "Risk ratio", Measure.RD: "Risk difference, per 100"}
FEWEST_FOR_EGGER, LOPSIDED = 10, 0.10


def amount(effect: Effect, measure: Measure) -> str:
    """Such as "0.62 (0.57 to 0.67)"."""
    estimate, low, high = (
        f"{100 * value:+.2f}" if measure is Measure.RD else format(math.exp(value), ".2f" if -5 < value < 9 else ".1e")
        for value in (effect.estimate, effect.low, effect.high)
    )
    return f"{estimate} ({low} to {high})"


def sentences(pooled: Pooled, studies: int) -> list[str]:
    """The conclusion first. `studies` counts those that tell nothing too."""
    best, told = pooled.best, len(pooled.effects)
    conclusion = (
        "There is no clear difference from the controls"
        if best.low <= 0 <= best.high
        else f"The event is clearly {'more' if best.low > 0 else 'less'} common than among the controls"
    )
    said = [f"{conclusion}. {MEASURES[pooled.measure]}: {amount(best, pooled.measure)}."]
    if told == 1:
        said.append("This rests on one study, so there is nothing to compare it with.")
    else:
        said += [_agreement(pooled), _symmetry(pooled)]
    if told < studies:
        said.append(f"In {studies - told} of {studies} studies nobody or everybody had the event, so no effect shows.")
    return said


def table(pooled: Pooled) -> tuple[list[str], list[list[str]]]:
    """The columns and the rows."""
    rows = [
        [
            "".join(filter(str.isprintable, study.name)),
            f"{study.events:,}/{study.total:,}",
            f"{study.control_events:,}/{study.control_total:,}",
            amount(effect, pooled.measure),
        ]
        for study, effect in pooled.effects
    ]
    for name, effect in (("Fixed effect", pooled.fixed), ("Random effects", pooled.random)):
        rows.append([name, "", "", amount(effect, pooled.measure)])
    return ["Study", "Events", "Controls", MEASURES[pooled.measure]], rows


def _agreement(pooled: Pooled) -> str:
    spread = pooled.heterogeneity
    figures = f"(Q = {spread.q:.1f} on {spread.df} df, {_p(spread.p)}, I² = {spread.i2:.0f}%)"
    return {
        "fixed": f"The studies differ no more than chance explains {figures}, so the fixed effect applies.",
        "both": f"Whether the studies agree is borderline {figures}. Weigh both models; the above is random effects.",
        "random": f"The studies differ more than chance explains {figures}, so random effects apply.",
    }[pooled.model]


def _symmetry(pooled: Pooled) -> str:
    if pooled.egger is None:
        return "Egger's test for missing studies needs three or more that differ in precision and effect."
    figures = f"(Egger's t = {pooled.egger.t:.2f}, {_p(pooled.egger.p)})"
    if len(pooled.effects) < FEWEST_FOR_EGGER:
        return f"With fewer than {FEWEST_FOR_EGGER} studies it is hard to tell whether some are missing {figures}."
    if pooled.egger.p < LOPSIDED:
        return f"Small studies show other effects than large ones {figures}. Some results may have gone unreported."
    return f"Small and large studies tell the same story {figures}."


def _p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
