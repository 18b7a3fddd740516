"""Pools two-by-two tables. `docs/pooling.md` gives the methods and their sources."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple, Self

import numpy as np
from scipy import special

from footpath.config.errors import FootpathError
from footpath.learner.arrays import Doubles

Z = float(special.ndtri(0.975))
DISAGREE, AGREE = 0.05, 0.10
"""Between these values of Q's p, the choice of model is borderline."""


class Measure(StrEnum):
    OR = "OR"
    RR = "RR"
    RD = "RD"


class Study(NamedTuple):
    name: str
    events: int
    total: int
    control_events: int
    control_total: int

    @property
    def is_informative(self) -> bool:
        """Both groups have members, and both outcomes occur."""
        events = self.events + self.control_events
        return min(self.total, self.control_total) > 0 and 0 < events < self.total + self.control_total


@dataclass(frozen=True, slots=True)
class Effect:
    """With its 95% interval. Ratios are logarithms."""

    estimate: float
    low: float
    high: float

    @classmethod
    def of(cls, estimate: float, variance: float) -> Self:
        margin = Z * float(np.sqrt(variance))
        return cls(float(estimate), float(estimate) - margin, float(estimate) + margin)

    @property
    def error(self) -> float:
        return (self.high - self.low) / (2 * Z)


@dataclass(frozen=True, slots=True)
class Heterogeneity:
    q: float
    df: int
    i2: float
    """In percent."""
    p: float


@dataclass(frozen=True, slots=True)
class Egger:
    t: float
    p: float


@dataclass(frozen=True, slots=True)
class Pooled:
    measure: Measure
    effects: list[tuple[Study, Effect]]
    """Of the informative studies."""
    fixed: Effect
    random: Effect
    tau2: float
    heterogeneity: Heterogeneity
    egger: Egger | None
    """None for fewer than three studies, or ones that are all equally precise or exactly on a line."""

    @property
    def model(self) -> Literal["fixed", "random", "both"]:
        return "random" if self.heterogeneity.p < DISAGREE else "both" if self.heterogeneity.p < AGREE else "fixed"

    @property
    def best(self) -> Effect:
        return self.fixed if self.model == "fixed" else self.random


def pool(studies: Sequence[Study], measure: Measure | str) -> Pooled:
    """Raises `FootpathError` unless some study `is_informative`."""
    measure, telling = Measure(measure), [study for study in studies if study.is_informative]
    if not telling:
        raise FootpathError("Nothing can be pooled: in every study, either nobody or everybody had the event.")
    effects, variances = _each(_corrected(_cells(telling)), measure)
    weights, df = 1 / variances, len(telling) - 1
    q = float(weights @ (effects - np.average(effects, weights=weights)) ** 2) if df else 0.0
    excess = max(q - df, 0.0)
    tau2 = excess and float(excess / (weights @ (1 - weights / weights.sum())))
    widened = 1 / (variances + tau2)
    return Pooled(
        measure=measure,
        effects=list(zip(telling, map(Effect.of, effects, variances), strict=True)),
        fixed=_fixed(_cells([study for study in studies if study.total and study.control_total]), measure)
        or Effect.of(np.average(effects, weights=weights), 1 / weights.sum()),
        random=Effect.of(np.average(effects, weights=widened), 1 / widened.sum()),
        tau2=tau2,
        heterogeneity=Heterogeneity(q, df, excess and 100 * excess / q, float(special.chdtrc(df, q)) if df else 1.0),
        egger=_egger(effects, variances),
    )


def chance_error(studies: Sequence[Study]) -> float:
    """The standard error of the fixed risk difference if the groups are alike, as in the Mantel-Haenszel test.

    The usual one, which is estimated from each group apart, is too small in small tables.
    """
    a, b, c, d = cells = _cells(studies)
    size, pairs = cells.sum(axis=0), (a + b) * (c + d)
    return float(np.sqrt((pairs * (a + c) * (b + d) / (size**2 * (size - 1))).sum()) / (pairs / size).sum())


def _cells(studies: Sequence[Study]) -> Doubles:
    """The rows a, b, c and d: with and without the event, in the group and then among the controls."""
    a, n, c, m = np.array([study[1:] for study in studies], float).T
    return np.array([a, n - a, c, m - c])


def _corrected(cells: Doubles) -> Doubles:
    return np.where((cells == 0).any(axis=0), cells + 0.5, cells)


def _each(cells: Doubles, measure: Measure) -> tuple[Doubles, Doubles]:
    a, b, c, d = cells
    n, m = a + b, c + d
    match measure:
        case Measure.OR:
            return np.log(a * d / (b * c)), 1 / a + 1 / b + 1 / c + 1 / d
        case Measure.RR:
            return np.log(a * m / (c * n)), b / (a * n) + d / (c * m)
        case Measure.RD:
            return a / n - c / m, a * b / n**3 + c * d / m**3


def _fixed(cells: Doubles, measure: Measure) -> Effect | None:
    """Mantel-Haenszel, with the variances of Robins, Breslow and Greenland, and Sato's. None if it is unbounded."""
    a, b, c, d = cells
    n, m, size = a + b, c + d, cells.sum(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        match measure:
            case Measure.OR:
                r, s, p = a * d / size, b * c / size, (a + d) / size
                estimate = np.log(r.sum() / s.sum())
                variance = (p / r.sum() + (1 - p) / s.sum()) @ (r / r.sum() + s / s.sum()) / 2
            case Measure.RR:
                r, s = (a * m / size).sum(), (c * n / size).sum()
                estimate, variance = np.log(r / s), ((n * m * (a + c) - a * c * size) / size**2).sum() / (r * s)
            case Measure.RD:
                weight = (n * m / size).sum()
                estimate = ((a * m - c * n) / size).sum() / weight
                slope = ((n**2 * c - m**2 * a + n * m * (m - n) / 2) / size**2).sum()
                variance = (estimate * slope + ((a * d + b * c) / (2 * size)).sum()) / weight**2
    return Effect.of(estimate, variance) if np.isfinite(estimate) and 1e-30 < variance < np.inf else None


def _egger(effects: Doubles, variances: Doubles) -> Egger | None:
    """Tests the intercept of standardised effects on precision."""
    x, df = variances**-0.5, len(effects) - 2
    if df < 1 or np.allclose(x, x[0]):
        return None
    y, centred = effects * x, x - x.mean()
    slope = centred @ y / (centred @ centred)
    intercept = y.mean() - slope * x.mean()
    scatter = ((y - intercept - slope * x) ** 2).sum() / df
    if scatter < 1e-20:
        return None
    t = float(intercept / np.sqrt(scatter * (1 / len(x) + x.mean() ** 2 / (centred @ centred))))
    return Egger(t, float(2 * special.stdtr(df, -abs(t))))
