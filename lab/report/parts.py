"""What each section hands to the report, and the words and charts that they share."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import FuncFormatter

from footpath.lab import charts
from footpath.lab.report.estimates import Estimate
from footpath.lab.sheet import Note, Picture, Section


class Headline(NamedTuple):
    """It names no page and no person, since the wiki goes on showing it after one is hidden."""

    finding: str
    advice: str
    figures: str = ""

    @property
    def detail(self) -> str:
        return f"{self.figures} {self.advice}".strip()


class Part(NamedTuple):
    section: Section
    headline: Headline
    has_result: bool = True


def too_thin(title: str, purpose: str, headline: Headline) -> Part:
    return Part(Section(title, [Note(f"{purpose} {headline.advice}", headline.finding)]), headline, has_result=False)


def percent(share: float) -> str:
    return f"{share:.0%}"


def signed(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}".replace("-", "−")


def span(estimate: Estimate, show: Callable[[float], str]) -> str:
    return f"{show(estimate.low)} to {show(estimate.high)}"


def day(time: float) -> str:
    return str(np.datetime64(int(time), "s").astype("datetime64[D]"))


def ranges(
    rows: Mapping[str, Estimate], show: Callable[[float], str], axis: str, caption: str, *stressed: str
) -> Picture:
    """A dot with its interval for each row, beside a line at zero. Rows that are `stressed` stand out in colour."""
    with charts.new_figure(0.75 + 0.42 * len(rows)) as figure:
        axes = figure.subplots()
        for place, (name, one) in enumerate(rows.items()):
            colour = charts.BLUE if name in stressed else charts.GREY
            axes.plot([one.low, one.high], [place, place], color=colour, linewidth=2)
            axes.plot(one.value, place, "o", color=colour)
            value = axes.annotate(show(one.value), (one.value, place), (0, 7), textcoords="offset points", ha="center")
            value.set_bbox({"color": "white", "pad": 0})
        axes.axvline(0, color=charts.GREY, linewidth=0.8, linestyle="--")
        axes.set_yticks(range(len(rows)), [charts.label(name, 18) for name in rows])
        axes.set(xlabel=axis, ylim=(len(rows) - 0.6, -0.7))
        axes.margins(x=0.1)
        axes.locator_params("x", nbins=5, steps=[1, 2, 5, 10])
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: show(value)))
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
        axes.grid(axis="y", visible=False)
        said = "; ".join(f"{name}: {show(one.value)} ({span(one, show)})" for name, one in rows.items())
        return Picture(charts.as_chart(figure, f"{axis}. {said}."), caption)
