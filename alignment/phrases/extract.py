"""Extracts the phrase pairs that are consistent with the links (Koehn et al. 2003).

Work goes by source phrase: all occurrences of one are found and extracted together.
"""

from typing import NamedTuple

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.prefetch import CACHE_LINE, ROWS_AHEAD, prefetch
from alignment.arrays.ragged import Array
from alignment.phrases.places import AlignedText, Pairs, Phrases, Side
from alignment.phrases.skip import Shapes

# A core is the least target span of a source phrase, within the window that it can be widened to:
# the source's row, the window's position, a mask of its words that stay, and the span within it.
_ROW, _WINDOW, _KEPT, _LOW, _HIGH = range(5)
_CORE_FIELDS = 5


class Grammar(NamedTuple):
    """Which phrase pairs a table has."""

    shapes: Shapes
    limit: int
    """The most tokens that a phrase may span."""
    gapped: bool
    """Whether these are skip-phrases."""
    is_word: Array
    """For each source symbol, whether a skip-phrase may have it; punctuation may not."""
    targets: Array
    """The int32 symbol that each target position gives a phrase; 0 if it is left out."""


class Sources(NamedTuple):
    """Occurrences of source phrases, whether or not a pair can be extracted there."""

    sentences: Array
    phrases: Phrases
    heads: Array


def source_phrases(
    side: Side, grammar: Grammar, positions: Array, sentences: Array, seconds: range
) -> Sources:
    """Return the phrases that start at `positions`, if their second symbol (or 0) is in range."""
    room = len(positions) * len(grammar.shapes.masks)
    numbers, masks, heads = (np.empty(room, np.int32) for _ in range(3))
    starts = np.empty(room, np.int64)
    found = Sources(numbers, Phrases(starts, masks), heads)
    count = _list_sources(side, grammar, positions, sentences, seconds.start, seconds.stop, found)
    return Sources(numbers[:count], Phrases(starts[:count], masks[:count]), heads[:count])


def extract(text: AlignedText, grammar: Grammar, sources: Sources) -> tuple[Array, Phrases]:
    """Return, for each pair, its row in `sources` and its target phrase.

    A skip-phrase is a consistent pair less an interior run of source tokens and the target words
    linked only to that run. Both pieces must have a linked word.
    """
    cores = np.empty((len(sources.heads), _CORE_FIELDS), np.int64)
    cores = cores[: _find_cores(text, grammar, sources, cores)]
    count = _widen(cores, grammar.limit, *_room_for(0))
    rows, targets = _room_for(count)
    _widen(cores, grammar.limit, rows, targets)
    return rows, targets


def _room_for(count: int) -> tuple[Array, Phrases]:
    return np.empty(count, np.int64), Phrases(np.empty(count, np.int64), np.empty(count, np.int32))


def pairs_at(sources: Sources, rows: Array, targets: Phrases) -> Pairs:
    """Put what `extract` returned together with the source phrases."""
    return Pairs(sources.sentences[rows], sources.phrases.take(rows), targets)


@kernel
def _list_sources(
    side: Side,
    grammar: Grammar,
    positions: Array,
    sentences: Array,
    least_second: int,
    second_stop: int,
    found: Sources,
) -> int:
    masks, widths, heads, seconds = grammar.shapes
    symbols, is_word, count = side.symbols, grammar.is_word, 0
    for index in range(len(positions)):
        coming = positions[min(index + ROWS_AHEAD, len(positions) - 1)]
        prefetch(symbols, coming)
        prefetch(symbols, coming + grammar.limit)
        start = positions[index]
        room = barred = 0
        while room < grammar.limit and symbols[start + room]:
            barred |= (grammar.gapped and not is_word[symbols[start + room]]) << room
            room += 1
        for shape in range(len(masks)):
            if widths[shape] > room:
                break
            second = symbols[start + seconds[shape]] if seconds[shape] else 0
            if least_second <= second < second_stop and not masks[shape] & barred:
                found.phrases.starts[count], found.phrases.masks[count] = start, masks[shape]
                found.sentences[count], found.heads[count] = sentences[index], heads[shape]
                count += 1
    return count


@kernel
def _find_cores(text: AlignedText, grammar: Grammar, sources: Sources, cores: Array) -> int:
    source_reach, target_reach = text.source.reach, text.target.reach
    symbols, targets, limit = text.source.symbols, grammar.targets, grammar.limit
    count = start = width = origin = base = length = low = high = linked = barred = 0
    consistent = False
    for row in range(len(sources.heads)):
        mask, head = sources.phrases.masks[row], sources.heads[row]
        _look_ahead(text, targets, sources, row)
        if sources.phrases.starts[row] != start:
            start, sentence = sources.phrases.starts[row], sources.sentences[row]
            origin, base = start - text.source.offsets[sentence], text.target.offsets[sentence]
            length = text.target.offsets[sentence + 1] - base - 1
            width, low, high, linked, barred = 0, length, 0, 0, 0
        # The rows of a position come shortest first, so its target span only ever grows.
        if mask >> width:
            while mask >> width:
                low = min(low, source_reach[start + width, 0])
                high = max(high, source_reach[start + width, 1])
                linked |= (source_reach[start + width, 1] > 0) << width
                barred |= (not grammar.is_word[symbols[start + width]]) << width
                width += 1
            consistent = 0 < high - low <= limit
            for word in range(base + low, base + high if consistent else 0):
                consistent &= target_reach[word, 0] >= origin
                consistent &= target_reach[word, 1] <= origin + width
        gap = (1 << width) - 1 & ~mask
        may_skip = gap and not barred and linked & (1 << head) - 1 and (linked & mask) >> head
        if not consistent or (grammar.gapped and not may_skip):
            continue

        first, last = low, high
        while first > max(0, high - limit) and not target_reach[base + first - 1, 1]:
            first -= 1
        while last < min(length, low + limit) and not target_reach[base + last, 1]:
            last += 1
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
def _look_ahead(text: AlignedText, targets: Array, sources: Sources, row: int) -> None:
    far = min(row + 4 * ROWS_AHEAD, len(sources.heads) - 1)
    prefetch(text.source.offsets, sources.sentences[far])
    prefetch(text.target.offsets, sources.sentences[far])
    prefetch(text.source.reach, sources.phrases.starts[far])
    prefetch(text.source.reach, sources.phrases.starts[far] + CACHE_LINE // 2)
    prefetch(text.source.symbols, sources.phrases.starts[far])
    near = min(row + 2 * ROWS_AHEAD, len(sources.heads) - 1)
    linked = text.source.reach[sources.phrases.starts[near], 1]
    word = text.target.offsets[sources.sentences[near]] + linked
    for step in range(-CACHE_LINE // 2, CACHE_LINE, CACHE_LINE):
        prefetch(text.target.reach, word + step)
        prefetch(targets, word + step)


@kernel
def _widen(cores: Array, limit: int, rows: Array, found: Phrases) -> int:
    """Count each distinct run of kept words that covers a core, writing it if there is room."""
    count = 0
    for core in range(len(cores)):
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
