"""Array types, and the few sparse operations that SciPy lacks."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from footpath.learner.kernels import THREADS

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ids = NDArray[np.int64]
Positions = NDArray[np.int32]
Flags = NDArray[np.bool_]
Numbers = NDArray[Any]
Matrix = sparse.csr_matrix[Any]
Rows = tuple[Positions, Numbers, Floats]

TINY = 1e-12


def matrix_of(values: Numbers, columns: Numbers, starts: Numbers, width: int) -> Matrix:
    """A matrix that owns its arrays, because SciPy reorders them in place."""
    parts = (values.astype(np.float32), columns.astype(np.int32), starts.astype(np.int32))
    return sparse.csr_matrix(parts, shape=(len(starts) - 1, width))


def marked(pairs: Sequence[tuple[int, int]], height: int, width: int) -> Matrix:
    """With a 1 for each row and column named."""
    rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
    return sparse.csr_matrix((np.ones(len(pairs), np.float32), (rows, columns)), (height, width))


def as_rows(matrix: Matrix) -> Rows:
    """For a kernel. Unsigned columns spare it the test for negative indexes."""
    return matrix.indptr, matrix.indices.view(np.uint32), matrix.data


def starts_of(lengths: Numbers) -> Ids:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def rows_of(starts: Numbers) -> Positions:
    """The row of each stored entry."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def padded(array: Numbers, length: int, fill: float = 0) -> Numbers:
    return np.pad(array, [(0, length - len(array))] + [(0, 0)] * (array.ndim - 1), constant_values=fill)


def with_values(matrix: Matrix, values: Numbers) -> Matrix:
    """The same entries, in the same order, with other values."""
    return matrix_of(values, matrix.indices, matrix.indptr, matrix.shape[1])


def only(matrix: Matrix, kept: Flags) -> Matrix:
    return matrix_of(matrix.data[kept], matrix.indices[kept], starts_of(kept)[matrix.indptr], matrix.shape[1])


def row_sums(matrix: Matrix) -> Floats:
    return np.asarray(matrix @ np.ones(matrix.shape[1], np.float32))


def scale_rows(matrix: Matrix, factors: Numbers) -> Matrix:
    return with_values(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def as_shares(matrix: Matrix) -> Matrix:
    """Each row sums to one, or is empty."""
    return scale_rows(matrix, 1 / (row_sums(matrix) + TINY))


def unit_rows(matrix: Matrix) -> Matrix:
    return scale_rows(matrix, (row_sums(with_values(matrix, matrix.data**2)) + TINY) ** -0.5)


def values_at(source: Matrix, pattern: Matrix) -> Floats:
    """The value of `source` at each stored entry of `pattern`."""
    return entries_at(source.sorted_indices(), rows_of(pattern.indptr), pattern.indices)


def entries_at(source: Matrix, rows: Numbers, columns: Numbers) -> Floats:
    return np.asarray(source[rows.copy(), columns.copy()]).ravel() if len(rows) else np.zeros(0, np.float32)


def top_product(left: Matrix, right: Matrix, most: int) -> Matrix:
    """The largest positive entries in each row of a product, which is never held whole."""
    product: Matrix = sp_matmul_topn(left, right, top_n=most, threshold=0.0, n_threads=THREADS)
    return product


def strongest(matrix: Matrix, most: int) -> Matrix:
    return top_product(matrix, sparse.identity(matrix.shape[1], np.float32, "csr"), most)


def widened(matrix: Matrix, width: int) -> Matrix:
    return sparse.csr_matrix((matrix.data, matrix.indices, matrix.indptr), (matrix.shape[0], width))


def stacked(blocks: Iterable[Matrix], width: int) -> Matrix:
    """Takes one block at a time, so that the rows are never held twice."""
    values, columns, lengths = bytearray(), bytearray(), [np.zeros(0, np.int32)]
    for block in blocks:
        values += block.data.astype(np.float32, copy=False).tobytes()
        columns += block.indices.astype(np.int32, copy=False).tobytes()
        lengths.append(np.diff(block.indptr))
    starts = starts_of(np.concatenate(lengths)).astype(np.int32)
    parts = np.frombuffer(values, np.float32), np.frombuffer(columns, np.int32), starts
    return sparse.csr_matrix(parts, (len(starts) - 1, width))
