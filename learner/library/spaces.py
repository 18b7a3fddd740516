"""Distributed latent semantic indexing: a large or mixed collection is split, and each part gets a space of its own."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from footpath.learner.arrays import TINY, Floats, Ids, Matrix, Positions, strongest, unit_rows, with_values
from footpath.learner.clusters import cluster, unit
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
    basis: Floats
    crowding: Floats


@dataclass(frozen=True)
class Spaces:
    centres: Matrix
    """Spaces × terms."""
    rows: Positions
    """Spaces × the commoner terms: the row of `basis`, or −1."""
    basis: Floats
    home: Positions
    """This and the rest are by document."""
    themes: Floats
    """In its own space, of unit length."""
    reach: Floats
    """The length that `themes` had."""
    crowding: Floats
    """How much nearer to its neighbours it is than the usual document. Such a one is near to any query."""

    @classmethod
    def fit(cls, words: Matrix, *, split: bool = True) -> Self:
        everything = np.arange(words.shape[0])
        parts = _parts(words, everything) if split else [everything]
        weights = entropy_weights(words)
        spaces = [fit_space(weights, words[part]) for part in parts]
        rows = np.full((len(parts), max(space.columns.max(initial=0) for space in spaces) + 1), -1, np.int32)
        home, crowding, used = np.zeros(len(everything), np.int32), np.zeros(len(everything), np.float32), 0
        for number, (part, space) in enumerate(zip(parts, spaces, strict=True)):
            rows[number, space.columns] = np.arange(used, used := used + len(space.columns))
            home[part], crowding[part] = number, space.crowding
        width = max(space.basis.shape[1] for space in spaces)
        basis = np.vstack([np.pad(space.basis, [(0, 0), (0, width - space.basis.shape[1])]) for space in spaces])
        centres = unit_rows(strongest(_means(words, home, len(parts)), CENTRE_TERMS))
        return cls(centres, rows, basis, home, *_placed(words, home, rows, basis), crowding)

    def with_more(self, words: Matrix) -> Self:
        """Each document goes to the space whose terms it shares most."""
        home = (words[:, : self.centres.shape[1]] @ self.centres.T).toarray().argmax(axis=1).astype(np.int32)
        themes, reach = _placed(words, home, self.rows, self.basis)
        more = {"home": home, "themes": themes, "reach": reach, "crowding": np.zeros(len(home), np.float32)}
        return replace(self, **{name: np.concatenate([getattr(self, name), added]) for name, added in more.items()})  # type: ignore[arg-type]


def fit_space(weights: Floats, words: Matrix) -> Space:
    """Terms weigh by how they are spread over this part, and no longer by `weights`, those of the whole.

    Weaker factors hold more noise, so they count less and fade out, and it matters little where they are cut off. The
    first is mere length.
    """
    users = np.bincount(words.indices, minlength=words.shape[1])
    columns = np.sort(np.argsort(-users, kind="stable")[: min(TERMS_PER_SPACE, np.count_nonzero(users > 1))])
    words = words[:, columns]
    local = (entropy_weights(words) + 1e-3) / (weights[columns] + 1e-3)
    words = unit_rows(with_values(words, words.data * local[words.indices]))
    basis = factorise(words, min(FACTORS, words.shape[0] // PAGES_PER_FACTOR + 1), SVD_ROUNDS)
    strengths = np.linalg.norm(words @ basis, axis=0)
    fading = np.linspace(1, 0, len(strengths), endpoint=False, dtype=np.float32)
    basis *= np.sqrt(fading * strengths.clip(max=strengths[min(1, len(strengths) - 1)]))
    return Space(columns, basis * local[:, None], _crowding(unit(words @ basis)))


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


def _placed(words: Matrix, home: Positions, rows: Positions, basis: Floats) -> tuple[Floats, Floats]:
    themes = np.zeros((len(home), basis.shape[1]), np.float32)
    for number, own in enumerate(rows):
        members, columns = np.flatnonzero(home == number), np.flatnonzero(own >= 0)
        themes[members] = words[members][:, columns] @ basis[own[columns]]
    reach = np.linalg.norm(themes, axis=1)
    return themes / (reach[:, None] + np.float32(TINY)), reach
