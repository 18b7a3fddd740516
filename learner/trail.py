"""Views put in reading order, each with the weights that link learning needs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from footpath.config.learning import Learning
from footpath.learner.arrays import Doubles, Floats, Ids, Positions
from footpath.learner.kernels import kernel
from footpath.learner.recency import Recency
from footpath.learner.records import DAY, VISIT_GAP, Mark
from footpath.learner.views import Views

USUAL_SECONDS = 30
MOST_SECONDS = 180
KEPT_BONUS = 1.5

Trail = NDArray[Any]
STEP = np.dtype(
    [
        ("page", np.int32),
        ("reader", np.int32),  # numbered from 0 in the order of the trail
        ("fade", np.float32),  # exp(−Δt / τ) since the step before
        ("interest", np.float32),
        ("weight", np.float32),  # how much arriving here counts
        ("opens", np.bool_),  # a visit starts here
        ("fresh", np.bool_),  # the page is new to the visit
    ],
    align=True,
)


def reading_order(views: Views) -> Ids:
    """Indexes that group the views by reader, then by visit, in order of time."""
    # Sorting plain numbers is several times quicker than a lexsort, so the index rides below the reader's hash.
    index_bits = np.uint64(len(views).bit_length())
    keys = views.reader.view(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> index_bits << index_bits
    keys |= np.arange(len(views), dtype=np.uint64)
    keys.sort()
    return _settle(keys, index_bits, views.reader, views.visit, views.time)


@kernel
def _settle(keys: NDArray[np.uint64], index_bits: np.uint64, reader: Ids, visit: Ids, time: Doubles) -> Ids:
    """An insertion sort within each run of one hash. Views arrive nearly in order, so it seldom moves one."""
    order = (keys - (keys >> index_bits << index_bits)).astype(np.int64)
    for i in range(1, len(order)):
        view, j = order[i], i
        while j > 0 and keys[j - 1] >> index_bits == keys[i] >> index_bits:
            other = order[j - 1]
            if (reader[other], visit[other], time[other]) <= (reader[view], visit[view], time[view]):
                break
            order[j] = other
            j -= 1
        order[j] = view
    return order


def interest(views: Views, learning: Learning) -> Floats:
    """1 for a usual or unmeasured view. It rises with reading time, up to a cap, and with printing or watching."""
    seconds = np.where(np.isnan(views.seconds), np.float32(USUAL_SECONDS), views.seconds.clip(1, MOST_SECONDS))
    values = np.power(seconds / USUAL_SECONDS, learning.time_exponent, dtype=np.float32)
    values[views.marks & np.uint8(Mark.PRINTED | Mark.WATCHED) > 0] *= KEPT_BONUS
    return values


def lay_trail(views: Views, positions: Positions, size: int, recency: Recency, learning: Learning) -> Trail:
    """`positions` gives each view's page among `size` pages, or −1 to leave the view out."""
    weight = recency.weigh(views.time)
    weight[views.marks & np.uint8(Mark.FROM_BOX) > 0] *= learning.box_click
    trail = np.empty(len(views), STEP)
    length = _lay(
        trail,
        reading_order(views),
        (views.reader, views.visit, positions, views.time, interest(views, learning), weight),
        size,
        float(learning.tau_seconds),
        float(learning.daily_views),
    )
    return trail[:length]


@kernel
def _lay(
    trail: Trail,
    order: Ids,
    columns: tuple[Ids, Ids, Positions, Doubles, Floats, Floats],
    size: int,
    tau: float,
    daily_views: float,
) -> int:
    reader, visit, page, time, interest, weight = columns
    last_visit = np.full(size, -1, np.int32)
    day = np.empty(len(order), np.int32)
    length, first, readers, visits, before = 0, 0, -1, -1, -1
    for view in order:
        if page[view] < 0:
            continue
        if before < 0 or reader[view] != reader[before]:
            _share_budget(trail[first:length], day[first:length], daily_views)
            readers, first = readers + 1, length
        pause = time[view] - time[before]
        opens = length == first or visit[view] != visit[before] or pause > VISIT_GAP
        before = view
        if not opens and page[view] == trail[length - 1]["page"]:  # a reload
            trail[length - 1]["interest"] = max(trail[length - 1]["interest"], interest[view])
            continue
        visits += opens
        step = trail[length]
        step["page"], step["reader"], step["opens"] = page[view], readers, opens
        step["fade"] = 0 if opens else np.exp(-pause / tau)
        step["interest"], step["weight"] = interest[view], weight[view]
        step["fresh"] = last_visit[page[view]] != visits
        last_visit[page[view]], day[length] = visits, time[view] // DAY
        length += 1
    _share_budget(trail[first:length], day[first:length], daily_views)
    return length


@kernel
def _share_budget(steps: Trail, day: Positions, daily_views: float) -> None:
    """However much one reader reads in a day, it weighs no more than `daily_views` views."""
    if len(steps) > daily_views:
        days = np.sort(day)
        for i in range(len(steps)):
            that_day = np.searchsorted(days, day[i] + 1) - np.searchsorted(days, day[i])
            steps[i]["weight"] *= min(1.0, daily_views / that_day)
