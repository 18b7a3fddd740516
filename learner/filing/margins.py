"""A linear support vector machine for each node, by coordinate descent on the dual (Hsieh and others, 2008).

A node learns from its own pages and from those that could be taken for them, and then judges the pages that it is a
candidate for. No weights are kept, so the cost does not grow with nodes × traits.
"""

import numpy as np

from footpath.learner.arrays import Floats, Ids, Matrix, Rows, as_rows
from footpath.learner.kernels import THREADS, in_threads, kernel

EPOCHS = 8
BIAS = 0.3


def margins(traits: Matrix, lessons: Matrix, asked: Matrix) -> Floats:
    """For each stored entry of `asked`, which is nodes × pages.

    `lessons` has the same shape. An entry is positive for a page that belongs, and its size is the cost of an error.
    """
    found = np.empty(asked.nnz, np.float32)
    rows = as_rows(traits), as_rows(lessons), as_rows(asked)

    def judge(first: int) -> None:
        nodes, weights = np.arange(first, asked.shape[0], THREADS), np.zeros(traits.shape[1], np.float32)
        _judge(nodes, rows[0], rows[1], rows[2], weights, found)

    in_threads(judge, range(THREADS))
    return found


@kernel
def _judge(nodes: Ids, traits: Rows, lessons: Rows, asked: Rows, weights: Floats, found: Floats) -> None:
    for node in nodes:
        if asked[0][node] == asked[0][node + 1]:
            continue
        first, last = lessons[0][node], lessons[0][node + 1]
        pages, costs, bias = lessons[1][first:last], lessons[2][first:last], -1.0
        alphas, order = np.zeros(len(pages)), np.arange(len(pages))
        np.random.seed(0)  # of this thread's own generator, in a kernel
        for step in range(EPOCHS * len(pages)):
            if step % len(pages) == 0:
                np.random.shuffle(order)
            place = order[step % len(pages)]
            sign, slack = np.sign(costs[place]), 0.5 / abs(costs[place])
            slope = sign * (_dot(traits, pages[place], weights) + bias) - 1 + slack * alphas[place]
            change = max(-slope / (1 + BIAS + slack), -alphas[place])
            if change:
                alphas[place] += change
                bias += BIAS * sign * change
                _add(traits, pages[place], weights, 1, sign * change)
        for entry in range(asked[0][node], asked[0][node + 1]):
            found[entry] = _dot(traits, asked[1][entry], weights) + bias
        for page in pages:
            _add(traits, page, weights, 0, 0.0)


@kernel
def _dot(traits: Rows, page: int, weights: Floats) -> float:
    columns, values = traits[1][traits[0][page] : traits[0][page + 1]], traits[2][traits[0][page] :]
    total = np.float32(0)
    for entry in range(len(columns)):
        total += weights[columns[entry]] * values[entry]
    return total.item()


@kernel
def _add(traits: Rows, page: int, weights: Floats, kept: int, step: float) -> None:
    columns, values = traits[1][traits[0][page] : traits[0][page + 1]], traits[2][traits[0][page] :]
    for entry in range(len(columns)):
        weights[columns[entry]] = np.float32(kept) * weights[columns[entry]] + np.float32(step) * values[entry]
