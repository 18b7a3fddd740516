"""Where work that comes in independent parts is done: in this process, or on a cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

from footpath.learner.kernels import THREADS

Shared = TypeVar("Shared")
Part = TypeVar("Part")
T = TypeVar("T")


class Spread(Protocol):
    def __call__(self, work: Callable[[Shared, Part], T], shared: Shared, parts: Iterable[Part]) -> Iterator[T]:
        """The results in the parts' order. `work` is a module's own function, and changes neither argument."""


def in_turn(work: Callable[[Shared, Part], T], shared: Shared, parts: Iterable[Part]) -> Iterator[T]:
    return (work(shared, part) for part in parts)


def over_threads(work: Callable[[Shared, Part], T], shared: Shared, parts: Iterable[Part]) -> Iterator[T]:
    """Only a few results wait to be taken at any time."""
    with ThreadPoolExecutor(THREADS) as pool:
        begun: deque[Future[T]] = deque()
        for part in parts:
            begun.append(pool.submit(work, shared, part))
            if len(begun) > THREADS:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
