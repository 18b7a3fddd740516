"""Who chose what, as one row an answer."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from footpath.learner.arrays import Doubles, Flags, Ids, Numbers

POINTS = 5
OWN_OPTIONS, FIVE_POINT = -1, -2
"""Scales. Items with the same scale of 0 or more have the same options, in the same order."""


@dataclass(frozen=True)
class Answers:
    """Items, members and each item's options count from 0. A member answers an item at most once."""

    item: Ids
    member: Ids
    option: Ids
    options: Ids
    """By item: how many it has, which is two or more."""
    scale: Ids
    """By item."""
    members: int

    @cached_property
    def starts(self) -> Ids:
        """Every option of every item has a slot. These are the first of each item."""
        return np.asarray(np.cumsum(self.options) - self.options)

    @cached_property
    def slot(self) -> Ids:
        return self.starts[self.item] + self.option

    @cached_property
    def choices(self) -> Ids:
        """By answer: how many options there were."""
        return self.options[self.item]

    def where(self, kept: Flags) -> Self:
        """Some of the answers. Items and members keep their numbers."""
        return replace(self, item=self.item[kept], member=self.member[kept], option=self.option[kept])

    def by_item(self, values: Numbers | None = None) -> Doubles:
        return np.bincount(self.item, values, len(self.options)).astype(np.float64, copy=False)

    def by_member(self, values: Numbers | None = None) -> Doubles:
        return np.bincount(self.member, values, self.members).astype(np.float64, copy=False)

    def by_slot(self, values: Numbers | None = None) -> Doubles:
        return np.bincount(self.slot, values, self.options.sum()).astype(np.float64, copy=False)

    def log_total(self, logs: Doubles) -> Doubles:
        """By item: the logarithm of the sum over its slots."""
        return np.logaddexp.reduceat(logs, self.starts)

    def normalised(self, logs: Doubles) -> Doubles:
        return np.exp(logs - np.repeat(self.log_total(logs), self.options))
