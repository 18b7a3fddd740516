"""Readers by calendar week, which starts on Monday, UTC."""

import numpy as np

from footpath.learner.arrays import Doubles, Ids
from footpath.learner.catalogue import Catalogue
from footpath.learner.readership import readers_by_page
from footpath.learner.records import DAY
from footpath.learner.views import Views

WEEK = 7 * DAY
TREND_WEEKS = 26
MISSED_VIEWS = 10
"""A silence in which fewer views were to be expected may be chance."""
_FIRST_MONDAY = 4 * DAY


def week_of(time: float) -> int:
    return int((time - _FIRST_MONDAY) // WEEK * WEEK + _FIRST_MONDAY)


def whole_weeks(since: float, now: float) -> range:
    """The starts of the latest weeks that are over, and that recording began no later than a day into."""
    return range(max(week_of(since - DAY - 1) + WEEK, week_of(now) - TREND_WEEKS * WEEK), week_of(now), WEEK)


def weekly_readers(catalogue: Catalogue, views: Views, week: int) -> Ids:
    """By position."""
    return readers_by_page(catalogue, views[(views.time >= week) & (views.time < week + WEEK)])


def recorded_alike(times: Doubles, week: int) -> bool:
    """Whether a week can be compared with the one before. A long silence in only one is a gap, or a holiday."""
    spans = [np.sort(times[(times >= start) & (times < start + WEEK)]) - start for start in (week - WEEK, week)]
    silences = [np.diff(span, prepend=0, append=WEEK).max() for span in spans]
    rate = max(len(span) / max(WEEK - silence, 1) for span, silence in zip(spans, silences, strict=True))
    difference = abs(silences[0] - silences[1])
    return bool(difference < DAY or difference * rate < MISSED_VIEWS)
