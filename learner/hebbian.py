"""Link learning: pages read in one visit become linked (after Bollen and Heylighen).

For a view of A and, k steps and Δt seconds later, the visit's first view of D:

    amount = interest(A) · interest(D) · step_decay^(k − 1) · (floor + (1 − floor) · exp(−Δt / τ))
    strength(A→D) += amount
    strength(D→A) += symmetry · amount
    clicks(A→D)   += interest(D), if k = 1

Each reader adds to a pair only once, with their largest amount. So all counts are sums over readers, and the views of
some readers can be counted again without the others'.
"""

from typing import NamedTuple

import numpy as np

from footpath.config.learning import Learning
from footpath.learner import tally
from footpath.learner.arrays import Floats, Ids, Positions, starts_of
from footpath.learner.catalogue import Catalogue
from footpath.learner.kernels import THREADS, kernel, prefetch
from footpath.learner.ordering import split
from footpath.learner.pairs import Pairs
from footpath.learner.recency import Recency
from footpath.learner.spread import Spread, over_threads
from footpath.learner.stops import Stops, stops_by_page
from footpath.learner.strengths import CLICKS, READERS, STRENGTH, Strengths
from footpath.learner.tally import CREDIT, TALLY, Credits
from footpath.learner.trail import Steps, lay_trail
from footpath.learner.views import Views

VIEWS_PER_READER = 10
"""Only a reader's last few views of a page count towards its row."""

AHEAD, BATCH = 16, 100
"""In stops: how far ahead the trail is fetched, and how many are walked before their credits are added up."""


class Rule(NamedTuple):
    window: int
    step_decay: np.float32
    floor: np.float32
    symmetry: np.float32


class Walk(NamedTuple):
    """All that counting needs, whichever rows it counts."""

    steps: Steps
    stops: Stops
    size: int
    width: int
    rule: Rule


def learn(
    views: Views,
    catalogue: Catalogue,
    recency: Recency,
    learning: Learning,
    width: int | None = None,
    spread: Spread = over_threads,
    fewest: int = 0,
) -> Strengths:
    """Counts row by row, so that only the `width` strongest pairs of each page are ever held.

    Of those, pairs with fewer than `fewest` readers are left out.
    """
    size = len(catalogue)
    trail = lay_trail(views, catalogue.positions(views.page), size, recency, learning)
    starts, stops = stops_by_page(trail, learning.window)
    rule = Rule(learning.window, *np.array([learning.step_decay, learning.floor, learning.symmetry], np.float32))
    walk, totals = Walk(trail.steps, stops, size, width or size, rule), []
    del trail

    def keeping_totals(counted: Strengths) -> Pairs:
        totals.append(counted.totals)
        return counted.pairs.only(counted.pairs.values[:, READERS] >= fewest) if fewest else counted.pairs

    blocks = map(keeping_totals, spread(count, walk, split(starts, 16 * THREADS)))
    return Strengths(Pairs.stacked(blocks, _room(walk, starts)), np.concatenate(totals))


def count(walk: Walk, starts: Ids) -> Strengths:
    room, most = _room(walk, starts) + 1, min(walk.size, np.diff(starts).max(initial=0) * 2 * walk.rule.window) + 1
    targets, values = np.empty(room, np.int32), np.empty((room, 3), np.float32)
    lengths, totals = _count_rows(walk, starts, np.zeros(most, TALLY), targets, values)
    return Strengths(Pairs(starts_of(lengths), targets[: lengths.sum()], values[: lengths.sum()]), totals)


def _room(walk: Walk, starts: Ids) -> int:
    return int(np.minimum(np.diff(starts) * 2 * walk.rule.window, walk.width).sum())


@kernel
def _count_rows(walk: Walk, starts: Ids, pairs: tally.Tally, targets: Positions, values: Floats) -> tuple[Ids, Floats]:
    rows, used, most = len(starts) - 1, 0, BATCH + VIEWS_PER_READER
    lengths, totals = np.zeros(rows, np.int64), np.zeros((rows, 3), np.float32)
    slots, worth = np.zeros(walk.size, np.uint32), np.empty(len(pairs), np.float32)
    strengths, clicks = np.empty(most * 2 * walk.rule.window + 1, CREDIT), np.empty(most + 1, CREDIT)
    for row in range(rows):
        index, length, readers = starts[row], 0, 0
        while index < starts[row + 1]:
            index, met, credited, clicked = _walk(
                walk.steps, walk.stops, index, starts[row + 1], walk.rule, strengths, clicks
            )
            length, readers = tally.add(pairs, slots, length, strengths[:credited], clicks[:clicked]), readers + met
        lengths[row], totals[row, CLICKS], totals[row, STRENGTH] = tally.empty_into(
            targets[used:], values[used:], pairs[1 : length + 1], slots, worth, walk.width
        )
        totals[row, READERS], used = readers, used + lengths[row]
    return lengths, totals


@kernel
def _walk(
    steps: Steps, stops: Stops, first: int, last: int, rule: Rule, strengths: Credits, clicks: Credits
) -> tuple[int, int, int, int]:
    """Forward and back from a batch of one page's stops. Returns where it ended, and counts of readers and credits.

    A credit is written in any case and then kept or not, which is quicker than a branch.
    """
    readers, credited, clicked, walked, reader, one = 0, 0, 0, 0, 0, np.float32(1)
    for index in range(first, last):
        ahead, stop = stops[np.uint32(min(index + AHEAD, len(stops) - 1))], stops[np.uint32(index)]
        for offset in (-np.int64(ahead["before"]), np.int64(0), np.int64(ahead["after"])):
            prefetch(steps, ahead["place"] + offset)
        if walked >= BATCH and stop["reader"] != reader:
            return index, readers, credited, clicked
        if index + VIEWS_PER_READER < last and stops[np.uint32(index + VIEWS_PER_READER)]["reader"] == stop["reader"]:
            continue
        readers, reader, walked = readers + (stop["reader"] != reader), stop["reader"], walked + 1
        place = np.int64(stop["place"])
        here, there = steps[np.uint32(place)], steps[np.uint32(place + (stop["after"] > 0))]
        _write(clicks, clicked, there["page"], reader, there["interest"] * there["weight"])
        clicked += (stop["after"] > 0) & (there["weight"] >= 0)
        decay, fade = here["interest"], one
        for at in range(place + 1, place + 1 + stop["after"]):
            there = steps[np.uint32(at)]
            fade *= there["fade"]
            amount = there["interest"] * there["weight"] * decay * (rule.floor + (one - rule.floor) * fade)
            _write(strengths, credited, there["page"], reader, amount)
            credited, decay = credited + (there["weight"] >= 0), decay * rule.step_decay
        decay, fade = rule.symmetry * here["interest"] * here["weight"], one
        for back in range(stop["before"] * (rule.symmetry > 0)):
            fade *= steps[np.uint32(place - back)]["fade"]
            there = steps[np.uint32(place - back - 1)]
            amount = there["interest"] * decay * (rule.floor + (one - rule.floor) * fade)
            _write(strengths, credited, there["page"], reader, amount)
            credited, decay = credited + 1, decay * rule.step_decay
    return last, readers, credited, clicked


@kernel
def _write(into: Credits, index: int, page: int, reader: int, amount: float) -> None:
    credit = into[np.uint32(index)]
    credit["page"], credit["reader"], credit["amount"] = page, reader, amount
