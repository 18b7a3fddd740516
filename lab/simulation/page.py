"""A simulation's results as one HTML page."""

from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from footpath.lab import charts
from footpath.lab.sheet import Block, Bullets, Note, Paragraph, Picture, Section, render
from footpath.lab.simulation import findings
from footpath.lab.simulation.calibration import LONGEST_VISIT, Calibration
from footpath.lab.simulation.comparison import Comparison, Measure, Verdict
from footpath.lab.simulation.plans import RULES
from footpath.learner.arrays import Numbers

MEANINGS = {
    Measure.RECOVERY: "Of each page's ten truly closest pages, the share among the ten links that it shows.",
    Measure.FOUND: "Of the three truly closest pages that a page did not link to, the share in its box.",
    Measure.STRAY: "Of the box's six places, the share that hold a page of little use. Lower is better.",
    Measure.USEFUL: "The share that hold a page of use. The places that are left are empty.",
    Measure.KEPT: "Of the entries that were off the subject after one week, the share still there at the end.",
    Measure.SEARCHED: "The share of the last week's steps for which neither a link nor the box would do.",
    Measure.PERSONAL: "The share of members' picks that are near their true interests.",
    Measure.ANSWERS: "Of the questions with several answers, the share that show the best first. It varies a lot.",
}
DASHES = ("-", "--", "-.", ":")
MOST_BANDS = 4


def page(study: findings.Study) -> str:
    first: list[Block] = [Paragraph(study.setting), Bullets(findings.findings(study))]
    if advice := findings.advice(study):
        first.append(Note(advice, "What to do."))
    if study.comparisons[0].rivals:
        first.append(_changes(study.comparisons))
    sections = [Section("What it shows", first)]
    sections += [Section(one.plan.title, [_curves(one), *findings.tables(one)]) for one in study.comparisons]
    if calibration := study.calibration:
        fit: list[Block] = [findings.fit_verdict(calibration), findings.fit_table(calibration)]
        sections.append(Section("How well the simulation fits", [*fit, *fit_pictures(calibration)]))
    terms = [Paragraph(MEANINGS[measure], f"{measure.value}.") for measure in study.comparisons[0].measures]
    terms.append(
        Paragraph("In points, beside the first row. Luck alone could move it by the amount after ±.", "Change.")
    )
    sections.append(Section("What the figures mean", [Bullets(terms)]))
    runs = f"{len(study.seeds)} runs of each, from seed {study.seeds[0]}"
    return render("Footpath simulation", f"{runs}. These readers are simulated, and real ones may differ.", sections)


def _changes(comparisons: Sequence[Comparison]) -> Picture:
    measure, several = comparisons[0].measures[0], len(comparisons) > 1
    rows = [
        (f"{one.plan.title}\n{arm}" if several else charts.label(arm), change, one.verdict(arm))
        for one in comparisons
        for arm in one.rivals
        if (change := one.change(arm, measure))
    ]
    with charts.new_figure(height=0.9 + 0.45 * len(rows)) as figure:
        axes = figure.subplots()
        for place, (_, change, verdict) in enumerate(rows):
            colour = {Verdict.HELPS: charts.BLUE, Verdict.HURTS: charts.VERMILION}.get(verdict, charts.GREY)
            axes.errorbar(change.mean, place, xerr=change.margin, fmt="o", color=colour, capsize=3)
        axes.axvline(0, color=charts.INK, linewidth=1)
        widest = 1.1 * max(2, *(max(-change.low, change.high) for _, change, _ in rows))
        axes.set_yticks(range(len(rows)), [name for name, *_ in rows])
        axes.set(xlim=(-widest, widest), ylim=(len(rows) - 0.5, -0.5), xlabel="← worse · change in points · better →")
        axes.grid(False, axis="y")
        caption = f"{measure.value}, beside “{comparisons[0].baseline}”. A bar that crosses the line could be luck."
        return Picture(charts.as_chart(figure, caption), caption)


def _curves(one: Comparison) -> Picture:
    stages, name, banded = one.plan.stages, one.measures[0].value, len(one.runs) <= MOST_BANDS
    with charts.new_figure(height=3 + 0.2 * len(one.runs)) as figure:
        axes = figure.subplots()
        for number, arm in enumerate(one.runs):
            mean, low, high = np.array(one.curve(arm)).T
            colour = charts.COLOURS[(number - 1) % len(charts.COLOURS)] if number else charts.INK
            axes.plot(stages, mean, DASHES[number % len(DASHES)], color=colour, label=charts.label(arm, 50))
            if banded:
                axes.fill_between(stages, low, high, color=colour, alpha=0.1, linewidth=0)
        if one.baseline == RULES:
            axes.axhline(one.curve(RULES)[-1].mean, color=charts.GREY, linewidth=0.8)
        axes.set(xlabel=one.plan.axis, title=f"{name} (higher is better)", xlim=(0, stages[-1]))
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(decimals=0))
        figure.legend(loc="outside lower left")
        caption = "Each line is the mean of the runs." + banded * " Its band shows how unsure that is."
        return Picture(charts.as_chart(figure, f"{name}, by {one.plan.axis.lower()}"), caption)


def fit_pictures(calibration: Calibration) -> list[Picture]:
    real, simulated = calibration.held_out, calibration.simulated
    lengths = np.arange(1, LONGEST_VISIT + 2) - 0.5
    made = [_shares("Pages in a visit", "visits", real.lengths, simulated.lengths, lengths)]
    if calibration.fit_of(simulated).seconds_gap is not None:
        seconds = np.unique(np.geomspace(1, 1800, 22).round()) - 0.5
        made.append(_shares("Seconds on a page", "views", real.timed, simulated.timed, seconds, log=True))
    views = [one.popularity(calibration.pages) + 1.0 for one in (real, simulated)]
    views[1] *= views[0].sum() / views[1].sum()
    with charts.new_figure() as figure:
        axes = figure.subplots()
        axes.loglog(*views, ".", alpha=0.4)
        ends = views[0].min(), views[0].max()
        axes.plot(ends, ends, color=charts.INK, linewidth=1)
        axes.set(xlabel="Real views + 1", ylabel="Simulated, to scale", title="Popularity")
        axes.minorticks_off()
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        caption = "Each dot is a page. On the line, it is read as much in the simulation as on the wiki."
        return [*made, Picture(charts.as_chart(figure, caption), caption)]


def _shares(title: str, noun: str, real: Numbers, simulated: Numbers, bins: Numbers, *, log: bool = False) -> Picture:
    with charts.new_figure(height=2.4) as figure:
        axes = figure.subplots()
        shares = [100 * np.histogram(values, bins)[0] / len(values) for values in (real, simulated)]
        axes.stairs(shares[0], bins, fill=True, color=charts.GREY, alpha=0.35, label="Real")
        axes.stairs(shares[1], bins, color=charts.BLUE, linewidth=1.5, label="Simulated")
        axes.set(title=title, ylabel=f"% of {noun}", xscale="log" if log else "linear")
        axes.minorticks_off()
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
        axes.legend()
        caption = "The closer the line follows the grey, the better the fit."
        return Picture(charts.as_chart(figure, f"{title}, real and simulated"), caption)
