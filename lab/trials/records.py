"""A trial, what its readers did, and its result. Every count in a result is of readers, each counted once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from footpath.lab.pooling import Study

Kind = Literal["related", "personal", "topics"]
State = Literal["running", "stopped", "complete"]
"""An admin may stop a trial. It is complete when it has its planned readers or its time is up."""
Finding = Literal["better", "worse", "unclear"]
Verdict = Literal["early", "thin", "better", "level", "worse", "unclear"]

LEARNED, RIVAL, RANDOM = ARMS = range(3)
"""Footpath's lists, those that a wiki has without it, and chance. Whatever is by arm is in this order."""
POINTS = 5
"""Of the questionnaire's scale, from strong disagreement to strong agreement."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Trial:
    id: int
    kind: Kind
    state: State
    started: int
    ended: int
    """When it ended, or at the latest will."""
    planned: int
    """Readers, in all arms together."""
    statements: tuple[str, ...] = ()


class Exposure(NamedTuple):
    """A list that came on a reader's screen."""

    reader: str
    arm: int
    time: float
    page: int
    clicked: bool
    relevant: bool | None
    reply: Sequence[int] = ()
    """To the questionnaire: for each statement, from 1 to `POINTS`, or 0 if it was skipped."""


@dataclass(frozen=True, slots=True)
class Rate:
    """A share from 0 to 1, with its 95% interval."""

    events: int
    total: int
    share: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Arm:
    followed: Rate
    """The readers who followed a suggestion."""
    relevant: Rate | None
    """Those who said yes when first they answered "is this relevant?". None if too few have."""
    lists: int
    clicks: int
    """The lists that were shown, and those with a click. Nothing is concluded from them."""


@dataclass(frozen=True, slots=True)
class Comparison:
    """The learned arm's share less that of another. The interval allows for both comparisons and for daily looks."""

    arm: int
    difference: float
    low: float
    high: float
    finding: Finding


@dataclass(frozen=True, slots=True)
class Stratum:
    """The readers whose first list was in one week, or on a page of one topic."""

    name: str
    followed: tuple[int, ...]
    readers: tuple[int, ...]

    def against(self, arm: int) -> Study:
        return Study(self.name, self.followed[LEARNED], self.readers[LEARNED], self.followed[arm], self.readers[arm])


@dataclass(frozen=True, slots=True)
class Tally:
    statement: str
    counts: tuple[tuple[int, ...], ...]
    """For each arm, the readers who chose each point. Empty for an arm with too few replies."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TrialResult:
    """`lab.trials.words` puts it in plain words. While readers are too few to show, all its tuples are empty."""

    trial: Trial
    time: int
    readers: int
    verdict: Verdict
    days: int | None = None
    """About how long a running trial needs to get its planned readers. None if that cannot be told."""
    arms: tuple[Arm, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    weeks: tuple[Stratum, ...] = ()
    topics: tuple[Stratum, ...] = ()
    questionnaire: tuple[Tally, ...] = ()
