"""Exports the tokens and the links of each input pair, whose segments are joined again."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.export.budget import Budget
from xgrasp.export.spelling import Speller
from xgrasp.export.strings import joined, link_text, spaced
from xgrasp.index.pair_scores import PairScores
from xgrasp.store.folder import release_pages
from xgrasp.store.paging import Pager
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore

_TOKENS_PER_ROW = 8
"""So many tokens take no more memory than a row of a table."""


class Selection(NamedTuple):
    """Which input pairs are exported."""

    records: Array | None = None
    """Whether each pair meets `--where`."""
    min_score: float = 0


class Block(NamedTuple):
    """Some input pairs."""

    records: Array
    segments: Ragged
    scores: Array
    """All 0 unless they were asked for."""


EVERY_PAIR = Selection()


def bitext_records(
    bitext: Bitext,
    budget: Budget,
    selection: Selection = EVERY_PAIR,
    moses: bool = False,
    scored: bool = False,
) -> Iterator[pa.RecordBatch]:
    """Yield the tokens of each input pair, which are empty if it was left out."""
    sides = {
        "source": Speller.of(bitext.source, bitext.settings, budget.pager, moses),
        "target": Speller.of(bitext.target, bitext.settings, budget.pager, moses),
    }
    for _, segments, scores in blocks(bitext, budget, selection, scored):
        columns = {name: _text(side, segments) for name, side in sides.items()}
        yield pa.record_batch(columns | {"score": scores} if scored else columns)


def bitext_lines(
    bitext: Bitext, budget: Budget, selection: Selection, moses: bool
) -> Iterator[pa.Array]:
    """Yield `source TAB target`, or a blank line, for each input pair."""
    for batch in bitext_records(bitext, budget, selection, moses):
        lines = joined(*batch.columns, separator="\t")
        yield pc.if_else(pc.equal(lines, "\t"), "", lines)


def link_records(
    bitext: Bitext, budget: Budget, selection: Selection = EVERY_PAIR, scored: bool = False
) -> Iterator[pa.RecordBatch]:
    """Yield the links of each input pair, which index the tokens of `bitext_records`."""
    for _, segments, scores in blocks(bitext, budget, selection, scored):
        links = budget.pager.take_ragged(bitext.links, segments.values)
        sources, targets = (
            links.values[:, column]
            + np.repeat(_tokens_before(side, segments, budget.pager), links.lengths)
            for column, side in enumerate((bitext.source, bitext.target))
        )
        columns = {"links": link_text(sources, targets, links.offsets[segments.offsets])}
        yield pa.record_batch(columns | {"score": scores} if scored else columns)


def blocks(bitext: Bitext, budget: Budget, selection: Selection, scored: bool) -> Iterator[Block]:
    """Yield the selected input pairs, some at a time. A block may be empty."""
    sides, scorer = (bitext.source, bitext.target), PairScores(bitext)
    for first in range(0, len(bitext.segments), budget.rows):
        segments = bitext.segments.slice(first, first + budget.rows)
        lengths = [_extents(side, segments, budget.pager)[1] for side in sides]
        offsets = offsets_of(np.add(*lengths))[segments.offsets]
        for run in runs(offsets, _TOKENS_PER_ROW * budget.rows):
            rows = np.arange(run.start, run.stop)
            if selection.records is not None:
                rows = rows[selection.records[first + rows]]
            scores = np.zeros(len(rows))
            if scored or selection.min_score:
                scores = scorer.of_records(segments.take(rows))
                for part in ("tokens", "links", "equivalents") if budget.pager.room else ():
                    bitext.parts[part].release()
            kept = scores >= selection.min_score
            yield Block(first + rows[kept], segments.take(rows[kept]), scores[kept])
        release_pages(bitext.segments.values, bitext.segments.offsets)


def _extents(store: TokenStore, segments: Ragged, pager: Pager) -> tuple[Array, Array]:
    """Return each segment's first position and its number of tokens."""
    starts, with_boundaries = pager.extents(store.sentence_offsets, segments.values)
    return starts, with_boundaries - 1


def _text(side: Speller, segments: Ragged) -> pa.Array:
    starts, lengths = _extents(side.store, segments, side.pager)
    tokens = side.tokens.take(side.ids(ranges(starts, lengths)))
    return spaced(tokens, offsets_of(lengths)[segments.offsets])


def _tokens_before(store: TokenStore, segments: Ragged, pager: Pager) -> Array:
    """Return how many tokens of its pair come before each segment."""
    starts = offsets_of(_extents(store, segments, pager)[1])
    return np.asarray(starts[:-1] - np.repeat(starts[segments.offsets[:-1]], segments.lengths))
