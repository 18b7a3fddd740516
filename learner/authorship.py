"""From who wrote each word to a page's authors and its substantial edits."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from footpath.learner.arrays import Ids
from footpath.learner.blame import ADDED, CHECKSUM, ID, SURVIVING, TIME, USER, WORDS, Blame, phrases_of

FEWEST_WORDS, SMALLEST_SHARE, ENOUGH_WORDS = 10, 0.05, 100
SITTING_SECONDS = 1800
"""One person's revisions with shorter pauses between them are one edit."""
SUBSTANTIAL_WORDS, SUBSTANTIAL_SHARE = 50, 0.2


class Edit(NamedTuple):
    user: int
    since: int
    """The revision before it, or 0 if it made the page."""
    first: int
    """Its first revision, which names it even while it goes on."""
    revision: int
    began: int
    time: int


def authors(own: Blame, transcluded: Iterable[Blame], prose: str) -> dict[int, float]:
    """Each author's share of the page, the largest first.

    Of a transcluded page only those words count that a reader finds in the prose, so that whoever wrote an infobox is
    not an author of every page that has one.
    """
    phrases, words = phrases_of(prose), Counter[int]()
    counted = [(own, own.revisions[:, SURVIVING]), *((part, part.words_by_revision(phrases)) for part in transcluded)]
    for blame, counts in counted:
        for user, count in zip(blame.revisions[counts > 0, USER].tolist(), counts[counts > 0].tolist(), strict=True):
            words[user] += count
    least = min(max(FEWEST_WORDS, SMALLEST_SHARE * words.total()), ENOUGH_WORDS, words.total() / 2)
    return {user: count / words.total() for user, count in words.most_common() if user and count >= least}


def substantial_edits(blame: Blame) -> Iterator[Edit]:
    """Those that added surviving words, or removed words, in good number. Reverts and reverted edits are not."""
    rows = blame.revisions[blame.revisions[:, WORDS] >= 0]
    rows = rows[_standing(rows[:, CHECKSUM])]
    before = np.concatenate([[0], rows[:-1, WORDS]])[: len(rows)]
    changed = rows[:, SURVIVING] + (before + rows[:, ADDED] - rows[:, WORDS]).clip(0)
    opens = (np.diff(rows[:, USER], prepend=-1) != 0) | (np.diff(rows[:, TIME], prepend=0) > SITTING_SECONDS)
    for sitting in np.split(np.arange(len(rows)), np.flatnonzero(opens))[1:]:
        first, last = sitting[0], sitting[-1]
        if changed[sitting].sum() >= min(SUBSTANTIAL_WORDS, max(FEWEST_WORDS, SUBSTANTIAL_SHARE * before[first])):
            since = rows[first - 1, ID] if first else 0
            yield Edit(
                *map(
                    int, (rows[last, USER], since, rows[first, ID], rows[last, ID], rows[first, TIME], rows[last, TIME])
                )
            )


def _standing(checksums: Ids) -> list[int]:
    """The rows that lead to today's text. A revert goes back to the row that first had its text."""
    firsts: dict[int, int] = {}
    parents, row = [], -1
    for checksum in checksums.tolist():
        parents.append(row)
        row = firsts.setdefault(checksum, len(parents) - 1)
    line = []
    while row >= 0:
        line.append(row)
        row = parents[row]
    return line[::-1]
