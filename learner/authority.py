"""Which pages the rest of a wiki leads to. Each function takes a matrix of weighted links, and its result sums to 1."""

import numpy as np

from footpath.learner.arrays import Doubles, Matrix

LARGEST_CHANGE, TOTAL_CHANGE = 1e-7, 1e-3
"""In the last round. The first holds the error under 1e-6, and the second matters where all ranks are tiny."""
ACTIVATION_DAMPING = 0.7
HITS_ROUNDS = 100


def pagerank(graph: Matrix, damping: float = 0.85) -> Doubles:
    """Power iteration. A page without links passes its rank to all pages."""
    size = graph.shape[0]
    backwards = graph.astype(np.float64, copy=False).T
    weights = backwards.T @ np.ones(size)
    passed = np.divide(damping, weights, out=np.zeros(size), where=weights > 0)
    ranks, change = np.full(size, 1 / max(size, 1)), np.ones(size)
    while change.max(initial=0) > LARGEST_CHANGE or change.sum() > TOTAL_CHANGE:
        new = backwards @ (ranks * passed)
        new += (1 - new.sum()) / size
        ranks, change = new, np.abs(new - ranks)
    return ranks


def activation(steps: Matrix) -> Doubles:
    """Where activation settles when it spreads from all pages alike, with a restart."""
    return pagerank(steps, ACTIVATION_DAMPING)


def hits(graph: Matrix) -> Doubles:
    """Kleinberg's authorities: the first right singular vector.

    Power iteration comes first, because where several vectors tie it treats pages that are alike alike.
    """
    size, weights = graph.shape[0], graph.astype(np.float64, copy=False)
    ranks = np.full(size, 1 / max(size, 1))
    if not graph.count_nonzero():
        return ranks
    for _ in range(HITS_ROUNDS):
        old, ranks = ranks, weights.T @ (weights @ ranks)
        ranks /= ranks.sum()
        if np.abs(ranks - old).sum() < 1e-9:
            return np.asarray(ranks)
    from scipy.sparse.linalg import svds

    ranks = np.abs(svds(weights, 1, v0=ranks, tol=1e-6, random_state=0)[2][0])
    return np.asarray(ranks / ranks.sum())
