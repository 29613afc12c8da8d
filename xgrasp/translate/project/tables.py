"""What the pruned phrase and skip-phrase tables have for a query."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.store.phrases import Kind, PhraseTable, table_tokens
from xgrasp.store.snapshot import Bitext

_KINDS: tuple[Kind, ...] = ("contiguous", "skip")
_WAYS_TO_CUT = 2


class TableRow(NamedTuple):
    """One pair of phrases."""

    kind: Kind
    source: list[int]
    """The words of a typical occurrence."""
    target: list[int]
    sentence_counts: tuple[int, int, int]
    """The segments that have both phrases, the source phrase and the target phrase."""
    forward: float
    """The probability of the target phrase given the source phrase."""

    @property
    def exclusiveness(self) -> float:
        """High for a pair that is common, and whose target phrase seldom stands elsewhere."""
        return self.sentence_counts[0] ** 2 / math.sqrt(self.sentence_counts[2])


class Tables:
    """Looks phrases of the bitext's source up. Rows are in the order of their source's tokens."""

    def __init__(self, bitext: Bitext) -> None:
        self._bitext = bitext
        self._symbols = table_tokens(bitext.source, bitext.settings)[1]
        self._tables = [table for kind in _KINDS if len(table := PhraseTable(bitext, kind))]

    def rows(self, tokens: Array, most: int) -> list[TableRow]:
        """Return the commonest pairs of the phrases that stand at some rows of positions."""
        tokens = np.sort(tokens, axis=1)  # The tables have the words in the order of the text.
        words = self._bitext.source.words.take(tokens)
        words[:, 1:] *= tokens[:, 1:] != tokens[:, :-1]
        cuts = Counter(map(tuple, self._symbols.take(words).tolist())).most_common(_WAYS_TO_CUT)
        return [
            row
            for cut, _ in cuts
            for table in self._tables
            for row in self._rows(table, list(filter(None, cut)), most)
        ]

    def _rows(self, table: PhraseTable, symbols: list[int], most: int) -> list[TableRow]:
        if table.kind == "skip" and len(symbols) < 2:
            return []
        sides = {"source": self._bitext.source, "target": self._bitext.target}
        folder = self._bitext.parts["tables"] / table.kind
        arrays = {
            side: (folder[f"{side}_starts"], folder[f"{side}_masks"], store.words)
            for side, store in sides.items()
        }

        def words_of(side: str, row: int) -> list[int]:
            starts, masks, words = arrays[side]
            start, mask = starts.item(row), masks.item(row)
            return [words.item(start + bit) for bit in range(mask.bit_length()) if mask >> bit & 1]

        def key(row: int) -> list[int]:
            return list(map(self._symbols.item, words_of("source", row)))

        numbers = range(len(table))
        first = bisect_left(numbers, symbols, key=key)
        stop = bisect_right(numbers, symbols, first, min(first + most, len(table)), key=key)
        counts = table.sentence_counts[first:stop].tolist()
        forward = np.asarray(table.scores[first:stop, 2]).tolist()
        return [
            TableRow(table.kind, words_of("source", row), words_of("target", row), *figures)
            for row, *figures in zip(range(first, stop), counts, forward, strict=True)
        ]
