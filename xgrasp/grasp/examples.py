"""Sentences that show a match, in their original text."""

import string
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.results import Citation, Line
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY

CANDIDATES_AN_EXAMPLE = 24
"""How many hits are ranked for each example that is wanted."""
_NOT_WORDS = (string.punctuation + string.whitespace).encode()


class Examples:
    """Chooses and quotes a corpus's sentences. A stretch is its first and its last position."""

    def __init__(self, corpus: Corpus) -> None:
        self._store = corpus.tokens
        self._quality = CollocationTable(corpus.parts["collocations"]).sentence_quality
        # Single items come several times faster from a memoryview than from an array.
        self._words = self._store.words.data
        self._documents = self._store.document_offsets.data
        self._starts = self._store.starts.data

    @staticmethod
    def sample(hits: Array, wanted: int) -> Array:
        """Return the hits that are worth ranking: all, or enough from all over the corpus."""
        return hits[:: max(1, len(hits) // (CANDIDATES_AN_EXAMPLE * max(wanted, 1)))]

    def quality(self, positions: Array) -> Array:
        """Return how good an example the sentence of each position is."""
        return self._quality.take(self._store.sentence_of(positions))

    def best(self, firsts: Array, lasts: Array, wanted: int) -> tuple[Citation, ...]:
        """Return the best sentences for a learner among some stretches, none of them twice."""
        return next(self.best_of_each(firsts, lasts, [len(firsts)], [wanted]))

    def best_of_each(
        self, firsts: Array, lasts: Array, lengths: Sequence[int], wanted: Sequence[int]
    ) -> Iterator[tuple[Citation, ...]]:
        """Yield `best` for several lists of stretches, which are laid end to end."""
        # Positions are looked up faster in their order.
        ascending, sentences = firsts.argsort(), np.empty_like(firsts)
        sentences[ascending] = self._store.sentence_of(firsts.take(ascending))
        lists = np.arange(len(lengths)).repeat(lengths)
        order = np.lexsort((~self._quality.take(sentences), lists))
        ranked = np.column_stack([sentences, firsts, lasts]).take(order, axis=0)
        start = 0
        for length, count in zip(lengths, wanted, strict=True):
            yield self._distinct(ranked[start : start + length], count)
            start += length

    def _distinct(self, ranked: Array, wanted: int) -> tuple[Citation, ...]:
        """Quote the first rows of (sentence, first, last), but no wording twice."""
        chosen: dict[bytes, Citation] = {}
        for row in range(len(ranked)):
            if len(chosen) == wanted:
                break
            sentence, first, last = ranked[row].tolist()
            citation = self.cite(sentence, [(first, last)])
            if wanted == 1:
                return (citation,)
            chosen.setdefault(citation.text.lower().encode().translate(None, _NOT_WORDS), citation)
        return tuple(chosen.values())

    def cite(self, sentence: int, stretches: Iterable[tuple[int, int]]) -> Citation:
        """Quote a sentence, marking some ascending stretches of it."""
        store = self._store
        text = store.texts[sentence]
        spans = []
        for first, last in stretches:
            start = self._starts[first]
            end = len(text) if self._words[last + 1] == BOUNDARY else self._starts[last + 1]
            spans.append((start, start + len(text[start:end].rstrip())))
        document = bisect_right(self._documents, sentence) - 1
        return Citation(text, tuple(spans), store.document_name(document))


def as_line(citation: Citation) -> Line:
    """Cut a quoted sentence around what is marked in it."""
    text, start, end = citation.text, citation.spans[0][0], citation.spans[-1][1]
    return Line(text[:start], text[start:end], text[end:], citation.document)
