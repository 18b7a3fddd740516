"""What a page's lists would be from links, text and the wiki's reading as a whole, before its own readers count."""

from dataclasses import dataclass

import numpy as np

from footpath.config.learning import Learning
from footpath.learner.arrays import (
    Matrix,
    Positions,
    as_shares,
    only,
    padded,
    row_sums,
    rows_of,
    scale_rows,
    strongest,
    top_product,
    values_at,
    with_values,
)
from footpath.learner.dots import dense_dots, sparse_dots
from footpath.learner.habits import Habits
from footpath.learner.pairs import Pairs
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


@dataclass(frozen=True, slots=True)
class Ground:
    """What priors are made from."""

    links: Matrix
    text: TextSpace
    threads: Threads
    habits: Habits
    strengths: Strengths
    learning: Learning


def first_steps(ground: Ground, rows: Positions) -> Matrix:
    """Where a reader of each page goes next or soon after, as shares."""
    learning, size = ground.learning, ground.links.shape[0]
    chances = ground.habits.chances(rows, ground.links, ground.text)
    counted = ground.strengths.pairs.take(rows)
    supported = counted.values[:, READERS] >= learning.min_readers
    clicks = counted.matrix(CLICKS, size)
    clicks = only(clicks, supported | (values_at(chances, clicks) > 0))
    direct = as_shares(clicks + learning.next_prior * chances + TEXT_CLICKS * _alike(ground, rows))
    totals = padded(ground.strengths.totals[:, STRENGTH], size)[rows]
    later = scale_rows(only(counted.matrix(STRENGTH, size), supported), 1 / (totals + LATER_SHRINK))
    return as_shares(strongest(direct + LATER_SHARE * later, STEP_WIDTH))


def priors(ground: Ground, rows: Positions, steps: Matrix) -> Pairs:
    """`steps` holds the first steps of all pages."""
    text = ground.text
    chances = ground.habits.chances(rows, ground.links, text)
    second = top_product(steps[rows], steps, WALK_WIDTH)
    walk = _elsewhere(
        FIRST_HOP * steps[rows] + second + THIRD_HOP * top_product(second, steps, WALK_WIDTH), rows, chances
    )
    walk = with_values(walk, walk.data * np.exp(THEME_PULL * dense_dots(text.themes[rows], text.themes, walk)))
    walk = as_shares(strongest(walk, KEPT))
    if (
        len(rows) == len(ground.strengths.totals) == steps.shape[0]
    ):  # it takes a pass over all pairs, so an edit does without
        walk = as_shares(_with_company(ground, rows, walk))
    back = _elsewhere(strongest(steps[:, rows].T.tocsr(), NEIGHBOURS), rows, chances)
    alike = _elsewhere(_alike(ground, rows), rows, chances)
    wander = as_shares(walk + BACK_SHARE * as_shares(back) + TEXT_SHARE * as_shares(alike))
    both = chances + wander
    columns = (
        values_at(chances, both),
        values_at(wander, both),
        sparse_dots(text.words[rows], text.words, both),
        dense_dots(text.themes[rows], text.themes, both),
    )
    return Pairs(both.indptr.astype(np.int64), both.indices, np.stack(columns, axis=1))


def _with_company(ground: Ground, rows: Positions, walk: Matrix) -> Matrix:
    """Without text to compare, pages are alike if readers reach them from the same pages, or go on to the same.

    That may rest on single clicks, so it only reorders the finished walk, and only for a page with enough readers.
    """
    wordless = (1 - np.diff(ground.text.words.indptr)[rows] / ENOUGH_TERMS).clip(0)
    wordless *= ground.strengths.totals[rows, READERS] >= ground.learning.min_readers
    if not wordless.any():
        return walk
    clicks = ground.strengths.pairs.matrix(CLICKS, walk.shape[1])
    both = (clicks + clicks.T).tocsr()
    scale = (row_sums(both) + 1) ** -0.5
    both = scale_rows(with_values(both, both.data * scale[both.indices]), scale)
    company = with_values(walk, sparse_dots(both[rows], both, walk))
    factors = COMPANY_PULL * wordless / (row_sums(company) + COMPANY_SHRINK)
    return with_values(walk, walk.data + scale_rows(company, factors).data)


def _alike(ground: Ground, rows: Positions) -> Matrix:
    found = ground.text.neighbours(rows, NEIGHBOURS + 1)
    found = only(found, found.indices != rows[rows_of(found.indptr)])
    cosines = sparse_dots(ground.text.words[rows], ground.text.words, found)
    return as_shares(with_values(found, cosines**3 * ground.threads.closeness(rows, found)))


def _elsewhere(matrix: Matrix, rows: Positions, linked: Matrix) -> Matrix:
    """Without each page itself and what it links to."""
    return only(matrix, (matrix.indices != rows[rows_of(matrix.indptr)]) & (values_at(linked, matrix) == 0))
