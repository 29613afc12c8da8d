"""Divides tables into blocks, so that sorting each block's lines sorts them all.

No token has a space, so lines are ordered by their first token and its space, then by their
second, and so on. The separator after a phrase, and the mark of a gap, count as tokens.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, offsets_of, ranges
from xgrasp.export.spelling import Speller, shown_masks
from xgrasp.export.strings import TEXT, joined
from xgrasp.store.phrases import PhraseTable

SEPARATOR = "|||"


class _Spans(NamedTuple):
    """Runs of a table's rows, none longer than a block, each with the rank of a token in them."""

    starts: Array
    lengths: Array
    ranks: Array

    def take(self, which: slice | Array) -> "_Spans":
        return _Spans(*(column[which] for column in self))

    def ranked(self, ranks: range) -> "_Spans":
        """Return those with some ranks, of spans that are in the order of theirs."""
        return self.take(slice(*self.ranks.searchsorted([ranks.start, ranks.stop])))

    def rows(self) -> Array:
        return ranges(self.starts, self.lengths)


class LineOrder:
    """Orders the rows of tables by one side's tokens, and those of one phrase by the next side."""

    def __init__(
        self, tables: Sequence[PhraseTable], spellers: dict[str, list[Speller]], size: int
    ) -> None:
        """`spellers` has, for "source" and "target", one for each table."""
        self._tables, self._spellers, self._size = tables, spellers, size
        self._ranks: dict[str, list[Array]] = {}

    def blocks(self) -> Iterator[list[Array]]:
        """Yield up to `size` rows at a time, as one array for each table."""
        whole = []
        for table in self._tables:
            starts = np.arange(0, len(table), self._size)
            whole.append(_Spans(starts, np.diff(starts, append=len(table)), np.zeros_like(starts)))
        return self._divided(whole, "source", 0)

    def _divided(self, spans: list[_Spans], side: str, step: int) -> Iterator[list[Array]]:
        """Divide rows whose lines agree up to the token at `step` of `side`."""
        spans = [self._split(number, own, side, step) for number, own in enumerate(spans)]
        _, lengths, ranks = map(np.concatenate, zip(*spans, strict=True))
        offsets = offsets_of(np.bincount(ranks, lengths).astype(np.int64))
        for run in runs(offsets, self._size):
            chosen = [own.ranked(run) for own in spans]
            if offsets[run.stop] - offsets[run.start] <= self._size:
                yield [own.rows() for own in chosen]
            elif run.start == self._token_ranks(side)[0][-1]:
                yield from self._divided(chosen, "target", 0)
            else:
                yield from self._divided(chosen, side, step + 1)

    def _split(self, number: int, spans: _Spans, side: str, step: int) -> _Spans:
        """Cut a table's spans wherever the token at `step` changes, and order them by it."""
        parts = [spans.take(slice(0))]
        for run in runs(offsets_of(spans.lengths), self._size):
            rows = spans.take(slice(run.start, run.stop)).rows()
            ranks = self._ranks_at(number, rows, side, step)
            is_first = (np.diff(ranks, prepend=-1) != 0) | (np.diff(rows, prepend=-1) != 1)
            firsts = np.flatnonzero(is_first)
            parts.append(_Spans(rows[firsts], np.diff(firsts, append=len(rows)), ranks[firsts]))
        found = _Spans(*map(np.concatenate, zip(*parts, strict=True)))
        return found.take(found.ranks.argsort(kind="stable"))

    def _ranks_at(self, number: int, rows: Array, side: str, step: int) -> Array:
        table, speller = self._tables[number], self._spellers[side][number]
        starts, masks = table.phrases(side, rows)
        table.release()
        remaining = shown_masks(masks) if step else masks
        for _ in range(step):
            remaining &= remaining - 1
        bits = remaining & -remaining
        is_token = masks & bits != 0
        tokens = speller.ids(starts + is_token * np.bitwise_count(bits - 1))
        ranks = self._token_ranks(side)[number]
        return np.asarray(ranks[np.where(is_token, tokens, np.where(bits, speller.gap, -1))])

    def _token_ranks(self, side: str) -> list[Array]:
        """Return, for each table, the rank of its speller's tokens, and last the separator's."""
        if side not in self._ranks:
            separator = pa.array([SEPARATOR], TEXT)
            lists = [part for each in self._spellers[side] for part in (each.tokens, separator)]
            ranks = pc.rank(joined(pa.chunked_array(lists), ""), tiebreaker="dense").to_numpy()
            ends = np.cumsum([len(each.tokens) + 1 for each in self._spellers[side]])
            self._ranks[side] = np.split(ranks.astype(np.int32), ends[:-1])
        return self._ranks[side]
