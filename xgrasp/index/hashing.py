"""One number for each row of symbols. Models store these numbers, so they must not change."""

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import runs


def row_keys(rows: Array, symbols: Array, row_count: int, ordered: bool) -> Array:
    """Return a 64-bit key for each row, given each symbol's row, ascending. An empty row gets 0.

    Rows with the same symbols share a key, in any order unless `ordered`.

    >>> rows, symbols = np.array([0, 0, 1, 1]), np.array([5, 7, 7, 5])
    >>> [len(set(row_keys(rows, symbols, 2, ordered))) for ordered in (True, False)]
    [2, 1]
    """
    places = np.zeros(1, np.int64)
    if ordered:
        firsts, lengths = runs(rows)
        places = np.arange(len(rows)) - firsts.repeat(lengths)
    salts = scramble(np.arange(1, places.max(initial=0) + 2, dtype=np.uint64))
    keys = np.zeros(row_count, np.uint64)
    np.add.at(keys, rows, scramble(symbols.astype(np.uint64) + salts.take(places)))
    return keys


def scramble(numbers: Array) -> Array:
    """Mix the bits of uint64 numbers, with SplitMix64's finalizer."""
    numbers = (numbers ^ (numbers >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ (numbers >> 27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(numbers ^ (numbers >> 31))
