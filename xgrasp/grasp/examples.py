"""Sentences that show a match, in their original text."""

import string
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.quality import stored_quality
from xgrasp.grasp.results import Citation, Line
from xgrasp.index.counting import order_within
from xgrasp.index.sampling import evenly
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY

CANDIDATES_PER_EXAMPLE = 24
"""How many hits are ranked for each example that is wanted."""
_NOT_WORDS = (string.punctuation + string.whitespace).encode()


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
            yield self._distinct(ranked, range(start, start + length), count)
            start += length

    def best_lines(self, firsts: Array, lasts: Array, wanted: int) -> tuple[Line, ...]:
        """Return `best` as the lines of a concordance."""
        return tuple(map(_line, self.best(firsts, lasts, wanted)))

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
        document = bisect_right(self._documents, sentence) - 1
        name, origin = store.document_name(document), self._corpus.origin(document)
        return Citation(text, tuple(spans), name, origin)

    def _ranked(self, firsts: Array, lasts: Array, lengths: Sequence[int]) -> list[memoryview]:
        """Return the stretches' sentences, firsts and lasts, with the best of each list first."""
        sentences = self._store.sentence_of(firsts)
        lists = np.arange(len(lengths)).repeat(lengths)
        order = order_within(lists, ~stored_quality(self._corpus, sentences))
        return [column.take(order).data for column in (sentences, firsts, lasts)]

    def _distinct(self, ranked: list[memoryview], rows: range, wanted: int) -> tuple[Citation, ...]:
        """Quote the first of some rows, but no wording twice."""
        sentences, firsts, lasts = ranked
        chosen: dict[bytes, Citation] = {}
        for row in rows if wanted else ():
            citation = self.cite(sentences[row], [(firsts[row], lasts[row])])
            if wanted == 1:
                return (citation,)
            chosen.setdefault(citation.text.lower().encode().translate(None, _NOT_WORDS), citation)
            if len(chosen) == wanted:
                break
        return tuple(chosen.values())


def _line(citation: Citation) -> Line:
    text, ((start, end),) = citation.text, citation.spans
    return Line(text[:start], text[start:end], text[end:], citation.document, citation.origin)
