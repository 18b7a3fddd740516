"""What an author is shown of a page: its figures, its trend, and where its readers come from and go to."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from footpath.learner.arrays import Doubles, Matrix, only, values_at
from footpath.learner.authorship import Edit
from footpath.learner.model import Model
from footpath.learner.strengths import READERS
from footpath.learner.views import Views
from footpath.recommender.offers import Offers
from footpath.recommender.ratings import Authors
from footpath.recommender.scores import Scores, lately, supported
from footpath.recommender.weeks import WEEK, week_of

FLOWS = 5
MARKED_EDITS = 50


class Week(NamedTuple):
    """By position, with NaN for what cannot be shown or was not kept."""

    start: int
    readers: Doubles
    score: Doubles


@dataclass(frozen=True, slots=True)
class Share:
    user: int
    share: float


@dataclass(frozen=True, slots=True)
class Point:
    week: int
    readers: float | None
    score: float | None


@dataclass(frozen=True, slots=True)
class MarkedEdit:
    user: int
    revision: int
    time: int


@dataclass(frozen=True, slots=True)
class Flow:
    page: int
    readers: int


@dataclass(frozen=True, slots=True)
class Impact:
    page: int
    score: float | None
    readers: float | None
    seconds: float | None
    kept: float | None
    rating: float | None
    ratings: float | None
    pagerank: float
    hits: float
    activation: float
    authors: list[Share]
    trend: list[Point]
    edits: list[MarkedEdit]
    sources: list[Flow]
    destinations: list[Flow]
    wanted: list[Flow]


@dataclass(frozen=True, slots=True)
class Contributor:
    user: int
    credit: float
    pages: int


class Impacts(Sequence[Impact]):
    """Of all pages. Each is made when it is asked for, since together they would be larger than the model.

    Figures are rounded, so that a page is published again only when a reader could see a difference.
    """

    def __init__(
        self,
        model: Model,
        views: Views,
        scores: Scores,
        weeks: Sequence[Week],
        authors: Authors,
        edits: Mapping[int, Sequence[Edit]],
        now: float,
    ) -> None:
        self._scores, self._weeks, self._authors, self._edits = scores, weeks, authors, edits
        self._steps = steps = supported(model, lately(views, now), READERS, window=1, symmetry=0)
        self._arrivals, self._unlinked = steps.T.tocsr(), only(steps, values_at(model.links, steps) == 0)
        self._offers, self._ids = Offers(model), model.catalogue.id_at
        self._present, self._since = np.flatnonzero(self._ids >= 0), weeks[0].start if weeks else week_of(now) - WEEK

    def __len__(self) -> int:
        return len(self._present)

    def __getitem__(self, index: Any) -> Any:
        scores, position = self._scores, self._present.item(index)
        page, wanted = self._ids.item(position), _flows(self._unlinked, position)
        shares = self._authors.get(page, {})
        own = [edit for edit in self._edits.get(page, ()) if edit.user in shares and edit.time >= self._since]
        return Impact(
            page=page,
            score=_figure(scores.score, position),
            readers=_figure(scores.readers, position),
            seconds=_figure(scores.seconds, position),
            kept=_figure(scores.kept, position),
            rating=_figure(scores.rating, position, 1),
            ratings=_figure(scores.ratings, position),
            pagerank=_rank(scores.pagerank, position),
            hits=_rank(scores.hits, position),
            activation=_rank(scores.activation, position),
            authors=[Share(user, round(share, 3)) for user, share in shares.items()],
            trend=[
                Point(week.start, _figure(week.readers, position), _figure(week.score, position))
                for week in self._weeks
            ],
            edits=[MarkedEdit(edit.user, edit.revision, edit.time) for edit in own[-MARKED_EDITS:]],
            sources=self._named(_flows(self._arrivals, position)),
            destinations=self._named(_flows(self._steps, position)),
            wanted=self._named([flow for flow in wanted if self._offers.on(position)(flow[1], 0)]),
        )

    def _named(self, flows: list[tuple[float, int]]) -> list[Flow]:
        return [Flow(self._ids.item(other), int(-readers)) for readers, other in flows[:FLOWS]]


def _flows(matrix: Matrix, position: int) -> list[tuple[float, int]]:
    """The strongest first, as minus the readers and the other page."""
    if (first := matrix.indptr.item(position)) == (last := matrix.indptr.item(position + 1)):
        return []
    pairs = zip((-matrix.data[first:last]).tolist(), matrix.indices[first:last].tolist(), strict=True)
    return sorted(pairs)[: 2 * FLOWS]


def contributors(model: Model, scores: Scores, authors: Authors) -> list[Contributor]:
    """Credit is the sum of a person's shares of pages, each times the page's score. The most comes first."""
    earnings: defaultdict[int, list[float]] = defaultdict(list)
    for page, score in zip(model.catalogue.id_at.tolist(), scores.score.tolist(), strict=True):
        for user, share in authors.get(page, {}).items():
            earnings[user].append(share * score)
    found = [Contributor(user, round(sum(parts), 1), len(parts)) for user, parts in earnings.items()]
    return sorted(found, key=lambda one: (-one.credit, one.user))


def _figure(values: Doubles, position: int, digits: int | None = None) -> float | None:
    value: float = values.item(position)
    return None if math.isnan(value) else round(value, digits)


def _rank(values: Doubles, position: int) -> float:
    return round(float(f"{values.item(position):.3g}"), 3)
