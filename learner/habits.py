"""Which of a page's links readers take: a softmax over the links, fitted to the wiki's own clicks.

P(B | A) ∝ exp(weights · features(A, B)) · appeal(B),    appeal = (clicks + 10) / (expected clicks + 10)
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from footpath.learner.arrays import (
    Doubles,
    Floats,
    Matrix,
    Numbers,
    Positions,
    as_shares,
    padded,
    row_sums,
    rows_of,
    unit_rows,
    values_at,
    with_values,
)
from footpath.learner.dots import dense_dots, sparse_dots
from footpath.learner.strengths import CLICKS, READERS, Strengths
from footpath.learner.text import TextSpace

STARTING_WEIGHTS = {
    "place": -0.3,  # log of the link's place on the page
    "words": 1.3,  # √ cosine of the terms
    "theme": 1.5,  # LSI cosine
    "crowd": -3.0,  # mean LSI cosine with the page's other links: one of fifty countries is seldom the one taken
    "back": 0.9,  # 1 / √ place of the link back
    "links in": 0.14,  # log, of the target
    "links out": 0.3,  # log, of the target
    "clique": -2.0,  # how far the target's links lead to pages with the same links
}
STIFFNESS = 300
"""About how many clicks it takes to move a weight halfway from its starting value."""
APPEAL_CLICKS = 10
NEWTON_STEPS = 5


@dataclass(frozen=True, slots=True)
class Habits:
    weights: Doubles
    appeal: Floats
    clique: Floats

    @classmethod
    def fit(cls, links: Matrix, text: TextSpace, strengths: Strengths) -> Self:
        size = links.shape[0]
        clicks = strengths.pairs.matrix(CLICKS, size)
        unit = unit_rows(with_values(links, np.ones(links.nnz)))
        overlap = row_sums(with_values(links, np.sqrt(sparse_dots(unit, unit, links))))
        clique = ((overlap + 0.3) / (np.diff(links.indptr) + 1)).astype(np.float32)
        clicked = np.flatnonzero(row_sums(clicks)).astype(np.int32)
        offered, features = links[clicked], _features(clicked, links, text, clique)
        taken = values_at(clicks[clicked], offered)
        arrivals = np.repeat(row_sums(with_values(offered, taken)), np.diff(offered.indptr))
        weights = _fit_weights(offered, features, taken, arrivals)
        expected = np.bincount(offered.indices, _softmax(offered, features @ weights).data * arrivals, size)
        # Someone who clicks through to a page from everywhere that links to it counts once.
        chosen = np.minimum(np.bincount(offered.indices, taken, size), strengths.totals[:, READERS])
        appeal = (chosen + APPEAL_CLICKS) / (expected + APPEAL_CLICKS)
        return cls(weights, appeal.astype(np.float32), clique)

    def chances(self, rows: Positions, links: Matrix, text: TextSpace) -> Matrix:
        """For each of the pages, how likely each link is to be the one taken."""
        offered = links[rows]
        appeal = padded(self.appeal, links.shape[0], 1)[offered.indices]
        return _softmax(offered, _features(rows, links, text, self.clique) @ self.weights + np.log(appeal))


def _features(rows: Positions, links: Matrix, text: TextSpace, clique: Floats) -> Floats:
    offered, size = links[rows], links.shape[0]
    targets, links_out = offered.indices, np.diff(links.indptr)
    all_themes = np.asarray(with_values(offered, np.ones(offered.nnz)) @ text.themes)
    others = np.maximum(links_out[rows] - 1, 1)[rows_of(offered.indptr)]
    columns = {
        "place": np.log(offered.data),
        "words": np.sqrt(sparse_dots(text.words[rows], text.words, offered)),
        "theme": dense_dots(text.themes[rows], text.themes, offered),
        "crowd": (dense_dots(all_themes, text.themes, offered) - 1).clip(0) / others,
        "back": values_at(with_values(links, links.data**-0.5).T.tocsr()[rows], offered),
        "links in": np.log1p(np.bincount(links.indices, minlength=size))[targets],
        "links out": np.log1p(links_out)[targets],
        "clique": padded(clique, size, 0.3)[targets],
    }
    return np.stack([columns[name] for name in STARTING_WEIGHTS], axis=1, dtype=np.float32)


def _softmax(offered: Matrix, scores: Numbers) -> Matrix:
    return as_shares(with_values(offered, np.exp(scores.clip(-20, 20))))


def _fit_weights(offered: Matrix, features: Floats, taken: Floats, arrivals: Floats) -> Doubles:
    """Newton's method on the log-likelihood of the clicks, with a Gaussian prior round the starting weights."""
    start = np.array(list(STARTING_WEIGHTS.values()))
    if not taken.any():
        return start
    weights, rows = start.copy(), rows_of(offered.indptr)
    stiffness = STIFFNESS * (features.var(axis=0) + 1e-3)
    for _ in range(NEWTON_STEPS):
        chances = _softmax(offered, features @ weights).data
        means = np.stack([np.bincount(rows, chances * column) for column in features.T], axis=1)
        centred, expected = features - means[rows], chances * arrivals
        slope = centred.T @ (taken - expected) - stiffness * (weights - start)
        step = np.linalg.solve((centred.T * expected) @ centred + np.diag(stiffness), slope)
        weights += step / max(1, np.abs(centred @ step).max() / 3)  # a full step can overshoot far from the optimum
    return weights
