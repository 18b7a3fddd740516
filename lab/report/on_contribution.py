"""The section on the contribution index."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np

from footpath.lab import charts, contribution
from footpath.lab.contribution import Factor, Gain, Index, Question, Weights
from footpath.lab.report.parts import Headline, Part, day, too_thin
from footpath.lab.sheet import Block, Heading, Note, Paragraph, Picture, Section, Table
from footpath.learner.arrays import Doubles
from footpath.learner.records import DAY, Contribution

TITLE = "Who answers the questions?"
RECENT_DAYS, LISTED, DRAWN, POINTS = 90, 15, 4, 200
SLUMP = 0.5
"""Of the rise in the period before."""
COMMUNITY, MEMBERS, BOTS, IMPORTED, UNNAMED = (
    "The community",
    "Members",
    "Bots",
    "Imported posts",
    "Unlisted or anonymous",
)


class Person(NamedTuple):
    """An account that may be named."""

    name: str
    bot: bool
    groups: tuple[str, ...]


def part(questions: Sequence[Question], people: Mapping[int, Person], now: float) -> Part:
    """Groups count only those in `people`, or a small group would give away a member who is unlisted."""
    if not questions:
        headline = Headline("No question has an answer yet.", "The index starts with the first answer in the FAQ.")
        return too_thin(TITLE, "This puts members, bots and groups on one scale, by what they answer.", headline)
    weights = contribution.weigh(questions, now)
    gains = contribution.gains(questions, weights)
    named = [gain for gain in gains if not gain.answer.post.person and gain.answer.post.user in people]
    kinds = _indexes(gains, lambda post: (COMMUNITY, _kind(post, people)))
    if len(kinds) == 2:  # one kind is the whole community
        kinds = {COMMUNITY: kinds[COMMUNITY]}
    robots = {one.name for one in people.values() if one.bot}
    accounts = _indexes(named, lambda post: [people[post.user].name])
    members, bots = ({name: one for name, one in accounts.items() if (name in robots) == bot} for bot in (False, True))
    groups = _indexes(named, lambda post: people[post.user].groups)
    first = np.clip(gains[0].time, 0, now)  # an archive's dates may be anything
    times = np.linspace(first - 7 * DAY, now, POINTS, dtype=np.float64)
    blocks: list[Block] = [
        Paragraph(
            "The contribution index adds up the questions that someone has answered for others. A long question that "
            "waited for a good answer counts for more, and so does a well-rated answer. Only the best answer to a "
            "question counts, so the parts may add up to more than the whole. Past values use today's ratings."
        ),
        _picture(kinds, times, "A line is steep where much was answered, and flat where nothing was."),
        _table("Who", kinds, now),
    ]
    for title, column, found in ((MEMBERS, "Member", members), (BOTS, "Bot", bots), ("Groups", "Group", groups)):
        if found:
            leaders = dict(list(found.items())[:DRAWN])
            drawn = [_picture(leaders, times, f"The leading {title.lower()} over time.")] if len(found) > 1 else []
            blocks += [Heading(title), *drawn, _table(column, found, now)]
    blocks += [Heading("How the index is weighted"), _weights(weights)]
    return Part(Section(TITLE, blocks), _headline(kinds[COMMUNITY], members, now))


def _kind(post: Contribution, people: Mapping[int, Person]) -> str:
    if post.person:
        return IMPORTED
    return UNNAMED if post.user not in people else BOTS if people[post.user].bot else MEMBERS


def _indexes(gains: Sequence[Gain], agents: Callable[[Contribution], Iterable[str]]) -> dict[str, Index]:
    """The highest first."""
    own = defaultdict[str, list[Gain]](list)
    for gain in gains:
        for agent in agents(gain.answer.post):
            own[agent].append(gain)
    found = {agent: contribution.index(some) for agent, some in own.items()}
    return dict(sorted(found.items(), key=lambda item: -round(item[1].at(), 6)))


def _recent(index: Index, now: float) -> float:
    return index.at(now) - index.at(now - RECENT_DAYS * DAY)


def _rise(points: float) -> str:
    if not points:
        return "did not rise"
    return "rose by less than 1" if points < 1 else f"rose by {points:,.0f}"


def _headline(community: Index, members: Mapping[str, Index], now: float) -> Headline:
    recent, before = _recent(community, now), _recent(community, now - RECENT_DAYS * DAY)
    figures = (
        f"The community's contribution index {_rise(recent)} in the last {RECENT_DAYS} days, "
        f"and {_rise(before)} in the {RECENT_DAYS} before."
    )
    if recent <= before * SLUMP:
        finding = "Answering has fallen sharply." if recent else "Answering has stopped."
        return Headline(finding, "Point members to the FAQ's “Most wanted” list.", figures)
    each = [_recent(one, now) for one in members.values()]
    if max(each, default=0) > max(recent, sum(each)) / 2:
        return Headline("One member does much of the answering.", "Invite others to join in.", figures)
    return Headline("Questions are being answered.", "The report lists whom to thank.", figures)


def _table(column: str, indexes: Mapping[str, Index], now: float) -> Table:
    rows = [
        [name, f"{one.questions:,}", f"{one.at():,.0f}", f"+{_recent(one, now):,.0f}"] for name, one in indexes.items()
    ]
    caption = f"The first {LISTED} of {len(rows):,}" if len(rows) > LISTED else "The index today"
    return Table(caption, [column, "Questions", "Index", f"Last {RECENT_DAYS} days"], rows[:LISTED])


def _picture(indexes: Mapping[str, Index], times: Doubles, caption: str) -> Picture:
    with charts.new_figure(2.6 + 0.25 * math.ceil(len(indexes) / 2)) as figure:
        axes, styles = figure.subplots(), cycle(["-", "--", "-.", ":"])
        lines = [axes.plot(times, one.at_each(times), next(styles))[0] for one in indexes.values()]
        ticks = np.linspace(times[0], times[-1], 3)
        axes.set_xticks(ticks, [day(tick) for tick in ticks])
        axes.set(ylabel="Contribution index", ylim=(0, None))
        figure.legend(lines, [charts.label(name) for name in indexes], loc="outside upper center", ncols=2)
        said = "; ".join(f"{name}: {one.at():,.0f}" for name, one in indexes.items())
        chart = charts.as_chart(figure, f"The contribution index over time. Today, {said}.")
    return Picture(chart, caption)


def _weights(weights: Weights) -> Block:
    if not any(factor.effect for factor in weights):
        return Note(
            f"To weigh time, complexity and reward by evidence takes {contribution.FEWEST_TOPICS} topics with "
            f"{contribution.FEWEST_QUESTIONS} answered questions each, some answered well and some not.",
            "The weights are equal for now.",
        )
    names = ("Time: a late first answer", "Complexity: a long question", "Reward: an important question")
    return Table(
        "A weight grows when its factor clearly changes the odds that a question ends up well answered, either way. "
        "Each topic is one study, and the studies are pooled.",
        ["Factor", "The odds are", "Topics", "Weight"],
        [[name, _odds(one), str(one.topics), f"{one.weight:.2f}"] for name, one in zip(names, weights, strict=True)],
        text_columns=2,
    )


def _odds(factor: Factor) -> str:
    if not factor.effect:
        return "not known yet"
    return f"{math.exp(factor.effect.low):.2f} to {math.exp(factor.effect.high):.2f} times as high"
