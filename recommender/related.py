"""A page's two ranked lists: where readers go next, and what they would miss."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from footpath.learner.arrays import Numbers
from footpath.learner.model import Model
from footpath.recommender.candidates import Candidates, candidates
from footpath.recommender.offers import Offers

ALIKE = 0.15
"""From this likeness on, two pages have similar text."""


class Why(StrEnum):
    READERS = "read together"
    TEXT = "similar text"
    EDITORS = "chosen by editors"
    LINK = "linked"
    NEARBY = "a few links away"


class Entry(NamedTuple):
    position: int
    score: float
    why: Why
    linked: bool


class Lists(NamedTuple):
    next: list[Entry]
    discover: list[Entry]


def related(model: Model, offers: Offers, page: int, limit: int) -> Lists:
    found, offered = candidates(model, page), offers.on(page)
    return Lists(*(list(islice(ranked(found, scores, offered), limit)) for scores in (found.next, found.discover)))


def ranked(found: Candidates, scores: Numbers, offered: Callable[[int, float], bool]) -> Iterator[Entry]:
    """Those with a positive score that may be offered, best first."""
    positive = (scores > 0).nonzero()[0]
    for index in positive[(-scores[positive]).argsort(kind="stable")].tolist():
        if offered(target := found.targets.item(index), found.words.item(index)):
            linked = found.linked.item(index)
            if found.supported.item(index):
                why = Why.READERS
            elif found.likeness.item(index) >= ALIKE:
                why = Why.TEXT
            else:
                why = Why.LINK if linked else Why.NEARBY
            yield Entry(target, scores.item(index), why, linked)
