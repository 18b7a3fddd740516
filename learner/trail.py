"""Views put in reading order, each with the weights that link learning needs."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from footpath.config.learning import Learning
from footpath.learner.arrays import Doubles, Floats, Ids, Positions
from footpath.learner.kernels import THREADS, in_threads, kernel
from footpath.learner.ordering import reading_order, split
from footpath.learner.recency import Recency
from footpath.learner.records import DAY, RATING_SHIFT, VISIT_GAP, Mark
from footpath.learner.views import Views

USUAL_SECONDS = 30
MOST_SECONDS = 180
KEPT_BONUS = 1.5
RATED_INTEREST = np.array([0.1, 0.5, 1, 1.4, 1.8], np.float32)

Trail = NDArray[Any]
STEP = np.dtype(
    [
        ("page", np.int32),
        ("reader", np.int32),
        ("fade", np.float32),  # exp(−Δt / τ) since the step before
        ("interest", np.float32),
        ("weight", np.float32),  # how much arriving here counts
        ("opens", np.bool_),  # a visit starts here
        ("fresh", np.bool_),  # the page is new to the visit
    ],
    align=True,
)


def interest(views: Views, learning: Learning) -> Floats:
    """1 for a usual or unmeasured view. It rises with reading time, up to a cap, and with printing or watching.

    A rating replaces all that.
    """
    seconds = np.where(np.isnan(views.seconds), np.float32(USUAL_SECONDS), views.seconds.clip(1, MOST_SECONDS))
    values = np.power(seconds / USUAL_SECONDS, learning.time_exponent, dtype=np.float32)
    values[views.marks & np.uint8(Mark.PRINTED | Mark.WATCHED) > 0] *= KEPT_BONUS
    rated = np.flatnonzero(views.marks >= 1 << RATING_SHIFT)
    values[rated] = RATED_INTEREST[(views.marks[rated] >> RATING_SHIFT) - 1]
    return values


def lay_trail(views: Views, positions: Positions, size: int, recency: Recency, learning: Learning) -> Trail:
    """`positions` gives each view's page among `size` pages, or −1 to leave the view out."""
    with ThreadPoolExecutor(1) as aside:
        weighed = aside.submit(lambda: (interest(views, learning), _weights(views, recency, learning)))
        order, starts = reading_order(views)
    columns = (views.visit, positions, views.time, *weighed.result())
    trail, rule = np.empty(len(views), STEP), (float(learning.tau_seconds), float(learning.daily_views))
    length = 0
    for first, last in in_threads(lambda part: _lay(trail, order, part, columns, size, rule), split(starts, THREADS)):
        if first > length:  # closes the gap that views left out have made
            trail[length : length + last - first].view(np.uint8)[:] = trail[first:last].view(np.uint8)
        length += last - first
    return trail[:length]


def _weights(views: Views, recency: Recency, learning: Learning) -> Floats:
    weights = recency.weigh(views.time)
    weights[views.marks & np.uint8(Mark.FROM_BOX) > 0] *= learning.box_click
    return weights


@kernel
def _lay(
    trail: Trail,
    order: Positions,
    starts: Ids,
    columns: tuple[Ids, Positions, Doubles, Floats, Floats],
    size: int,
    rule: tuple[float, float],
) -> tuple[int, int]:
    """Lays the views of some readers, and returns the part of the trail that they fill."""
    (visit, page, time, interest, weight), (tau, daily_views) = columns, rule
    last_visit, day = np.full(size, -1, np.int32), np.empty(starts[-1] - starts[0], np.int32)
    end, visits, before = starts[0], -1, 0
    for reader in range(len(starts) - 1):
        first = end
        for index in range(starts[reader], starts[reader + 1]):
            view = order[index]
            if page[view] < 0:
                continue
            pause = time[view] - time[before]
            opens = end == first or visit[view] != visit[before] or pause > VISIT_GAP
            before = view
            if not opens and page[view] == trail[end - 1]["page"]:  # a reload
                trail[end - 1]["interest"] = max(trail[end - 1]["interest"], interest[view])
                continue
            visits += opens
            step = trail[end]
            step["page"], step["reader"], step["opens"] = page[view], first, opens
            step["fade"] = 0 if opens else np.exp(np.float32(-pause / tau))
            step["interest"], step["weight"] = interest[view], weight[view]
            step["fresh"] = last_visit[page[view]] != visits
            last_visit[page[view]], day[end - first] = visits, np.floor(time[view] / DAY)
            end += 1
        if end - first > daily_views:
            _share_budget(trail[first:end], day[: end - first], daily_views)
    return starts[0], end


@kernel
def _share_budget(steps: Trail, day: Positions, daily_views: float) -> None:
    """However much one reader reads in a day, it weighs no more than `daily_views` views."""
    days = np.sort(day)
    for i in range(len(steps)):
        that_day = np.searchsorted(days, day[i] + 1) - np.searchsorted(days, day[i])
        steps[i]["weight"] *= min(1.0, daily_views / that_day)
