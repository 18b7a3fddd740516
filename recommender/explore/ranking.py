"""Ranks documents by BM25 and by theme, steered by marks after Rocchio.

score = α · (0.4 · BM25 + 0.6 · theme, each as a share of the best)
      + β · (the added terms + nearness to the relevant) − γ · nearness to the not relevant − crowding
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from footpath.learner.arrays import TINY, Flags, Floats, Ids, as_rows
from footpath.learner.clusters import unit
from footpath.learner.library.index import Library, rarity_of
from footpath.learner.terms import terms_of
from footpath.recommender.explore import loops

CANDIDATES = 1000
QUERY_TERMS, ADDED_TERMS = 50, 15
THEME_SHARE = 0.6
ADDED, TOWARDS, AWAY, CROWDING = 2.5, 2.5, 0.7, 1.5
ASSUMED, ASSUMED_WEIGHT, ANCHORED = 5, 0.3, 10
"""Without marks, the best few results are taken as relevant. That may drift, so it cannot change which are the first
ten."""
FAR = 0.15
"""A document without a word of the query needs this share of the best score."""
ROUTES, LEAST_ROUTE = 3, 0.3


class Weights(NamedTuple):
    query: float = 1
    relevant: float = 1
    not_relevant: float = 1


class Ranking(NamedTuple):
    """Best first."""

    positions: Ids
    scores: Floats
    added: Ids
    """Columns of the vocabulary."""
    sources: Ids
    """The documents that those came from."""


@dataclass(frozen=True, slots=True)
class Marks:
    relevant: Sequence[int] = ()
    not_relevant: Sequence[int] = ()
    removed: Collection[str] = ()
    weights: Weights = Weights()  # noqa: RUF009


class Search:
    """One text, among the documents that are `allowed`. With `within`, terms weigh by their rarity among those."""

    def __init__(self, library: Library, text: str, allowed: Flags, *, within: bool = False) -> None:
        self._library, self._allowed, self._within, vocabulary = library, allowed, within, library.vocabulary
        self._postings = as_rows(library.impacts), as_rows(library.recent)
        counts = Counter(map(vocabulary.columns.get, terms_of(text, vocabulary.language)))
        counts.pop(None, 0)
        self.columns, uses = np.array(list(counts), np.int64), np.array(list(counts.values()), np.float32)
        local = self._local(self.columns)
        self._values = np.log1p(uses) * vocabulary.weights[self.columns] * local
        strongest = np.argsort(-self._values)[:QUERY_TERMS]
        self.matches = np.zeros(len(allowed), np.float32)
        """BM25."""
        self._match(self.matches, self.columns[strongest], (uses * local)[strongest])
        self.peak = loops.masked_peak(self.matches, allowed)

    def has_every_term(self, documents: Ids) -> Flags:
        """Of those that mean something to a reader."""
        having = np.ones(len(documents), np.bool_)
        for column in self.columns[self._library.vocabulary.telling[self.columns]]:
            self._match(found := np.zeros_like(self.matches), np.array([column]), np.ones(1, np.float32))
            having &= found[documents] > 0
        return having

    def drop(self, documents: Sequence[int]) -> None:
        self._allowed[documents] = False
        self.peak = loops.masked_peak(self.matches, self._allowed)

    def rank(self, marks: Marks) -> Ranking:
        if marks.relevant:
            relevant = np.array(marks.relevant, np.int64)
            return self._ranked(marks, relevant, np.full(len(relevant), 1 / len(relevant), np.float32), 1)
        plain = self._ranked(marks, np.zeros(0, np.int64), np.zeros(0, np.float32), 0)
        if not len(plain.positions):
            return plain
        shares = plain.scores[:ASSUMED].clip(TINY**0.5) ** 4
        wider = self._ranked(marks, plain.positions[:ASSUMED], shares / shares.sum(), ASSUMED_WEIGHT)
        order = np.argsort(~np.isin(wider.positions, plain.positions[:ANCHORED]), kind="stable")
        return wider._replace(positions=wider.positions[order], scores=np.minimum.accumulate(wider.scores[order]))

    def _ranked(self, marks: Marks, relevant: Ids, shares: Floats, trust: float) -> Ranking:
        spaces, (alpha, beta, gamma) = self._library.spaces, marks.weights
        columns, values = self._centroid(relevant, shares, marks.removed)
        added = self._added(columns, values) if beta else np.zeros(0, np.int64)
        totals = self.matches * np.float32(max(alpha, 1e-6) * (1 - THEME_SHARE) / (self.peak + TINY))
        scale = trust * beta * ADDED / self._library.usual_impact
        self._match(totals, columns[added], values[added] * self._local(columns[added]) * np.float32(scale))
        peak = loops.masked_peak(totals, self._allowed)
        found = loops.highest(totals, peak, CANDIDATES)
        scores, home = totals[found], spaces.home[found]
        routes = _routes(scores, home, len(spaces.rows))
        asked, steered = np.zeros((2, len(routes), spaces.basis.steps.shape[1]), np.float32)
        basis, themes = (spaces.basis.steps, spaces.basis.units), (spaces.themes.steps, spaces.themes.units)
        loops.project(asked, routes, spaces.rows, *basis, self.columns, self._values)
        against = np.array(marks.not_relevant, np.int64)
        pulls = (
            (relevant, (columns, values), trust * beta * TOWARDS),
            (
                against,
                self._centroid(against, np.full(len(against), 1 / max(len(against), 1), np.float32), ()),
                -gamma * AWAY,
            ),
        )
        for documents, (own, vector), pull in pulls:
            if len(documents):
                pull /= spaces.reach[documents].sum() / len(documents) + 1e-3
                loops.project(steered, routes, spaces.rows, *basis, own, vector * np.float32(pull))
        by_query, by_marks = loops.nearness(*themes, spaces.home, found, unit(asked) * routes[:, None], steered)
        scores += by_query * (alpha * THEME_SHARE / max(by_query.max(initial=0), 0.1)) + by_marks
        scores -= spaces.crowding[found] * (CROWDING * trust * beta)
        order = np.argsort(-scores)
        order = order[(self.matches[found[order]] > 0) | (scores[order] >= FAR * scores.max(initial=0))]
        new = columns[added][(columns[added, None] != self.columns).all(axis=1)]
        return Ranking(found[order], scores[order], new, relevant)

    def _match(self, totals: Floats, columns: Ids, weights: Floats) -> None:
        for postings in self._postings:
            loops.add_rows(totals, postings, columns, weights)

    def _local(self, columns: Ids) -> Floats:
        if not self._within:
            return np.ones(len(columns), np.float32)
        users = sum(loops.count_within(postings, columns, self._allowed) for postings in self._postings)
        rarity = rarity_of(np.maximum(users, 1), int(self._allowed.sum()) + 1)
        return np.asarray((rarity / self._library.vocabulary.rarity[columns]).clip(0.05, 2))

    def _centroid(self, documents: Ids, shares: Floats, removed: Collection[str]) -> tuple[Ids, Floats]:
        vocabulary = self._library.vocabulary
        spread = np.zeros(len(vocabulary.terms) if len(documents) else 0, np.float32)
        words = as_rows(self._library.words), as_rows(self._library.recent_words)
        columns, values = loops.summed_rows(*words, documents, shares, spread)
        if removed:
            unwanted = [
                vocabulary.columns.get(term, -1) for word in removed for term in terms_of(word, vocabulary.language)
            ]
            values[np.isin(columns, unwanted)] = 0
        return columns, values

    def _added(self, columns: Ids, values: Floats) -> Ids:
        """Indexes of the strongest terms that mean something to a reader, and that some other document has."""
        starts, library = self._library.impacts.indptr, self._library
        shared = starts.take(columns + 1, mode="clip") - starts.take(columns, mode="clip") != 1
        worth = values * (library.vocabulary.telling[columns] & shared)
        return np.argsort(-worth)[: min(ADDED_TERMS, np.count_nonzero(worth))]


def _routes(scores: Floats, home: Ids, spaces: int) -> Floats:
    """How well each space suits the query, from the best matches in it. Only the best few are asked."""
    if spaces == 1 or not len(scores):
        return np.ones(spaces, np.float32)
    suits = np.bincount(home, (scores / scores.max()) ** 4, spaces) ** 0.25
    suits /= suits.max()
    suits[(suits < LEAST_ROUTE) | (suits < np.sort(suits)[-min(ROUTES, spaces)])] = 0
    return suits.astype(np.float32)
