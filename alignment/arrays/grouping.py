"""Finding equal phrases, and gathering rows by a key."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from alignment.arrays.kernels import kernel
from alignment.arrays.prefetch import ROWS_AHEAD, prefetch
from alignment.arrays.ragged import Array, Ragged, offsets_of
from alignment.phrases.places import Phrases

_ROW_BITS = 32
_ROW = (1 << _ROW_BITS) - 1
_GOLDEN = -0x61C8864680B583EB


class PhraseIndex:
    """Numbers phrases from 0 in the order in which they first come.

    Two phrases are the same if they have the same symbols, wherever their gaps are, and the same
    int32 entry in `groups`.
    """

    def __init__(self, symbols: Array, phrases: Phrases, groups: Array | None = None) -> None:
        count = len(phrases.starts)
        self._symbols = symbols
        self._known = phrases, np.zeros(count, np.int32) if groups is None else groups
        self._table = np.zeros(2 << count.bit_length(), np.int64)
        self.ids: Array = np.empty(count, np.int32)
        """The number of each phrase given."""
        firsts = np.empty(count, np.int32)
        found = _probe(symbols, self._table, *self._known, self.ids, *self._known, self.ids, firsts)
        self.firsts: Array = firsts[:found].astype(np.intp)
        """For each number, the first phrase that has it."""

    def __len__(self) -> int:
        return len(self.firsts)

    def find(self, phrases: Phrases) -> Array:
        """Return the number of each phrase in group 0, or -1."""
        groups, ids = np.zeros((2, len(phrases.starts)), np.int32)
        _probe(self._symbols, self._table, *self._known, self.ids, phrases, groups, ids, ids[:0])
        return np.asarray(ids)


def group_by(keys: Array, key_count: int) -> Ragged:
    """Return, for each int32 key, the rows that have it, ascending."""
    offsets = offsets_of(np.bincount(keys, minlength=key_count))
    rows = np.empty(len(keys), np.int64)
    _scatter(keys, offsets.copy(), rows)
    return Ragged(rows, offsets)


def among_best(groups: Array, scores: Array, top: int) -> Array:
    """Say which rows have one of their group's `top` highest scores; earlier rows win ties."""
    best = np.ones(len(groups), np.bool_)
    crowded = np.flatnonzero((np.bincount(groups) > top)[groups])
    ranked = crowded[np.lexsort((-scores[crowded], groups[crowded]))]
    best[ranked[top:]] = groups[ranked[top:]] != groups[ranked[:-top]]
    return best


@kernel
def _scatter(keys: Array, cursors: Array, rows: Array) -> None:
    for row in range(len(keys)):
        rows[cursors[keys[row]]] = row
        cursors[keys[row]] += 1


@kernel
def _probe(
    symbols: Array,
    table: Array,
    known: Phrases,
    known_groups: Array,
    known_ids: Array,
    sought: Phrases,
    groups: Array,
    ids: Array,
    firsts: Array,
) -> int:
    """Fill `ids`. If `firsts` has room, new phrases are added, and their number is returned.

    A slot holds half of a phrase's hash above its row in `known`, plus one.
    """
    added, last = 0, len(groups) - 1
    for row in range(len(groups)):
        prefetch(symbols, sought.starts[min(row + 2 * ROWS_AHEAD, last)])
        code = (groups[row] + 1) * _GOLDEN
        start, bits = sought.starts[row], sought.masks[row]
        while bits:
            code = (code ^ code >> 29 ^ _first(symbols, start, bits)) * _GOLDEN
            bits &= bits - 1
        ids[row] = code >> _ROW_BITS
    for row in range(len(groups)):
        coming = min(row + 2 * ROWS_AHEAD, last)
        prefetch(table, ids[coming] & (len(table) - 1))
        prefetch(symbols, sought.starts[coming])
        start, mask, code = sought.starts[row], sought.masks[row], np.int64(ids[row])
        slot = code & (len(table) - 1)
        ids[row] = -1
        while table[slot]:
            if table[slot] >> _ROW_BITS == code:
                other = (table[slot] & _ROW) - 1
                if known_groups[other] == groups[row] and _same(
                    symbols, start, mask, known.starts[other], known.masks[other]
                ):
                    ids[row] = known_ids[other]
                    break
            slot = (slot + 1) & (len(table) - 1)
        if ids[row] < 0 and len(firsts):
            table[slot] = code << _ROW_BITS | row + 1
            ids[row], firsts[added] = added, row
            added += 1
    return added


@kernel
def _same(symbols: Array, start: int, mask: int, other_start: int, other_mask: int) -> bool:
    while mask and other_mask:
        if _first(symbols, start, mask) != _first(symbols, other_start, other_mask):
            return False
        mask, other_mask = mask & mask - 1, other_mask & other_mask - 1
    return mask == other_mask


@kernel
def _first(symbols: Array, start: int, mask: int) -> int:
    """Return a phrase's first symbol. `mask & mask - 1` is the rest of the phrase."""
    symbol: int = symbols[np.uint64(start + trailing_zeros(mask))]
    return symbol
