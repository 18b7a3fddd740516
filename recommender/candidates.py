"""Everything that is known about where one page may lead."""

from typing import NamedTuple

import numpy as np

from footpath.learner.arrays import TINY, Flags, Floats, Positions
from footpath.learner.kernels import kernel
from footpath.learner.model import Model
from footpath.learner.ordering import number
from footpath.learner.priors import LINK, THEME, WANDER, WORDS
from footpath.learner.strengths import CLICKS, READERS, STRENGTH

UNLINKED_CLICKS = 5.0
"""Imagined clicks for the pages that this one does not link to, beside `next_prior` for those that it does."""
LATER_CLICKS = 0.1
"""What reading a page later in the visit is worth, in clicks."""
LINKLESS_TRUST = 0.1
"""The prior of a page without links rests on little, so counts overrule it sooner."""


Row = tuple[Positions, Floats]


class Candidates(NamedTuple):
    targets: Positions
    linked: Flags
    supported: Flags
    """Enough readers read the two pages together."""
    words: Floats
    likeness: Floats
    clicks: Floats
    strength: Floats
    next: Floats
    discover: Floats


def candidates(model: Model, page: int, *, supported_only: bool = False) -> Candidates:
    """Counts shrunk towards their priors: `(count + m · prior) / (total + m)`.

    Reading by too few readers adds no candidate. With `supported_only` it does not change their order either.
    """
    learning = model.learning
    priors, row = model.priors.find(page)
    rows = priors.row(row), model.strengths.pairs.row(page), model.recent.pairs.row(page)
    trust = float(learning.next_prior), float(learning.discover_prior)
    targets, flags, values = _shrink(*rows, model.novelty, trust, learning.min_readers, supported_only)
    return Candidates(targets, *flags, *values)


@kernel
def _shrink(
    priors: Row,
    fitted: Row,
    recent: Row,
    novelty: Floats,
    trust: tuple[float, float],
    min_readers: int,
    supported_only: bool,
) -> tuple[Positions, Flags, Floats]:
    """Returns the fields of `Candidates` as rows. The priors' targets are numbered first."""
    named, counted = np.concatenate((priors[0], fitted[0], recent[0])), np.concatenate((fitted[1], recent[1]))
    numbers, size = number(named)
    proposed, pages, counts = len(priors[0]), np.empty(size, np.int32), np.zeros((size, 3), np.float32)
    pages[numbers] = named
    for index in range(len(counted)):
        for column in range(3):
            counts[numbers[proposed + index], column] += counted[index, column]
    kept = np.flatnonzero((counts[:, READERS] >= min_readers) | (np.arange(size) < proposed))
    flags, values = np.zeros((2, len(kept)), np.bool_), np.zeros((6, len(kept)), np.float32)
    linked, supported = flags[0], flags[1]
    words, likeness, clicks, strength, onward, later = values[0], values[1], values[2], values[3], values[4], values[5]
    wander = trust[1] * (1 if np.any(priors[1][:, LINK] > 0) else LINKLESS_TRUST)
    for index, row in enumerate(kept):
        supported[index] = counts[row, READERS] >= min_readers
        if supported[index] or not supported_only:
            clicks[index], strength[index] = max(counts[row, CLICKS], 0), max(counts[row, STRENGTH], 0)
        onward[index], later[index] = clicks[index] + LATER_CLICKS * strength[index], strength[index]
        if row < proposed:
            prior = priors[1][row]
            linked[index], words[index] = prior[LINK] > 0, prior[WORDS]
            likeness[index] = np.sqrt(prior[WORDS] * max(prior[THEME], 0))
            onward[index] += trust[0] * prior[LINK] + UNLINKED_CLICKS * prior[WANDER]
            later[index] = 0 if linked[index] else later[index] + wander * prior[WANDER]
    onward /= np.float32(onward.sum() + TINY)
    later *= novelty[pages[kept]] / np.float32(later.sum() + TINY)
    return pages[kept], flags, values
