"""Link learning: pages read in one visit become linked (after Bollen and Heylighen).

For a view of A and, k steps and Δt seconds later, the visit's first view of D:

    amount = interest(A) · interest(D) · step_decay^(k − 1) · (floor + (1 − floor) · exp(−Δt / τ))
    strength(A→D) += amount
    strength(D→A) += symmetry · amount
    clicks(A→D)   += interest(D), if k = 1

Each reader adds to a pair only once, with their largest amount. So all counts are sums over readers, and the views of
some readers can be counted again without the others'.
"""

from itertools import pairwise

import numpy as np

from footpath.config.learning import Learning
from footpath.learner.arrays import Doubles, Floats, Ids, Positions, starts_of
from footpath.learner.catalogue import Catalogue
from footpath.learner.kernels import THREADS, in_threads, kernel
from footpath.learner.pairs import Pairs
from footpath.learner.recency import Recency
from footpath.learner.strengths import CLICKS, READERS, STRENGTH, Strengths
from footpath.learner.trail import Trail, lay_trail
from footpath.learner.views import Views

VIEWS_PER_READER = 10
"""Only a reader's last few views of a page count towards its row."""

PART = 50_000
BEST_CLICKS, BEST_STRENGTH, LAST_READER = 3, 4, 5


def learn(
    views: Views, catalogue: Catalogue, recency: Recency, learning: Learning, width: int | None = None
) -> Strengths:
    """Counts row by row, so that only the `width` strongest pairs of each page are ever held."""
    size = len(catalogue)
    trail = lay_trail(views, catalogue.positions(views.page), size, recency, learning)
    starts, places = _by_page(trail, size)
    rule = (learning.window, float(learning.step_decay), float(learning.floor), float(learning.symmetry))
    parts = min(len(trail) // PART + 1, 8 * THREADS)
    bounds = [0, *np.searchsorted(starts, np.arange(1, parts) * len(trail) // parts), size]
    counted = in_threads(
        lambda part: _count_rows(trail, starts[part[0] : part[1] + 1], places, size, rule, width or size),
        pairwise(bounds),
    )
    lengths, targets, values, totals = (np.concatenate(column) for column in zip(*counted, strict=True))
    return Strengths(Pairs(starts_of(lengths), targets, values), totals)


@kernel
def _by_page(trail: Trail, size: int) -> tuple[Ids, Positions]:
    """A counting sort: page p is at `places[starts[p]:starts[p + 1]]` of the trail, the latest first."""
    starts = np.zeros(size + 1, np.int64)
    for step in trail:
        starts[step["page"] + 1] += 1
    starts = np.cumsum(starts)
    free, places = starts.copy(), np.empty(len(trail), np.int32)
    for place in range(len(trail) - 1, -1, -1):
        page = trail[place]["page"]
        places[free[page]] = place
        free[page] += 1
    return starts, places


@kernel
def _count_rows(
    trail: Trail, starts: Ids, places: Positions, size: int, rule: tuple[int, float, float, float], width: int
) -> tuple[Ids, Positions, Floats, Floats]:
    rows = len(starts) - 1
    room = np.minimum(np.diff(starts) * 2 * rule[0], width).sum()
    lengths, totals = np.zeros(rows, np.int64), np.zeros((rows, 3), np.float32)
    targets, values = np.empty(room, np.int32), np.empty((room, 3), np.float32)
    slots, found, tally = np.full(size, -1, np.int32), np.empty(size, np.int32), np.empty((size, 6), np.float64)
    used = 0
    for row in range(rows):
        length, readers = _tally_row(trail, places[starts[row] : starts[row + 1]], rule, slots, found, tally)
        worth = tally[:length, CLICKS] + tally[:length, STRENGTH]
        least = np.partition(worth, length - width)[length - width] if length > width else -1.0
        ties = width - np.count_nonzero(worth > least)
        totals[row, READERS] = readers
        for slot in range(length):
            slots[found[slot]] = -1
            totals[row, CLICKS] += tally[slot, CLICKS]
            totals[row, STRENGTH] += tally[slot, STRENGTH]
            ties -= worth[slot] == least
            if worth[slot] > least or (worth[slot] == least and ties >= 0):
                targets[used] = found[slot]
                for column in range(3):
                    values[used, column] = tally[slot, column]
                used += 1
                lengths[row] += 1
    return lengths, targets[:used], values[:used], totals


@kernel
def _tally_row(
    trail: Trail,
    places: Positions,
    rule: tuple[int, float, float, float],
    slots: Positions,
    found: Positions,
    tally: Doubles,
) -> tuple[int, int]:
    """Walks forward and back from each view of one page. Returns how many other pages and readers it met."""
    window, step_decay, floor, symmetry = rule
    length, readers, reader, repeats = 0, 0, -1, 0
    for place in places:
        here = trail[place]
        if here["reader"] != reader:
            readers, reader, repeats = readers + 1, here["reader"], 0
        repeats += 1
        if repeats > VIEWS_PER_READER:
            continue
        for way in (1, -1):
            decay, fade, at = 1.0 if way == 1 else symmetry, 1.0, place
            for steps in range(window if decay else 0):
                crossed = max(at, at + way)
                if crossed == len(trail) or trail[crossed]["opens"]:
                    break
                at += way
                there, later = trail[at], trail[max(at, place)]
                fade *= trail[crossed]["fade"]
                if later["fresh"] and there["page"] != here["page"]:
                    if slots[there["page"]] < 0:
                        slots[there["page"]], found[length] = length, there["page"]
                        tally[length] = 0
                        tally[length, LAST_READER] = -1
                        length += 1
                    arrival = there["interest"] * later["weight"]
                    amount = arrival * here["interest"] * decay * (floor + (1 - floor) * fade)
                    _credit(tally, slots[there["page"]], reader, arrival if way == 1 and not steps else 0.0, amount)
                decay *= step_decay
    return length, readers


@kernel
def _credit(tally: Doubles, slot: int, reader: int, clicks: float, amount: float) -> None:
    if tally[slot, LAST_READER] != reader:
        tally[slot, READERS] += 1
        tally[slot, BEST_CLICKS], tally[slot, BEST_STRENGTH], tally[slot, LAST_READER] = 0, 0, reader
    more_clicks, more = max(clicks - tally[slot, BEST_CLICKS], 0), max(amount - tally[slot, BEST_STRENGTH], 0)
    tally[slot, CLICKS] += more_clicks
    tally[slot, BEST_CLICKS] += more_clicks
    tally[slot, STRENGTH] += more
    tally[slot, BEST_STRENGTH] += more
