"""Who wrote each surviving word of a page.

A phrase is three words in a row, and belongs to the revision that first had it. A word belongs to the oldest phrase
that it is part of. So a corrected typo is one new word, and text that is moved, or restored by a revert, keeps its
writer.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from footpath.learner.arrays import Ids, Positions
from footpath.learner.terms import split_words

Phrases = NDArray[np.uint32]
ID, USER, TIME, CHECKSUM, WORDS, ADDED, SURVIVING = range(7)
UNKNOWN = np.iinfo(np.int32).max
_TAGS = re.compile(r"\[\[[^\[\]|:]*+:[^\[\]]*+\]\]|\{\{[^{}|]*+\}\}")
"""Categories, images, language links and bare templates are not writing."""


class Revision(NamedTuple):
    id: int
    user: int
    """0 for anyone who earns no credit."""
    time: int
    text: str | None
    """None if it is hidden."""


@dataclass(frozen=True, slots=True)
class Blame:
    phrases: Phrases
    """The sorted hashes of all that the page ever had."""
    origins: Positions
    """For each, its revision's row."""
    revisions: Ids
    """A row for each, oldest first, with the columns named above. A hidden one has −1 words."""

    @classmethod
    def empty(cls) -> Self:
        return cls(np.zeros(0, np.uint32), np.zeros(0, np.int32), np.zeros((0, 7), np.int64))

    def after(self, revisions: Iterable[Revision]) -> Self:
        blame = self
        for revision in revisions:
            blame = blame._after(revision)
        return blame

    def words_by_revision(self, phrases: Phrases) -> Ids:
        """How many of a text's words came from each revision."""
        origins = self._origins(phrases)
        oldest = np.minimum(np.minimum(origins[:-2], origins[1:-1]), origins[2:])
        return np.bincount(oldest[oldest != UNKNOWN], minlength=len(self.revisions))

    def _origins(self, phrases: Phrases) -> Positions:
        if not len(self.phrases):
            return np.full(len(phrases), UNKNOWN, np.int32)
        places = np.searchsorted(self.phrases, phrases).clip(max=len(self.phrases) - 1)
        return np.where(self.phrases[places] == phrases, self.origins[places], np.int32(UNKNOWN))

    def _after(self, revision: Revision) -> Self:
        row = len(self.revisions)
        rows = np.vstack([self.revisions, [revision.id, revision.user, revision.time, -1, -1, 0, 0]])
        if revision.text is None:
            rows[row, USER] = 0
            return type(self)(self.phrases, self.origins, rows)
        phrases = phrases_of(revision.text)
        new = np.unique(phrases[self._origins(phrases) == UNKNOWN])
        # What is new after a hidden revision may have come with that one.
        origin = row - 1 if row and rows[row - 1, WORDS] < 0 else row
        places = np.searchsorted(self.phrases, new)
        blame = type(self)(np.insert(self.phrases, places, new), np.insert(self.origins, places, origin), rows)
        rows[:, SURVIVING] = blame.words_by_revision(phrases)
        rows[row, CHECKSUM:SURVIVING] = crc32(phrases.tobytes()), len(phrases) - 2, rows[row, SURVIVING]
        return blame


def phrases_of(text: str) -> Phrases:
    """Two more than the text has words, since both ends are padded."""
    words = np.pad(np.fromiter(map(crc32, map(str.encode, split_words(_TAGS.sub(" ", text)))), np.uint32), 2)
    return words[:-2] * np.uint32(0x9E3779B1) + words[1:-1] * np.uint32(0x85EBCA6B) + words[2:]
