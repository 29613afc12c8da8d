"""Inverted files."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from alignment.kernels import kernel
from alignment.ragged import Array, offsets_of
from xgrasp.store.folder import release_pages
from xgrasp.store.writing import ArrayWriter, position_type, save

DEFAULT_MEMORY = 512 << 20

_SYMBOLS_AT_ONCE = 1 << 23


def write_postings(
    folder: Path, symbols: Array, keys: Array, key_counts: Array, memory: int = DEFAULT_MEMORY
) -> None:
    """Write, as `postings`, the ascending positions of each key, leaving out boundaries.

    The key at a position is `keys[symbols[position]]`, and symbol 0 is the boundary. The symbols
    are read once for each run of keys whose positions fit in `memory` bytes.
    """
    offsets = offsets_of(key_counts)
    dtype = np.dtype(position_type(len(symbols)))
    with ArrayWriter(folder, "postings", dtype) as writer:
        for first, stop in _runs(offsets, memory // dtype.itemsize):
            wanted = np.where((keys >= first) & (keys < stop), keys - first, -1).astype(np.int32)
            wanted[0] = -1
            cursors = offsets[first:stop] - offsets[first]
            positions = np.empty(offsets[stop] - offsets[first], dtype)
            for start in range(0, len(symbols), _SYMBOLS_AT_ONCE):
                block = symbols[start : start + _SYMBOLS_AT_ONCE]
                _scatter(block, start, wanted, cursors, positions)
                release_pages(block)
            writer.append(positions)
            del positions
    save(folder, **{"postings.offsets": offsets})


def _runs(offsets: Array, most: int) -> Iterator[tuple[int, int]]:
    """Yield ranges of keys with at most `most` positions, or else with one key."""
    first = 0
    while first < len(offsets) - 1:
        stop = max(first + 1, int(np.searchsorted(offsets, offsets[first] + most, "right")) - 1)
        yield first, stop
        first = stop


@kernel
def _scatter(symbols: Array, start: int, keys: Array, cursors: Array, positions: Array) -> None:
    for index in range(len(symbols)):
        key = keys[symbols[index]]
        if key >= 0:
            positions[cursors[key]] = start + index
            cursors[key] += 1
