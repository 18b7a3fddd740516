"""Which of a page's links readers take: a softmax over the links, fitted to the wiki's own clicks.

P(B | A) ∝ exp(weights · features(A, B)) · appeal(B),    appeal = (clicks + 10) / (expected clicks + 10)
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from footpath.learner.arrays import (
    Doubles,
    Floats,
    Matrix,
    Positions,
    entries_at,
    padded,
    row_sums,
    rows_of,
    unit_rows,
    values_at,
    with_values,
)
from footpath.learner.blocks import blocks
from footpath.learner.choice import fit_weights, softmax
from footpath.learner.dots import dense_dots, sparse_dots
from footpath.learner.patched import Patched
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
MOST_LINKS = 500_000
"""Eight weights need no more to be fitted."""


@dataclass(frozen=True, slots=True)
class Habits:
    weights: Doubles
    appeal: Floats
    clique: Floats
    links_in: Floats

    @classmethod
    def fit(cls, links: Patched[Matrix], text: TextSpace, strengths: Strengths) -> Self:
        size, whole = len(links), links.whole
        unit = unit_rows(with_values(whole, np.ones(whole.nnz, np.float32)))
        overlap = row_sums(with_values(whole, np.sqrt(sparse_dots(unit, unit, whole))))
        clique = ((overlap + 0.3) / (np.diff(whole.indptr) + 1)).astype(np.float32)
        start, links_in = np.array(list(STARTING_WEIGHTS.values())), np.bincount(whole.indices, minlength=size)
        plain = cls(start, np.ones(size, np.float32), clique, links_in.astype(np.float32))

        def taken_from(rows: Positions) -> Matrix:
            return with_values(offered := whole[rows], values_at(strengths.pairs[rows].matrix(CLICKS, size), offered))

        clicked = np.flatnonzero(strengths.totals[:, CLICKS]).astype(np.int32)
        sample = clicked[:: np.diff(whole.indptr)[clicked].sum() // MOST_LINKS + 1]
        taken = taken_from(sample)
        plain = replace(
            plain, weights=fit_weights(taken, plain._features(sample, links, text), taken.data, start, STIFFNESS)
        )
        chosen, expected = np.zeros((2, size))
        for rows in blocks(clicked):
            taken = taken_from(rows)
            chosen += np.bincount(taken.indices, taken.data, size)
            expected += row_sums(taken) @ plain.chances(rows, links, text)
        # Someone who clicks through to a page from everywhere that links to it counts once.
        appeal = (np.minimum(chosen, strengths.totals[:, READERS]) + APPEAL_CLICKS) / (expected + APPEAL_CLICKS)
        return replace(plain, appeal=appeal.astype(np.float32))

    def chances(self, rows: Positions, links: Patched[Matrix], text: TextSpace) -> Matrix:
        """For each of the pages, how likely each link is to be the one taken."""
        offered = links[rows]
        appeal = padded(self.appeal, len(links), 1)[offered.indices]
        return softmax(offered, self._features(rows, links, text) @ self.weights + np.log(appeal))

    def _features(self, rows: Positions, links: Patched[Matrix], text: TextSpace) -> Floats:
        offered, size = links[rows], len(links)
        sources, targets = rows_of(offered.indptr), offered.indices
        (onward, by_links), (themes, by_themes) = links.reached(offered), text.theme_rows.reached(offered)
        all_themes = np.asarray(with_values(by_themes, np.ones(offered.nnz)) @ themes)
        others = np.maximum(np.diff(offered.indptr) - 1, 1)[sources]
        back = entries_at(onward, by_links.indices, rows[sources])
        columns = {
            "place": np.log(offered.data),
            "words": np.sqrt(text.word_cosines(rows, offered)),
            "theme": text.theme_cosines(rows, offered),
            "crowd": (dense_dots(all_themes, themes, by_themes) - 1).clip(0) / others,
            "back": (back > 0) * back.clip(1) ** -0.5,
            "links in": np.log1p(padded(self.links_in, size)[targets].clip(1)),
            "links out": np.log1p(np.diff(onward.indptr)[by_links.indices]),
            "clique": padded(self.clique, size, 0.3)[targets],
        }
        return np.stack([columns[name] for name in STARTING_WEIGHTS], axis=1, dtype=np.float32)
