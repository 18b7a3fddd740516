"""The section on whether demand draws answers."""

import math

from matplotlib.ticker import PercentFormatter

from footpath.lab import charts
from footpath.lab.report.parts import Headline, Part, percent, span, too_thin
from footpath.lab.report.waiting import FEWEST_ANSWERED, FEWEST_EACH, FOLLOWED_DAYS, Pull, Wait, pull
from footpath.lab.sheet import Block, Note, Paragraph, Picture, Section

TITLE = "Does demand draw answers?"
SHOW_WANTED = "Put the FAQ's “Most wanted” list where members will see it, such as on the main page."
NO_FAQ = too_thin(
    "Questions and answers",
    "This shows whether demand draws answers, and what members, bots and groups contribute.",
    Headline("The FAQ has no questions.", "If you want one, set $wgFootpathFaq on the wiki and ask on Special:FAQ."),
)


def part(questions: list[Wait]) -> Part:
    if not (found := pull(questions)):
        finding = "There are too few questions to tell whether demand draws answers."
        advice = (
            f"It takes {2 * FEWEST_EACH} that were asked on the wiki, were still open after a day and differed in "
            f"demand by then, with {FEWEST_ANSWERED} answered since. So far {len(questions):,} stayed open that long. "
            "Ask members to rate the importance of new questions."
        )
        return too_thin(TITLE, "This compares the waits of more and less wanted questions.", Headline(finding, advice))
    headline = _headline(found)
    blocks: list[Block] = [
        Paragraph(
            "Answers bring readers, so demand has to be measured first. This takes the questions that were still open "
            "after a day, and splits each month's by their ratings and readers up to then. One that is still "
            "unanswered counts for as long as it has waited. Imported questions are left out."
        ),
        Paragraph(headline.figures, headline.finding),
        _picture(found),
        _more(found),
        Paragraph("This is no experiment: a clear question may attract both demand and answers."),
    ]
    return Part(Section(TITLE, blocks), headline)


def _times(logarithm: float) -> str:
    return f"{math.exp(logarithm):.1f}"


def _headline(found: Pull) -> Headline:
    finding, advice = (
        ("Questions in demand wait longer.", "They may be the hard ones, so take them to an expert."),
        ("Questions in demand are not clearly answered sooner.", SHOW_WANTED),
        ("Questions in demand are answered sooner.", "Keep asking members to rate new questions."),
    )[found.speed.direction + 1]
    rate = f"{_times(found.speed.value)} times the rate for the others ({span(found.speed, _times)})"
    return Headline(finding, advice, f"Their first answers come at {rate}.")


def _more(found: Pull) -> Block:
    if not found.more:
        return Note(f"Too few questions have been followed for {FOLLOWED_DAYS} days.", "Do they get more answers?")
    verdict = ("They get fewer answers.", "They do not clearly get more answers.", "They get more answers.")
    gap = span(found.more, lambda answers: f"{answers:+.1f}".replace("-", "−"))
    return Paragraph(
        f"In {FOLLOWED_DAYS} days, the gap is {gap} answers a question.", verdict[found.more.direction + 1]
    )


def _picture(found: Pull) -> Picture:
    with charts.new_figure() as figure:
        axes = figure.subplots()
        for name, curve, style in (("More wanted", found.high, "-"), ("Less wanted", found.low, "--")):
            label = f"{name} ({curve.questions:,})"
            axes.step(curve.days + 1, curve.answered, where="post", linestyle=style, label=label)
        axes.set(xlabel="Days since it was asked", ylabel="Questions with an answer", xlim=(0, None), ylim=(0, 1.02))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        figure.legend(loc="outside upper center", ncols=2)
        high, low = percent(found.high.answered[-1]), percent(found.low.answered[-1])
        said = f"In the end {high} of the more wanted questions had an answer, and {low} of the less wanted."
        return Picture(charts.as_chart(figure, said), f"The higher line is answered sooner. {said}")
