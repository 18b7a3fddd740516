"""What has been counted between pages."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.learner.arrays import Floats, padded
from footpath.learner.pairs import Pairs

CLICKS, STRENGTH, READERS = range(3)

WIDTH = 200
"""How many pairs of each page a fit keeps. The rest are too weak to reach a list."""


@dataclass(frozen=True, slots=True)
class Strengths:
    pairs: Pairs
    """Clicks, strength and distinct readers of each pair."""
    totals: Floats
    """Of each page: all its clicks and strength, including pairs too weak to keep, and its distinct readers."""

    @classmethod
    def empty(cls) -> Self:
        nothing = np.zeros((0, 3), np.float32)
        return cls(Pairs(np.zeros(1, np.int64), np.zeros(0, np.int32), nothing), nothing)

    def __add__(self, other: Self) -> Self:
        size = max(len(self.totals), len(other.totals))
        pairs = Pairs.summed(size, [self.pairs.entries(), other.pairs.entries()])
        return type(self)(pairs, padded(self.totals, size) + padded(other.totals, size))

    def __sub__(self, other: Self) -> Self:
        return self + type(self)(Pairs(other.pairs.starts, other.pairs.targets, -other.pairs.values), -other.totals)
