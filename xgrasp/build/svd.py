"""Truncated singular value decomposition of a sparse matrix, by subspace iteration."""

from collections.abc import Callable
from concurrent.futures import Executor

import numpy as np
from scipy import sparse

from alignment.ragged import Array

_COLUMNS_AT_ONCE = 64
_ROWS_AT_ONCE = 4096
_ITERATIONS = 3
# A share of the fourth power of the largest singular value: below it, there is only rounding.
_NEGLIGIBLE = 1e-12


def principal_axes(matrix: sparse.csr_array, rank: int, threads: Executor) -> tuple[Array, Array]:
    """Return up to `rank` right singular vectors as columns, and their singular values."""
    rank = min(rank, *matrix.shape)
    axes = np.random.default_rng(0).standard_normal((matrix.shape[1], rank), np.float32)
    squares = np.zeros(rank)
    for _ in range(_ITERATIONS):
        product = _by_columns(lambda block: matrix.T @ (matrix @ block), axes, len(axes), threads)
        del axes
        axes, squares = _orthonormal(product)
    return axes, np.sqrt(squares).astype(np.float32)


def project(matrix: sparse.csr_array, axes: Array, threads: Executor) -> Array:
    """Return `matrix @ axes`."""
    return _by_columns(lambda block: matrix @ block, axes, matrix.shape[0], threads)


def _by_columns(
    multiply: Callable[[Array], Array], dense: Array, rows: int, threads: Executor
) -> Array:
    """Multiply a few columns at a time, which stay in the cache and run without the GIL."""
    product = np.empty((rows, dense.shape[1]), np.float32)

    def fill(first: int) -> None:
        columns = slice(first, first + _COLUMNS_AT_ONCE)
        product[:, columns] = multiply(np.ascontiguousarray(dense[:, columns]))

    list(threads.map(fill, range(0, dense.shape[1], _COLUMNS_AT_ONCE)))
    return product


def _orthonormal(columns: Array) -> tuple[Array, Array]:
    """Return the left singular vectors and singular values of a tall matrix, largest first."""
    gram = np.zeros((columns.shape[1],) * 2)
    for first in range(0, len(columns), _ROWS_AT_ONCE):
        block = columns[first : first + _ROWS_AT_ONCE].astype(np.float64)
        gram += block.T @ block
    squares, rotation = np.linalg.eigh(gram)
    kept = np.flatnonzero(squares > _NEGLIGIBLE * squares.max(initial=0))[::-1]
    values = np.sqrt(squares[kept])
    return columns @ (rotation[:, kept] / values).astype(np.float32), values
