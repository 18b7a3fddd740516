"""The section on blind trials."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from footpath.lab.report.parts import Headline, Part, day, too_thin
from footpath.lab.sheet import Block, Bullets, Heading, Paragraph, Section, Table
from footpath.lab.trials import plots, words
from footpath.lab.trials.records import TrialResult
from footpath.lab.trials.strata import OTHERS

TITLE = "Do readers prefer Footpath's lists?"
PURPOSE = "In a blind trial each reader gets one of three kinds of list by chance, and is not told which."


def topic_name(name: str, shown: Collection[str]) -> str:
    """A result keeps the names of its day, and one of those topics may have been hidden since."""
    return name if name in shown or name == OTHERS else "Unnamed topic"


def part(results: Sequence[TrialResult], shown: Collection[str]) -> Part:
    """`results` has the latest first. Only the latest of each kind is shown in full. `shown` names the topics."""
    if not results:
        advice = "To learn what readers prefer, set $wgFootpathTrials on the wiki and start one on Special:Trials."
        return too_thin(TITLE, PURPOSE, Headline("No blind trial has been run.", advice))
    latest = {one.trial.kind: one.trial.id for one in reversed(results)}.values()
    blocks: list[Block] = [Paragraph(PURPOSE)]
    for result in results:
        if result.trial.id in latest:
            topics = tuple(replace(one, name=topic_name(one.name, shown)) for one in result.topics)
            blocks += _in_full(replace(result, topics=topics))
    if earlier := [
        Paragraph(words.verdict(one), f"{words.title(one)}.") for one in results if one.trial.id not in latest
    ]:
        blocks += [Heading("Earlier trials"), Bullets(earlier)]
    told = next((one for one in results if one.verdict not in ("early", "thin")), None)
    leading = told or results[0]
    headline = Headline(f"{words.title(leading)}. {words.verdict(leading)}", _advice(leading))
    return Part(Section(TITLE, blocks), headline, has_result=bool(told))


def _advice(result: TrialResult) -> str:
    return re.sub("`(.*?)`", r"“\1”", words.advice(result))


def _in_full(result: TrialResult) -> list[Block]:
    return [
        Heading(f"{words.title(result)}, from {day(result.trial.started)}"),
        Paragraph(_advice(result), words.verdict(result)),
        *(Paragraph(words.comparison(result, one)) for one in result.comparisons),
        *plots.figures(result),
        *([_questionnaire(result)] if result.questionnaire else []),
    ]


def _questionnaire(result: TrialResult) -> Table:
    return Table(
        "Readers who agreed with the questionnaire's statements. A dash stands for too few replies.",
        ["Statement", *(name.capitalize() for name in words.ARM_NAMES[result.trial.kind])],
        [
            [one.statement, *(f"{sum(points[-2:])} of {sum(points)}" if points else "–" for points in one.counts)]
            for one in result.questionnaire
        ],
    )
