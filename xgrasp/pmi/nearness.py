"""Decides NEAR: two phrases are near when fewer than `near` words lie between them in a document.

Punctuation does not count, so only the text can tell how far an occurrence reaches. It is read
around one of the two phrases, and the other's positions are then compared with those reaches.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.index.counting import runs
from xgrasp.index.remembering import per_store
from xgrasp.pmi.word_marks import WordMarks
from xgrasp.store.tokens import TokenStore

_word_marks = per_store(WordMarks)

_SKIPPING_COST = 4
"""Finding a document's occurrences takes as long as judging this many."""
_CROWDED = 40
"""With this many words to be counted in an average document, some guessing comes first."""
_GUESSES = (2, 16, 128)
"""How many occurrences of each undecided document each round of guesses tries."""


@dataclass
class Occurrences:
    """Where a phrase starts, ascending, and what has been worked out about it."""

    starts: Array
    width: int
    words: frozenset[int] | None
    """The words that may be part of it, if they are known."""
    edges: Array
    """The first position of each document, then the number of positions."""
    documents_at: Callable[[Array], Array]
    """Returns the document that holds each position."""
    reach: tuple[Array, Array] | None = None
    """The first and the last position that is near each occurrence."""
    read_instead: int = 0
    """How many occurrences were read because this phrase's reach was unknown."""

    @cached_property
    def by_document(self) -> tuple[Array, Array]:
        """The documents that have the phrase, and how often."""
        if len(self.starts) > len(self.edges):
            counts = np.diff(self.starts.searchsorted(self.edges))
            documents = (counts > 0).nonzero()[0]
            return documents, counts.take(documents)
        documents = self.documents_at(self.starts)
        offsets, counts = runs(documents)
        return documents.take(offsets), counts

    def within(self, documents: Array) -> "Occurrences":
        """Drop the occurrences outside the marked documents, if that saves time."""
        marked = np.count_nonzero(documents)
        if 2 * marked > len(documents) or _SKIPPING_COST * marked > len(self.starts):
            return self
        return self.first_of_each(documents, len(self.starts))

    def first_of_each(self, documents: Array, most: int) -> "Occurrences":
        """Return up to `most` occurrences from each of the marked documents."""
        numbers = documents.nonzero()[0]
        firsts, stops = (self.starts.searchsorted(self.edges.take(numbers + n)) for n in (0, 1))
        rows = ranges(firsts, np.minimum(stops - firsts, most))
        reach = self.reach and (self.reach[0].take(rows), self.reach[1].take(rows))
        return replace(self, starts=self.starts.take(rows), reach=reach, read_instead=0)

    def document_bounds(self) -> tuple[Array, Array]:
        """Return the first and the last position of each occurrence's document."""
        documents = np.repeat(*self.by_document)
        return self.edges.take(documents), self.edges.take(documents + 1) - 1


class Nearness:
    """NEAR at one width."""

    def __init__(self, store: TokenStore, near: int) -> None:
        self._store = store
        self._near = near

    def strike(self, first: Occurrences, second: Occurrences, undecided: Array) -> None:
        """Clear, in `undecided`, the documents where the two are near."""
        rare, common = sorted((first, second), key=lambda phrase: len(phrase.starts))
        if not len(rare.starts):
            return
        # A phrase that keeps coming back, such as "not", is read whole once that has paid off.
        for phrase, other in ((rare, common), (common, rare)):
            if phrase.reach or phrase.read_instead >= len(phrase.starts):
                self._strike_reached(phrase, other, undecided)
                return
        if len(rare.starts) * self._near > _CROWDED * len(undecided):
            for most in _GUESSES:
                self._strike_closest(rare.first_of_each(undecided, most), common, undecided)
        remaining = rare.within(undecided)
        self._strike_reached(remaining, common, undecided)
        for phrase in (rare, common):
            phrase.read_instead += len(remaining.starts)

    def _strike_closest(self, sample: Occurrences, others: Occurrences, undecided: Array) -> None:
        """Clear the documents where the two are near even if all tokens between are words."""
        firsts, lasts = sample.document_bounds()
        sample.reach = (
            np.maximum(sample.starts - self._near, firsts),
            np.minimum(sample.starts + (sample.width - 1 + self._near), lasts),
        )
        self._strike_reached(sample, others, undecided)

    def _strike_reached(self, anchors: Occurrences, others: Occurrences, undecided: Array) -> None:
        """Clear the documents where one of `others` is within the reach of an anchor."""
        self._reach(anchors)
        if len(anchors.starts) < len(others.starts):
            anchors = anchors.within(undecided)
        else:
            others = others.within(undecided)
        # Zones are where the other phrase may start. It must not overlap the anchor.
        lows, highs = self._reach(anchors)
        if others.width > 1:
            floors = anchors.edges.take(anchors.documents_at(lows))
            lows = np.maximum(lows - (others.width - 1), floors)
        zones = [(lows, highs)]
        if anchors.words is None or others.words is None or anchors.words & others.words:
            zones = [(lows, anchors.starts - others.width), (anchors.starts + anchors.width, highs)]
        for zone in zones:
            undecided[anchors.documents_at(_inside(others.starts, *zone))] = False

    def _reach(self, phrase: Occurrences) -> tuple[Array, Array]:
        if phrase.reach is None:
            starts, ends = phrase.starts, phrase.starts + (phrase.width - 1)
            firsts, lasts = phrase.document_bounds()
            marks, near = _word_marks(self._store), self._near
            phrase.reach = marks.walk(starts, firsts, -1, near), marks.walk(ends, lasts, 1, near)
        return phrase.reach


def _inside(positions: Array, lows: Array, highs: Array) -> Array:
    """Return one position or more from each zone that has any. All three arrays ascend."""
    if len(lows) <= len(positions):
        found = positions.take(positions.searchsorted(lows), mode="clip")
    else:
        found, rows = positions, highs.searchsorted(positions)
        lows, highs = lows.take(rows, mode="clip"), highs.take(rows, mode="clip")
    return found.compress((lows <= found) & (found <= highs))
