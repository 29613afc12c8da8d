"""Inverted files."""

from pathlib import Path

import numpy as np

from alignment.kernels import kernel
from alignment.ragged import Array, offsets_of
from xgrasp.store.writing import allocate, position_type, save


def write_postings(folder: Path, symbols: Array, keys: Array, key_counts: Array) -> None:
    """Write, as `postings`, the ascending positions of each key, leaving out boundaries.

    The key at a position is `keys[symbols[position]]`, and symbol 0 is the boundary.
    """
    offsets = offsets_of(key_counts)
    positions = allocate(folder, "postings", position_type(len(symbols)), int(offsets[-1]))
    _scatter(symbols, np.asarray(keys, np.int32), offsets.copy(), positions)
    save(folder, **{"postings.offsets": offsets})


@kernel
def _scatter(symbols: Array, keys: Array, cursors: Array, positions: Array) -> None:
    for position in range(len(symbols)):
        if symbols[position]:
            key = keys[symbols[position]]
            positions[cursors[key]] = position
            cursors[key] += 1
