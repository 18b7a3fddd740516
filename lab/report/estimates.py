"""Figures with their 95% intervals."""

import math
from typing import NamedTuple

import numpy as np
from scipy import stats

from footpath.learner.arrays import Doubles


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def direction(self) -> int:
        """1 if it is clearly above zero, −1 if clearly below, and 0 if chance could explain it."""
        return int(self.low > 0) - int(self.high < 0)


def around(value: float, error: float, freedom: float = math.inf) -> Estimate:
    reach = float(stats.t.ppf(0.975, freedom)) * error
    return Estimate(value, value - reach, value + reach)


def mean(values: Doubles) -> Estimate:
    return around(float(values.mean()), float(values.std(ddof=1)) / math.sqrt(len(values)), len(values) - 1)


def correlation(first: Doubles, second: Doubles) -> float:
    """Pearson's, and 0 if either side never varies."""
    first, second = first - first.mean(), second - second.mean()
    scale = math.sqrt((first @ first) * (second @ second))
    return float(first @ second / scale) if scale else 0.0


def ranks(values: Doubles) -> Doubles:
    return np.asarray(stats.rankdata(values), np.float64)


def rank_correlation(first: Doubles, second: Doubles) -> Estimate:
    """Spearman's, with Fisher's interval and Fieller's variance of 1.06 / (n − 3)."""
    value = correlation(ranks(first), ranks(second))
    fisher = around(math.atanh(value * (1 - 1e-9)), math.sqrt(1.06 / (len(first) - 3)))
    return Estimate(value, math.tanh(fisher.low), math.tanh(fisher.high))
