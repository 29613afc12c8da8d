"""Divides tables into blocks, so that sorting each block's lines sorts them all.

No token has a space, so lines are ordered by their first token and its space, then by their
second. The separator after a one-word phrase, and the mark of a gap, count as tokens.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.blocks import runs
from alignment.ragged import Array, offsets_of, ranges
from xgrasp.export.spelling import Speller
from xgrasp.export.strings import TEXT, joined
from xgrasp.store.phrases import PhraseTable

SEPARATOR = "|||"


def blocks_in_line_order(
    tables: list[PhraseTable], source: Speller, size: int
) -> Iterator[list[Array]]:
    """Yield about `size` rows at a time, as one array for each table."""
    tokens = pa.concat_arrays([source.tokens, pa.array([SEPARATOR], TEXT)])
    ranks = pc.rank(joined(tokens, ""), tiebreaker="dense").to_numpy().astype(np.int64)
    by_rank = np.argsort(ranks)
    rank_offsets = offsets_of(np.bincount(ranks))
    counts = [_rows_by_first_token(table, source, len(ranks), size) for table in tables]
    starts = [offsets_of(table_counts) for table_counts in counts]
    for run in runs(offsets_of(np.sum(counts, axis=0)[by_rank])[rank_offsets], size):
        firsts = by_rank[rank_offsets[run.start] : rank_offsets[run.stop]]
        block = [
            ranges(start[firsts], count[firsts])
            for start, count in zip(starts, counts, strict=True)
        ]
        if len(run) == 1 and sum(map(len, block)) > size:
            yield from _by_second_token(tables, block, source, ranks, size)
        else:
            yield block


def _rows_by_first_token(table: PhraseTable, source: Speller, tokens: int, size: int) -> Array:
    counts = np.zeros(tokens, np.int64)
    for start in range(0, len(table), size):
        np.add.at(counts, source.ids(table.phrases("source", slice(start, start + size)).starts), 1)
        table.release()
    return counts


def _by_second_token(
    tables: list[PhraseTable], block: list[Array], source: Speller, ranks: Array, size: int
) -> Iterator[list[Array]]:
    keys = []
    for table, rows in zip(tables, block, strict=True):
        starts, masks = table.phrases("source", rows)
        others = np.where(masks == 1, len(ranks) - 1, source.gap)
        keys.append(ranks[np.where(masks & 2, source.ids(starts + 1), others)])
    for run in runs(offsets_of(np.bincount(np.concatenate(keys))), size):
        yield [
            rows[(key >= run.start) & (key < run.stop)]
            for rows, key in zip(block, keys, strict=True)
        ]
