"""Sentence pairs that teach: short, whole, well aligned and unlike one another."""

from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import largest
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.candidates import Evidence
from xgrasp.translate.direction import lemmas_at
from xgrasp.translate.results import Example, Span

_SHORTLIST_AN_EXAMPLE = 4
_IDEAL_LENGTH = 10
_LENGTH_COST = 0.01
_FIDELITY_WEIGHT, _COVERED_WEIGHT, _LINKED_WEIGHT, _KIND_WEIGHT = 2.0, 0.3, 0.6, 0.3
_MARGIN = 1.0
"""An example that scores this much less than the best one teaches nothing more."""
# Sentences that share more than this of their words say the same.
_MOST_OVERLAP = 0.6


class ExampleBook:
    """Quotes the occurrences of a query, which are named by their rows in the pools."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._direction = evidence.direction
        self._segments = evidence.found.segments[evidence.pools.rows]
        self.quality = self._qualities()
        self._quoted: dict[int, Example] = {}

    def best(self, groups: Sequence[Array], wanted: int) -> list[tuple[Example, ...]]:
        """Return the best examples from each group of rows."""
        most = _SHORTLIST_AN_EXAMPLE * wanted
        shortlists = [rows[largest(self.quality[rows], most)] for rows in groups]
        rows = np.concatenate([np.arange(0), *shortlists])
        scores = self.quality.copy()
        scores[rows] += _FIDELITY_WEIGHT * self._fidelity(self._segments[rows])
        shortlists = [
            rows[scores[rows] >= scores[rows].max(initial=-np.inf) - _MARGIN] for rows in shortlists
        ]
        ordered = [rows[largest(scores[rows], most)].tolist() for rows in shortlists]
        return [tuple(map(self.quote, self._distinct(rows, wanted))) for rows in ordered]

    def quote(self, row: int) -> Example:
        """Return an occurrence's sentences, with the query and its translation marked."""
        if row not in self._quoted:
            evidence, bitext = self._evidence, self._direction.bitext
            segment = self._segments.item(row)
            asked = evidence.found.tokens[evidence.pools.rows[row]].tolist()
            answer = evidence.positions[row][evidence.wordings.marked(row)].tolist()
            marked = (answer, asked) if self._direction.is_reversed else (asked, answer)
            source, source_marks, source_tokens = _side(bitext.source, segment, marked[0])
            target, target_marks, target_tokens = _side(bitext.target, segment, marked[1])
            links = tuple([(first, second) for first, second in bitext.links[segment].tolist()])
            self._quoted[row] = Example(
                source, target, source_marks, target_marks, source_tokens, target_tokens, links
            )
        return self._quoted[row]

    def _qualities(self) -> Array:
        evidence, bitext = self._evidence, self._direction.bitext
        pools, segments = evidence.pools, self._segments
        offsets = bitext.target.sentence_offsets
        lengths = offsets.take(segments + 1) - offsets.take(segments) - 1
        is_linked = (evidence.windows.linked[pools.rows] | ~pools.kept).all(axis=1)
        qualities = _COVERED_WEIGHT * pools.covered + _LINKED_WEIGHT * is_linked
        qualities += _KIND_WEIGHT * pools.weights
        if bitext.english:
            table = CollocationTable(bitext.english.parts["collocations"])
            qualities += table.sentence_quality.take(segments) / np.iinfo(np.uint8).max
        return np.asarray(qualities - _LENGTH_COST * abs(lengths - _IDEAL_LENGTH))

    def _fidelity(self, segments: Array) -> Array:
        """Return how literally each pair is translated: the strength of its links, a token."""
        direction = self._direction
        rows, *places = direction.links_of(segments)
        lemmas, lengths = [], []
        for store, place in zip((direction.source, direction.target), places, strict=True):
            starts = store.sentence_offsets.take(segments)
            lemmas.append(lemmas_at(store, starts.take(rows) + place))
            lengths.append(store.sentence_offsets.take(segments + 1) - starts)
        strengths = np.sqrt(direction.lexicon.strengths(*lemmas))
        return np.asarray(np.bincount(rows, strengths, len(segments)) / np.maximum(*lengths))

    def _distinct(self, rows: list[int], wanted: int) -> list[int]:
        chosen: dict[int, list[set[int]]] = {}
        for row in rows:
            if len(chosen) == wanted:
                break
            sides = self._direction.source, self._direction.target
            words = [_lemma_set(store, self._segments.item(row)) for store in sides]
            if not any(any(map(_are_alike, words, other)) for other in chosen.values()):
                chosen[row] = words
        return list(chosen)


def _lemma_set(store: TokenStore, sentence: int) -> set[int]:
    start, stop = store.sentence_offsets[sentence : sentence + 2].tolist()
    return set(store.word_lemmas.take(store.words[start : stop - 1]).tolist())


def _are_alike(first: set[int], second: set[int]) -> bool:
    return len(first & second) > _MOST_OVERLAP * len(first | second)


def _side(
    store: TokenStore, sentence: int, marked: list[int]
) -> tuple[str, tuple[Span, ...], tuple[Span, ...]]:
    """Return a sentence's text, the spans of its runs of marked tokens, and of all its tokens."""
    spans = store.spans(sentence)
    first = store.sentence_offsets.item(sentence)
    indices = {position - first for position in marked}
    starts = [spans[index][0] for index in sorted(indices) if index - 1 not in indices]
    ends = [spans[index][1] for index in sorted(indices) if index + 1 not in indices]
    return store.texts[sentence], tuple(zip(starts, ends, strict=True)), tuple(spans)
