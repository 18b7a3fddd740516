"""Puts each page at a point, near those that it resembles and those that its readers go on to."""

import numpy as np

from footpath.learner.arrays import (
    TINY,
    Floats,
    Matrix,
    Positions,
    as_shares,
    only,
    row_sums,
    unit_rows,
    with_values,
)
from footpath.learner.clusters import unit
from footpath.learner.dots import dense_dots
from footpath.learner.model import Model
from footpath.learner.text import PAGES_PER_FACTOR, factorise

FACTORS, TIE_FACTORS = 100, 40
COMMON_TERMS = 0.75
"""How far the weighting of terms is undone. Rare words tell pages apart, but a subject shows in the common ones."""
ENOUGH_TERMS, MANY_ARTICLES = 30, 1000


def ties(model: Model, positions: Positions) -> Matrix:
    """Between the pages, in both directions, as shares. A tie to a hub says little."""
    steps = model.step_rows[positions][:, positions]
    both = (steps + steps.T).tocsr()
    return as_shares(with_values(both, both.data / np.sqrt(row_sums(both) + TINY)[both.indices]))


def places(model: Model, positions: Positions, tied: Matrix) -> Floats:
    """Ties often cross subjects, so between pages with text they count as far as the texts agree.

    The less text a page has, the more its ties alone place it. A page with neither stays at 0.
    """
    words = model.text.word_rows[positions]
    # Among many articles, small words such as "he" tell what kind each is. Otherwise they tell only style, and would
    # part the questions from the articles on their subject.
    if len(positions) < MANY_ARTICLES or np.isfinite(model.catalogue.threads.asked).any():
        words = only(words, model.text.telling[words.indices])
    words = unit_rows(with_values(words, words.data / (model.text.weights[words.indices] + 0.01) ** COMMON_TERMS))
    factors = words @ factorise(words, min(FACTORS, len(positions) // PAGES_PER_FACTOR))
    themes = _centred(factors * np.sqrt(np.linalg.norm(factors, axis=0)))
    agreed = with_values(tied, tied.data * dense_dots(themes, themes, tied).clip(0) ** 2)
    text = (np.diff(words.indptr) / ENOUGH_TERMS).clip(0, 1).astype(np.float32)[:, None]
    by_ties = _centred(tied @ (tied @ factorise(tied, min(TIE_FACTORS, round(len(positions) ** 0.5)))))
    by_text = text * (themes + agreed @ themes) + (1 - text) * (tied @ (text * themes))
    return unit(np.hstack([by_text, (1 - text) * by_ties]))


def _centred(points: Floats) -> Floats:
    """Without what all share."""
    known = points.any(axis=1, keepdims=True)
    return unit((unit(points) - unit(points).sum(axis=0) / max(int(known.sum()), 1)) * known)
