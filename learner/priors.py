"""What a page's lists would be from links, text and the wiki's reading as a whole, before its own readers count."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from footpath.config.learning import Learning
from footpath.learner.arrays import (
    Doubles,
    Matrix,
    Positions,
    as_shares,
    only,
    padded,
    row_sums,
    rows_of,
    scale_rows,
    stacked,
    strongest,
    top_product,
    values_at,
    with_values,
)
from footpath.learner.blocks import blocks, every, narrowed
from footpath.learner.dots import sparse_dots
from footpath.learner.habits import Habits
from footpath.learner.pairs import Pairs
from footpath.learner.patched import Patched, leading_to
from footpath.learner.strengths import CLICKS, READERS, STRENGTH, Strengths
from footpath.learner.text import TextSpace
from footpath.learner.threads import Threads

LINK, WANDER, WORDS, THEME = range(4)
"""The columns of a prior: the chance of taking the link, that of wandering there, and the two cosines."""

STEP_WIDTH, WALK_WIDTH, NEIGHBOURS, KEPT = 60, 150, 20, 100
"""Entries in a row: of first steps, of a walk under way, of pages with similar text, and of a finished walk."""

TEXT_CLICKS = 0.5
"""Similar pages share this many imagined clicks, so that a page without links leads somewhere."""
LATER_SHARE, LATER_SHRINK = 0.5, 30
"""The weight in a first step of pages read later in the visit, and the strength at which half of it is given."""
FIRST_HOP, THIRD_HOP = 0.5, 0.5
"""The weights of a walk's ends, beside 1 for the second hop."""
THEME_PULL = 2.0
COMPANY_PULL, COMPANY_SHRINK, ENOUGH_TERMS = 10, 0.1, 20
BACK_SHARE, TEXT_SHARE = 0.03, 0.02
"""Beside the walk: pages that lead here and similar ones, which no walk may reach."""


class Company(NamedTuple):
    wordless: Doubles
    clicks: Matrix


@dataclass(frozen=True, slots=True)
class Ground:
    """What priors are made from."""

    links: Patched[Matrix]
    text: TextSpace
    threads: Threads
    habits: Habits
    strengths: Strengths
    learning: Learning


def first_steps(ground: Ground, rows: Positions) -> Matrix:
    """Where a reader of each page goes next or soon after, as shares."""
    return stacked((_first_steps(ground, some) for some in blocks(rows)), len(ground.links))


def priors(ground: Ground, rows: Positions, steps: Patched[Matrix], company: Company | None = None) -> Pairs:
    """`steps` holds the first steps of all pages. `company` takes a pass over all pairs, so an edit does without."""
    room = sum(ground.links[some].nnz for some in blocks(rows)) + len(rows) * (KEPT + 2 * NEIGHBOURS + 1)
    return Pairs.stacked((_priors(ground, some, steps, company) for some in blocks(rows)), room)


def company_of(ground: Ground) -> Company | None:
    """Without text to compare, pages are alike if readers reach them from the same pages, or go on to the same.

    That may rest on single clicks, so it only reorders the finished walk, and only for a page with enough readers.
    """
    size, pairs = len(ground.links), ground.strengths.pairs
    wordless = (1 - np.diff(ground.text.words.indptr) / ENOUGH_TERMS).clip(0)
    wordless *= ground.strengths.totals[:, READERS] >= ground.learning.min_readers
    if not wordless.any():
        return None
    clicks = stacked((pairs[some].matrix(CLICKS, size).maximum(0) for some in blocks(every(size))), size)
    both = (clicks + clicks.T).tocsr()
    scale = (row_sums(both) + 1) ** -0.5
    return Company(wordless, scale_rows(with_values(both, both.data * scale[both.indices]), scale))


def _first_steps(ground: Ground, rows: Positions) -> Matrix:
    learning, size = ground.learning, len(ground.links)
    chances = ground.habits.chances(rows, ground.links, ground.text)
    counted = ground.strengths.pairs[rows]
    supported = counted.values[:, READERS] >= learning.min_readers
    clicks = counted.matrix(CLICKS, size)
    clicks = only(clicks, supported | (values_at(chances, clicks) > 0))
    direct = as_shares(clicks + learning.next_prior * chances + TEXT_CLICKS * _alike(ground, rows))
    totals = padded(ground.strengths.totals[:, STRENGTH], size)[rows]
    later = scale_rows(only(counted.matrix(STRENGTH, size), supported), 1 / (totals + LATER_SHRINK))
    return as_shares(strongest(direct + LATER_SHARE * later, narrowed(STEP_WIDTH, size)))


def _priors(ground: Ground, rows: Positions, steps: Patched[Matrix], company: Company | None) -> Pairs:
    text, size, first = ground.text, len(steps), steps[rows]

    def onward(walk: Matrix) -> Matrix:
        further, walk = steps.reached(walk)
        return top_product(walk, further, narrowed(WALK_WIDTH, size))

    chances, second = ground.habits.chances(rows, ground.links, text), onward(first)
    walk = _elsewhere(FIRST_HOP * first + second + THIRD_HOP * onward(second), rows, chances)
    walk = with_values(walk, walk.data * np.exp(THEME_PULL * text.theme_cosines(rows, walk)))
    walk = as_shares(strongest(walk, narrowed(KEPT, size)))
    if company:
        alike = with_values(walk, sparse_dots(company.clicks[rows], company.clicks, walk))
        factors = COMPANY_PULL * company.wordless[rows] / (row_sums(alike) + COMPANY_SHRINK)
        walk = as_shares(with_values(walk, walk.data + scale_rows(alike, factors).data))
    back = _elsewhere(strongest(leading_to(steps, rows), NEIGHBOURS), rows, chances)
    alike = _elsewhere(_alike(ground, rows), rows, chances)
    wander = as_shares(walk + BACK_SHARE * as_shares(back) + TEXT_SHARE * as_shares(alike))
    both = chances + wander
    columns = (
        values_at(chances, both),
        values_at(wander, both),
        text.word_cosines(rows, both),
        text.theme_cosines(rows, both),
    )
    return Pairs(both.indptr.astype(np.int64), both.indices, np.stack(columns, axis=1))


def _alike(ground: Ground, rows: Positions) -> Matrix:
    found = ground.text.neighbours(rows, NEIGHBOURS + 1)
    found = only(found, found.indices != rows[rows_of(found.indptr)])
    cosines = ground.text.word_cosines(rows, found)
    return as_shares(with_values(found, cosines**3 * ground.threads.closeness(rows, found)))


def _elsewhere(matrix: Matrix, rows: Positions, linked: Matrix) -> Matrix:
    """Without each page itself and what it links to."""
    return only(matrix, (matrix.indices != rows[rows_of(matrix.indptr)]) & (values_at(linked, matrix) == 0))
