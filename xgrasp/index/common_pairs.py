"""Finds where two very common words stand close together, from their positions alone.

The text around each of a million tokens is the whole text, and reading it waits for memory. A bit
for each position is enough to tell where the other word is, and where a sentence starts.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.threads import mapped

MAX_REACH = 28
"""The bits on both sides of a position, with the rest of their first byte, fit in 64."""

_POSITIONS_AT_ONCE = 1 << 21


def close_pairs(
    anchors: Array, partners: Array, sentence_starts: Array, reach: int
) -> Iterator[tuple[int, Array]]:
    """Yield a distance, and some of the anchors that have a partner there in their sentence.

    All the lists ascend, and the starts end with the length of the text.

    >>> found = close_pairs(np.array([2, 5]), np.array([1, 3]), np.array([1, 5, 7]), 2)
    >>> [(distance, anchors.tolist()) for distance, anchors in found]
    [(-1, [2]), (1, [2])]
    """

    def pairs_from(first: int) -> list[tuple[int, Array]]:
        stop, pairs = first + _POSITIONS_AT_ONCE, []
        block = _within(anchors, first, stop)
        near = _bits_around(block, _within(partners, first - reach, stop + reach), reach)
        kept = (near != 0).nonzero()[0]
        block, near = block.take(kept), near.take(kept)
        starts = _bits_around(block, _within(sentence_starts, first - reach, stop + reach), reach)
        for bit in range(2 * reach + 1):
            low, high = sorted([bit, reach])
            fits = (near & 1 << bit != 0) & (starts & (2 << high) - (2 << low) == 0)
            if bit != reach and len(found := block.compress(fits)):
                pairs.append((bit - reach, found + first))
        return pairs

    firsts = range(0, sentence_starts.item(-1), _POSITIONS_AT_ONCE)
    return chain.from_iterable(mapped(pairs_from, firsts, len(anchors)))


def _within(positions: Array, first: int, stop: int) -> Array:
    # Bounds of another type would have all the positions converted.
    bounds = max(first, 0), min(stop, np.iinfo(positions.dtype).max)
    low, high = positions.searchsorted(np.array(bounds, positions.dtype)).tolist()
    return np.subtract(positions[low:high], first, dtype=np.int64)


def _bits_around(places: Array, marked: Array, reach: int) -> Array:
    """Return, for each place, whether it and each of the next `2 * reach` are marked, as bits."""
    size = (2 * reach + 15) // 8
    is_marked = np.zeros(_POSITIONS_AT_ONCE + 8 * size, np.bool_)
    is_marked[marked] = True
    packed, rows = np.packbits(is_marked, bitorder="little"), places >> 3
    bits = packed.take(rows).astype(np.min_scalar_type((1 << 8 * size) - 1))
    for byte in range(1, size):
        bits |= packed[byte:].take(rows).astype(bits.dtype) << 8 * byte
    bits >>= places.astype(bits.dtype) & 7
    bits &= (2 << 2 * reach) - 1
    return bits
