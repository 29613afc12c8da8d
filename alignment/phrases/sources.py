"""Lists the source phrases that start at some positions, and finds those that occur only once."""

from typing import NamedTuple

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.prefetch import ROWS_AHEAD, prefetch
from alignment.arrays.ragged import Array
from alignment.phrases.places import Phrases
from alignment.phrases.skip import Shapes

_GOLDEN = -0x61C8864680B583EB
_MARKS_PER_ROW = 4
_SEEN, _AGAIN, _PAIRED = 1, 2, 4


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
    """Occurrences of source phrases."""

    sentences: Array
    phrases: Phrases
    heads: Array


class Listed(NamedTuple):
    """The phrases at some positions, whether or not a pair can be extracted there."""

    positions: Array
    sentences: Array
    offsets: Array
    """Each position's first row in the arrays below, where its shortest phrase is."""
    shapes: Array
    codes: Array
    """Equal phrases have equal codes, and others seldom do."""


def list_sources(
    symbols: Array, grammar: Grammar, positions: Array, sentences: Array, seconds: range
) -> Listed:
    """Return the phrases that start at `positions`, if their second symbol (or 0) is in range."""
    room, offsets = len(positions) * len(grammar.shapes.masks), np.zeros(len(positions) + 1, int)
    shapes, codes = np.empty(room, np.uint16), np.empty(room, np.uint32)
    _list(symbols, grammar, positions, seconds.start, seconds.stop, offsets, shapes, codes)
    return Listed(positions, sentences, offsets, shapes[: offsets[-1]], codes[: offsets[-1]])


def repeated(listed: Listed, paired: Array, forced: Array) -> Array:
    """Flag the rows of each phrase that occurs twice and is in a `paired` row, and a few more.

    A phrase that is in a `forced` row counts as occurring twice.
    """
    marks = np.zeros(1 << (_MARKS_PER_ROW * len(listed.codes)).bit_length(), np.uint8)
    return _repeated(listed.codes, paired, forced, marks)


def sources_of(listed: Listed, shapes: Shapes, is_wanted: Array) -> tuple[Sources, Array]:
    """Return the wanted rows' phrases, and each of those rows' number among them."""
    count, numbers = np.count_nonzero(is_wanted), np.empty(len(is_wanted), np.int32)
    sentences, masks, heads = np.empty((3, count + 1), np.int32)
    starts = np.empty(count + 1, np.int64)
    _spell_out(listed, shapes, is_wanted, numbers, sentences, starts, masks, heads)
    return Sources(sentences[:-1], Phrases(starts[:-1], masks[:-1]), heads[:-1]), numbers


@kernel
def _list(
    symbols: Array,
    grammar: Grammar,
    positions: Array,
    least_second: int,
    second_stop: int,
    offsets: Array,
    shapes: Array,
    codes: Array,
) -> None:
    masks, widths, heads, tails, seconds = grammar.shapes
    is_word, count = grammar.is_word, np.uint64(0)
    # The hash of any run of symbols follows from those of the beginnings, and these powers.
    hashes, powers = np.zeros(grammar.limit + 1, np.int64), np.ones(grammar.limit + 1, np.int64)
    for step in range(grammar.limit):
        powers[step + 1] = powers[step] * _GOLDEN
    for index in range(len(positions)):
        coming = positions[min(index + ROWS_AHEAD, len(positions) - 1)]
        prefetch(symbols, coming)
        prefetch(symbols, coming + grammar.limit)
        start = positions[index]
        room = barred = 0
        while room < grammar.limit and symbols[start + room]:
            barred |= (grammar.gapped and not is_word[symbols[start + room]]) << room
            hashes[room + 1] = (hashes[room] + symbols[start + room]) * _GOLDEN
            room += 1
        for shape in range(len(masks)):
            width, tail = np.uint64(widths[shape]), np.uint64(tails[shape])
            if width > room:
                break
            second = symbols[np.uint64(start + seconds[shape])] if seconds[shape] else 0
            code = hashes[np.uint64(heads[shape])]
            code = code ^ code >> 29 ^ (hashes[width] - hashes[width - tail] * powers[tail])
            shapes[count], codes[count] = shape, code * _GOLDEN >> 32
            is_in_range = (least_second <= second) & (second < second_stop)
            count += np.uint64(is_in_range & (masks[shape] & barred == 0))
        offsets[index + 1] = count


@kernel
def _repeated(codes: Array, paired: Array, forced: Array, marks: Array) -> Array:
    last = np.uint32(len(marks) - 1)
    for code in codes:
        marks[code & last] |= _SEEN | (marks[code & last] & _SEEN) * _AGAIN
    for row in paired:
        marks[codes[row] & last] |= _PAIRED
    for row in forced:
        marks[codes[row] & last] |= _AGAIN
    flags = np.empty(len(codes), np.bool_)
    for row, code in enumerate(codes):
        flags[row] = marks[code & last] == _SEEN | _AGAIN | _PAIRED
    return flags


@kernel
def _spell_out(
    listed: Listed,
    shapes: Shapes,
    is_wanted: Array,
    numbers: Array,
    sentences: Array,
    starts: Array,
    masks: Array,
    heads: Array,
) -> None:
    """Every row is written and most are overwritten, which leaves no branch to guess."""
    count = np.uint64(0)
    for index, start in enumerate(listed.positions):
        sentence = listed.sentences[index]
        for row in range(np.uint64(listed.offsets[index]), np.uint64(listed.offsets[index + 1])):
            shape = listed.shapes[row]
            masks[count], heads[count] = shapes.masks[shape], shapes.heads[shape]
            sentences[count], starts[count], numbers[row] = sentence, start, count
            count += np.uint64(is_wanted[row])
