"""Runs of several arms on the same seeds, and what their paired differences say."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import NamedTuple

import numpy as np
from scipy import stats

from footpath.learner.arrays import Doubles

RISK = 0.05
WORTHWHILE = 1.0
"""A change of fewer points than this is not worth making."""


class Measure(Enum):
    RECOVERY = "Right links shown"
    FOUND = "Missing links found"
    STRAY = "Box places off the subject"
    USEFUL = "Box places on the subject"
    KEPT = "First week's strays still there"
    SEARCHED = "Steps that took a search"
    PERSONAL = "“For you” picks of interest"
    ANSWERS = "Best answer shown first"


class Verdict(StrEnum):
    HELPS = "helps"
    HURTS = "hurts"
    MIXED = "is a trade-off"
    SAME = "makes no real difference"
    UNCLEAR = "is too close to call"


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return self.high - self.mean

    @property
    def sign(self) -> int:
        """0 unless it is both beyond doubt and worth having."""
        return int(np.sign(self.mean)) if self.low * self.high > 0 and abs(self.mean) >= WORTHWHILE else 0


def estimate(values: Doubles, risk: float = RISK) -> Estimate | None:
    """Student's interval for the mean. None if fewer than two seeds gave a figure."""
    values = values[np.isfinite(values)]
    if len(values) < 2:
        return None
    margin = float(stats.t.isf(risk / 2, len(values) - 1) * values.std(ddof=1) / np.sqrt(len(values)))
    mean = float(values.mean())
    return Estimate(mean, mean - margin, mean + margin)


History = Sequence[Mapping[Measure, float]]
"""The measures at each stage of one run."""


@dataclass(frozen=True)
class Plan:
    title: str
    axis: str
    stages: Sequence[int]
    arms: Mapping[str, Callable[[int], History]]
    """Each runs a seed. The first is the one that the others are compared with."""


@dataclass(frozen=True)
class Comparison:
    plan: Plan
    runs: Mapping[str, Sequence[History]]

    @property
    def baseline(self) -> str:
        return next(iter(self.runs))

    @property
    def rivals(self) -> list[str]:
        return list(self.runs)[1:]

    @property
    def measures(self) -> list[Measure]:
        """The first is the main one."""
        return list(self.runs[self.baseline][0][0])

    def table(self, arm: str, measure: Measure) -> Doubles:
        """Seeds × stages."""
        return np.array([[stage[measure] for stage in history] for history in self.runs[arm]])

    def curve(self, arm: str) -> list[Estimate]:
        return list(filter(None, map(estimate, self.table(arm, self.measures[0]).T)))

    def level(self, arm: str, measure: Measure) -> Estimate | None:
        return estimate(self.table(arm, measure)[:, -1])

    def change(self, arm: str, measure: Measure) -> Estimate | None:
        """Seed by seed. The more arms are tried, the wider the interval, or one would soon win by luck."""
        gains = self.table(arm, measure) - self.table(self.baseline, measure)
        return estimate(gains[:, -1], RISK / len(self.rivals))

    def verdict(self, arm: str) -> Verdict:
        """By the main measure, and for a box also by how little of it strays."""
        ways = {self.measures[0]: 1} | ({Measure.STRAY: -1} if Measure.STRAY in self.measures else {})
        changes = [(change, way) for measure, way in ways.items() if (change := self.change(arm, measure))]
        if signs := {change.sign * way for change, way in changes} - {0}:
            return Verdict.MIXED if len(signs) > 1 else Verdict.HELPS if 1 in signs else Verdict.HURTS
        small = all(max(-change.low, change.high) < 2 * WORTHWHILE for change, _ in changes)
        return Verdict.SAME if small else Verdict.UNCLEAR

    def catches_up(self, arm: str) -> int | None:
        """The first stage at which the arm has, on average, what the baseline ends with."""
        goal = self.curve(self.baseline)[-1].mean
        return next((at for at, one in zip(self.plan.stages, self.curve(arm), strict=True) if one.mean >= goal), None)


def compare(plans: Sequence[Plan], seeds: Sequence[int], progress: Callable[[float], None]) -> list[Comparison]:
    total, done, compared = len(seeds) * sum(len(plan.arms) for plan in plans), 0, []
    for plan in plans:
        runs: dict[str, list[History]] = {arm: [] for arm in plan.arms}
        for seed in seeds:
            for arm, run in plan.arms.items():
                runs[arm].append(run(seed))
                progress((done := done + 1) / total)
        compared.append(Comparison(plan, runs))
    return compared
