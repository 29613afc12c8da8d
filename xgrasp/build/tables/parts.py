"""Divides the source phrases into parts of a given size, judging their memory from a sample.

Phrases are divided by their first tokens, so that every count of one phrase is made in one place.
The table is the same however they are divided.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of
from alignment.phrases.extract import extract
from xgrasp.budget import costs
from xgrasp.build.tables.text import Reader
from xgrasp.store.folder import release_pages

_LEAST_SAMPLE = 2000
_MOST_POSITIONS_PER_SAMPLE = 500

_CACHED_BYTES = 24 << 20
"""A batch of this size stays in the processor's cache."""
_LEAST_BYTES_PER_PART = 6 << 20


class Batch(NamedTuple):
    """The source phrases whose first and second symbols are in these ranges."""

    firsts: range
    seconds: range


class Part(NamedTuple):
    """Batches whose results are held in memory, and written, together."""

    batches: list[Batch]
    size: int
    """In bytes."""


class _Sample(NamedTuple):
    """Source phrases' first two symbols, and the bytes of the phrases that each stands for."""

    firsts: Array
    seconds: Array
    busy: Array
    """While they are counted."""
    kept: Array
    """From then until their part is written."""


def divide(
    reader: Reader, postings: Ragged, all_are_candidates: bool, share: int, wanted: int
) -> list[Part]:
    """Return about `wanted` parts in the table's order, or more to keep each within `share` bytes.

    Only a part with the phrases of one pair of words can be larger.
    """
    sample = _take_sample(reader, postings.values, all_are_candidates)
    size = min(share // 2, max(int(sample.kept.sum()) // wanted, _LEAST_BYTES_PER_PART))
    batches, busy, kept = zip(*_batches(sample, postings.lengths, size), strict=True)
    parts = [slice(run.start, run.stop) for run in runs(offsets_of(kept), size)]
    return [Part(list(batches[part]), _peak(busy[part], kept[part])) for part in parts]


def _take_sample(reader: Reader, positions: Array, all_are_candidates: bool) -> _Sample:
    step = min(max(len(positions) // _LEAST_SAMPLE, 1), _MOST_POSITIONS_PER_SAMPLE)
    starts = positions[::step].copy()
    release_pages(positions)
    symbols = reader.text.source.symbols
    listed = reader.sources(starts, range(len(reader.grammar.is_word)))
    sources, rows, *_ = extract(reader.text, reader.grammar, listed, sifts=False)
    pairs = np.bincount(rows, None, len(sources.heads))
    tokens = sources.phrases.positions()
    has_second = tokens.lengths > 1
    seconds = symbols[tokens.values[tokens.offsets[:-1] + has_second]] * has_second
    scored = costs.SCORED_PAIRS.per_item * pairs if all_are_candidates else 0
    busy = costs.COUNTED_SOURCES.per_item + costs.COUNTED_PAIRS.per_item * pairs + scored
    kept = costs.KEPT_PAIRS.per_item * pairs + scored
    return _Sample(symbols[sources.phrases.starts], seconds, busy * step, kept * step)


def _batches(sample: _Sample, counts: Array, size: int) -> Iterator[tuple[Batch, int, int]]:
    """Yield batches with their busy and kept bytes. A word over `size` is divided by the next."""
    everything = range(len(counts))
    listing = costs.LISTED_POSITIONS.per_item * counts
    busy, kept = (_totals(sample.firsts, column, len(counts)) for column in sample[2:])
    busy += offsets_of(listing)
    for words in runs(busy, min(size, _CACHED_BYTES)):
        if len(words) > 1 or _within(busy, words) <= size:
            yield Batch(words, everything), _within(busy, words), _within(kept, words)
            continue
        own = _Sample(*(column[sample.firsts == words.start] for column in sample))
        own_busy, own_kept = (_totals(own.seconds, column, len(counts)) for column in own[2:])
        for seconds in runs(own_busy, size):
            needed = _within(own_busy, seconds) + int(listing[words.start])
            yield Batch(words, seconds), needed, _within(own_kept, seconds)


def _peak(busy: tuple[int, ...], kept: tuple[int, ...]) -> int:
    """Return the most bytes that batches take, when they are counted one after another."""
    return max(sum(kept), int((offsets_of(kept)[:-1] + busy).max()))


def _totals(symbols: Array, sizes: Array, count: int) -> Array:
    """Return the bytes of all symbols before each."""
    return offsets_of(np.bincount(symbols, sizes, count).astype(np.int64))


def _within(totals: Array, symbols: range) -> int:
    return int(totals[symbols.stop] - totals[symbols.start])
