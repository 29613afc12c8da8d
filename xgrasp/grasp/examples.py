"""Sentences that show a match, in their original text."""

import string
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.quality import stored_quality
from xgrasp.grasp.results import Citation, Line
from xgrasp.index.remembering import per_item
from xgrasp.index.sampling import evenly
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY, TokenStore

CANDIDATES_PER_EXAMPLE = 24
"""How many hits are ranked for each example that is wanted."""
_NOT_WORDS = (string.punctuation + string.whitespace).encode()
_document_name = per_item(TokenStore.document_name)


class Examples:
    """Chooses and quotes a corpus's sentences. A stretch is its first and its last position."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._store = corpus, corpus.tokens
        # Single items come several times faster from a memoryview than from an array.
        self._words = self._store.words.data
        self._documents = self._store.document_offsets.data
        self._starts = self._store.starts.data

    @staticmethod
    def sample(hits: Array, wanted: int) -> Array:
        """Return the hits that are worth ranking: all, or enough from all over the corpus."""
        return evenly(hits, CANDIDATES_PER_EXAMPLE * wanted)

    def best(self, firsts: Array, lasts: Array, wanted: int) -> tuple[Citation, ...]:
        """Return the best sentences for a learner among some stretches, none of them twice."""
        return next(self.best_of_each(firsts, lasts, [len(firsts)], [wanted]))

    def best_of_each(
        self, firsts: Array, lasts: Array, lengths: Sequence[int], wanted: Sequence[int]
    ) -> Iterator[tuple[Citation, ...]]:
        """Yield `best` for several lists of stretches, which are laid end to end."""
        ranked, start = self._ranked(firsts, lasts, lengths), 0
        for length, count in zip(lengths, wanted, strict=True):
            yield tuple(self._distinct(ranked[start : start + length], count).values())
            start += length

    def best_lines(self, firsts: Array, lasts: Array, wanted: int) -> tuple[Line, ...]:
        """Return `best` as the lines of a concordance."""
        chosen = self._distinct(self._ranked(firsts, lasts, [len(firsts)]), wanted)
        return tuple(map(_line, chosen.values()))

    def lines(self, firsts: Array, lasts: Array) -> tuple[Line, ...]:
        """Return a line for each stretch."""
        rows = np.column_stack([self._store.sentence_of(firsts), firsts, lasts]).tolist()
        return tuple(_line(self.cite(sentence, [(first, last)])) for sentence, first, last in rows)

    def cite(self, sentence: int, stretches: Iterable[tuple[int, int]]) -> Citation:
        """Quote a sentence, marking some ascending stretches of it."""
        store = self._store
        text = store.texts[sentence]
        spans = []
        for first, last in stretches:
            start = self._starts[first]
            end = len(text) if self._words[last + 1] == BOUNDARY else self._starts[last + 1]
            spans.append((start, start + len(text[start:end].rstrip())))
        document = self._document_of(sentence)
        name, origin = _document_name(store, document), self._corpus.origin(document)
        return Citation(text, tuple(spans), name, origin)

    def _ranked(self, firsts: Array, lasts: Array, lengths: Sequence[int]) -> Array:
        """Return rows of (sentence, first, last), with the best of each list first."""
        # Positions are looked up faster in their order.
        ascending, sentences = firsts.argsort(), np.empty_like(firsts)
        sentences[ascending] = self._store.sentence_of(firsts.take(ascending))
        lists = np.arange(len(lengths)).repeat(lengths)
        order = np.lexsort((~stored_quality(self._corpus, sentences), lists))
        return np.column_stack([sentences, firsts, lasts]).take(order, axis=0)

    def _distinct(self, ranked: Array, wanted: int) -> dict[int, Citation]:
        """Quote the first rows, by their sentence, but no wording twice."""
        chosen: dict[bytes, tuple[int, Citation]] = {}
        for row in range(len(ranked)):
            if len(chosen) == wanted:
                break
            sentence, first, last = ranked[row].tolist()
            citation = self.cite(sentence, [(first, last)])
            if wanted == 1:
                return {sentence: citation}
            wording = citation.text.lower().encode().translate(None, _NOT_WORDS)
            chosen.setdefault(wording, (sentence, citation))
        return dict(chosen.values())

    def _document_of(self, sentence: int) -> int:
        return bisect_right(self._documents, sentence) - 1


def _line(citation: Citation) -> Line:
    text, ((start, end),) = citation.text, citation.spans
    return Line(text[:start], text[start:end], text[end:], citation.document, citation.origin)
