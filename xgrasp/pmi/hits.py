"""Counts the documents that satisfy an expression."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np

from alignment.ragged import Array
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.slots import Slot, lemma_slot, spelling_slot
from xgrasp.index.words import query_tokens
from xgrasp.pmi.expressions import And, Expression, Near, Not, Or, Phrase
from xgrasp.pmi.terms import possible_lemmas
from xgrasp.store.tokens import BOUNDARY, TokenStore
from xgrasp.text.tagset import PUNCTUATION, tag_mask

_IS_WORD = ~tag_mask(*PUNCTUATION, "SYM", "$")
_ANCHORS_AT_ONCE = 1 << 16
_TOKENS_AT_ONCE = 16


class _Occurrences(NamedTuple):
    starts: Array
    width: int


class HitCounter:
    """Evaluates the expressions of one question, remembering where their phrases are.

    Two phrases are near when fewer than `near` words lie between them in one document.
    """

    def __init__(self, store: TokenStore, near: int, exact: bool) -> None:
        self.store = store
        self._near = near
        self._exact = exact
        self._found: dict[Phrase, _Occurrences] = {}
        self._edges = store.sentence_offsets
        if store.document_count != store.sentence_count:
            self._edges = store.sentence_offsets[store.document_offsets]

    def hits(self, expression: Expression) -> int:
        """Return the number of documents that satisfy an expression."""
        everywhere = np.ones(self.store.document_count, np.bool_)
        return int(np.count_nonzero(self._documents(expression, everywhere)))

    def _documents(self, expression: Expression, among: Array) -> Array:
        """Say of each document whether it is one of `among` and satisfies the expression."""
        found = np.zeros_like(among)
        if not among.any():
            return found
        match expression:
            case Phrase():
                found = among & self._holding(self._occurrences(expression).starts)
            case Not(operand):
                found = among & ~self._documents(operand, among)
            case And(operands):
                found = among
                for operand in operands:
                    found = self._documents(operand, found)
            case Or(operands):
                for operand in operands:
                    found |= self._documents(operand, among & ~found)
            case Near(left, right):
                undecided = among.copy()
                for pair in product(self._by_width(left), self._by_width(right)):
                    self._strike_near(*sorted(pair, key=lambda each: len(each.starts)), undecided)
                found = among & ~undecided
        return found

    def _occurrences(self, phrase: Phrase) -> _Occurrences:
        if phrase not in self._found:
            slots = [self._slot(token) for token in query_tokens(self.store, phrase.text)]
            starts = phrase_starts(self.store, slots) if slots else np.arange(0)
            self._found[phrase] = _Occurrences(starts, len(slots))
        return self._found[phrase]

    def _slot(self, token: str) -> Slot:
        spelled = spelling_slot(self.store, token)
        if self._exact:
            return spelled
        return lemma_slot(self.store, possible_lemmas(self.store, token)) | spelled

    def _by_width(self, phrases: tuple[Phrase, ...]) -> list[_Occurrences]:
        """Pool the occurrences of the phrases that are equally long."""
        lists = defaultdict(list)
        for starts, width in map(self._occurrences, set(phrases)):
            lists[width].append(starts)
        return [
            _Occurrences(np.sort(np.concatenate(each)) if len(each) > 1 else each[0], width)
            for width, each in lists.items()
        ]

    def _holding(self, positions: Array) -> Array:
        """Say of each document whether one of some ascending positions is in it."""
        if len(positions) > len(self._edges):
            return np.diff(positions.searchsorted(self._edges)) > 0
        found = np.zeros(self.store.document_count, np.bool_)
        found[self._edges.searchsorted(positions, "right") - 1] = True
        return found

    def _strike_near(self, rare: _Occurrences, common: _Occurrences, undecided: Array) -> None:
        """Clear, in `undecided`, the documents where the two are near."""
        for first in range(0, len(rare.starts), _ANCHORS_AT_ONCE):
            anchors = rare.starts[first : first + _ANCHORS_AT_ONCE]
            documents = self._edges.searchsorted(anchors, "right") - 1
            wanted = undecided[documents]
            starts, stops, documents = self._gaps(
                _Occurrences(anchors[wanted], rare.width), documents[wanted], common
            )
            undecided[documents[stops - starts < self._near]] = False
            # A longer gap may be mostly punctuation, which only reading it can tell.
            wanted = undecided[documents]
            short = self._have_few_words(starts[wanted], stops[wanted])
            undecided[documents[wanted][short]] = False

    def _gaps(
        self, anchors: _Occurrences, documents: Array, others: _Occurrences
    ) -> tuple[Array, Array, Array]:
        """Return the start, stop and document of the gaps to each anchor's closest others."""
        ends = anchors.starts + anchors.width
        following = others.starts.take(others.starts.searchsorted(ends), mode="clip")
        rows = others.starts.searchsorted(anchors.starts - others.width, "right") - 1
        preceding = others.starts.take(rows, mode="clip")
        starts = np.concatenate([ends, preceding + others.width])
        stops = np.concatenate([following, anchors.starts])
        documents = np.tile(documents, 2)
        inside = (starts > self._edges[documents]) & (stops < self._edges[documents + 1])
        inside &= starts <= stops
        return starts[inside], stops[inside], documents[inside]

    def _have_few_words(self, starts: Array, stops: Array) -> Array:
        """Say of each gap whether it has fewer than `near` words."""
        counts = np.zeros(len(starts), np.int64)
        rows = np.arange(len(starts))
        steps = np.arange(_TOKENS_AT_ONCE)
        while len(rows):
            positions = starts[rows, None] + steps
            words = self.store.words.take(positions, mode="clip")
            is_word = _IS_WORD.take(self.store.word_tags.take(words)) & (words != BOUNDARY)
            counts[rows] += (is_word & (positions < stops[rows, None])).sum(axis=1)
            rows = rows[(counts[rows] < self._near) & (positions[:, -1] + 1 < stops[rows])]
            steps += _TOKENS_AT_ONCE
        return counts < self._near
