"""Exports the tokens and the links of each input pair, whose segments are joined again."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.blocks import runs
from alignment.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.export.spelling import Speller
from xgrasp.export.strings import joined, link_text, spaced
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore

_ROWS_A_PAIR = 8
"""A sentence pair takes about the memory of this many rows of a table."""


def bitext_records(bitext: Bitext, size: int, moses: bool = False) -> Iterator[pa.RecordBatch]:
    """Yield the tokens of each input pair, which are empty if it was left out."""
    sides = {
        "source": Speller.of(bitext.source, bitext.settings, moses),
        "target": Speller.of(bitext.target, bitext.settings, moses),
    }
    for segments in _blocks(bitext, size):
        yield pa.record_batch({name: _text(side, segments) for name, side in sides.items()})


def bitext_lines(bitext: Bitext, size: int, moses: bool) -> Iterator[pa.Array]:
    """Yield `source TAB target`, or a blank line, for each input pair."""
    for batch in bitext_records(bitext, size, moses):
        lines = joined(*batch.columns, separator="\t")
        yield pc.if_else(pc.equal(lines, "\t"), "", lines)


def link_records(bitext: Bitext, size: int) -> Iterator[pa.RecordBatch]:
    """Yield the links of each input pair, which index the tokens of `bitext_records`."""
    for segments in _blocks(bitext, size):
        links = bitext.links.take(segments.values)
        sources, targets = (
            links.values[:, column] + np.repeat(_tokens_before(side, segments), links.lengths)
            for column, side in enumerate((bitext.source, bitext.target))
        )
        yield pa.record_batch(
            {"links": link_text(sources, targets, links.offsets[segments.offsets])}
        )


def _blocks(bitext: Bitext, size: int) -> Iterator[Ragged]:
    segments = bitext.segments
    for run in runs(segments.offsets, max(size // _ROWS_A_PAIR, 1)):
        yield segments.slice(run.start, run.stop)


def _lengths(store: TokenStore, segments: Array) -> Array:
    offsets = store.sentence_offsets
    return np.asarray(offsets[segments + 1] - offsets[segments] - 1)


def _text(side: Speller, segments: Ragged) -> pa.Array:
    lengths = _lengths(side.store, segments.values)
    positions = ranges(side.store.sentence_offsets[segments.values], lengths)
    return spaced(side.tokens.take(side.ids(positions)), offsets_of(lengths)[segments.offsets])


def _tokens_before(store: TokenStore, segments: Ragged) -> Array:
    """Return how many tokens of its pair come before each segment."""
    starts = offsets_of(_lengths(store, segments.values))
    return np.asarray(starts[:-1] - np.repeat(starts[segments.offsets[:-1]], segments.lengths))
