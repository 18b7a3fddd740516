"""Groups views by reader in linear time."""

from itertools import pairwise

import numpy as np

from footpath.learner.arrays import Doubles, Ids, Numbers, Positions
from footpath.learner.kernels import kernel, prefetch
from footpath.learner.views import Views

SCATTER = 0x2545F4914F6CDD1D
SHORT_RUN = 64
SMALLEST_PART = 50_000


def by_reader(views: Views) -> tuple[Positions, Ids]:
    """Indexes that group the views by reader, and where each reader starts. `settle` then has little left to do."""
    # Readers come in order of first appearance, so that gathering their views moves through memory nearly in order.
    numbers, readers = number(views.reader)
    starts, order = group(numbers, readers)
    for reader in np.flatnonzero(np.diff(starts) > SHORT_RUN):
        own = order[starts[reader] : starts[reader + 1]]
        own[:] = own[np.lexsort((views.time[own], views.visit[own]))]
    return order, starts


@kernel
def number(keys: Numbers) -> tuple[Positions, int]:
    """Numbers the distinct keys from 0, in order of first use. Also returns how many there are."""
    mask = (1 << int(np.log2(1.5 * len(keys) + 1)) + 1) - 1
    firsts = np.zeros(mask + 1, np.int32)  # a hash table of 1 + the index of each key's first use
    numbers, count = np.empty(len(keys), np.int32), 0
    for index, key in enumerate(keys):
        prefetch(firsts, keys[min(index + 16, len(keys) - 1)] * SCATTER >> 32 & mask)
        slot = key * SCATTER >> 32 & mask
        while firsts[slot] and keys[firsts[slot] - 1] != key:
            slot = slot + 1 & mask
        if not firsts[slot]:
            firsts[slot], numbers[index] = index + 1, count
            count += 1
        numbers[index] = numbers[firsts[slot] - 1]
    return numbers, count


@kernel
def group(numbers: Positions, size: int) -> tuple[Ids, Positions]:
    """A counting sort: the number n is at `places[starts[n]:starts[n + 1]]`."""
    starts = np.zeros(size + 1, np.int64)
    for one in numbers:
        starts[one + 1] += 1
    starts = np.cumsum(starts)
    free, places = starts.copy(), np.empty(len(numbers), np.int32)
    for place, one in enumerate(numbers):
        places[free[one]] = place
        free[one] += 1
    return starts, places


@kernel
def settle(order: Positions, first: int, last: int, visit: Ids, time: Doubles) -> None:
    """An insertion sort of one reader's views: by visit, then by time."""
    for i in range(first + 1, last):
        view, j = order[i], i
        while j > first and (visit[order[j - 1]], time[order[j - 1]]) > (visit[view], time[view]):
            order[j] = order[j - 1]
            j -= 1
        order[j] = view


def split(starts: Ids, most: int) -> list[Ids]:
    """The starts of groups, in parts with about as many members each, for threads to share."""
    parts = min(starts[-1] // SMALLEST_PART + 1, most)
    bounds = [0, *np.searchsorted(starts, np.arange(1, parts) * starts[-1] // parts), len(starts) - 1]
    return [starts[first : last + 1] for first, last in pairwise(bounds)]
