"""A table with a row for each page, in which an edit replaces rows without copying the others."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

import numpy as np
from scipy import sparse

from footpath.learner.arrays import Floats, Matrix, Numbers, Positions, matrix_of, padded, widened
from footpath.learner.pairs import Pairs

Table = TypeVar("Table", Matrix, Floats, Pairs)


@dataclass(frozen=True)
class Patched(Generic[Table]):
    fitted: Table
    fresh: Table
    slots: Positions
    """By position: its row in `fresh`, or −1."""

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(table, table[np.zeros(0, np.int32)], np.full(table.shape[0], -1, np.int32))

    def __len__(self) -> int:
        return len(self.slots)

    def __getitem__(self, rows: Numbers) -> Table:
        if not self.fresh.shape[0]:
            return self.fitted[rows]
        slots = self.slots[rows]
        both: Table = _stacked(self.fitted[rows[slots < 0]], self.fresh[slots[slots >= 0]])
        return both[np.argsort(np.argsort(slots >= 0, kind="stable"))]

    @cached_property
    def whole(self) -> Table:
        """After an edit this is a copy, so it is for work that reads all rows anyway."""
        return self[np.arange(len(self))] if self.fresh.shape[0] else self.fitted

    def find(self, position: int) -> tuple[Table, int]:
        slot = self.slots.item(position)
        return (self.fitted, position) if slot < 0 else (self.fresh, slot)

    def reached(self, pairs: Matrix) -> tuple[Table, Matrix]:
        """A table that has the rows which the columns of `pairs` name, and `pairs` with its columns to match."""
        if not self.fresh.shape[0]:
            return self.fitted, pairs
        used, columns = np.unique(pairs.indices, return_inverse=True)
        return self[used], matrix_of(pairs.data, columns, pairs.indptr, len(used))

    def with_rows(self, rows: Positions, table: Table, size: int) -> Self:
        """It grows to `size`, and the new positions must be among `rows`."""
        slots = padded(self.slots, size, -1)
        slots[rows] = -1
        kept = np.flatnonzero(slots >= 0)
        fresh = _stacked(self.fresh[slots[kept]], table)
        slots[np.concatenate([kept, rows])] = np.arange(fresh.shape[0])
        return type(self)(self.fitted, fresh, slots)


def columns_of(matrix: Patched[Matrix], position: int) -> Positions:
    table, row = matrix.find(position)
    return table.indices[table.indptr[row] : table.indptr[row + 1]]


def times(table: Patched[Matrix] | Patched[Floats], vector: Floats) -> Floats:
    return Patched(np.asarray(table.fitted @ vector), np.asarray(table.fresh @ vector), table.slots).whole


def leading_to(matrix: Patched[Matrix], columns: Positions) -> Matrix:
    """Those columns, as rows."""
    fitted, fresh = (widened(part, len(matrix))[:, columns] for part in (matrix.fitted, matrix.fresh))
    return Patched(fitted, fresh, matrix.slots).whole.T.tocsr()


def _stacked(above: Any, below: Any) -> Any:
    if isinstance(above, Pairs):
        return Pairs.stacked([above, below], len(above.targets) + len(below.targets))
    if isinstance(above, np.ndarray):
        return np.concatenate([above, below])
    return sparse.vstack([widened(above, below.shape[1]), below], format="csr")
