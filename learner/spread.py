"""Where work that comes in independent parts is done: in this process, or on a cluster."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Protocol, TypeVar

from footpath.learner.kernels import in_threads

Shared = TypeVar("Shared")
Part = TypeVar("Part")
T = TypeVar("T")


class Spread(Protocol):
    def __call__(self, work: Callable[[Shared, Part], T], shared: Shared, parts: Iterable[Part]) -> Iterator[T]:
        """The results in the parts' order. `work` is a module's own function, and changes neither argument."""


def in_turn(work: Callable[[Shared, Part], T], shared: Shared, parts: Iterable[Part]) -> Iterator[T]:
    return (work(shared, part) for part in parts)


def over_threads(work: Callable[[Shared, Part], T], shared: Shared, parts: Iterable[Part]) -> Iterator[T]:
    return iter(in_threads(partial(work, shared), parts))
