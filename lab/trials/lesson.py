"""What trials teach the learner that no replay of visits can."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from footpath.lab.pooling import Measure, pool
from footpath.lab.trials.records import RANDOM, TrialResult

MOST_BOX_CLICK = 0.5
"""However telling its clicks are, a box that counted them in full would feed itself."""


class Lesson(NamedTuple):
    trial: int
    low: float
    high: float
    """The 95% interval of the share of the box's clicks that are owed to what it lists."""
    box_click: float
    """The weight of a click in the box, moved no further than into that interval."""


def lesson(results: Sequence[TrialResult], box_click: float) -> Lesson | None:
    """From the latest complete trial of related pages. Clicks that random pages get as well say nothing of a list.

    The share that is left is the attributable fraction, 1 − (rate with random pages) / (rate with learned links).
    """
    for result in results:
        compared = any(one.arm == RANDOM for one in result.comparisons)
        if (result.trial.kind, result.trial.state) == ("related", "complete") and compared:
            ratio = pool([week.against(RANDOM) for week in result.weeks], Measure.RR).fixed
            low, high = (round(max(1 - math.exp(-bound), 0), 2) for bound in (ratio.low, ratio.high))
            return Lesson(result.trial.id, low, high, min(max(box_click, min(low, MOST_BOX_CLICK)), high))
    return None
