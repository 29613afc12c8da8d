"""Extracts the phrase pairs that are consistent with the links (Koehn et al. 2003).

Work goes by source phrase: all occurrences of one are found and extracted together.
"""

from typing import NamedTuple

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.prefetch import CACHE_LINE, ROWS_AHEAD, prefetch
from alignment.arrays.ragged import Array
from alignment.phrases.places import AlignedText, Pairs, Phrases
from alignment.phrases.sources import Grammar, Listed, Sources, repeated, sources_of

# A core is the least target span of a source phrase, within the window that it can be widened to:
# the source's row, the window's position, a mask of its words that stay, and the span within it.
_ROW, _WINDOW, _KEPT, _LOW, _HIGH = range(5)
_CORE_FIELDS = 5


class Extracted(NamedTuple):
    """Occurrences of pairs."""

    sources: Sources
    """Every occurrence of each source phrase of `rows`."""
    rows: Array
    """For each pair, its row in `sources`."""
    targets: Phrases
    lone_targets: Phrases
    """The targets of the other pairs, which are all distinct and whose sources occur only once."""


def extract(text: AlignedText, grammar: Grammar, listed: Listed, sifts: bool) -> Extracted:
    """Return the pairs of some phrases. `sifts` sets most of those aside that occur only once.

    A skip-phrase is a consistent pair less an interior run of source tokens and the target words
    linked only to that run. Both pieces must have a linked word.
    """
    cores = np.empty((len(listed.codes), _CORE_FIELDS), np.int64)
    cores = cores[: _find_cores(text, grammar, listed, cores)]
    rows = cores[:, _ROW].copy()
    is_wanted = np.ones(len(listed.codes), np.bool_)
    if sifts:
        is_wanted = repeated(listed, rows, rows[_may_widen_alike(cores, grammar.targets)])
    sources, numbers = sources_of(listed, grammar.shapes, is_wanted)
    is_grouped = is_wanted.take(rows)
    rows, targets = _widened(cores, np.flatnonzero(is_grouped), grammar.limit)
    _, lone_targets = _widened(cores, np.flatnonzero(~is_grouped), grammar.limit)
    return Extracted(sources, numbers.take(rows).astype(np.intp), targets, lone_targets)


def _widened(cores: Array, chosen: Array, limit: int) -> tuple[Array, Phrases]:
    rows, targets = _room_for(_widen(cores, chosen, limit, *_room_for(0)))
    _widen(cores, chosen, limit, rows, targets)
    return rows, targets


def _room_for(count: int) -> tuple[Array, Phrases]:
    return np.empty(count, np.int64), Phrases(np.empty(count, np.int64), np.empty(count, np.int32))


def pairs_at(sources: Sources, rows: Array, targets: Phrases) -> Pairs:
    """Put what `extract` returned together with the source phrases."""
    return Pairs(sources.sentences[rows], sources.phrases.take(rows), targets)


@kernel
def _find_cores(text: AlignedText, grammar: Grammar, listed: Listed, cores: Array) -> int:
    source_reach, target_reach = text.source.reach, text.target.reach
    symbols, targets, limit = text.source.symbols, grammar.targets, grammar.limit
    count = 0
    for index, start in enumerate(listed.positions):
        _look_ahead(text, targets, listed, index)
        if listed.offsets[index] == listed.offsets[index + 1]:
            continue
        sentence = listed.sentences[index]
        origin, base = start - text.source.offsets[sentence], text.target.offsets[sentence]
        length = text.target.offsets[sentence + 1] - base - 1
        width, low, high, linked, barred, consistent = 0, length, 0, 0, 0, False
        first = last = 0
        for row in range(listed.offsets[index], listed.offsets[index + 1]):
            shape = listed.shapes[np.uint64(row)]
            mask, head = grammar.shapes.masks[shape], grammar.shapes.heads[shape]
            # The rows of a position come shortest first, so its target span only ever grows.
            if mask >> width:
                while mask >> width:
                    token = np.uint64(start + width)
                    low, high = min(low, source_reach[token, 0]), max(high, source_reach[token, 1])
                    linked |= (source_reach[token, 1] > 0) << width
                    barred |= grammar.gapped and not grammar.is_word[np.uint64(symbols[token])]
                    width += 1
                if barred or high - low > limit:
                    break
                earliest, latest = origin, 0
                for word in range(np.uint64(base + low), np.uint64(base + high)):
                    earliest = min(earliest, target_reach[word, 0])
                    latest = max(latest, target_reach[word, 1])
                if earliest < origin:
                    break
                consistent = low < high and latest <= origin + width
                if consistent:
                    first, last = _window(target_reach, base, length, low, high, limit)
            gap = (1 << width) - 1 & ~mask
            may_skip = gap and linked & (1 << head) - 1 and (linked & mask) >> head
            if not consistent or (grammar.gapped and not may_skip):
                continue

            kept = 0 if grammar.gapped else (1 << last - first) - 1
            for word in range(base + first, base + last if grammar.gapped else 0):
                begin, end = target_reach[word, 0] - origin, target_reach[word, 1] - origin
                only_in_gap = (head <= begin) & (begin < end) & gap >> max(end - 1, 0)
                kept |= ((targets[word] != 0) & ~only_in_gap) << word - base - first
            cores[count, _ROW], cores[count, _WINDOW], cores[count, _KEPT] = row, base + first, kept
            cores[count, _LOW], cores[count, _HIGH] = low - first, high - first
            count += 1
    return count


@kernel
def _window(
    reach: Array, base: int, length: int, low: int, high: int, limit: int
) -> tuple[int, int]:
    """Return a span with the unlinked words on both sides that it has room for."""
    first, last = low, high
    while first > max(0, high - limit) and not reach[np.uint64(base + first - 1), 1]:
        first -= 1
    while last < min(length, low + limit) and not reach[np.uint64(base + last), 1]:
        last += 1
    return first, last


@kernel
def _look_ahead(text: AlignedText, targets: Array, listed: Listed, index: int) -> None:
    far = min(index + ROWS_AHEAD, len(listed.positions) - 1)
    if listed.offsets[far] < listed.offsets[far + 1]:
        prefetch(text.source.offsets, listed.sentences[far])
        prefetch(text.target.offsets, listed.sentences[far])
        prefetch(text.source.reach, listed.positions[far])
        prefetch(text.source.reach, listed.positions[far] + CACHE_LINE // 2)
        prefetch(text.source.symbols, listed.positions[far])
    near = min(index + ROWS_AHEAD // 2, len(listed.positions) - 1)
    if listed.offsets[near] < listed.offsets[near + 1]:
        linked = text.source.reach[listed.positions[near], 1]
        word = text.target.offsets[listed.sentences[near]] + linked
        for step in range(-CACHE_LINE // 2, CACHE_LINE, CACHE_LINE):
            prefetch(text.target.reach, word + step)
            prefetch(targets, word + step)


@kernel
def _may_widen_alike(cores: Array, targets: Array) -> Array:
    """Flag the cores that might give one phrase twice, as "a" does "a a" in the window "a a a".

    Two such runs start at different places with the same symbol, and end at different places.
    """
    flags = np.zeros(len(cores), np.bool_)
    for core in range(len(cores)):
        window, kept = cores[core, _WINDOW], cores[core, _KEPT]
        for begin in range(cores[core, _LOW] if kept >> cores[core, _HIGH] else 0):
            other = begin + 1
            while kept >> begin & 1 and kept >> other:
                flags[core] |= targets[window + begin] == targets[window + other]
                other += 1
    return flags


@kernel
def _widen(cores: Array, chosen: Array, limit: int, rows: Array, found: Phrases) -> int:
    """Count each distinct run of kept words that covers a core, writing it if there is room."""
    count = 0
    for core in chosen:
        kept, low, high = cores[core, _KEPT], cores[core, _LOW], cores[core, _HIGH]
        for begin in range(low + 1):
            if begin < low and not kept >> begin & 1:
                continue
            for end in range(high, begin + limit + 1):
                start, mask = cores[core, _WINDOW] + begin, (kept & (1 << end) - 1) >> begin
                if mask and (end == high or kept >> end - 1 & 1):
                    if len(rows):
                        while not mask & 1:
                            start, mask = start + 1, mask >> 1
                        rows[count] = cores[core, _ROW]
                        found.starts[count], found.masks[count] = start, mask
                    count += 1
                if not kept >> end:
                    break
    return count
