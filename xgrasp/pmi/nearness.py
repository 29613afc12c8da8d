"""Decides NEAR from lists of positions, reading the text only where punctuation may matter."""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from alignment.ragged import Array, ranges
from xgrasp.index.remembering import per_store
from xgrasp.store.tokens import BOUNDARY, TokenStore
from xgrasp.text.tagset import PUNCTUATION, tag_mask

_IS_WORD_TAG = ~tag_mask(*PUNCTUATION, "SYM", "$")
_TOKENS_AT_ONCE = 1 << 18
_SHARED_BLOCKS = (8, 64)
"""Where it can, a gap is judged by a block whose number is a multiple of one of these."""


class Occurrences:
    """Where a phrase of `width` tokens starts, ascending."""

    def __init__(self, store: TokenStore, starts: Array, width: int) -> None:
        self.starts = starts
        self.width = width
        self._edges = _document_edges(store)

    @cached_property
    def documents(self) -> Array:
        """The document of each."""
        if len(self.starts) < len(self._edges):
            return self._edges.searchsorted(self.starts, "right") - 1
        return np.arange(len(self._edges) - 1).repeat(
            np.diff(self.starts.searchsorted(self._edges))
        )


class Nearness:
    """Two phrases are near when fewer than `near` words lie between them in one document."""

    def __init__(self, store: TokenStore, near: int) -> None:
        self._store = store
        self._near = near
        # So many tokens of ordinary text hold `near` words.
        self._block = near + near // 2 + 1
        self._edges = _document_edges(store)

    def strike(self, rare: Occurrences, common: Occurrences, undecided: Array) -> None:
        """Clear, in `undecided`, the documents where the two are near."""
        if not len(common.starts):
            return
        wanted = undecided.take(rare.documents).nonzero()[0]
        step = max(1, _TOKENS_AT_ONCE // self._block)
        for first in range(0, len(wanted), step):
            starts, lengths, documents = self._gaps(rare, wanted[first : first + step], common)
            undecided[documents.compress(lengths < self._near)] = False
            # A longer gap may be mostly punctuation, which only reading it can tell.
            rows = undecided.take(documents).nonzero()[0]
            rows = rows.compress(~self._hold_a_full_block(starts.take(rows), lengths.take(rows)))
            rows = rows.compress(self._have_few_words(starts.take(rows), lengths.take(rows)))
            undecided[documents.take(rows)] = False

    def _gaps(
        self, anchors: Occurrences, rows: Array, others: Occurrences
    ) -> tuple[Array, Array, Array]:
        """Return the start, length and document of the gaps to some anchors' closest others."""
        starts, documents = anchors.starts.take(rows), anchors.documents.take(rows)
        ends = starts + anchors.width
        rows = others.starts.searchsorted(ends)
        following = others.starts.take(rows, mode="clip")
        preceding = others.starts.take(rows - 1, mode="clip")
        overlapping = (preceding + others.width > starts).nonzero()[0]
        rows = others.starts.searchsorted(starts[overlapping] - others.width, "right")
        preceding[overlapping] = others.starts.take(rows - 1, mode="clip")
        preceding_ends = preceding + others.width
        has_after = (following >= ends) & (following < self._edges.take(documents + 1))
        has_before = (preceding_ends <= starts) & (preceding >= self._edges.take(documents))
        kept = np.concatenate([has_after, has_before]).nonzero()[0]
        firsts = np.concatenate([ends, preceding_ends]).take(kept)
        stops = np.concatenate([following, starts]).take(kept)
        return firsts, stops - firsts, documents.take(kept, mode="wrap")

    def _hold_a_full_block(self, starts: Array, lengths: Array) -> Array:
        """Say of each gap whether one of the text's blocks in it is seen to have `near` words."""
        lowest = (starts - 1) // self._block + 1
        blocks = highest = (starts + lengths) // self._block - 1
        for multiple in _SHARED_BLOCKS:
            rounded = highest & -multiple
            blocks = np.where(rounded >= lowest, rounded, blocks)
        inside: Array = blocks >= lowest
        blocks = blocks.compress(inside)
        full = _full_blocks(self._store, self._near, self._block)
        unread = blocks.compress(~full.take(blocks))
        full[unread] = self._word_counts(unread * self._block) >= self._near
        inside[inside] = full.take(blocks)
        return inside

    def _have_few_words(self, starts: Array, lengths: Array) -> Array:
        """Say of each gap whether it has fewer than `near` words."""
        counts = np.zeros(len(starts), np.int64)
        rows, done = np.arange(len(starts)), 0
        while len(rows):
            is_short = lengths[rows] - done < self._block
            short, rows = rows.compress(is_short), rows.compress(~is_short)
            rest = lengths[short] - done
            words = self._store.words.take(ranges(starts[short] + done, rest))
            np.add.at(
                counts, short.repeat(rest), _is_word(self._store).take(words).astype(np.int64)
            )
            counts[rows] += self._word_counts(starts[rows] + done)
            rows, done = rows.compress(counts[rows] < self._near), done + self._block
        return counts < self._near

    def _word_counts(self, starts: Array) -> Array:
        """Count the words in a block's length of tokens from each of some positions."""
        if not len(starts):
            return starts
        is_word = _is_word(self._store).take(self._windows[starts])
        return np.asarray(np.einsum("ij->i", is_word, dtype=np.int16))

    @cached_property
    def _windows(self) -> Array:
        return sliding_window_view(self._store.words, self._block)


@per_store
def _document_edges(store: TokenStore) -> Array:
    """Return the first position of each document, then the number of positions."""
    if store.document_count == store.sentence_count:
        return store.sentence_offsets
    return store.sentence_offsets.take(store.document_offsets)


@per_store
def _is_word(store: TokenStore) -> Array:
    table = _IS_WORD_TAG.take(store.word_tags).view(np.int8)
    table[BOUNDARY] = 0
    return table


@per_store
def _full_blocks(store: TokenStore, near: int, block: int) -> Array:
    """Return where queries note the blocks that they have found to hold `near` words."""
    return np.zeros(len(store.words) // block, np.bool_)
