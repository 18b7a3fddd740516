"""Compiled loops, for the places where a profile shows that NumPy is too slow."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
T = TypeVar("T")
Part = TypeVar("Part")

THREADS: int = numba.config.NUMBA_NUM_THREADS
# Sums may be reordered, so that they use vector instructions.
_compile = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})


def kernel(function: Callable[P, T]) -> Callable[P, T]:
    return cast("Callable[P, T]", _compile(function))


def in_threads(work: Callable[[Part], T], parts: Iterable[Part]) -> list[T]:
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, parts))
