"""A sparse pages × pages table with several values for each pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.learner.arrays import Floats, Ids, Matrix, Numbers, Positions, matrix_of, rows_of, starts_of

Entries = tuple[Numbers, Numbers, Floats]
"""Rows, targets and values, one entry for each pair."""


@dataclass(frozen=True, slots=True)
class Pairs:
    starts: Ids
    targets: Positions
    values: Floats

    @classmethod
    def summed(cls, size: int, parts: Sequence[Entries]) -> Self:
        """Adds up the entries of one pair, and leaves out pairs that come to nothing."""
        rows, targets, values = (np.concatenate(column) for column in zip(*parts, strict=True))
        keys = rows.astype(np.int64) << 32 | targets
        order = np.argsort(keys, kind="stable")
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        sums = np.add.reduceat(values[order], firsts)
        kept = sums.any(axis=1)
        chosen = order[firsts[kept]]
        return cls(starts_of(np.bincount(rows[chosen], minlength=size)), targets[chosen].astype(np.int32), sums[kept])

    @classmethod
    def stacked(cls, blocks: Sequence[Self]) -> Self:
        return cls(
            starts_of(np.concatenate([np.diff(block.starts) for block in blocks])),
            np.concatenate([block.targets for block in blocks]),
            np.concatenate([block.values for block in blocks]),
        )

    def entries(self) -> Entries:
        return rows_of(self.starts), self.targets, self.values

    def row(self, page: int) -> tuple[Positions, Floats]:
        """A page that is newer than the table has an empty row."""
        span = slice(self.starts[page], self.starts[page + 1]) if page + 1 < len(self.starts) else slice(0)
        return self.targets[span], self.values[span]

    def take(self, rows: Numbers) -> Self:
        first, last = (self.starts.take(rows + offset, mode="clip") for offset in (0, 1))
        starts = starts_of(last - first)
        places = np.arange(starts[-1]) + np.repeat(first - starts[:-1], last - first)
        return type(self)(starts, self.targets[places], self.values[places])

    def with_rows(self, rows: Positions, fresh: Self, size: int) -> Self:
        old = len(self.starts) - 1
        order = np.where(np.arange(size) < old, np.arange(size), old + len(rows))
        order[rows] = old + np.arange(len(rows))
        return self.stacked([self, fresh]).take(order)

    def matrix(self, column: int, width: int) -> Matrix:
        return matrix_of(self.values[:, column], self.targets, self.starts, width)

    def leading_to(self, targets: Numbers) -> Ids:
        """The rows that hold one of the targets."""
        return np.unique(np.searchsorted(self.starts, np.flatnonzero(np.isin(self.targets, targets)), "right") - 1)
