"""What one reader is interested in: a weight for each page read, which decays with age."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from footpath.learner.readership import stated_interest
from footpath.learner.records import DAY, VISIT_GAP
from footpath.learner.trail import MOST_SECONDS, USUAL_SECONDS

EARLIER, STEP_DECAY = 0.3, 0.7
"""The weight of the page before the current one, and what is left of it with each further step back."""
VISIT_PAGES, HISTORY_PAGES = 8, 24
HISTORY_WEIGHT, HISTORY_SECONDS = 0.4, 14 * DAY
MOST_HISTORY = 3
"""All of a member's past weighs no more than this, beside 1 for the current page."""
INDIFFERENT = 0.4
"""A stated interest below this pushes a page's neighbours down."""


class Step(NamedTuple):
    """A view of the visit in progress."""

    position: int
    seconds: float | None = None
    age: float = 0


class Past(NamedTuple):
    """A page of a member's history."""

    position: int
    interest: float
    age: float


class Profile(NamedTuple):
    current: int | None
    weights: dict[int, float]
    """By position, for the pages that activation spreads from."""
    visit: list[int]
    """The visit's other pages among those."""
    known: set[int]
    """Never to be recommended."""


def profile(visit: Sequence[Step], history: Sequence[Past] = (), levels: Mapping[int, int] | None = None) -> Profile:
    """`levels` holds what the member has said of pages, from 1 to 5, or 0 for one that is to be left out."""
    levels = levels or {}
    past = {one.position: HISTORY_WEIGHT * one.interest * math.exp(-one.age / HISTORY_SECONDS) for one in history}
    past |= {page: (stated_interest(level) - INDIFFERENT) / (1 - INDIFFERENT) for page, level in levels.items()}
    strongest = sorted((page for page in past if levels.get(page) != 0), key=lambda page: -abs(past[page]))
    scale = MOST_HISTORY / max(sum(abs(past[page]) for page in strongest[:HISTORY_PAGES]), MOST_HISTORY)
    weights = {page: scale * past[page] for page in strongest[:HISTORY_PAGES]}

    current, earlier = visit[-1].position if visit else None, list[int]()
    for step in reversed(visit):
        if step.position not in (current, *levels, *earlier) and len(earlier) < VISIT_PAGES:
            weight = EARLIER * STEP_DECAY ** len(earlier) * _attention(step) * math.exp(-step.age / (2 * VISIT_GAP))
            weights[step.position] = max(weight, weights.get(step.position, 0))
            earlier.append(step.position)
    if current is not None and levels.get(current, 3) >= 3:
        weights[current] = 1
    return Profile(current, weights, earlier, {*past, *(step.position for step in visit)})


def _attention(step: Step) -> float:
    return 1 if step.seconds is None else math.sqrt(min(max(step.seconds, 1), MOST_SECONDS) / USUAL_SECONDS)
