"""A sparse pages × pages table with several values for each pair."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.learner.arrays import Flags, Floats, Ids, Matrix, Numbers, Positions, matrix_of, rows_of, starts_of
from footpath.learner.kernels import kernel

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
    def stacked(cls, blocks: Iterable[Self], room: int) -> Self:
        """Takes one block at a time. `room` bounds the entries, and what is not used of it costs nothing."""
        used, lengths = 0, list[Ids]()
        for block in blocks:
            if not lengths:
                targets, values = np.empty(room, np.int32), np.empty((room, block.values.shape[1]), np.float32)
            span = slice(used, used := used + len(block.targets))
            targets[span], values[span] = block.targets, block.values
            lengths.append(np.diff(block.starts))
        return cls(starts_of(np.concatenate(lengths)), targets[:used], values[:used])

    @property
    def shape(self) -> tuple[int]:
        return (len(self.starts) - 1,)

    def entries(self) -> Entries:
        return rows_of(self.starts), self.targets, self.values

    def row(self, page: int) -> tuple[Positions, Floats]:
        """A page that is newer than the table has an empty row."""
        span = slice(self.starts[page], self.starts[page + 1]) if page + 1 < len(self.starts) else slice(0)
        return self.targets[span], self.values[span]

    def __getitem__(self, rows: Numbers) -> Self:
        first, last = (self.starts.take(rows + offset, mode="clip") for offset in (0, 1))
        starts = starts_of(last - first)
        places = np.arange(starts[-1]) + np.repeat(first - starts[:-1], last - first)
        return type(self)(starts, self.targets[places], self.values[places])

    def only(self, kept: Flags) -> Self:
        return type(self)(starts_of(kept)[self.starts], self.targets[kept], self.values[kept])

    def matrix(self, column: int, width: int) -> Matrix:
        return matrix_of(self.values[:, column], self.targets, self.starts, width)

    def leading_to(self, targets: Numbers) -> Ids:
        """The rows that hold one of the targets."""
        wanted = np.zeros(targets.max(initial=0) + 2, np.bool_)
        wanted[targets] = True
        return np.flatnonzero(_holds(self.starts, self.targets, wanted))


@kernel
def _holds(starts: Ids, targets: Positions, wanted: Flags) -> Flags:
    found = np.zeros(len(starts) - 1, np.bool_)
    for row in range(len(found)):
        for target in targets[starts[row] : starts[row + 1]]:
            found[row] |= wanted[min(target, len(wanted) - 1)]
    return found
