"""Distributed latent semantic indexing: a large or mixed collection is split, and each part gets a space of its own."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from footpath.learner.arrays import TINY, Floats, Ids, Matrix, Positions, strongest, unit_rows, with_values
from footpath.learner.clusters import cluster, unit
from footpath.learner.library.coarse import Coarse
from footpath.learner.spread import Spread, over_threads
from footpath.learner.text import PAGES_PER_FACTOR, entropy_weights, factorise

FACTORS, TERMS_PER_SPACE = 200, 20_000
SVD_ROUNDS = 5
LARGEST_PART, SMALLEST_PART = 20_000, 800
LEAST_SHARE = 0.05
MIXED = 0.5
"""Halves whose mean term vectors have a lower cosine are about different things."""
SPLIT_FACTORS, CENTRE_TERMS = 12, 3000
CROWD_SAMPLE, CROWD_SHARE = 1500, 0.015


class Space(NamedTuple):
    columns: Ids
    basis: Coarse
    themes: Coarse
    reach: Floats
    crowding: Floats


@dataclass(frozen=True)
class Spaces:
    centres: Matrix
    """Spaces × terms."""
    rows: Positions
    """Spaces × the commoner terms: the row of `basis`, or −1."""
    basis: Coarse
    home: Positions
    """This and the rest are by document."""
    themes: Coarse
    """In its own space, of unit length."""
    reach: Floats
    """The length that `themes` had."""
    crowding: Floats
    """How much nearer to its neighbours it is than the usual document. Such a one is near to any query."""

    @classmethod
    def fit(cls, words: Matrix, spread: Spread = over_threads, *, split: bool = True) -> Self:
        size = words.shape[0]
        # BLAS's last bits depend on how many threads it has, and a part must come out the same wherever it is fitted.
        with threadpool_limits(1, "blas"):
            parts = _parts(words, np.arange(size)) if split else [np.arange(size)]
            spaces = list(spread(fit_space, entropy_weights(words), (words[part] for part in parts)))
        rows = np.full((len(parts), max(space.columns.max(initial=0) for space in spaces) + 1), -1, np.int32)
        width, used = max(space.basis.steps.shape[1] for space in spaces), sum(len(space.columns) for space in spaces)
        basis, themes = Coarse.zeros(used, width), Coarse.zeros(size, width)
        home, reach, crowding = np.zeros(size, np.int32), np.zeros(size, np.float32), np.zeros(size, np.float32)
        for number, part in reversed(list(enumerate(parts))):
            space = spaces.pop()  # and let go once it is copied
            own = np.arange(used - len(space.columns), used)
            rows[number, space.columns], used = own, used - len(own)
            basis.put(own, space.basis)
            themes.put(part, space.themes)
            home[part], reach[part], crowding[part] = number, space.reach, space.crowding
        centres = unit_rows(strongest(_means(words, home, len(parts)), CENTRE_TERMS))
        return cls(centres, rows, basis, home, themes, reach, crowding)

    def with_more(self, words: Matrix) -> Self:
        """Each document goes to the space whose terms it shares most."""
        home = (words[:, : self.centres.shape[1]] @ self.centres.T).toarray().argmax(axis=1).astype(np.int32)
        themes, reach = _placed(words, home, self.rows, self.basis)
        return replace(
            self,
            home=np.append(self.home, home),
            themes=self.themes.above(Coarse.of(themes)),
            reach=np.append(self.reach, reach),
            crowding=np.pad(self.crowding, (0, len(home))),
        )


def fit_space(weights: Floats, words: Matrix) -> Space:
    """Terms weigh by how they are spread over this part, and no longer by `weights`, those of the whole.

    Weaker factors hold more noise, so they count less and fade out, and it matters little where they are cut off. The
    first is mere length.
    """
    users = np.bincount(words.indices, minlength=words.shape[1])
    columns = np.sort(np.argsort(-users, kind="stable")[: min(TERMS_PER_SPACE, np.count_nonzero(users > 1))])
    given = words[:, columns]
    local = (entropy_weights(given) + 1e-3) / (weights[columns] + 1e-3)
    words = unit_rows(with_values(given, given.data * local[given.indices]))
    basis = factorise(words, min(FACTORS, words.shape[0] // PAGES_PER_FACTOR + 1), SVD_ROUNDS)
    strengths = np.linalg.norm(words @ basis, axis=0)
    fading = np.linspace(1, 0, len(strengths), endpoint=False, dtype=np.float32)
    basis *= np.sqrt(fading * strengths.clip(max=strengths[min(1, len(strengths) - 1)]))
    basis *= local[:, None]
    themes, reach = _directions(given @ basis)
    return Space(columns, Coarse.of(basis), Coarse.of(themes), reach, _crowding(themes))


def _crowding(themes: Floats) -> Floats:
    sample = themes[:: len(themes) // CROWD_SAMPLE + 1]
    if (near := round(CROWD_SHARE * len(sample))) < 3:
        return np.zeros(len(themes), np.float32)
    blocks = np.array_split(themes, len(themes) // 2000 + 1)
    means = np.concatenate([np.partition(block @ sample.T, -near)[:, -near:].mean(axis=1) for block in blocks])
    return np.asarray((means - means.mean()) * themes.any(axis=1))


def _parts(words: Matrix, members: Ids) -> list[Ids]:
    """Bisecting k-means."""
    if len(members) < min(2 * max(SMALLEST_PART, LEAST_SHARE * words.shape[0]), LARGEST_PART):
        return [members]
    own = words[members]
    points = unit(own @ factorise(own, SPLIT_FACTORS))
    halves = cluster(unit(points - points.mean(axis=0)), 2, tries=3)
    means = unit_rows(_means(own, halves, 2))
    even = np.bincount(halves, minlength=2).min() >= max(SMALLEST_PART, len(members) // 50)
    if len(members) <= LARGEST_PART and not (even and (means @ means.T).toarray()[0, 1] < MIXED):
        return [members]
    if not even:
        halves = np.arange(len(members)) % 2
    return [part for half in (0, 1) for part in _parts(words, members[halves == half])]


def _means(words: Matrix, labels: Ids | Positions, size: int) -> Matrix:
    ones = np.ones(len(labels), np.float32)
    totals = sparse.csr_matrix((ones, (labels, np.arange(len(labels)))), (size, len(labels))) @ words
    return with_values(totals, totals.data / max(len(labels), 1))


def _placed(words: Matrix, home: Positions, rows: Positions, basis: Coarse) -> tuple[Floats, Floats]:
    themes = np.zeros((len(home), basis.steps.shape[1]), np.float32)
    for number in np.unique(home):
        members, own = np.flatnonzero(home == number), rows[number]
        used = np.unique(words[members].indices)
        columns = used[used < len(own)]
        columns = columns[own[columns] >= 0]
        themes[members] = words[members][:, columns] @ basis[own[columns]]
    return _directions(themes)


def _directions(themes: Floats) -> tuple[Floats, Floats]:
    reach = np.linalg.norm(themes, axis=1)
    return themes / (reach[:, None] + np.float32(TINY)), reach
