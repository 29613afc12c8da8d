"""Truncated singular value decomposition of a sparse matrix, by subspace iteration."""

from collections.abc import Callable
from concurrent.futures import Executor

import numpy as np
from scipy import sparse

from alignment.arrays.ragged import Array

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
        _by_columns(lambda block: matrix.T @ (matrix @ block), axes, axes, threads)
        axes, squares = _orthonormal(axes, threads)
    return axes, np.sqrt(squares).astype(np.float32)


def project(matrix: sparse.csr_array, axes: Array, threads: Executor) -> Array:
    """Return `matrix @ axes`."""
    product = np.empty((matrix.shape[0], axes.shape[1]), np.float32)
    _by_columns(lambda block: matrix @ block, axes, product, threads)
    return product


def _by_columns(
    multiply: Callable[[Array], Array], dense: Array, product: Array, threads: Executor
) -> None:
    """Multiply a few columns at a time, which stay in the cache and run without the GIL.

    `product` may be `dense` itself.
    """

    def fill(first: int) -> None:
        columns = slice(first, first + _COLUMNS_AT_ONCE)
        product[:, columns] = multiply(np.ascontiguousarray(dense[:, columns]))

    list(threads.map(fill, range(0, dense.shape[1], _COLUMNS_AT_ONCE)))


def _orthonormal(columns: Array, threads: Executor) -> tuple[Array, Array]:
    """Overwrite a tall matrix with its left singular vectors; return those, and their values."""
    blocks = np.split(columns, range(_ROWS_AT_ONCE, len(columns), _ROWS_AT_ONCE))
    squares, rotation = np.linalg.eigh(np.asarray(sum(threads.map(_gram, blocks))))
    kept = np.flatnonzero(squares > _NEGLIGIBLE * squares.max(initial=0))[::-1]
    values = np.sqrt(squares[kept])
    rotation = (rotation[:, kept] / values).astype(np.float32)

    def rotate(block: Array) -> None:
        block[:, : len(kept)] = block @ rotation

    list(threads.map(rotate, blocks))
    return columns[:, : len(kept)], values


def _gram(block: Array) -> Array:
    precise = block.astype(np.float64)
    return np.asarray(precise.T @ precise)
