"""Old views count less as new ones arrive, and not by the clock, so a quiet wiki forgets nothing."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.learner.arrays import Doubles, Floats

RECENT_VIEWS_PER_PAGE = 15
KNOTS = 32


@dataclass(frozen=True, slots=True)
class Recency:
    """A view that k later ones follow weighs `old + (1 − old) · exp(−k / (15 · pages))`.

    The curve is fixed at a fit, so that a view weighs the same each time that it is counted. Newer views weigh 1.
    """

    times: Doubles
    weights: Doubles

    @classmethod
    def fit(cls, times: Doubles, pages: int, old: float) -> Self:
        if not len(times):
            return cls(np.zeros(1), np.ones(1))
        sample = np.sort(times[:: len(times) // 100_000 + 1])
        scale = RECENT_VIEWS_PER_PAGE * max(pages, 1)
        later = np.linspace(min(len(times), 5 * scale), 0, KNOTS)
        return cls(np.quantile(sample, 1 - later / len(times)), old + (1 - old) * np.exp(-later / scale))

    def weigh(self, times: Doubles) -> Floats:
        return np.interp(times, self.times, self.weights).astype(np.float32)
