"""Adds up one page's row of pairs. Each reader adds to a pair only once, with their largest amount."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from footpath.learner.arrays import Floats, Positions
from footpath.learner.kernels import kernel
from footpath.learner.strengths import CLICKS, READERS, STRENGTH

Credits = NDArray[Any]
CREDIT = np.dtype([("page", np.uint32), ("reader", np.int32), ("amount", np.float32)], align=True)
Slots = NDArray[np.uint32]
"""For each page, its place in the tally. Place 0 stays unused, and stands for none."""
Tally = NDArray[Any]
TALLY = np.dtype(
    [
        ("strength", np.float64),
        ("clicks", np.float64),
        ("page", np.uint32),
        ("readers", np.int32),
        ("reader", np.int32),  # the latest
        ("own", np.float32),  # what that reader has added
    ],
    align=True,
)


@kernel
def add(tally: Tally, slots: Slots, length: int, strengths: Credits, clicks: Credits) -> int:
    """Takes all credits of some readers, reader by reader, and returns the tally's new length.

    The loops have no branches, since the processor would guess them wrong half the time.
    """
    for credit in strengths:
        slot = slots[credit["page"]]
        length += slot == 0
        slots[credit["page"]] = slot = np.uint32(slot + (slot == 0) * length)
        pair = tally[slot]
        pair["page"] = credit["page"]
        pair["readers"] += pair["reader"] != credit["reader"]
        pair["strength"] += _gain(pair, credit["reader"], credit["amount"])
    for credit in clicks:
        pair = tally[slots[credit["page"]]]
        pair["clicks"] += _gain(pair, -credit["reader"], credit["amount"])
    return length


@kernel
def _gain(pair: Any, reader: int, amount: float) -> Any:
    old = pair["own"] * np.float32(pair["reader"] == reader)
    pair["reader"], pair["own"] = reader, max(old, amount)
    return pair["own"] - old


@kernel
def empty_into(
    targets: Positions, values: Floats, tally: Tally, slots: Slots, worth: Floats, width: int
) -> tuple[int, float, float]:
    """Keeps the `width` strongest pairs. Returns how many those are, and the clicks and strength of all."""
    for place, pair in enumerate(tally):
        worth[place] = pair["clicks"] + pair["strength"]
    ranks = worth[: len(tally)].view(np.int32)  # floats that are not negative sort as their bits do
    least, ties = _cut(ranks, width)
    clicks, strength, kept = 0.0, 0.0, 0
    for place, pair in enumerate(tally):
        clicks, strength, at = clicks + pair["clicks"], strength + pair["strength"], np.uint32(kept)
        targets[at], values[at, READERS] = pair["page"], pair["readers"]
        values[at, CLICKS], values[at, STRENGTH] = pair["clicks"], pair["strength"]
        ties -= ranks[place] == least
        kept += ranks[place] + (ties >= 0) > least
        slots[pair["page"]], pair["clicks"], pair["strength"], pair["readers"], pair["reader"] = 0, 0, 0, 0, 0
    return kept, clicks, strength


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
