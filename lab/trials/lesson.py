"""What trials teach the learner that no replay of visits can."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from footpath.lab.pooling import Measure, pool
from footpath.lab.trials.analysis import FINAL_BAR
from footpath.lab.trials.records import RANDOM, TrialResult

LEAST_BOX_CLICK, MOST_BOX_CLICK = 0.1, 0.5
"""A box that ignores its clicks learns little, and one that counts them in full is slower to drop its mistakes."""


class Lesson(NamedTuple):
    trial: int
    low: float
    high: float
    """The interval, at the verdict's bar, of the share of the box's clicks that are owed to what it lists."""
    box_click: float
    """The weight of a click in the box, moved towards that interval only if the trial's finding is clear."""


def lesson(results: Sequence[TrialResult], box_click: float) -> Lesson | None:
    """From the latest complete trial of related pages. Clicks that random pages get as well say nothing of a list.

    The share that is left is the attributable fraction, 1 − (rate with random pages) / (rate with learned links).
    """
    for result in results:
        finding = next((one.finding for one in result.comparisons if one.arm == RANDOM), None)
        if (result.trial.kind, result.trial.state) == ("related", "complete") and finding:
            ratio = pool([week.against(RANDOM) for week in result.weeks], Measure.RR).fixed
            bounds = (ratio.estimate + side * FINAL_BAR * ratio.error for side in (-1, 1))
            low, high = (round(max(1 - math.exp(-bound), 0), 2) for bound in bounds)
            moved = max(min(max(box_click, min(low, MOST_BOX_CLICK)), high), LEAST_BOX_CLICK)
            return Lesson(result.trial.id, low, high, box_click if finding == "unclear" else moved)
    return None
