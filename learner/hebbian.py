"""Link learning: pages read in one visit become linked (after Bollen and Heylighen).

For a view of A and, k steps and Δt seconds later, the visit's first view of D:

    amount = interest(A) · interest(D) · step_decay^(k − 1) · (floor + (1 − floor) · exp(−Δt / τ))
    strength(A→D) += amount
    strength(D→A) += symmetry · amount
    clicks(A→D)   += interest(D), if k = 1

Each reader adds to a pair only once, with their largest amount. So all counts are sums over readers, and the views of
some readers can be counted again without the others'.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from footpath.config.learning import Learning
from footpath.learner.arrays import Floats, Ids, Positions, starts_of
from footpath.learner.catalogue import Catalogue
from footpath.learner.kernels import THREADS, kernel, prefetch
from footpath.learner.ordering import group, split
from footpath.learner.pairs import Pairs
from footpath.learner.recency import Recency
from footpath.learner.spread import Spread, over_threads
from footpath.learner.strengths import CLICKS, READERS, STRENGTH, Strengths
from footpath.learner.trail import Trail, lay_trail
from footpath.learner.views import Views

VIEWS_PER_READER = 10
"""Only a reader's last few views of a page count towards its row."""

AHEAD = 16
Tally = NDArray[Any]
TALLY = np.dtype(
    [
        ("clicks", np.float64),
        ("strength", np.float64),
        ("page", np.int32),
        ("readers", np.int32),
        ("reader", np.int32),  # 1 + the latest, who has added the two amounts below
        ("own_clicks", np.float32),
        ("own_strength", np.float32),
    ],
    align=True,
)


class Walk(NamedTuple):
    """All that counting needs, whichever rows it counts."""

    trail: Trail
    places: Positions
    size: int
    width: int
    rule: tuple[int, float, float, float]


def learn(
    views: Views,
    catalogue: Catalogue,
    recency: Recency,
    learning: Learning,
    width: int | None = None,
    spread: Spread = over_threads,
) -> Strengths:
    """Counts row by row, so that only the `width` strongest pairs of each page are ever held."""
    size = len(catalogue)
    trail = lay_trail(views, catalogue.positions(views.page), size, recency, learning)
    starts, places = group(trail["page"], size)
    rule = (learning.window, float(learning.step_decay), float(learning.floor), float(learning.symmetry))
    counted = spread(count, Walk(trail, places, size, width or size, rule), split(starts, 8 * THREADS))
    lengths, targets, values, totals = (np.concatenate(column) for column in zip(*counted, strict=True))
    return Strengths(Pairs(starts_of(lengths), targets, values), totals)


def count(walk: Walk, starts: Ids) -> tuple[Ids, Positions, Floats, Floats]:
    room = np.minimum(np.diff(starts) * 2 * walk.rule[0], walk.width).sum() + 1
    found = np.empty(room, np.int32), np.empty((room, 3), np.float32)
    return _count_rows(walk.trail, starts, walk.places, np.zeros(walk.size, TALLY), walk.rule, walk.width, *found)


@kernel
def _count_rows(
    trail: Trail,
    starts: Ids,
    places: Positions,
    tally: Tally,
    rule: tuple[int, float, float, float],
    width: int,
    targets: Positions,
    values: Floats,
) -> tuple[Ids, Positions, Floats, Floats]:
    rows, used = len(starts) - 1, 0
    lengths, totals = np.zeros(rows, np.int64), np.zeros((rows, 3), np.float32)
    slots, worth = np.full(len(tally), -1, np.int32), np.empty(len(tally), np.float32)
    for row in range(rows):
        length, readers = _tally_row(trail, places, starts[row], starts[row + 1], rule, slots, tally)
        for slot in range(length):
            worth[slot] = tally[slot]["clicks"] + tally[slot]["strength"]
        ranks = worth[:length].view(np.int32)  # floats that are not negative sort as their bits do
        least, ties = _cut(ranks, width)
        clicks, strength, first = 0.0, 0.0, used
        for slot in range(length):
            pair = tally[slot]
            clicks, strength = clicks + pair["clicks"], strength + pair["strength"]
            targets[used], values[used, READERS] = pair["page"], pair["readers"]
            values[used, CLICKS], values[used, STRENGTH] = pair["clicks"], pair["strength"]
            ties -= ranks[slot] == least
            used += ranks[slot] + (ties >= 0) > least
            slots[pair["page"]], pair["clicks"], pair["strength"], pair["readers"], pair["reader"] = -1, 0, 0, 0, 0
        lengths[row] = used - first
        totals[row, CLICKS], totals[row, STRENGTH], totals[row, READERS] = clicks, strength, readers
    return lengths, targets[:used], values[:used], totals


@kernel
def _tally_row(
    trail: Trail,
    places: Positions,
    first: int,
    last: int,
    rule: tuple[int, float, float, float],
    slots: Positions,
    tally: Tally,
) -> tuple[int, int]:
    """Walks forward and back from each view of one page. Returns how many other pages and readers it met."""
    window, step_decay, floor, symmetry = rule
    length, readers, reader = 0, 0, -1
    for index in range(first, last):
        for offset in (-3, 0, 3):
            prefetch(trail, places[min(index + AHEAD, len(places) - 1)] + offset)
        place = places[index]
        here = trail[place]
        if index + VIEWS_PER_READER < last and trail[places[index + VIEWS_PER_READER]]["reader"] == here["reader"]:
            continue
        readers, reader = readers + (here["reader"] != reader), here["reader"]
        decay, fade = here["interest"], 1.0
        for at in range(place + 1, min(place + window + 1, len(trail))):
            there = trail[at]
            if there["opens"]:
                break
            fade *= there["fade"]
            if there["fresh"]:
                arrival = there["interest"] * there["weight"]
                amount = arrival * decay * (floor + (1 - floor) * fade)
                length = _credit(tally, slots, length, there["page"], reader, arrival * (at == place + 1), amount)
            decay *= step_decay
        decay, fade = symmetry * here["interest"] * here["weight"], 1.0
        for at in range(place, place - window * (symmetry > 0 and here["fresh"]), -1):
            if trail[at]["opens"]:
                break
            fade *= trail[at]["fade"]
            there = trail[at - 1]
            amount = there["interest"] * decay * (floor + (1 - floor) * fade)
            length = _credit(tally, slots, length, there["page"], reader, 0.0, amount)
            decay *= step_decay
    return length, readers


@kernel
def _credit(tally: Tally, slots: Positions, length: int, page: int, reader: int, clicks: float, amount: float) -> int:
    """Returns the tally's new length. It has no branches, since the processor would guess them wrong half the time."""
    new = slots[page] < 0
    slots[page] += new * (length + 1)
    pair = tally[slots[page]]
    same = pair["reader"] == reader + 1
    old_clicks, old_strength = pair["own_clicks"] * same, pair["own_strength"] * same
    pair["own_clicks"], pair["own_strength"] = max(old_clicks, clicks), max(old_strength, amount)
    pair["clicks"] += pair["own_clicks"] - old_clicks
    pair["strength"] += pair["own_strength"] - old_strength
    pair["readers"] += not same
    pair["page"], pair["reader"] = page, reader + 1
    return length + int(new)


@kernel
def _cut(ranks: Positions, width: int) -> tuple[int, int]:
    """The lowest rank among the `width` highest, and how many of that rank are among them.

    Bisection by counting uses vector instructions, and is several times quicker than a partition.
    """
    low, high, above = -1, 2**31 - 1, 0
    while len(ranks) > width and high - low > 1:
        middle, count = np.int32((low + high) // 2), 0
        for index in range(len(ranks)):
            count += ranks[index] >= middle
        if count == width:
            return int(middle), width
        low, high, above = (int(middle), high, above) if count > width else (low, int(middle), count)
    return low, width - above
