"""How likely each page is to belong in each node of a tree.

Centroids of equal mass propose a few nodes for a page. Each is judged by its own machine and by its parent's, which
learns from the parent's whole subtree, by where the page's links lead, and by whether the page is more like those that
editors have rejected for it. A softmax weighs that evidence, and is
fitted to pages that were held out. So a filed page is judged without its own categories, which is how a misfiled one
shows.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from footpath.learner.arrays import (
    Flags,
    Floats,
    Ids,
    Matrix,
    as_shares,
    matrix_of,
    only,
    row_sums,
    rows_of,
    scale_rows,
    top_product,
    unit_rows,
    values_at,
    with_values,
)
from footpath.learner.choice import fit_weights, softmax
from footpath.learner.filing.margins import margins

CANDIDATES, CENTROID_TRAITS = 12, 1000
FOLDS = 4
COST, REFUSAL_COST = 4.0, 12.0
DEEPEST = 12
BALANCE = 0.15
STARTING_WEIGHTS = {
    "margin": 2,
    "parent": 0.5,
    "centroid": 15,
    "refused": -15,
    "links": 0.5,
    "linked": 0.5,
    "size": -0.3,
    "none": 0,
}
STIFFNESS = 3


@dataclass(frozen=True, slots=True)
class Lessons:
    traits: Matrix
    links: Matrix
    filed: Matrix
    """Pages × nodes, as is `refused`."""
    refused: Matrix
    parents: Ids
    """Of each node, or −1. They hold no cycle."""


def classify(lessons: Lessons) -> Matrix:
    """Pages × nodes. What a row lacks of 1 is the chance that no candidate is right."""
    size, nodes = lessons.filed.shape
    known = np.diff(lessons.filed.indptr) > 0
    if not known.any():
        return lessons.filed
    folds = np.where(known, np.random.default_rng(0).permutation(size) % FOLDS, FOLDS)
    parts = [_evidence(lessons, known & (folds != fold), folds == fold) for fold in np.unique(folds).tolist()]
    order = np.argsort(folds, kind="stable")
    offered = sparse.csr_matrix(sparse.vstack([part[0] for part in parts], format="csr"))
    features = np.concatenate([part[1] for part in parts])
    filed = lessons.filed[order]
    taken = _taken(offered, matrix_of(filed.data, filed.indices, filed.indptr, nodes + 1))
    # A page is like itself, so those with a rejection cannot say what that evidence is worth.
    taken *= (np.diff(lessons.refused.indptr)[order] == 0)[rows_of(offered.indptr)]
    weights = fit_weights(offered, features, taken, np.array(list(STARTING_WEIGHTS.values()), float), STIFFNESS)
    return softmax(offered, features @ weights)[np.argsort(order)][:, :nodes]


def _evidence(lessons: Lessons, teaching: Flags, asking: Flags) -> tuple[Matrix, Floats]:
    """The candidates of the pages that ask, with one more for none of them, and the features of each."""
    nodes, filed = len(lessons.parents), _rows(lessons.filed, teaching)
    centroids = _centroids(filed, lessons.traits)
    proposed = top_product(_rows(lessons.traits, teaching | asking), centroids, CANDIDATES).sorted_indices()
    asked, rivals = _rows(proposed, asking), _rows(proposed, teaching)
    up = matrix_of(
        np.ones(nodes), np.where(lessons.parents < 0, np.arange(nodes), lessons.parents), np.arange(nodes + 1), nodes
    )
    below = filed
    for _ in range(DEEPEST):
        below = (below + below @ up).sign()
    by_parent = _margins(lessons.traits, below, rivals @ up, 0 * lessons.refused, asked @ up)
    columns = {
        "margin": values_at(_margins(lessons.traits, filed, rivals, lessons.refused, asked), asked),
        "parent": values_at(by_parent, matrix_of(asked.data, up.indices[asked.indices], asked.indptr, nodes)),
        "centroid": asked.data,
        "refused": (
            values_at(
                top_product(_rows(lessons.traits, asking), _centroids(lessons.refused, lessons.traits), CANDIDATES),
                asked,
            )
            - asked.data
        ).clip(0),
        "links": np.sqrt(values_at(as_shares(_rows(lessons.links, asking)) @ filed, asked)),
        "linked": np.sqrt(values_at(as_shares(_rows(lessons.links.T.tocsr(), asking)) @ filed, asked)),
        "size": np.log(np.bincount(filed.indices, minlength=nodes)[asked.indices] * nodes / max(filed.nnz, 1)),
        "none": np.zeros(asked.nnz),
    }
    asked, ends = asked[asking], asked[asking].indptr[1:]
    features = np.stack([columns[name] for name in STARTING_WEIGHTS], axis=1, dtype=np.float32)
    features = np.insert(features, ends, [name == "none" for name in STARTING_WEIGHTS], axis=0)
    starts = asked.indptr + np.arange(len(asked.indptr))
    return matrix_of(np.ones(len(features)), np.insert(asked.indices, ends, nodes), starts, nodes + 1), features


def _centroids(belonging: Matrix, traits: Matrix) -> Matrix:
    """Traits × nodes."""
    return unit_rows(top_product(belonging.T.tocsr(), traits, CENTROID_TRAITS)).T.tocsr()


def _margins(traits: Matrix, belonging: Matrix, rivals: Matrix, refused: Matrix, asked: Matrix) -> Matrix:
    """All are pages × nodes."""
    against = (COST * rivals.sign()).maximum(REFUSAL_COST * refused)
    against = only(against, values_at(belonging, against) == 0)
    by_node = asked.T.tocsr()
    return with_values(by_node, margins(traits, (COST * belonging - against).T.tocsr(), by_node)).T.tocsr()


def _taken(offered: Matrix, filed: Matrix) -> Floats:
    """The pages of a small node count for more, or it would never be chosen."""
    sizes = np.bincount(filed.indices, minlength=filed.shape[1]).clip(1)
    worth = (sizes / sizes[filed.indices].mean()) ** -BALANCE
    taken = values_at(filed, offered) * worth[offered.indices]
    hits = row_sums(with_values(offered, taken > 0))
    taken[offered.indptr[1:] - 1] = (hits == 0) & (np.diff(filed.indptr) > 0)
    return np.asarray(scale_rows(with_values(offered, taken), 1 / hits.clip(1)).data)


def _rows(matrix: Matrix, kept: Flags) -> Matrix:
    return only(matrix, kept[rows_of(matrix.indptr)])
