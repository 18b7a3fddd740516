"""A page before and after a substantial edit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from footpath.learner.arrays import Doubles
from footpath.learner.authorship import Edit
from footpath.learner.readership import Readership
from footpath.learner.records import DAY
from footpath.learner.views import Views

BEFORE_SECONDS = 28 * DAY
LATEST_SECONDS = 56 * DAY
"""After this long an edit is old news, and the views from before it begin to be sealed."""
LEVEL = 0.025
"""For each of two tests, so that one edit in twenty that changes nothing is said to have."""


@dataclass(frozen=True, slots=True)
class Change:
    before: float
    after: float
    verdict: str


@dataclass(frozen=True, slots=True)
class Comparison:
    key: str
    user: int
    page: int
    revision: int
    time: int
    readers_before: int
    readers_after: int
    seconds: Change | None
    daily: Change
    kind: str = "edit"


def comparison_key(edit: Edit) -> str:
    return f"edit/{edit.first}"


def compare(
    page: int, edits: Sequence[Edit], index: int, views: Views, traffic: Doubles, enough: int, now: float
) -> Comparison | None:
    """None until `enough` readers have come. `views` are the page's, and `traffic` the sorted times of the wiki's."""
    edit = edits[index]
    if not (edit.user and edit.since and len(views)):
        return None
    start = max(edit.began - BEFORE_SECONDS, edits[index - 1].time if index else 0, traffic[0])
    end = edits[index + 1].began if index + 1 < len(edits) else now
    spans = (start, edit.began), (edit.time, end)
    parts = [views[(views.time >= first) & (views.time < last)] for first, last in spans]
    before, after = map(Readership.of, parts)
    if len(after.reader) < enough or 2 * len(before.reader) < enough:
        return None
    visits = [len(np.unique(np.stack([part.reader, (part.time // DAY).astype(np.int64)]), axis=1)[0]) for part in parts]
    days = [(last - first) / DAY for first, last in spans]
    daily = _arrivals(visits, days, [np.diff(np.searchsorted(traffic, span)).item() for span in spans])
    seconds = _times(before.longest[np.isfinite(before.longest)], after.longest[np.isfinite(after.longest)], enough)
    counts = len(before.reader), len(after.reader)
    return Comparison(comparison_key(edit), edit.user, page, edit.revision, edit.time, *counts, seconds, daily)


def _times(before: Doubles, after: Doubles, enough: int) -> Change | None:
    from scipy.stats import mannwhitneyu

    if 2 * min(len(before), len(after)) < enough:
        return None
    old, new = round(np.median(before)), round(np.median(after))
    return Change(old, new, _verdict(new - old, float(mannwhitneyu(before, after).pvalue) < LEVEL))


def _arrivals(visits: list[int], days: list[float], traffic: list[int]) -> Change:
    """A change must hold both by the day and as a share of the wiki's views, which rules out a busy week."""
    from scipy.stats import binomtest

    old, new = (count / span for count, span in zip(visits, days, strict=True))
    way: Literal["greater", "less"] = "greater" if new > old else "less"
    chances = [
        binomtest(visits[1], sum(visits), exposure[1] / sum(exposure), way).pvalue for exposure in (days, traffic)
    ]
    return Change(round(old, 1), round(new, 1), _verdict(new - old, 2 * max(chances) < LEVEL))


def _verdict(difference: float, clear: bool) -> str:
    return "noise" if not (clear and difference) else "up" if difference > 0 else "down"
