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


def words_along(words: Array, origins: Array, offsets: Sequence[int]) -> Array:
    """Return a row of words for each offset from some origins; beyond either end, the boundary.

    >>> words_along(np.array([0, 5, 6, 7, 0]), np.array([1, 3]), [-1, 2]).tolist()
    [[0, 6], [7, 0]]
    """
    found = np.empty((len(offsets), len(origins)), words.dtype)
    steps = np.array(offsets, np.int64)[:, None]
    for block in _blocks(len(origins), len(offsets)):
        found[:, block] = words.take(origins[block] + steps, mode="clip")
    return found


def column_keys(words: Array, symbols: Array, symbol_count: int) -> Array:
    """Return a key for `symbols[word]` of the words in each column of a table.

    A column that holds symbol 0 gets key 0. Keys are exact while they fit in 64 bits; those of
    longer columns wrap around, and two that differ then share one with a chance of 1 in 2^64.
    """
    radix = symbol_count | 1
    dtype = np.uint32 if 2 * radix ** len(words) < 2**32 else np.uint64
    keys: Array = np.ones(words.shape[1], dtype)
    for block in _blocks(len(keys), len(words)):
        own, rows = keys[block], symbols.take(words[:, block])
        for row in rows.astype(dtype):
            own *= radix
            own += row
        if np.count_nonzero(rows) < rows.size:
            own *= rows.all(axis=0)
    return keys


def run_keys(
    words: Array, origins: Array, offsets: Sequence[int], symbols: Array, symbol_count: int
) -> Array:
    """Return the `column_keys` of the `words_along` some origins, without keeping those words."""
    blocks = _blocks(max(len(origins), 1), len(offsets))
    tables = (words_along(words, origins[block], offsets) for block in blocks)
    return np.concatenate([column_keys(table, symbols, symbol_count) for table in tables])


def _blocks(columns: int, rows: int) -> list[slice]:
    """Cut a table's columns into blocks that fit the processor's cache."""
    at_once = _TOKENS_AT_ONCE // max(rows, 1)
    return [slice(first, first + at_once) for first in range(0, columns, at_once)]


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


def first_occurrences(keys: Array) -> Array:
    """Return, for each key, the index of the first that is equal to it."""
    _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
    return np.asarray(firsts[groups])


def largest(values: Array, top: int) -> Array:
    """Return the indices of the `top` largest values, largest first, ties in their own order."""
    if len(values) <= max(top, _QUICKLY_SORTED) or not top:
        return (-values).argsort(kind="stable")[:top]
    threshold = np.sort(values)[-top]
    above, level = (values > threshold).nonzero()[0], (values == threshold).nonzero()[0]
    return np.concatenate([above[(-values[above]).argsort(kind="stable")], level])[:top]


def group_within(owners: Array, keys: Array) -> Groups:
    """Gather equal keys that have the same owner. Owners ascend; each group's indices do too."""
    order = order_within(owners, keys)
    ordered = keys.take(order)
    is_edge = np.ones(len(keys) + 1, np.bool_)
    is_edge[1:-1] = (ordered[1:] != ordered[:-1]) | (owners[1:] != owners[:-1])
    edges = is_edge.nonzero()[0]
    return Groups(order, edges[:-1], edges[1:] - edges[:-1])


def largest_within(owners: Array, counts: Array, top: int) -> Array:
    """Return `largest` for each owner's counts, owner after owner. Owners ascend."""
    return order_within(owners, counts.max(initial=0) - counts)[first_within(owners, top)]


def first_within(owners: Array, top: int) -> Array:
    """Say of each of some ascending owners whether it is among the first `top` of its run.

    >>> first_within(np.array([3, 3, 3, 5]), 2).tolist()
    [True, True, False, True]
    """
    is_early = np.ones(len(owners), np.bool_)
    is_early[top:] = owners[top:] != owners[: max(len(owners) - top, 0)]
    return is_early


def order_within(owners: Array, keys: Array) -> Array:
    """Return `np.lexsort((keys, owners))`, more quickly. Owners ascend, and none is negative."""
    if len(keys) <= _QUICKLY_SORTED:
        return np.lexsort((keys, owners))
    # A radix sort of each owner and key, with as many bits at a time as fit above an index.
    index_bits, key_bits = len(keys).bit_length(), int(keys.max()).bit_length()
    highs, lows = owners.astype(np.uint64), keys.astype(np.uint64, copy=False)
    order = indices = np.arange(len(keys))
    for done in range(0, key_bits + owners.item(-1).bit_length(), 64 - index_bits):
        packed = highs << key_bits - done if done < key_bits else highs >> done - key_bits
        packed |= lows >> done
        packed = packed.take(order) if done else packed
        packed <<= index_bits
        packed |= indices.view(np.uint64)
        packed.sort()
        packed &= (1 << index_bits) - 1
        order = order.take(packed.view(np.int64)) if done else packed.view(np.int64)
    return order
