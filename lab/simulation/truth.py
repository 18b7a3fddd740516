"""Which pages really belong together. Simulated readers act on it, and the learner never sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from footpath.learner.arrays import TINY, Doubles, Ids, Numbers

CLOSEST = 10
ON_SUBJECT = 1.0
"""From this relatedness on, one page is of use to a reader of the other."""
PAGES_PER_TOPIC, DIMENSIONS = 10, 12


@dataclass(frozen=True)
class Truth:
    """By position."""

    related: Doubles
    """Pages × pages, in standard deviations above each row's mean. A simulation is small enough to hold it."""
    entries: Doubles
    """The share of visits that begin at each page."""
    appeal: Doubles
    """How much each page draws readers, whatever they came for."""

    def __len__(self) -> int:
        return len(self.related)

    @classmethod
    def even(cls, related: Numbers) -> "Truth":
        """No page is more popular than another."""
        size = len(related)
        return cls(standardised(related), np.full(size, 1 / size), np.ones(size))

    @cached_property
    def closest(self) -> Ids:
        """Each page's ten most related pages."""
        return strongest_others(self.related, CLOSEST)

    def recovery(self, shown: Sequence[Sequence[int]]) -> float:
        """The percentage of all pages' closest pages that are among those shown on them."""
        found = sum(len(set(row).intersection(own)) for row, own in zip(self.closest.tolist(), shown, strict=True))
        return 100 * found / self.closest.size


def standardised(related: Numbers) -> Doubles:
    """A page's relatedness to itself becomes that of its closest page."""
    others = np.where(np.eye(len(related), dtype=bool), np.nan, related.astype(np.float64))
    others = (others - np.nanmean(others, axis=1)[:, None]) / (np.nanstd(others, axis=1)[:, None] + TINY)
    np.fill_diagonal(others, np.nanmax(others, axis=1))
    return np.asarray(others)


def strongest_others(table: Numbers, most: int) -> Ids:
    """For each row, the columns with the highest values, best first and without its own."""
    others = np.where(np.eye(len(table), dtype=bool), -np.inf, table)
    return np.argsort(-others, axis=1, kind="stable")[:, : min(most, len(table) - 1)]


def topic_places(size: int, chance: Generator) -> Doubles:
    """Unit vectors, scattered round one centre for each ten pages."""
    centres = chance.normal(size=(max(size // PAGES_PER_TOPIC, 1), DIMENSIONS))
    places = centres[np.arange(size) % len(centres)] + 0.5 * chance.normal(size=(size, DIMENSIONS))
    return np.asarray(chance.permutation(places / np.linalg.norm(places, axis=1, keepdims=True)))


def topics(size: int, chance: Generator) -> Doubles:
    places = topic_places(size, chance)
    return places @ places.T


def plane(size: int, chance: Generator) -> Doubles:
    """Points on a map, with no groups among them."""
    points = chance.random((size, 2))
    return np.asarray(np.exp(-4 * np.linalg.norm(points[:, None] - points, axis=2)))


def tree(size: int, chance: Generator) -> Doubles:
    """Leaves of a binary tree, related by how many branches they share. A little noise breaks the ties."""
    leaves = chance.permutation(size)
    return np.asarray(-np.ceil(np.log2((leaves[:, None] ^ leaves) + 1)) + 0.2 * pairs(size, chance))


def pairs(size: int, chance: Generator) -> Doubles:
    """Each pair by itself, so that a neighbour's neighbour is no closer than any page."""
    drawn = chance.normal(size=(size, size))
    return np.asarray((drawn + drawn.T) / np.sqrt(2))


Structure = Callable[[int, Generator], Doubles]
