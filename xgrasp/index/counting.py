"""Counting equal runs of tokens by sorting one integer for each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array

_TOKENS_AT_ONCE = 1 << 15
_WIDTH_BITS = 16
_QUICKLY_SORTED = 256


class Groups(NamedTuple):
    """Sets of equal keys, in the order of their keys."""

    order: Array
    """The keys' indices, group after group."""
    offsets: Array
    """Where each group begins in `order`."""
    counts: Array

    @property
    def members(self) -> Array:
        """The index of one key from each group."""
        return self.order.take(self.offsets)


def run_keys(
    words: Array, origins: Array, offsets: Sequence[int], symbols: Array, symbol_count: int
) -> Array:
    """Return a key for `symbols[word]` of the words at `offsets` from each origin.

    A run that holds symbol 0 gets key 0. Keys are exact while they fit in 64 bits; those of longer
    runs wrap around, and two differing runs then share one with a chance of 1 in 2^64.
    """
    radix = symbol_count | 1
    dtype = np.uint32 if 2 * radix ** len(offsets) < 2**32 else np.uint64
    keys: Array = np.ones(len(origins), dtype)
    steps = np.array(offsets, np.int64)[:, None]
    at_once = _TOKENS_AT_ONCE // max(len(steps), 1)
    for first in range(0, len(origins), at_once):
        block = keys[first : first + at_once]
        columns = symbols.take(words.take(origins[first : first + at_once] + steps, mode="clip"))
        for column in columns.astype(dtype):
            block *= radix
            block += column
        if np.count_nonzero(columns) < columns.size:
            block *= columns.all(axis=0)
    return keys


def stretch_keys(firsts: Array, lasts: Array) -> Array:
    """Return keys that order stretches of text by their first position, then by their last."""
    keys: Array = firsts << _WIDTH_BITS | lasts - firsts
    return keys


def runs(ordered: Array) -> tuple[Array, Array]:
    """Return where each run of equal values begins, and its length."""
    is_edge = np.empty(len(ordered) + 1, np.bool_)
    is_edge[0] = is_edge[-1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=is_edge[1:-1])
    edges = is_edge.nonzero()[0]
    return edges[:-1], edges[1:] - edges[:-1]


def tally(keys: Array) -> tuple[Array, Array]:
    """Return the distinct keys, ascending, and their counts. Quicker than `numpy.unique`."""
    ordered = np.sort(keys)
    offsets, counts = runs(ordered)
    return ordered.take(offsets), counts


def group(keys: Array) -> Groups:
    """Gather equal keys, which are integers."""
    index_bits = len(keys).bit_length()
    if len(keys) > _QUICKLY_SORTED and keys.min() >= 0 and not int(keys.max()) >> 64 - index_bits:
        # Sorting numbers is several times quicker than finding their order, so each gets its index.
        packed = keys.astype(np.uint64)
        packed <<= index_bits
        packed |= np.arange(len(keys), dtype=np.uint64)
        packed.sort()
        order = (packed & (1 << index_bits) - 1).view(np.int64)
        packed >>= index_bits
        return Groups(order, *runs(packed))
    order = keys.argsort()
    return Groups(order, *runs(keys.take(order)))


def largest(values: Array, top: int) -> Array:
    """Return the indices of the `top` largest values, largest first, ties in their own order."""
    if len(values) <= max(top, _QUICKLY_SORTED) or not top:
        return (-values).argsort(kind="stable")[:top]
    threshold = np.sort(values)[-top]
    above, level = (values > threshold).nonzero()[0], (values == threshold).nonzero()[0]
    return np.concatenate([above[(-values[above]).argsort(kind="stable")], level])[:top]
