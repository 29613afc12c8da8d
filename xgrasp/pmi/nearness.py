"""Decides NEAR from lists of positions, reading the text only where punctuation may matter."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from alignment.ragged import Array, ranges
from xgrasp.store.tokens import BOUNDARY, TokenStore
from xgrasp.text.tagset import PUNCTUATION, tag_mask

_IS_WORD_TAG = ~tag_mask(*PUNCTUATION, "SYM", "$")
_TOKENS_AT_ONCE = 1 << 18


class Occurrences(NamedTuple):
    """Where a phrase of `width` tokens starts, ascending."""

    starts: Array
    width: int


class Nearness:
    """Two phrases are near when fewer than `near` words lie between them in one document."""

    def __init__(self, store: TokenStore, near: int) -> None:
        self._store = store
        self._near = near
        # So many tokens of ordinary text hold `near` words.
        self._reach = near + near // 2 + 1
        self._edges = store.sentence_offsets
        if store.document_count != store.sentence_count:
            self._edges = store.sentence_offsets[store.document_offsets]

    def within(self, positions: Array, among: Array) -> tuple[Array, Array]:
        """Return those of some ascending positions that are in `among`, and their documents."""
        if len(positions) < 2 * np.count_nonzero(among):
            documents = self._edges.searchsorted(positions, "right") - 1
            wanted = among.take(documents)
            return positions.compress(wanted), documents.compress(wanted)
        documents = among.nonzero()[0]
        firsts = positions.searchsorted(self._edges.take(documents))
        counts = positions.searchsorted(self._edges.take(documents + 1)) - firsts
        return positions.take(ranges(firsts, counts)), documents.repeat(counts)

    def strike(self, rare: Occurrences, common: Occurrences, undecided: Array) -> None:
        """Clear, in `undecided`, the documents where the two are near."""
        if not len(common.starts):
            return
        anchors, holders = self.within(rare.starts, undecided)
        step = max(1, _TOKENS_AT_ONCE // self._reach)
        for first in range(0, len(anchors), step):
            block = slice(first, first + step)
            starts, lengths, documents = self._gaps(
                Occurrences(anchors[block], rare.width), holders[block], common
            )
            undecided[documents.compress(lengths < self._near)] = False
            # A longer gap may be mostly punctuation, which only reading it can tell.
            rows = undecided.take(documents).nonzero()[0]
            undecided[documents[rows[self._have_few_words(starts[rows], lengths[rows])]]] = False

    def _gaps(
        self, anchors: Occurrences, documents: Array, others: Occurrences
    ) -> tuple[Array, Array, Array]:
        """Return the start, length and document of the gaps to each anchor's closest others."""
        ends = anchors.starts + anchors.width
        rows = others.starts.searchsorted(ends)
        following = others.starts.take(rows, mode="clip")
        preceding = others.starts.take(rows - 1, mode="clip")
        overlapping = (preceding + others.width > anchors.starts).nonzero()[0]
        rows = others.starts.searchsorted(anchors.starts[overlapping] - others.width, "right")
        preceding[overlapping] = others.starts.take(rows - 1, mode="clip")
        preceding_ends = preceding + others.width
        has_after = (following >= ends) & (following < self._edges.take(documents + 1))
        has_before = (preceding_ends <= anchors.starts) & (preceding >= self._edges.take(documents))
        kept = np.concatenate([has_after, has_before]).nonzero()[0]
        starts = np.concatenate([ends, preceding_ends]).take(kept)
        stops = np.concatenate([following, anchors.starts]).take(kept)
        return starts, stops - starts, documents.take(kept, mode="wrap")

    def _have_few_words(self, starts: Array, lengths: Array) -> Array:
        """Say of each gap whether it has fewer than `near` words."""
        counts = np.zeros(len(starts), np.int64)
        rows, done = np.arange(len(starts)), 0
        while len(rows):
            is_short = lengths[rows] - done < self._reach
            short, rows = rows.compress(is_short), rows.compress(~is_short)
            rest = lengths[short] - done
            is_word = self._is_word.take(self._store.words.take(ranges(starts[short] + done, rest)))
            np.add.at(counts, short.repeat(rest), is_word.astype(np.int64))
            if len(rows):
                windows = sliding_window_view(self._store.words, self._reach)[starts[rows] + done]
                counts[rows] += np.einsum("ij->i", self._is_word.take(windows), dtype=np.int16)
            rows, done = rows.compress(counts[rows] < self._near), done + self._reach
        return counts < self._near

    @cached_property
    def _is_word(self) -> Array:
        table = _IS_WORD_TAG.take(self._store.word_tags).view(np.int8)
        table[BOUNDARY] = 0
        return table
