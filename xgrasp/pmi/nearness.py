"""Decides NEAR from lists of positions, reading the text only where punctuation may matter."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from alignment.ragged import Array, ranges
from xgrasp.index.remembering import per_store
from xgrasp.store.tokens import BOUNDARY, TokenStore
from xgrasp.text.tagset import PUNCTUATION, tag_mask

_IS_WORD_TAG = ~tag_mask(*PUNCTUATION, "SYM", "$")
_TOKENS_AT_ONCE = 1 << 18


class Occurrences:
    """Where a phrase of `width` tokens starts, ascending."""

    def __init__(self, starts: Array, width: int) -> None:
        self.starts = starts
        self.width = width
        self.walled = np.zeros(2 * len(starts), np.bool_)
        """For the left and the right of each: whether no long gap there can be near, if known."""


class _Gaps(NamedTuple):
    """The tokens between an anchor and the closest occurrence of another phrase."""

    starts: Array
    lengths: Array
    documents: Array
    sides: Array
    """Indices of the other phrase's `walled`."""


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
            gaps = self._gaps(anchors[block], rare.width, holders[block], common)
            undecided[gaps.documents.compress(gaps.lengths < self._near)] = False
            # A longer gap may be mostly punctuation, which only reading it can tell.
            rows = undecided.take(gaps.documents).nonzero()[0]
            is_long = gaps.lengths.take(rows) >= self._reach
            is_long[is_long] = self._are_walled(common, gaps.sides.take(rows.compress(is_long)))
            rows = rows.compress(~is_long)
            rows = rows.compress(self._have_few_words(gaps.starts[rows], gaps.lengths[rows]))
            undecided[gaps.documents[rows]] = False

    def _gaps(self, starts: Array, width: int, documents: Array, others: Occurrences) -> _Gaps:
        """Return the gaps from each anchor to the closest others in its document."""
        ends = starts + width
        nexts = others.starts.searchsorted(ends)
        lasts = nexts - 1
        overlapping = (others.starts.take(lasts, mode="clip") + others.width > starts).nonzero()[0]
        lasts[overlapping] = others.starts.searchsorted(starts[overlapping] - others.width + 1) - 1
        following = others.starts.take(nexts, mode="clip")
        preceding = others.starts.take(lasts, mode="clip")
        has_after = (following >= ends) & (following < self._edges.take(documents + 1))
        has_before = (lasts >= 0) & (preceding >= self._edges.take(documents))
        kept = np.concatenate([has_after, has_before]).nonzero()[0]
        firsts = np.concatenate([ends, preceding + others.width]).take(kept)
        stops = np.concatenate([following, starts]).take(kept)
        sides = np.concatenate([2 * nexts, 2 * lasts + 1]).take(kept)
        return _Gaps(firsts, stops - firsts, documents.take(kept, mode="wrap"), sides)

    def _are_walled(self, phrase: Occurrences, sides: Array) -> Array:
        """Say whether the `_reach` tokens on some sides of a phrase have `near` words or more."""
        unknown = sides.compress(~phrase.walled.take(sides))
        firsts = phrase.starts.take(unknown // 2)
        firsts += np.where(unknown % 2, phrase.width, -self._reach)
        phrase.walled[unknown] = self._word_counts(firsts) >= self._near
        return phrase.walled.take(sides)

    def _word_counts(self, firsts: Array) -> Array:
        """Count the words in `_reach` tokens from each of some positions."""
        if not len(firsts):
            return firsts
        counts: Array = np.einsum(
            "ij->i", self._is_word.take(self._windows[firsts]), dtype=np.int16
        )
        return counts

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
            counts[rows] += self._word_counts(starts[rows] + done)
            rows, done = rows.compress(counts[rows] < self._near), done + self._reach
        return counts < self._near

    @cached_property
    def _windows(self) -> Array:
        return sliding_window_view(self._store.words, self._reach)

    @cached_property
    def _is_word(self) -> Array:
        return _word_table(self._store)


@per_store
def _word_table(store: TokenStore) -> Array:
    """Return 1 for each word of a store that is no punctuation, else 0."""
    table = _IS_WORD_TAG.take(store.word_tags).view(np.int8)
    table[BOUNDARY] = 0
    return table
