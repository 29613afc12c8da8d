"""Inverted files."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike

from alignment.arrays.blocks import runs
from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, offsets_of
from xgrasp.store.folder import release_pages
from xgrasp.store.writing import ArrayWriter, position_type, save

_SYMBOLS_AT_ONCE = 1 << 21


def write_postings(
    folder: Path, symbols: Array, keys: Array, key_counts: Array, memory: int
) -> None:
    """Write, as `postings`, the ascending positions of each key, leaving out boundaries.

    The key at a position is `keys[symbols[position]]`, and symbol 0 is the boundary. The symbols
    are read once for each run of keys whose positions fit in `memory` bytes.
    """
    offsets = offsets_of(key_counts)
    dtype = np.dtype(position_type(len(symbols)))
    with ArrayWriter(folder, "postings", dtype) as writer:
        for run in runs(offsets, memory // dtype.itemsize):
            is_wanted = (keys >= run.start) & (keys < run.stop)
            is_wanted[0] = False
            if len(run) == 1:
                # One key may have more positions than fit, but they come in order.
                for start, block in _blocks(symbols):
                    writer.append(start + np.flatnonzero(is_wanted.take(block)))
            else:
                wanted = np.where(is_wanted, keys - run.start, -1).astype(np.int32)
                run_offsets = offsets[run.start : run.stop + 1] - offsets[run.start]
                writer.append(_positions(symbols, wanted, run_offsets, dtype))
    save(folder, **{"postings.offsets": offsets})


def _positions(symbols: Array, keys: Array, offsets: Array, dtype: DTypeLike) -> Array:
    """Return the positions of the keys that are not -1, using up `offsets` as cursors."""
    positions = np.empty(offsets[-1], dtype)
    for start, block in _blocks(symbols):
        _scatter(block, start, keys, offsets, positions)
    return positions


def _blocks(symbols: Array) -> Iterator[tuple[int, Array]]:
    for start in range(0, len(symbols), _SYMBOLS_AT_ONCE):
        yield start, symbols[start : start + _SYMBOLS_AT_ONCE]
        release_pages(symbols)


@kernel
def _scatter(symbols: Array, start: int, keys: Array, cursors: Array, positions: Array) -> None:
    for index in range(len(symbols)):
        key = keys[symbols[index]]
        if key >= 0:
            positions[cursors[key]] = start + index
            cursors[key] += 1
