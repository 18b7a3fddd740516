"""Dot products of chosen pairs of rows, without gathering the rows."""

import numpy as np

from footpath.learner.arrays import Floats, Matrix, Positions
from footpath.learner.kernels import kernel


def dense_dots(left: Floats, right: Floats, pairs: Matrix) -> Floats:
    """`left[i] · right[j]` for each stored entry (i, j) of `pairs`."""
    return _dense(np.ascontiguousarray(left), np.ascontiguousarray(right), pairs.indptr, pairs.indices)


def sparse_dots(left: Matrix, right: Matrix, pairs: Matrix) -> Floats:
    rows = [(matrix.indptr, matrix.indices, matrix.data) for matrix in (left, right)]
    return _sparse(rows[0], rows[1], pairs.indptr, pairs.indices, np.zeros(left.shape[1], np.float32))


@kernel
def _dense(left: Floats, right: Floats, starts: Positions, targets: Positions) -> Floats:
    dots = np.empty(starts[-1], np.float32)
    for row in range(len(starts) - 1):
        for pair in range(starts[row], starts[row + 1]):
            total, target = np.float32(0), targets[pair]
            for k in range(left.shape[1]):
                total += left[row, k] * right[target, k]
            dots[pair] = total
    return dots


@kernel
def _sparse(
    left: tuple[Positions, Positions, Floats],
    right: tuple[Positions, Positions, Floats],
    starts: Positions,
    targets: Positions,
    spread: Floats,
) -> Floats:
    dots = np.empty(starts[-1], np.float32)
    for row in range(len(starts) - 1):
        for k in range(left[0][row], left[0][row + 1]):
            spread[left[1][k]] = left[2][k]
        for pair in range(starts[row], starts[row + 1]):
            total = np.float32(0)
            for k in range(right[0][targets[pair]], right[0][targets[pair] + 1]):
                total += spread[right[1][k]] * right[2][k]
            dots[pair] = total
        for k in range(left[0][row], left[0][row + 1]):
            spread[left[1][k]] = 0
    return dots
