"""Totals that outlive the views they came from."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.learner.arrays import Ids, Numbers, starts_of
from footpath.learner.catalogue import Catalogue
from footpath.learner.pairs import Pairs
from footpath.learner.strengths import CLICKS, READERS, STRENGTH, WIDTH, Strengths


@dataclass(frozen=True, slots=True)
class Sealed:
    ids: Ids
    """The page at each position. Ids, unlike a model's positions, last."""
    strengths: Strengths

    @classmethod
    def empty(cls) -> Self:
        return cls(np.zeros(0, np.int64), Strengths.empty())

    def added_to(self, strengths: Strengths, catalogue: Catalogue) -> Strengths:
        """A page that has become a redirect passes its totals to the target."""
        if not len(self.ids):
            return strengths
        return strengths + _moved(self.strengths, catalogue.positions(self.ids), len(catalogue))

    def with_more(self, more: Strengths, catalogue: Catalogue, memory: float) -> Self:
        """A page's totals fade by 1/e for each `memory` readers that are added to them.

        The totals of pages that are out of the catalogue are kept, because a deleted page may be restored.
        """
        newer = catalogue.id_at
        ids = np.union1d(self.ids, newer[more.totals.any(axis=1)]).astype(np.int64)
        added = _moved(more, np.where(np.isin(newer, ids), np.searchsorted(ids, newer), -1), len(ids))
        old = _moved(self.strengths, np.searchsorted(ids, self.ids), len(ids))
        fading = np.ones((len(ids), 3), np.float32)
        fading[:, [CLICKS, STRENGTH]] = np.exp(-added.totals[:, [READERS]] / memory)
        rows, targets, values = old.pairs.entries()
        total = Strengths(Pairs(old.pairs.starts, targets, values * fading[rows]), old.totals * fading) + added
        return type(self)(ids, Strengths(_widest(total.pairs), total.totals))


def _moved(strengths: Strengths, places: Numbers, size: int) -> Strengths:
    """Page p becomes `places[p]`, or is left out where that is −1."""
    rows, targets, values = strengths.pairs.entries()
    rows, targets = places[rows], places[targets]
    kept = (rows >= 0) & (targets >= 0) & (rows != targets)
    totals = np.zeros((size, 3), np.float32)
    np.add.at(totals, places[places >= 0], strengths.totals[places >= 0])
    return Strengths(Pairs.summed(size, [(rows[kept], targets[kept], values[kept])]), totals)


def _widest(pairs: Pairs) -> Pairs:
    rows, targets, values = pairs.entries()
    order = np.lexsort((-values[:, CLICKS] - values[:, STRENGTH], rows))
    kept = order[np.arange(len(order)) - pairs.starts[rows] < WIDTH]
    return Pairs(starts_of(np.minimum(np.diff(pairs.starts), WIDTH)), targets[kept], values[kept])
