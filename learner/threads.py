"""What the FAQ's threads say of each other before anyone has read them: who took part in each, and when."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np

from footpath.learner.arrays import Doubles, Flags, Floats, Matrix, Positions, marked, rows_of, unit_rows, with_values
from footpath.learner.dots import sparse_dots
from footpath.learner.records import DAY, Page

DEEPEST = 4
SAME_PEOPLE, SAME_TIME, SAME_TIME_SECONDS = 1.0, 0.5, 7 * DAY
"""The same people at most double a strength, and the same week adds up to a half."""


@dataclass(frozen=True, slots=True)
class Threads:
    """By position."""

    responses: Matrix
    """For each question, all that hangs from it."""
    is_response: Flags
    people: Matrix
    """Questions × those who took part, of unit length. Someone who takes part everywhere counts little."""
    asked: Doubles
    """NaN for any other page."""

    @classmethod
    def of(cls, pages: Sequence[Page | None]) -> Self:
        size, numbers = len(pages), defaultdict[object, int](count().__next__)
        parts = [(place, page.id, page.contribution) for place, page in enumerate(pages) if page and page.contribution]
        places, asked = {number: place for place, number, _ in parts}, np.full(size, np.nan)
        is_response = np.zeros(size, np.bool_)
        for place, _, one in parts:
            asked[place], is_response[place] = (one.time, False) if one.kind == "question" else (np.nan, True)
        below = marked(
            [(places[up], place) for place, _, one in parts for up in one.targets if up in places], size, size
        )
        questions = whole = level = marked(
            [(place, place) for place, _, one in parts if one.kind == "question"], size, size
        )
        for _ in range(DEEPEST):
            whole = whole + (level := level @ below)
        wrote = [(place, numbers[one.person or one.user]) for place, _, one in parts if one.person or one.user]
        people = whole.sign() @ marked(wrote, size, len(numbers) + 1)
        rarity = 1 / np.log1p(np.bincount(people.indices))[people.indices]
        return cls((whole - questions).sign(), is_response, unit_rows(with_values(people, rarity)), asked)

    def closeness(self, rows: Positions, pairs: Matrix) -> Floats:
        """A factor for each stored entry of `pairs`, which is 1 unless both pages are questions."""
        apart = np.abs(self.asked[rows[rows_of(pairs.indptr)]] - self.asked[pairs.indices])
        by_time = 1 + SAME_TIME * np.nan_to_num(np.exp(-apart / SAME_TIME_SECONDS))
        return np.asarray(by_time * (1 + SAME_PEOPLE * sparse_dots(self.people[rows], self.people, pairs)), np.float32)
