"""Vectors in a quarter of the memory."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from footpath.learner.arrays import TINY, Floats, Numbers

Steps = NDArray[np.int8]


@dataclass(frozen=True)
class Coarse:
    """Each value is a whole number of its row's unit, so it is off by at most 1/254 of the row's largest."""

    steps: Steps
    units: Floats

    @classmethod
    def of(cls, rows: Floats) -> Self:
        units = np.abs(rows).max(axis=1) / np.float32(127) + np.float32(TINY)
        return cls(np.rint(rows / units[:, None]).astype(np.int8), units)

    @classmethod
    def zeros(cls, height: int, width: int) -> Self:
        return cls(np.zeros((height, width), np.int8), np.zeros(height, np.float32))

    def __getitem__(self, rows: Numbers | list[int]) -> Floats:
        return np.asarray(self.steps[rows] * self.units[rows, None])

    def put(self, rows: Numbers, narrower: "Coarse") -> None:
        self.steps[rows, : narrower.steps.shape[1]], self.units[rows] = narrower.steps, narrower.units

    def above(self, other: "Coarse") -> Self:
        return type(self)(np.concatenate([self.steps, other.steps]), np.concatenate([self.units, other.units]))
