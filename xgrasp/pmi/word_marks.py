"""Counts words along the text, passing over punctuation and sentence ends."""

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import runs
from xgrasp.store.tokens import BOUNDARY, TokenStore

_CELL_SHIFT, _BLOCK_SHIFT = 4, 6
_CELL = 1 << _CELL_SHIFT
"""The tokens whose marks share one integer, and that a step of a walk covers."""
_BLOCK = 1 << _BLOCK_SHIFT
"""The tokens that are read together."""
_WALKS_AT_ONCE = 1 << 13
_LENGTHS = np.arange(1, _CELL + 1)[:, None]
# For each direction, the marks of the 1, 2, ... tokens of a step that are met first.
_NEAREST = {
    1: ((1 << _LENGTHS) - 1).astype(np.uint16),
    -1: (-1 << _CELL - _LENGTHS).astype(np.uint16),
}


class WordMarks:
    """One bit for each token, set for words. A block of text is read when it is first needed."""

    def __init__(self, store: TokenStore) -> None:
        self._is_word = ~store.language.tagset.mask("punctuation", "symbol").take(store.word_tags)
        self._is_word[BOUNDARY] = False
        whole, rest = divmod(len(store.words), _BLOCK)
        self._blocks = store.words[: whole * _BLOCK].reshape(whole, _BLOCK)
        # After the whole blocks come the rest of the text and a blank block, which also serves,
        # by negative indices, for what lies before the text.
        self._marks = np.zeros(whole + 2, "<u8")
        self._is_read = np.zeros(whole + 2, np.bool_)
        self._note(np.array([whole]), np.pad(store.words[whole * _BLOCK :], (0, _BLOCK - rest)))
        self._is_read[-1] = True

    def walk(self, origins: Array, limits: Array, direction: int, words: int) -> Array:
        """Return the position so many words on from each origin, or its limit if that is nearer."""
        distances = abs(limits - origins)
        for start in range(0, len(origins), _WALKS_AT_ONCE):
            rows = slice(start, start + _WALKS_AT_ONCE)
            distances[rows] = self._distances(origins[rows], distances[rows], direction, words)
        return origins + direction * distances

    def _distances(self, origins: Array, room: Array, direction: int, words: int) -> Array:
        distances = np.ones(len(origins), np.int64)
        rows, missing = np.arange(len(origins)), np.full(len(origins), words, np.int16)
        firsts = origins + (1 if direction > 0 else -_CELL)
        while len(rows):
            counts = np.bitwise_count(self._marks_from(firsts) & _NEAREST[direction])
            is_short = counts < np.minimum(missing, _CELL + 1).astype(np.uint8)
            distances[rows] += is_short.view(np.uint8).sum(axis=0, dtype=np.uint8)
            going = is_short[-1].nonzero()[0]
            going = going[distances[rows[going]] < room[rows[going]]]
            rows, firsts = rows[going], firsts[going] + direction * _CELL
            missing = missing[going] - counts[-1, going]
        return np.asarray(np.minimum(distances, room))

    def _marks_from(self, firsts: Array) -> Array:
        """Return the marks of `_CELL` tokens from each position, the first in the lowest bit."""
        for positions in (firsts, firsts + _CELL - 1):
            blocks = positions >> _BLOCK_SHIFT
            unread = blocks.compress(~self._is_read.take(blocks))
            if len(unread):
                unread = unread.take(runs(unread)[0])
                self._note(unread, self._blocks.take(unread, axis=0))
        cells, numbers = self._marks.view("<u2"), firsts >> _CELL_SHIFT
        pairs = cells.take(numbers + 1).astype(np.uint32) << _CELL | cells.take(numbers)
        marks: Array = pairs >> (firsts & _CELL - 1).astype(np.uint32)
        return marks.astype(np.uint16)

    def _note(self, blocks: Array, words: Array) -> None:
        self._marks[blocks] = np.packbits(self._is_word.take(words), bitorder="little").view("<u8")
        self._is_read[blocks] = True
