"""Word vectors, as rows of int8 whose scale means nothing."""

from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.store.folder import Folder
from xgrasp.store.writing import save

LSA = "lsa"
"""The space of latent semantic analysis. Each part of speech names a space of PMI vectors."""
ROUNDING_NOISE = 0.005
"""Vectors at right angles may have this cosine once they are stored in bytes."""

_ROWS_AT_ONCE = 256
_LARGEST = 127


def save_space(folder: Path, lemmas: Array, counts: Array, vectors: Array) -> None:
    """Write the vectors of some lemmas, commonest first. A vector of zeros is left out."""
    peaks = np.abs(vectors).max(axis=1, initial=0)
    kept = peaks > 0
    rounded = vectors[kept]
    rounded *= _LARGEST / peaks[kept, None]
    np.rint(rounded, out=rounded)
    save(
        folder,
        lemmas=lemmas[kept].astype(np.int32),
        counts=counts[kept].astype(np.int64),
        vectors=rounded.astype(np.int8),
        lengths=np.linalg.norm(rounded, axis=1).astype(np.float32),
    )


class VectorSpace:
    """The vectors of some lemmas, commonest first. All spaces of PMI vectors share their axes."""

    def __init__(self, folder: Folder) -> None:
        self.lemmas = folder["lemmas"]
        self.counts = folder["counts"]
        self._vectors = folder["vectors"]
        self._lengths = folder["lengths"]

    def vector(self, lemma: int) -> Array | None:
        """Return a lemma's vector with length 1, if it has one."""
        rows = (self.lemmas == lemma).nonzero()[0]
        return self._vectors[rows[0]] / self._lengths[rows[0]] if len(rows) else None

    def vectors(self, rows: Array | slice) -> Array:
        """Return the vectors in some rows, each with length 1."""
        return np.asarray(self._vectors[rows] / self._lengths[rows][..., None])

    def cosines(self, vector: Array, rows: int) -> Array:
        """Return the cosine of a vector of length 1 with each of the first `rows`."""
        vectors = self._vectors[:rows]
        products = np.empty(len(vectors), np.float32)
        # Widening a few rows at a time keeps them in the processor's cache.
        for first in range(0, len(vectors), _ROWS_AT_ONCE):
            block = slice(first, first + _ROWS_AT_ONCE)
            products[block] = vectors[block].astype(np.float32) @ vector
        cosines: Array = products / self._lengths[:rows]
        return cosines
