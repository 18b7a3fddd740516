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
    Positions,
    padded,
    row_sums,
    rows_of,
    unit_rows,
    values_at,
    with_values,
)
from footpath.learner.choice import fit_weights, softmax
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
APPEAL_CLICKS = 10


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
        weights = fit_weights(offered, features, taken, np.array(list(STARTING_WEIGHTS.values())), STIFFNESS)
        expected = np.bincount(offered.indices, softmax(offered, features @ weights).data * arrivals, size)
        # Someone who clicks through to a page from everywhere that links to it counts once.
        chosen = np.minimum(np.bincount(offered.indices, taken, size), strengths.totals[:, READERS])
        appeal = (chosen + APPEAL_CLICKS) / (expected + APPEAL_CLICKS)
        return cls(weights, appeal.astype(np.float32), clique)

    def chances(self, rows: Positions, links: Matrix, text: TextSpace) -> Matrix:
        """For each of the pages, how likely each link is to be the one taken."""
        offered = links[rows]
        appeal = padded(self.appeal, links.shape[0], 1)[offered.indices]
        return softmax(offered, _features(rows, links, text, self.clique) @ self.weights + np.log(appeal))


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
