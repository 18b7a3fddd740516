"""Where a trail passes each page."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from footpath.learner.arrays import Ids, starts_of
from footpath.learner.kernels import in_threads, kernel, prefetch
from footpath.learner.trail import Leg, Trail

Stops = NDArray[Any]
STOP = np.dtype(
    [
        ("place", np.uint32),
        ("reader", np.int32),
        ("before", np.uint8),  # steps of the visit within the window that arriving here counts for
        ("after", np.uint8),
    ],
    align=True,
)


def stops_by_page(trail: Trail, window: int) -> tuple[Ids, Stops]:
    """A counting sort: page p has `stops[starts[p]:starts[p + 1]]`, in the trail's order."""
    passed = np.cumsum([leg.passes for leg in trail.legs], axis=0)
    starts = starts_of(passed[-1])
    stops, ends = np.empty(starts[-1], STOP), starts[:-1] + passed
    in_threads(lambda leg: _sort(stops, ends[leg], trail.steps, trail.legs[leg], window), range(len(trail.legs)))
    return starts, stops


@kernel
def _sort(stops: Stops, ends: Ids, steps: NDArray[Any], leg: Leg, window: int) -> None:
    after = 0
    for index in range(len(leg.depths) - 1, -1, -1):
        prefetch(stops, ends[steps[leg.first + max(index - 16, 0)]["page"]] - 1)
        step = steps[leg.first + index]
        ends[step["page"]] -= 1
        stop = stops[np.uint32(ends[step["page"]])]
        stop["place"], stop["reader"] = leg.first + index, leg.readers[index]
        stop["before"], stop["after"] = min(leg.depths[index], window) * (step["weight"] >= 0), min(after, window)
        after = (after + 1) * (leg.depths[index] > 0)
