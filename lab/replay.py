"""Replays held-out visits against lists, to see whether they would have helped."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from footpath.config.learning import Learning
from footpath.learner.arrays import Doubles, Ids, Positions
from footpath.learner.model import Writing
from footpath.learner.popularity import HUB_SHARE
from footpath.learner.readership import readers_by_page
from footpath.learner.recency import Recency
from footpath.learner.trail import lay_trail
from footpath.learner.views import Views

MOST_VIEWS = 5_000_000
LENGTH = 10

Lister = Callable[[int], tuple[Collection[int], Collection[int]]]
"""Gives a page's `next` and `discover` lists, as positions."""


class Moment(NamedTuple):
    """Just before a reader opens a page that is new to their visit."""

    reader: int
    read: list[int]
    """The visit's latest pages, up to the current one."""
    following: int
    unseen: frozenset[int]
    """The visit's later pages that are neither linked from here nor hubs."""

    @property
    def page(self) -> int:
        return self.read[-1]


class Marks(NamedTuple):
    """For each moment: whether the next page was listed, and the share of `unseen` that was (NaN if none)."""

    next: Doubles
    discover: Doubles


@dataclass(frozen=True, slots=True)
class Exam:
    moments: Sequence[Moment]
    by_popularity: Ids
    """Positions, the most read first."""
    hubs: frozenset[int]

    @classmethod
    def set(cls, writing: Writing, earlier: Views, later: Views) -> Self:
        readers = readers_by_page(writing.catalogue, earlier)
        by_popularity = np.argsort(-readers, kind="stable")
        hubs = frozenset(by_popularity[: round(HUB_SHARE * np.count_nonzero(readers))].tolist())
        return cls(list(_moments(writing, later, hubs)), by_popularity, hubs)

    @property
    def pages(self) -> Positions:
        """Those whose lists are asked for."""
        return np.unique([moment.page for moment in self.moments]).astype(np.int32)

    def mark(self, lister: Lister) -> Marks:
        lists = cache(lister)
        hits = [moment.following in lists(moment.page)[0] for moment in self.moments]
        recalls = [
            len(moment.unseen.intersection(lists(moment.page)[1])) / len(moment.unseen) if moment.unseen else np.nan
            for moment in self.moments
        ]
        return Marks(np.array(hits, float), np.array(recalls, float))


def split(views: Views, share: float, most: int) -> tuple[Views, Views]:
    """The earlier views, and the latest ones to hold out."""
    latest = np.zeros(len(views), np.bool_)
    latest[np.argsort(-views.time)[: min(int(share * len(views)), most)]] = True
    return views[~latest], views[latest]


def latest(views: Views) -> Views:
    """Enough for a replay. More would only cost time and memory."""
    return (
        views if len(views) <= MOST_VIEWS else views[views.time >= np.partition(views.time, -MOST_VIEWS)[-MOST_VIEWS]]
    )


def _moments(writing: Writing, views: Views, hubs: frozenset[int]) -> Iterator[Moment]:
    # Where a click in the box led is no test of the box, so such a view gets no weight and is never the answer.
    catalogue, even = writing.catalogue, Recency.fit(views.time, 1, 1)
    trail = lay_trail(views, catalogue.positions(views.page), len(catalogue), even, Learning(box_click=0))
    for reader, visit in trail.visits():
        pages, answers = visit["page"].tolist(), np.flatnonzero(visit["weight"] > 0).tolist()
        answers = [place for place in answers if place]
        for count, place in enumerate(answers):
            later = frozenset(pages[answer] for answer in answers[count : count + 3 * LENGTH])
            unseen = later.difference(hubs, writing.links_of(pages[place - 1]))
            yield Moment(reader, pages[max(place - 5 * LENGTH, 0) : place], pages[place], unseen)
