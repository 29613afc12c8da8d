"""From positions to the sentences that hold them."""

from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array, offsets_of
from xgrasp.store.folder import Folder

_FEW = 64
_AT_ONCE = 1 << 15
_SENTENCES_PER_SEARCH = 16
"""Making the table for so many sentences takes as long as one search."""


class SentenceFinder:
    """Searches the offsets, until that has cost as much as a table that needs no search."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._asked = 0

    def __call__(self, positions: Array) -> Array:
        """Return the sentence that holds each position."""
        offsets, size = self._folder["sentence_offsets"], np.size(positions)
        self._asked += size
        if size <= _FEW or self._asked * _SENTENCES_PER_SEARCH < len(offsets):
            return offsets.searchsorted(positions, "right") - 1
        bits, earlier = self._table
        flat, found = positions.ravel(), np.empty(size, np.int64)
        for first in range(0, size, _AT_ONCE):
            block = flat[first : first + _AT_ONCE].astype(np.int64).clip(0, offsets.item(-1))
            rows, beyond = block >> 6, (~block & 63).view(np.uint64)
            begun = np.bitwise_count(bits.take(rows) << beyond)
            np.add(earlier.take(rows), begun, out=found[first : first + _AT_ONCE])
        return found.reshape(positions.shape)

    @cached_property
    def _table(self) -> tuple[Array, Array]:
        """For each 64 positions: a bit where a sentence starts, and the last that starts before."""
        offsets = self._folder["sentence_offsets"]
        bits = np.zeros(offsets.item(-1) // 64 + 1, np.uint64)
        for first in range(0, len(offsets), _AT_ONCE):
            block = offsets[first : first + _AT_ONCE]
            np.add.at(bits, block >> 6, np.uint64(1) << (block & 63).astype(np.uint64))
        return bits, offsets_of(np.bitwise_count(bits)) - 1
