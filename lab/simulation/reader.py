"""A reader, and the web of pages in which they move."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import mesa
import numpy as np

from footpath.lab.simulation.truth import Truth
from footpath.learner.arrays import Doubles

MIDDLING, MOST_RELATED = 1.5, 3.0
"""The relatedness at which a page is read for the usual time, and that past which it is read no longer."""


@dataclass(frozen=True)
class Manner:
    """How a community reads."""

    lengths: tuple[float, ...] = tuple(0.72**pages for pages in range(20))
    """How common visits of one page, two pages and so on are."""
    seconds: float = 30
    spread: float = 0.7
    """The standard deviation of log reading time that has no cause."""
    telling: float = 0.4
    """What log reading time gains with each unit of relatedness."""
    bulk: float = 0.3
    """The standard deviation of log reading time that is due to a page's length."""
    noise: float = 0.5
    """A link that is more related by this much is e times as likely to be taken."""
    focus: float = 0.5
    """How far links are judged by the visit's first page, and not by the current one."""
    skimming: float = 0.5
    """The link in place k gets k^−skimming of the attention."""
    glance: float = 0.5
    """The attention that the box gets, beside 1 for the page's own links."""
    searching: float = 0.2
    """The share of steps with a particular page in mind, which is searched for unless it is on the screen."""

    @cached_property
    def length_bounds(self) -> list[float]:
        return list(accumulate(self.lengths))


class Way(Enum):
    ENTRY = auto()
    LINK = auto()
    BOX = auto()
    SEARCH = auto()


class Step(NamedTuple):
    page: int
    seconds: float
    way: Way


class Web(mesa.Model):  # type: ignore[misc]
    """Pages with links, where a search always finds its page. Subclasses add what Footpath shows."""

    def __init__(self, truth: Truth, manner: Manner, links: Sequence[Sequence[int]], seed: int) -> None:
        super().__init__(seed=seed)
        self.truth, self.manner, self.links = truth, manner, [list(row) for row in links]
        self.boxes: list[list[int]] = [[] for _ in links]
        self.holding: list[float] = (manner.bulk * self.rng.normal(size=len(truth))).tolist()
        """What each page adds to log reading time."""
        self.attention = np.arange(1.0, len(truth) + 1) ** -manner.skimming

    def results(self, wanted: int) -> Sequence[int]:
        return [wanted]

    def receive(self, reader: "Reader", errand: Sequence[int] = ()) -> list[Step]:
        """Each visit has its own random numbers, so runs with one seed stay paired after their readers' ways part."""
        self.random.seed(int(self.rng.integers(2**62)))
        return reader.visit(errand)

    def close(self) -> None:
        # Mesa numbers agents in a table of its own, which would keep each finished model alive.
        mesa.Agent._ids.pop(self, None)


class Reader(mesa.Agent):  # type: ignore[misc]
    """Follows the links that look most related, searches for what is not there, and never goes back."""

    def __init__(self, web: Web) -> None:
        super().__init__(web)
        self.web = web

    def visit(self, errand: Sequence[int]) -> list[Step]:
        """An errand gives the visit's first pages."""
        manner, truth, chance = self.web.manner, self.web.truth, self.random
        [length] = chance.choices(range(1, len(manner.lengths) + 1), cum_weights=manner.length_bounds)
        first = errand[0] if errand else self.entry()
        steps = [Step(first, self._seconds(first, MOST_RELATED if errand else MIDDLING), Way.ENTRY)]
        draw = truth.appeal.copy()
        while len(steps) < min(max(length, len(errand)), len(truth)):
            here = steps[-1].page
            draw[here] = 0
            related = (1 - manner.focus) * truth.related[here] + manner.focus * truth.related[first]
            pull = draw * np.exp((related - related.max()) / manner.noise)
            on_errand = len(steps) < len(errand)
            page, way = self._seek(here, errand[len(steps)], pull) if on_errand else self._move(here, pull)
            steps.append(Step(page, self._seconds(page, MOST_RELATED if on_errand else related.item(page)), way))
        return steps

    def entry(self) -> int:
        return self.pick(self.web.truth.entries) or 0

    def missed(self, wanted: int) -> None:
        """A search has failed. Only a member does anything about it."""

    def pick(self, weights: Doubles) -> int | None:
        """An index, drawn in proportion to its weight."""
        bounds = weights.cumsum()
        if not len(bounds) or not bounds[-1]:
            return None
        return int(bounds.searchsorted(self.random.random() * bounds[-1], "right"))

    def _move(self, here: int, pull: Doubles) -> tuple[int, Way]:
        web = self.web
        if self.random.random() >= web.manner.searching:
            links, box = web.links[here], web.boxes[here]
            attention = np.concatenate([web.attention[: len(links)], web.manner.glance * web.attention[: len(box)]])
            if (index := self.pick(attention * pull[links + box])) is not None:
                return (links + box)[index], Way.LINK if index < len(links) else Way.BOX
        return self._seek(here, self.pick(pull) or 0, pull)

    def _seek(self, here: int, wanted: int, pull: Doubles) -> tuple[int, Way]:
        """After a failed search the reader settles for another result, or if none is new, tries until it works."""
        if wanted in self.web.links[here]:
            return wanted, Way.LINK
        if wanted in self.web.boxes[here]:
            return wanted, Way.BOX
        results = list(self.web.results(wanted))
        if wanted in results:
            return wanted, Way.SEARCH
        self.missed(wanted)
        index = self.pick(pull[results])
        return wanted if index is None else results[index], Way.SEARCH

    def _seconds(self, page: int, related: float) -> float:
        manner = self.web.manner
        gain = manner.telling * (min(max(related, 0), MOST_RELATED) - MIDDLING) + self.web.holding[page]
        return manner.seconds * math.exp(gain + self.random.gauss(0, manner.spread))
