"""A choice among the entries of each row: a softmax over their features, fitted to the choices that were made."""

import numpy as np

from footpath.learner.arrays import Doubles, Floats, Matrix, Numbers, as_shares, rows_of, with_values

NEWTON_STEPS = 5


def softmax(offered: Matrix, scores: Numbers) -> Matrix:
    return as_shares(with_values(offered, np.exp(scores.clip(-20, 20))))


def fit_weights(offered: Matrix, features: Floats, taken: Floats, start: Doubles, stiffness: float) -> Doubles:
    """Newton's method on the log-likelihood, with a Gaussian prior round the starting weights.

    `stiffness` is about how many choices it takes to move a weight halfway from its start.
    """
    if not taken.any():
        return start
    weights, rows = start.copy(), rows_of(offered.indptr)
    arrivals, springs = np.bincount(rows, taken)[rows], stiffness * (features.var(axis=0) + 1e-3)
    for _ in range(NEWTON_STEPS):
        chances = softmax(offered, features @ weights).data
        means = np.stack([np.bincount(rows, chances * column) for column in features.T], axis=1)
        centred, expected = features - means[rows], chances * arrivals
        slope = centred.T @ (taken - expected) - springs * (weights - start)
        step = np.linalg.solve((centred.T * expected) @ centred + np.diag(springs), slope)
        weights += step / max(1, np.abs(centred @ step).max() / 3)  # a full step can overshoot far from the optimum
    return weights
