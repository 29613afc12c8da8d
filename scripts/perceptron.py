"""What training the tagger and training the parser have in common."""

import numba
import numpy as np

from alignment.arrays.ragged import Array

DROPOUT = 0.1
"""The share of features hidden at each step, so that none is relied on alone."""


@numba.njit
def drop_features(rows: Array, weights: Array, scores: Array) -> int:
    """Take random features out of the scores and the rows; return how many rows are left."""
    kept = len(rows)
    for _ in range(int(DROPOUT * len(rows))):
        dropped = np.random.randint(kept)
        row, kept = rows[dropped], kept - 1
        for choice in range(len(scores)):
            scores[choice] -= weights[row + np.uint64(choice)]
        rows[dropped] = rows[kept]
    return kept


def quantized(weights: Array, unclipped: float) -> Array:
    """Return weights in 8 bits. Those above the quantile `unclipped` are clipped."""
    scale = 127 / np.quantile(np.abs(weights), unclipped)
    return np.clip(np.rint(weights * scale), -127, 127).astype(np.int8)
