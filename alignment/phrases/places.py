"""Phrases as places in a word-aligned text, so that no phrase is ever copied.

A text's sentences lie end to end, with the symbol 0 before and after each. A phrase is a *start*,
the position of its first token, and a *mask*, whose bit `i` says that the token at `start + i`
belongs to it. Phrases with and without gaps are thus handled alike.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from alignment.arrays.ragged import Array, Ragged, offsets_of


class Phrases(NamedTuple):
    """Occurrences of phrases on one side: int64 starts and int32 masks."""

    starts: Array
    masks: Array

    def take(self, rows: Array) -> "Phrases":
        """Return the given rows."""
        return Phrases(self.starts[rows], self.masks[rows])

    @property
    def lengths(self) -> Array:
        """Each phrase's number of tokens."""
        return np.asarray(np.bitwise_count(self.masks))

    def positions(self) -> Ragged:
        """Return the positions of each phrase's tokens."""
        width = int(self.masks.max(initial=0)).bit_length()
        steps = np.arange(width, dtype=np.int32)
        rows, columns = np.nonzero((self.masks[:, None] >> steps & 1).astype(np.bool_))
        return Ragged(self.starts[rows] + columns, offsets_of(self.lengths))


class Pairs(NamedTuple):
    """Occurrences of phrase pairs, with the int32 number of the sentence pair that has each."""

    sentences: Array
    source: Phrases
    target: Phrases

    def take(self, rows: Array) -> "Pairs":
        """Return the given rows."""
        return Pairs(self.sentences[rows], self.source.take(rows), self.target.take(rows))


class Side(NamedTuple):
    """One language of an aligned text."""

    symbols: Array
    """The int32 token at each position."""
    offsets: Array
    """The position of each sentence's first token, then the number of positions."""
    reach: Array
    """What `reach_of` returns."""


class AlignedText(NamedTuple):
    """Sentence pairs with their links, which are the two arrays of a `Ragged`."""

    source: Side
    target: Side
    links: Array
    link_offsets: Array


def link_positions(links: Ragged, offsets: Array, column: int) -> Array:
    """Return the position of each link's source (column 0) or target (column 1) token."""
    return np.asarray(np.repeat(offsets[:-1], links.lengths) + links.values[:, column])


def reach_of(links: Ragged, offsets: Array, column: int, dtype: DTypeLike) -> Array:
    """Return, for the positions from `offsets[0]` to `offsets[-1]`, the span that each links to.

    A span is a (start, stop) within the other sentence; without links, the type's greatest and 0.
    """
    places = link_positions(links, offsets - offsets[0], column)
    others = links.values[:, 1 - column].astype(dtype)
    starts = np.full(offsets[-1] - offsets[0], np.iinfo(others.dtype).max, dtype)
    stops = np.zeros_like(starts)
    np.minimum.at(starts, places, others)
    np.maximum.at(stops, places, others + 1)
    return np.stack([starts, stops], axis=1)
