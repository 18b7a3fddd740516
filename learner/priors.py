"""What a page's lists would be from links, text and the wiki's reading as a whole, before its own readers count."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from footpath.config.learning import Learning
from footpath.learner.arrays import (
    Matrix,
    Positions,
    as_shares,
    only,
    padded,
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

LINK, WANDER, WORDS, THEME = range(4)
"""The columns of a prior: the chance of taking the link, that of wandering there, and the two cosines."""

STEP_WIDTH = 60
WALK_WIDTH = 150
NEIGHBOURS = 20
KEPT = 100
TEXT_CLICKS = 0.5
LATER_SHARE = 0.5
LATER_SHRINK = 30
THIRD_HOP = 0.5
THEME_PULL = 2.0
FIRST_HOP = 0.5
BACK_SHARE = 0.01
TEXT_SHARE = 0.02
POWER = 1.0
POP = 0.0


@dataclass(frozen=True, slots=True)
class Ground:
    """What priors are made from."""

    links: Matrix
    text: TextSpace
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
    both = strongest(direct + LATER_SHARE * later, STEP_WIDTH)
    return as_shares(with_values(both, both.data**POWER))


def priors(ground: Ground, rows: Positions, steps: Matrix) -> Pairs:
    """`steps` holds the first steps of all pages."""
    text = ground.text
    chances = ground.habits.chances(rows, ground.links, text)
    second = top_product(steps[rows], steps, WALK_WIDTH)
    walk = _elsewhere(
        FIRST_HOP * steps[rows] + second + THIRD_HOP * top_product(second, steps, WALK_WIDTH), rows, chances
    )
    walk = with_values(walk, walk.data * np.exp(THEME_PULL * dense_dots(text.themes[rows], text.themes, walk)))
    back = _elsewhere(strongest(steps[:, rows].T.tocsr(), NEIGHBOURS), rows, chances)
    alike = _elsewhere(_alike(ground, rows), rows, chances)
    wander = as_shares(as_shares(strongest(walk, KEPT)) + BACK_SHARE * as_shares(back) + TEXT_SHARE * as_shares(alike))
    if POP and ground.strengths.totals.any():
        r = ground.strengths.totals[:, READERS]
        top = as_shares(strongest(sparse.csr_matrix(r[None]), 20))
        wander = as_shares(wander + POP * _elsewhere(top[np.zeros(len(rows), int)], rows, chances))
    both = chances + wander
    columns = (
        values_at(chances, both),
        values_at(wander, both),
        sparse_dots(text.words[rows], text.words, both),
        dense_dots(text.themes[rows], text.themes, both),
    )
    return Pairs(both.indptr.astype(np.int64), both.indices, np.stack(columns, axis=1))


def _alike(ground: Ground, rows: Positions) -> Matrix:
    found = ground.text.neighbours(rows, NEIGHBOURS + 1)
    found = only(found, found.indices != rows[rows_of(found.indptr)])
    return as_shares(with_values(found, sparse_dots(ground.text.words[rows], ground.text.words, found) ** 3))


def _elsewhere(matrix: Matrix, rows: Positions, linked: Matrix) -> Matrix:
    """Without each page itself and what it links to."""
    return only(matrix, (matrix.indices != rows[rows_of(matrix.indptr)]) & (values_at(linked, matrix) == 0))
