"""One number for each row of symbols, where the rows differ in length."""

import numpy as np

from alignment.arrays.ragged import Array

_PLACE_BITS = 12


def row_keys(rows: Array, symbols: Array, row_count: int, ordered: bool) -> Array:
    """Return a 64-bit key for each row, given each symbol's row, ascending. An empty row gets 0.

    Rows with the same symbols share a key, in any order unless `ordered`.
    """
    symbols = symbols.astype(np.int64) + 1
    if ordered:
        symbols = symbols << _PLACE_BITS | np.arange(len(rows)) - rows.searchsorted(rows)
    bits = symbols.view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    bits ^= bits >> np.uint64(29)
    bits *= np.uint64(0xBF58476D1CE4E5B9)
    keys = np.zeros(row_count, np.uint64)
    np.add.at(keys, rows, bits)
    return keys
