"""Sentence pairs that teach: short, whole, well aligned and unlike one another."""

from collections.abc import Sequence

import numpy as np

from xgrasp.grasp.quality import stored_quality
from xgrasp.index.counting import largest
from xgrasp.index.marks import Span, marks_of
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.project.spans import Uses
from xgrasp.translate.results import Example
from xgrasp.translate.roles import PARTICLE, PREPOSITION

_SHORTLIST_PER_EXAMPLE = 4
_IDEAL_LENGTH = 10
_LENGTH_COST = 0.01
_FIDELITY_WEIGHT = 2.0
_MARGIN = 1.0
"""An example that scores this much less than the best one teaches nothing more."""
# Sentences that share more than this of their words say the same.
_MOST_OVERLAP = 0.6


class ExampleBook:
    """Quotes the uses of a query's translations."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup, self._direction = lookup, lookup.direction
        self._segments = segments = lookup.found.segments
        sides = self._direction.bitext.sides
        offsets = sides[1].tokens.sentence_offsets
        lengths = offsets.take(segments + 1) - offsets.take(segments) - 1
        stored = np.maximum(*(stored_quality(side, segments) for side in sides))
        self.quality = stored / np.iinfo(np.uint8).max - _LENGTH_COST * abs(lengths - _IDEAL_LENGTH)
        """Of each row's sentence pair."""

    def best(self, groups: Sequence[Uses], wanted: int) -> list[tuple[Example, ...]]:
        """Return the best examples of each translation."""
        if not (wanted and groups):
            return [()] * len(groups)
        most = _SHORTLIST_PER_EXAMPLE * wanted
        shortlists = [
            uses.take(largest(self.quality[uses.rows] + uses.weights, most)) for uses in groups
        ]
        rows = np.concatenate([uses.rows for uses in shortlists])
        quality = self.quality.copy()
        quality[rows] += _FIDELITY_WEIGHT * self._direction.pair_scores(self._segments[rows])
        found = []
        for uses in shortlists:
            scores = quality[uses.rows] + uses.weights
            order = largest(scores, most)
            uses = uses.take(order[scores[order] >= scores.max(initial=0) - _MARGIN])
            rows_in_order = uses.rows.tolist()
            chosen = map(rows_in_order.index, self._distinct(rows_in_order, wanted))
            found.append(tuple([self.quote(uses, index) for index in chosen]))
        return found

    def quote(self, uses: Uses, index: int) -> Example:
        """Return one use's sentences, with the query and its translation marked."""
        direction, windows, row = self._direction, self._lookup.windows, uses.rows.item(index)
        bitext, segment, kept = direction.bitext, self._segments.item(row), uses.kept[index]
        columns = kept.nonzero()[0]
        between = np.arange(columns[0], columns[-1] + 1)
        roles, is_kept = windows.roles[row, between], kept[between]
        # Around a gap, only the firm words are marked.
        if (~is_kept & (roles >= PARTICLE)).any():
            between = between[is_kept | (roles == PREPOSITION) & np.roll(is_kept, 1)]
        asked, answer = self._lookup.found.tokens[row], windows.positions[row, between]
        marked = (answer, asked) if direction.is_reversed else (asked, answer)
        source, source_marks, source_tokens = _side(bitext.source, segment, marked[0].tolist())
        target, target_marks, target_tokens = _side(bitext.target, segment, marked[1].tolist())
        links = tuple([(first, second) for first, second in bitext.links[segment].tolist()])
        origin = direction.translated.origin(segment)
        return Example(
            source, target, source_marks, target_marks, source_tokens, target_tokens, links, origin
        )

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
    return store.texts[sentence], marks_of(spans, (each - first for each in marked)), tuple(spans)
