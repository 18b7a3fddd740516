"""Views put in reading order, each with the weights that link learning needs."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpath.config.learning import Learning
from footpath.learner.arrays import Doubles, Floats, Ids, Positions
from footpath.learner.kernels import THREADS, in_threads, kernel
from footpath.learner.ordering import by_reader, settle, split
from footpath.learner.recency import Recency
from footpath.learner.records import DAY, RATING_SHIFT, VISIT_GAP, Mark
from footpath.learner.views import Views

USUAL_SECONDS = 30
MOST_SECONDS = 180
KEPT_BONUS = 1.5
RATED_INTEREST = np.array([0.1, 0.5, 1, 1.4, 1.8], np.float32)

REVISIT, DEEPEST = -1, 255

Steps = NDArray[Any]
STEP = np.dtype(
    [
        ("page", np.uint32),
        ("fade", np.float32),  # exp(−Δt / τ) since the step before
        ("interest", np.float32),
        ("weight", np.float32),  # how much arriving here counts, or negative if the visit has been here before
    ],
    align=True,
)


class Leg(NamedTuple):
    """The part of a trail that one thread laid. Views that were left out leave a gap after it."""

    first: int
    depths: NDArray[np.uint8]
    """Of each step: how many came before it in its visit."""
    readers: Positions
    """Of each step, numbered from 1."""
    passes: Positions
    """Of each page."""


class Trail(NamedTuple):
    steps: Steps
    legs: list[Leg]

    def visits(self) -> Iterator[tuple[int, Steps]]:
        """Each with its reader's number."""
        for leg in self.legs:
            for first, last in pairwise([*np.flatnonzero(leg.depths == 0).tolist(), len(leg.depths)]):
                yield leg.readers.item(first), self.steps[leg.first + first : leg.first + last]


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
        order, starts = by_reader(views)
    columns = (views.visit, positions, views.time, *weighed.result())
    steps, rule = np.empty(len(views), STEP), (float(learning.tau_seconds), float(learning.daily_views))

    def lay(part: Ids) -> Leg:
        room = part[-1] - part[0]
        leg = Leg(int(part[0]), np.empty(room, np.uint8), np.empty(room, np.int32), np.zeros(size, np.int32))
        length = _lay(steps[part[0] :], leg, order, part, columns, rule)
        return leg._replace(depths=leg.depths[:length], readers=leg.readers[:length])

    return Trail(steps, in_threads(lay, split(starts, THREADS)))


def _weights(views: Views, recency: Recency, learning: Learning) -> Floats:
    weights = recency.weigh(views.time)
    weights[views.marks & np.uint8(Mark.FROM_BOX) > 0] *= learning.box_click
    return weights


@kernel
def _lay(
    steps: Steps,
    leg: Leg,
    order: Positions,
    starts: Ids,
    columns: tuple[Ids, Positions, Doubles, Floats, Floats],
    rule: tuple[float, float],
) -> int:
    """Lays the views of some readers, and returns how many steps they make."""
    (visit, page, time, interest, weight), (tau, daily_views) = columns, rule
    last_visit, day = np.full(len(leg.passes), -1, np.int32), np.empty(np.diff(starts).max() if len(starts) > 1 else 0)
    end, visits, depth, before = 0, -1, 0, np.uint32(0)
    for reader in range(len(starts) - 1):
        first = end
        settle(order, starts[reader], starts[reader + 1], visit, time)
        for index in range(starts[reader], starts[reader + 1]):
            view = np.uint32(order[index])
            if page[view] < 0:
                continue
            here, pause = np.uint32(page[view]), time[view] - time[before]
            opens = (end == first) | (visit[view] != visit[before]) | (pause > VISIT_GAP)
            before = view
            if not opens and here == steps[end - 1]["page"]:  # a reload
                steps[end - 1]["interest"] = max(steps[end - 1]["interest"], interest[view])
                continue
            visits, depth = visits + opens, min(depth + 1, DEEPEST) * (not opens)
            step = steps[end]
            step["page"], step["interest"] = here, interest[view]
            step["fade"] = 0 if opens else np.exp(np.float32(-pause / tau))
            step["weight"] = REVISIT if last_visit[here] == visits else weight[view]
            leg.depths[end], leg.readers[end], last_visit[here] = depth, starts[reader] + 1, visits
            leg.passes[here] += 1
            day[end - first] = time[view]
            end += 1
        if end - first > daily_views:
            _share_budget(steps[first:end], np.floor(day[: end - first] / DAY), daily_views)
    return end


@kernel
def _share_budget(steps: Steps, day: Doubles, daily_views: float) -> None:
    """However much one reader reads in a day, it weighs no more than `daily_views` views."""
    days = np.sort(day)
    for i in range(len(steps)):
        that_day = np.searchsorted(days, day[i] + 1) - np.searchsorted(days, day[i])
        steps[i]["weight"] *= min(1.0, daily_views / that_day)
