"""The compiled steps of a search."""

import numpy as np

from footpath.learner.arrays import Flags, Floats, Ids, Numbers, Positions, Rows
from footpath.learner.kernels import kernel, prefetch
from footpath.learner.library.coarse import Steps

BINS = 512
AHEAD = 8


@kernel
def add_rows(totals: Floats, rows: Rows, chosen: Ids, weights: Floats) -> None:
    """A row past the last is empty."""
    for index, row in enumerate(chosen):
        if row + 1 < len(rows[0]):
            columns, values, weight = rows[1][rows[0][row] : rows[0][row + 1]], rows[2][rows[0][row] :], weights[index]
            for entry in range(len(columns)):
                totals[columns[entry]] += weight * values[entry]


@kernel
def count_within(rows: Rows, chosen: Ids, allowed: Flags) -> Ids:
    counts = np.zeros(len(chosen), np.int64)
    for index, row in enumerate(chosen):
        if row + 1 < len(rows[0]):
            for column in rows[1][rows[0][row] : rows[0][row + 1]]:
                counts[index] += allowed[column]
    return counts


@kernel
def masked_peak(scores: Floats, allowed: Flags) -> float:
    """Clears the scores that are not allowed. Floats that are not negative compare as their bits do, and faster."""
    bits, peak = scores.view(np.int32), np.int32(0)
    for index in range(len(bits)):
        bits[index] *= allowed[index]
        peak = max(peak, bits[index])
    return float(np.array([peak], np.int32).view(np.float32)[0])


@kernel
def highest(scores: Floats, peak: float, most: int) -> Ids:
    """About `most` of the positive scores' places, in no order. A sample says where the line is."""
    counts, stride, scale = np.zeros(BINS + 1, np.int64), max(len(scores) // (8 * most), 1), BINS / max(peak, 1e-30)
    for index in range(0, len(scores), stride):
        counts[min(int(scores[index] * scale), BINS)] += stride
    line, above = BINS, counts[BINS]
    while line and above < most:
        line -= 1
        above += counts[line]
    least, found, length = np.float32(max(line / scale * 0.9999, 1e-30)), np.empty(len(scores) + 1, np.int64), 0
    for index in range(len(scores)):
        if scores[index] >= least:
            found[length] = index
            length += 1
    return found[:length]


@kernel
def summed_rows(rows: Rows, later: Rows, chosen: Ids, weights: Floats, spread: Floats) -> tuple[Ids, Floats]:
    """As columns and values. `spread` is all zeros before and after, and the weights are positive."""
    room, length = 0, 0
    for row in chosen:
        room += len(_row(rows, later, row)[0])
    columns = np.empty(room, np.int64)
    for index, row in enumerate(chosen):
        own, amounts = _row(rows, later, row)
        for entry, column in enumerate(own):
            columns[length] = column
            length += spread[column] == 0
            spread[column] += weights[index] * amounts[entry]
    values = spread[columns[:length]]
    spread[columns[:length]] = 0
    return columns[:length], values


@kernel
def _row(rows: Rows, later: Rows, row: int) -> tuple[Numbers, Floats]:
    """The columns and values. The rows of `later` follow those of `rows`."""
    if row >= len(rows[0]) - 1:
        rows, row = later, row - (len(rows[0]) - 1)
    return rows[1][rows[0][row] : rows[0][row + 1]], rows[2][rows[0][row] : rows[0][row + 1]]


@kernel
def project(
    vectors: Floats, routes: Floats, rows: Positions, basis: Steps, units: Floats, columns: Ids, values: Floats
) -> None:
    """Adds a term vector's place in each space that has a route."""
    for space in np.flatnonzero(routes):
        vector = vectors[space]
        for index, column in enumerate(columns):
            if column < rows.shape[1] and rows[space, column] >= 0:
                factors, value = basis[rows[space, column]], values[index] * units[rows[space, column]]
                for factor in range(len(vector)):
                    vector[factor] += value * np.float32(factors[factor])


@kernel
def nearness(themes: Steps, units: Floats, home: Positions, chosen: Ids, first: Floats, second: Floats) -> Floats:
    """Two rows: each document's dot product with the vector of its own space, in either set."""
    found = np.zeros((2, len(chosen)), np.float32)
    for index, place in enumerate(chosen):
        for offset in range(0, themes.shape[1], 64):
            prefetch(themes, chosen[min(index + AHEAD, len(chosen) - 1)] * themes.shape[1] + offset)
        theme, one, other = themes[place], first[home[place]], second[home[place]]
        a, b = np.float32(0), np.float32(0)
        for factor in range(len(theme)):
            a += np.float32(theme[factor]) * one[factor]
            b += np.float32(theme[factor]) * other[factor]
        found[0, index], found[1, index] = a * units[place], b * units[place]
    return found
