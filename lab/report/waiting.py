"""Whether questions in demand get more and quicker answers.

Answers draw readers and ratings, so today's demand would show an effect where there is none. This is a landmark
analysis: it takes the questions that were still open after a day, ranks them by the demand of that day alone, and
follows them from then on. Questions are compared only with those of the same month.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from footpath.lab.report.estimates import Estimate, around
from footpath.learner.arrays import Doubles, Flags, Ids
from footpath.learner.records import DAY
from footpath.learner.views import Views
from footpath.recommender.faq.demand import demands, importances
from footpath.recommender.faq.ranking import Counted
from footpath.recommender.faq.standings import Debate

FOLLOWED_DAYS = 30
FEWEST_EACH, FEWEST_ANSWERED = 10, 10


class Wait(NamedTuple):
    """A question that was open after its first day. Days count from then."""

    month: int
    demand: float
    followed: float
    answers: list[float]
    """The day of each, in order, as far as it was followed."""


class Curve(NamedTuple):
    """Kaplan and Meier's share of questions that have an answer by each day."""

    questions: int
    days: Doubles
    answered: Doubles


@dataclass(frozen=True, slots=True)
class Pull:
    high: Curve
    low: Curve
    speed: Estimate
    """The logarithm of the ratio of the rates at which first answers come."""
    more: Estimate | None
    """Answers a question, among those that were followed to the end."""


def waits(faq: Counted, views: Views, fewest: int, now: float) -> list[Wait]:
    """Leaves out imported questions, and the asker's own answers and reading."""
    posts, debate = faq.contributions, Debate(faq.contributions, {}, {}, now)
    marks, answers = {}, {}
    for page, one in posts.items():
        if one.kind == "question" and not one.person and one.time + DAY < now:
            given = [posts[answer] for answer in debate.answers(page)]
            days = sorted((it.time - one.time) / DAY - 1 for it in given if not (one.user and it.user == one.user))
            if not days or days[0] > 0:
                marks[page], answers[page] = one.time + DAY, days

    def is_early(person: int, page: int, time: float) -> bool:
        return page in marks and time <= marks[page] and person != posts[page].user

    seen = views[np.isin(views.page, list(marks))]
    rows = zip(seen.reader.tolist(), seen.page.tolist(), seen.time.tolist(), strict=True)
    readers = Counter(page for _, page in {row[:2] for row in rows if is_early(*row)})
    rated = importances([one for one in faq.importance if is_early(one.member, one.page, one.rated)], faq.standing, 0)
    # Months are counted from the oldest view that is kept, so that none mixes known reading with forgotten.
    found, since = [], views.time.min(initial=now)
    for row in demands(debate, rated, {page: count for page, count in readers.items() if count >= fewest}, now):
        if row.page in marks:
            followed = min((now - marks[row.page]) / DAY, FOLLOWED_DAYS)
            month = int((posts[row.page].time - since) // (FOLLOWED_DAYS * DAY))
            found.append(Wait(month, row.demand, followed, [day for day in answers[row.page] if day <= followed]))
    return found


def pull(questions: list[Wait]) -> Pull | None:
    halves = _halves(questions)
    high = np.array([upper for _, upper in halves], np.bool_)
    month, count = np.array([(one.month, len(one.answers)) for one, _ in halves], np.int64).reshape(-1, 2).T
    if min(high.sum(), (~high).sum()) < FEWEST_EACH or np.count_nonzero(count) < FEWEST_ANSWERED:
        return None
    ends = np.array([(*one.answers, one.followed)[0] for one, _ in halves])
    parts = (_log_rank(ends[some], count[some] > 0, high[some]) for some in (month == one for one in set(month)))
    excess, variance = map(sum, zip(*parts, strict=True))
    if not variance:
        return None
    whole = np.array([one.followed == FOLLOWED_DAYS for one, _ in halves])
    return Pull(
        _curve(ends[high], count[high] > 0),
        _curve(ends[~high], count[~high] > 0),
        around(excess / variance, 1 / math.sqrt(variance)),
        _difference(count[whole], high[whole], month[whole]),
    )


def _halves(questions: list[Wait]) -> list[tuple[Wait, bool]]:
    """Splits each month as evenly as ties allow. One in which all had the same demand says nothing."""
    months, found = defaultdict[int, list[Wait]](list), []
    for one in questions:
        months[one.month].append(one)
    for group in months.values():
        levels, counts = np.unique([one.demand for one in group], return_counts=True)
        if len(levels) > 1:
            middle = levels[np.abs(counts.cumsum()[:-1] - len(group) / 2).argmin()]
            found += [(one, bool(one.demand > middle)) for one in group]
    return found


def _open_at(ends: Doubles, days: Doubles) -> Doubles:
    return (len(ends) - np.searchsorted(np.sort(ends), days)).astype(np.float64)


def _log_rank(ends: Doubles, answered: Flags, high: Flags) -> tuple[float, float]:
    """First answers in the upper half beyond those expected, and the variance. Their ratio is Peto's estimate."""
    days, events = np.unique(ends[answered], return_counts=True)
    waiting = _open_at(ends, days)
    share = _open_at(ends[high], days) / waiting
    variance = events * share * (1 - share) * (waiting - events) / np.maximum(waiting - 1, 1)
    return float((answered & high).sum() - events @ share), float(variance.sum())


def _curve(ends: Doubles, answered: Flags) -> Curve:
    days, events = np.unique(ends[answered], return_counts=True)
    shares = np.append(0, 1 - np.cumprod(1 - events / _open_at(ends, days)))
    return Curve(len(ends), np.concatenate([[0], days, [ends.max()]]), np.append(shares, shares[-1]))


def _difference(count: Ids, high: Flags, month: Ids) -> Estimate | None:
    """Least squares within months, with White's standard error."""
    if min(high.sum(), (~high).sum()) < FEWEST_EACH:
        return None
    _, group, sizes = np.unique(month, return_inverse=True, return_counts=True)
    side, answers = (values - (np.bincount(group, values) / sizes)[group] for values in (1.0 * high, 1.0 * count))
    spread, freedom = float(side @ side), len(count) - len(sizes) - 1
    if not spread or freedom < 1:
        return None
    slope = float(side @ answers) / spread
    error = float(np.linalg.norm(side * (answers - slope * side))) / spread * math.sqrt(len(count) / freedom)
    return around(slope, error, freedom)
