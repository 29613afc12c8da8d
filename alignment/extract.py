"""Extracts the phrase pairs that are consistent with the links (Koehn et al. 2003).

Work goes by source phrase: all occurrences of one are found and extracted together.
"""

from typing import NamedTuple

import numpy as np

from alignment.kernels import kernel
from alignment.phrases import AlignedText, Pairs, Phrases, Side
from alignment.ragged import Array
from alignment.skip import Shapes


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
    room = len(sources.heads)
    while True:
        rows, starts = np.empty(room, np.int64), np.empty(room, np.int64)
        masks = np.empty(room, np.int32)
        count = _extract(text, grammar, sources, rows, Phrases(starts, masks))
        if count <= room:
            return rows[:count], Phrases(starts[:count], masks[:count])
        room = count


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
def _extract(
    text: AlignedText, grammar: Grammar, sources: Sources, rows: Array, found: Phrases
) -> int:
    """Write the pairs that there is room for, and return how many there are."""
    source_reach, target_reach = text.source.reach, text.target.reach
    symbols, targets, limit = text.source.symbols, grammar.targets, grammar.limit
    count = start = width = origin = base = length = low = high = linked = barred = 0
    consistent = False
    for row in range(len(sources.heads)):
        mask = sources.phrases.masks[row]
        # The rows of a position come shortest first, so its target span only ever grows.
        if sources.phrases.starts[row] != start:
            start, sentence = sources.phrases.starts[row], sources.sentences[row]
            origin, base = start - text.source.offsets[sentence], text.target.offsets[sentence]
            length = text.target.offsets[sentence + 1] - base - 1
            width, low, high, linked, barred = 0, length, 0, 0, 0
        if mask >> width:
            while mask >> width:
                low = min(low, source_reach[start + width, 0])
                high = max(high, source_reach[start + width, 1])
                linked |= (source_reach[start + width, 1] > 0) << width
                barred |= (not grammar.is_word[symbols[start + width]]) << width
                width += 1
            consistent = 0 < high - low <= limit and _links_within(
                target_reach, base + low, base + high, origin, origin + width
            )
        if not consistent:
            continue
        head, gap = sources.heads[row], (1 << width) - 1 & ~mask
        if grammar.gapped and (
            not gap or barred or not linked & (1 << head) - 1 or not (linked & mask) >> head
        ):
            continue

        # Widen the target over unlinked words, and mark from `first` on the words that stay.
        first, last, kept = low, high, 0
        while first > max(0, high - limit) and not target_reach[base + first - 1, 1]:
            first -= 1
        while last < min(length, low + limit) and not target_reach[base + last, 1]:
            last += 1
        for word in range(first, last):
            begin, end = (
                target_reach[base + word, 0] - origin,
                target_reach[base + word, 1] - origin,
            )
            only_in_gap = begin < end and begin >= head and gap >> end - 1 & 1
            kept |= (targets[base + word] != 0 and not only_in_gap) << word - first
        count = _add_targets(
            kept, base + first, low - first, high - first, limit, row, count, rows, found
        )
    return count


@kernel
def _links_within(reach: Array, first: int, last: int, low: int, high: int) -> bool:
    within = True
    for position in range(first, last):
        within &= (reach[position, 0] >= low) & (reach[position, 1] <= high)
    return within


@kernel
def _add_targets(
    kept: int,
    origin: int,
    low: int,
    high: int,
    limit: int,
    row: int,
    count: int,
    rows: Array,
    found: Phrases,
) -> int:
    """Add each distinct run of the bits of `kept` that covers those from `low` to `high`."""
    for begin in range(low + 1):
        if begin < low and not kept >> begin & 1:
            continue
        for end in range(high, begin + limit + 1):
            if end > high and not kept >> end - 1 & 1:
                if kept >> end:
                    continue
                break
            start, mask = origin + begin, kept >> begin & (1 << end - begin) - 1
            while mask and not mask & 1:
                start, mask = start + 1, mask >> 1
            if mask and count < len(rows):
                rows[count], found.starts[count], found.masks[count] = row, start, mask
            count += mask != 0
    return count
