"""Totals that outlive the views they came from."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from footpath.learner.arrays import Floats, Ids, Numbers, Positions, starts_of
from footpath.learner.blocks import blocks, every, narrowed
from footpath.learner.catalogue import Catalogue
from footpath.learner.pairs import Entries, Pairs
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
        size = len(catalogue)
        return _summed(size, _Moved(strengths, every(size)), _Moved(self.strengths, catalogue.positions(self.ids)))

    def with_more(self, more: Strengths, catalogue: Catalogue, memory: float) -> Self:
        """A page's totals fade by 1/e for each `memory` readers that are added to them.

        The totals of pages that are out of the catalogue are kept, because a deleted page may be restored.
        """
        newer = catalogue.id_at
        involved = np.asarray(more.totals.any(axis=1))
        involved[more.pairs.targets] = True
        ids = np.union1d(self.ids, newer[involved]).astype(np.int64)
        added = _Moved(more, np.where(np.isin(newer, ids), np.searchsorted(ids, newer), -1))
        places, fading = np.searchsorted(ids, self.ids), np.ones((len(self.ids), 3), np.float32)
        fading[:, [CLICKS, STRENGTH]] = np.exp(-added.totals(len(ids))[places][:, [READERS]] / memory)
        return type(self)(ids, _summed(len(ids), _Moved(self.strengths, places, fading), added))


class _Moved(NamedTuple):
    """Page p becomes `places[p]`, or is left out where that is −1. Its values are multiplied by `factors[p]`."""

    strengths: Strengths
    places: Numbers
    factors: Floats | None = None

    def totals(self, size: int) -> Floats:
        totals, kept = np.zeros((size, 3), np.float32), np.flatnonzero(self.places[: len(self.strengths.totals)] >= 0)
        np.add.at(totals, self.places[kept], self._scaled(self.strengths.totals[kept], kept))
        return totals

    def entries(self, block: Positions) -> Entries:
        """The rows are numbered within the block."""
        first = block[0] if len(block) else 0
        own = np.flatnonzero((self.places >= first) & (self.places < first + len(block)))
        rows, targets, values = self.strengths.pairs[own].entries()
        rows, targets, values = self.places[own[rows]], self.places[targets], self._scaled(values, own[rows])
        kept = (targets >= 0) & (rows != targets)
        return rows[kept] - first, targets[kept], values[kept]

    def _scaled(self, values: Floats, pages: Numbers) -> Floats:
        return values if self.factors is None else values * self.factors[pages]


def _summed(size: int, *tables: _Moved) -> Strengths:
    width, room = narrowed(WIDTH, size), sum(len(table.strengths.pairs.targets) for table in tables)
    sums = (Pairs.summed(len(rows), [table.entries(rows) for table in tables]) for rows in blocks(every(size)))
    pairs = Pairs.stacked((_widest(block, width) for block in sums), min(room, size * width))
    return Strengths(pairs, np.sum([table.totals(size) for table in tables], axis=0))


def _widest(pairs: Pairs, width: int) -> Pairs:
    rows, targets, values = pairs.entries()
    order, long = np.arange(len(rows)), np.flatnonzero((np.diff(pairs.starts) > width)[rows])
    order[long] = long[np.lexsort((-values[long, CLICKS] - values[long, STRENGTH], rows[long]))]
    kept = order[np.arange(len(order)) - pairs.starts[rows] < width]
    return Pairs(starts_of(np.minimum(np.diff(pairs.starts), width)), targets[kept], values[kept])
