"""Exports the tokens and the links of each input pair, whose segments are joined again."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.export.budget import Budget
from xgrasp.export.spelling import Speller
from xgrasp.export.strings import joined, link_text, spaced
from xgrasp.store.folder import release_pages
from xgrasp.store.paging import Pager
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore

_TOKENS_PER_ROW = 8
"""So many tokens take no more memory than a row of a table."""


def bitext_records(bitext: Bitext, budget: Budget, moses: bool = False) -> Iterator[pa.RecordBatch]:
    """Yield the tokens of each input pair, which are empty if it was left out."""
    sides = {
        "source": Speller.of(bitext.source, bitext.settings, budget.pager, moses),
        "target": Speller.of(bitext.target, bitext.settings, budget.pager, moses),
    }
    for segments in _blocks(bitext, budget):
        yield pa.record_batch({name: _text(side, segments) for name, side in sides.items()})


def bitext_lines(bitext: Bitext, budget: Budget, moses: bool) -> Iterator[pa.Array]:
    """Yield `source TAB target`, or a blank line, for each input pair."""
    for batch in bitext_records(bitext, budget, moses):
        lines = joined(*batch.columns, separator="\t")
        yield pc.if_else(pc.equal(lines, "\t"), "", lines)


def link_records(bitext: Bitext, budget: Budget) -> Iterator[pa.RecordBatch]:
    """Yield the links of each input pair, which index the tokens of `bitext_records`."""
    for segments in _blocks(bitext, budget):
        links = budget.pager.take_ragged(bitext.links, segments.values)
        sources, targets = (
            links.values[:, column]
            + np.repeat(_tokens_before(side, segments, budget.pager), links.lengths)
            for column, side in enumerate((bitext.source, bitext.target))
        )
        yield pa.record_batch(
            {"links": link_text(sources, targets, links.offsets[segments.offsets])}
        )


def _blocks(bitext: Bitext, budget: Budget) -> Iterator[Ragged]:
    """Yield the segments of some input pairs at a time."""
    sides = bitext.source, bitext.target
    for first in range(0, len(bitext.segments), budget.rows):
        segments = bitext.segments.slice(first, first + budget.rows)
        lengths = [_extents(side, segments, budget.pager)[1] for side in sides]
        offsets = offsets_of(np.add(*lengths))[segments.offsets]
        for run in runs(offsets, _TOKENS_PER_ROW * budget.rows):
            yield segments.slice(run.start, run.stop)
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
