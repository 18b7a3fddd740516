"""Forest and funnel plots of pooled tables, and the figures of a trial."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from footpath.lab.charts import BLUE, FAINT, GREY, INK, VERMILION, Chart, as_chart, label, new_figure
from footpath.lab.pooled_words import MEASURES, amount
from footpath.lab.pooling import Effect, Measure, Pooled, Z, pool
from footpath.lab.sheet import Picture
from footpath.lab.trials.records import RIVAL, Rate, TrialResult
from footpath.lab.trials.words import ARM_NAMES
from footpath.learner.arrays import Doubles

MOST_ROWS = 60


def figures(result: TrialResult) -> list[Picture]:
    """As many as there is evidence for, which may be none. Forest plots make no allowance for early looks."""
    names, pictures = ARM_NAMES[result.trial.kind], []
    for caption, rates in (
        ("Readers who followed a suggestion", [arm.followed for arm in result.arms]),
        ("Readers who called their list relevant", [arm.relevant for arm in result.arms]),
    ):
        if shown := [(name, rate) for name, rate in zip(names, rates, strict=False) if rate]:
            pictures.append(Picture(_rates(shown, caption), f"{caption}. The true share is probably within the line."))
    for split, strata in (("week", result.weeks), ("topic", result.topics)):
        studies = [stratum.against(RIVAL) for stratum in strata]
        if result.trial.state == "complete" and sum(study.is_informative for study in studies) > 1:
            caption = (
                f"{names[0].capitalize()} against {names[RIVAL]}, by the {split} of a reader's first list. Right of "
                f"the dashed line, {names[0]} did better. One {split} may stand out by chance: go by the verdict."
            )
            pictures.append(Picture(forest(pool(studies, Measure.RD), "Difference in readers per 100"), caption))
    return pictures


def forest(pooled: Pooled, axis: str = "") -> Chart:
    """Of more than `MOST_ROWS` studies it draws the most precise."""
    precise = set(np.argsort([effect.error for _, effect in pooled.effects])[:MOST_ROWS].tolist())
    rows = [row for index, row in enumerate(pooled.effects) if index in precise]
    models = {"fixed": ("Fixed effect", pooled.fixed), "random": ("Random effects", pooled.random)}
    totals = list(models.values()) if pooled.model == "both" else [("All together", pooled.best)]
    errors = np.array([effect.error for _, effect in rows])
    places = [*range(len(rows)), *(len(rows) + 0.4 + index for index in range(len(totals)))]
    with new_figure(height=0.9 + 0.26 * len(places)) as figure:
        axes = figure.subplots()
        _intervals(axes, [effect for _, effect in rows], 10 + 70 * (errors.min() / errors) ** 2, "s")
        for place, (_, total) in zip(places[len(rows) :], totals, strict=True):
            corners = [total.low, total.estimate, total.high, total.estimate]
            axes.fill(corners, [place, place - 0.35, place, place + 0.35], color=VERMILION, zorder=3)
        names = [*(label(study.name, lines=1) for study, _ in rows), *(name for name, _ in totals)]
        axes.set_yticks(places, names)
        for tick in axes.get_yticklabels()[len(rows) :]:
            tick.set_fontweight("bold")
        axes.set_ylim(places[-1] + 0.8, -0.8)
        _scale(axes, pooled.measure, axis)
        return as_chart(figure, f"Forest plot. All together: {amount(pooled.best, pooled.measure)}.")


def funnel(pooled: Pooled) -> Chart:
    estimates, errors = np.array([(effect.estimate, effect.error) for _, effect in pooled.effects]).T
    centre, depth = np.average(estimates, weights=errors**-2), 1.1 * errors.max()
    with new_figure(height=3.2) as figure:
        axes = figure.subplots()
        axes.fill([centre - Z * depth, centre, centre + Z * depth], [depth, 0, depth], color=FAINT)
        axes.axvline(centre, color=VERMILION, linewidth=1)
        axes.scatter(estimates, errors, s=22, color=BLUE, zorder=3)
        axes.set_ylim(depth, -0.03 * depth)
        axes.set_yticks([0.12 * depth, 0.88 * depth], ["Precise\nstudies", "Rough\nstudies"])
        axes.tick_params(axis="y", length=0)
        axes.grid(False)
        _scale(axes, pooled.measure, "")
        return as_chart(figure, "Funnel plot of each study's effect against its standard error.")


def _rates(rates: Sequence[tuple[str, Rate]], description: str) -> Chart:
    with new_figure(height=0.6 + 0.5 * len(rates)) as figure:
        axes = figure.subplots()
        _intervals(axes, [Effect(rate.share, rate.low, rate.high) for _, rate in rates], 45, "o")
        names = [f"{name.capitalize()}\n{rate.events:,} of {rate.total:,}" for name, rate in rates]
        axes.set_yticks(range(len(rates)), names)
        axes.set(xlim=(0, None), ylim=(len(rates) - 0.5, -0.5))
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{100 * x:g}%"))
        shares = ", ".join(f"{name} {rate.share:.0%}" for name, rate in rates)
        return as_chart(figure, f"{description}: {shares}.")


def _intervals(axes: Axes, effects: Sequence[Effect], sizes: float | Doubles, marker: str) -> None:
    places = range(len(effects))
    axes.hlines(places, [one.low for one in effects], [one.high for one in effects], color=INK, linewidth=1.2)
    axes.scatter([one.estimate for one in effects], places, s=sizes, marker=marker, color=BLUE, zorder=3)
    axes.grid(False, axis="y")
    axes.tick_params(axis="y", length=0)


def _scale(axes: Axes, measure: Measure, name: str) -> None:
    """Marks the place of no difference. Ratios are drawn as logarithms, and labelled as ratios."""
    axes.axvline(0, color=GREY, linestyle="--", linewidth=1)
    axes.set_xlabel(name or MEASURES[measure])
    if measure is Measure.RD:
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{100 * x:+g}" if abs(x) > 1e-12 else "0"))
        return
    low, high = axes.get_xlim()
    bases = (1.01, 1.05, 1.1, 1.25, 1.5, 2, 5, 10, 100, 10_000)
    step = math.log(next((base for base in bases if high - low < 6 * math.log(base)), bases[-1]))
    ticks = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
    axes.set_xticks(ticks, [f"{float(f'{math.exp(tick):.3g}'):g}" for tick in ticks])
