"""Finds the sentence of a position, from a list of the sentences at every few positions."""

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.prefetch import ROWS_AHEAD, prefetch
from alignment.arrays.ragged import Array

_SPACING = 16


def signposts_of(offsets: Array) -> Array:
    """Return the signposts of sentences that start at `offsets`."""
    return np.searchsorted(offsets[1:], np.arange(0, offsets[-1], _SPACING), "right").astype("i4")


def sentences_at(offsets: Array, signposts: Array, positions: Array) -> Array:
    """Return the int32 sentence of each int64 position."""
    sentences = signposts.take(positions // _SPACING)
    _walk(offsets, positions, sentences)
    return np.asarray(sentences)


@kernel
def _walk(offsets: Array, positions: Array, sentences: Array) -> None:
    for row in range(len(positions)):
        prefetch(offsets, sentences[min(row + ROWS_AHEAD, len(positions) - 1)])
        while offsets[sentences[row] + 1] <= positions[row]:
            sentences[row] += 1
