"""What keeps a fit's memory in bounds: it works on a block of pages at a time, and keeps fewer pairs on a huge wiki."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

import numpy as np

from footpath.learner.arrays import Positions

BLOCK = 10_000
FULL_WIDTH_PAGES, NARROWEST = 400_000, 0.4
T = TypeVar("T")


def blocks(rows: Positions) -> Iterator[Positions]:
    """At least one, though it be empty."""
    return (rows[start : start + BLOCK] for start in range(0, max(len(rows), 1), BLOCK))


def every(size: int) -> Positions:
    return np.arange(size, dtype=np.int32)


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    return iter(lambda: list(islice(remaining, BLOCK)), [])


def narrowed(width: int, pages: int) -> int:
    """Past 400,000 pages the rows of a table get shorter, so that it grows no more until a million."""
    return round(width * max(NARROWEST, FULL_WIDTH_PAGES / max(pages, FULL_WIDTH_PAGES)))
