"""The files of eflomal's program. They are not a public interface, so its version is pinned."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from alignment.errors import AlignmentError
from alignment.words.symmetrize import UNLINKED

_SPACE, _NEWLINE, _MINUS, _ZERO, _NINE = b" \n-09"
_DECIMALS = 3
_NUMBERS_AT_ONCE = 1 << 18
_LONGEST_NUMBER = 21


def _no_rows(columns: int) -> Array:
    return np.empty((0, columns))


@dataclass(frozen=True)
class Priors:
    """Counts that eflomal adds to its own. Each table has rows of keys followed by a count."""

    words: Array = field(default_factory=lambda: _no_rows(3))
    """A source word and a target word. No pair comes twice."""
    jumps: tuple[Array, Array] = field(default_factory=lambda: (_no_rows(2), _no_rows(2)))
    """A step between linked positions: in the source, then in the target."""
    fertilities: tuple[Array, Array] = field(default_factory=lambda: (_no_rows(3), _no_rows(3)))
    """A word and its number of links: for source words, then for target words."""


def write_sentences(path: Path, sentences: Ragged) -> int:
    """Write one side of a corpus, and return the size of its vocabulary."""
    size = int(sentences.values.max()) + 1
    numbers = np.insert(sentences.values, sentences.offsets[:-1], sentences.lengths)
    separators = np.full(len(numbers), _SPACE, np.uint8)
    separators[sentences.offsets[1:] + np.arange(len(sentences))] = _NEWLINE
    with path.open("wb") as file:
        file.write(f"{len(sentences)} {size}\n".encode())
        _write_numbers(file, numbers, separators)
    return size


def write_priors(path: Path, priors: Priors, vocabulary_sizes: tuple[int, int]) -> None:
    """Write priors. In this file alone, words count from 1 since 0 stands for no word."""
    tables = [
        priors.words + np.array([1, 1, 0]),
        *priors.jumps,
        *(table + np.array([1, 0, 0]) for table in priors.fertilities),
    ]
    header = [*(size + 1 for size in vocabulary_sizes), *map(len, tables)]
    with path.open("wb") as file:
        file.write(f"{' '.join(map(str, header))}\n".encode())
        for table in tables:
            # A count of 1.5 is written 1500e-3, which needs only integers.
            counts = np.rint(table[:, -1] * 10**_DECIMALS)
            rows = np.column_stack([table[:, :-1], counts, np.full(len(table), -_DECIMALS)])
            separators = np.frombuffer(b"e\n".rjust(rows.shape[1]) * len(table), np.uint8)
            _write_numbers(file, rows.ravel(), separators)


def read_partners(path: Path, own: Ragged, other: Ragged, own_column: int) -> Ragged:
    """Read `i-j` links that give each token of `own` at most one partner in `other`."""
    text = np.fromfile(path, np.uint8) if path.is_file() else np.empty(0, np.uint8)
    lines = np.count_nonzero(text == _NEWLINE)
    if lines != len(own):
        raise AlignmentError(
            f"eflomal's output is too {'short' if lines < len(own) else 'long'}: {lines:,} lines "
            f"for {len(own):,} sentence pairs; check for free disk space, and build again"
        )
    partners = np.full(len(own.values), UNLINKED, np.int16)
    sound_lines = _parse_links(text, own.offsets, other.lengths, own_column, partners)
    if sound_lines < lines:
        raise AlignmentError(
            f"line {sound_lines + 1:,} of eflomal's output is not links between its sentences' "
            "tokens; reinstall eflomal 2.0"
        )
    return Ragged(partners, own.offsets)


def _write_numbers(file: BinaryIO, numbers: Array, separators: Array) -> None:
    text = np.empty(_NUMBERS_AT_ONCE * _LONGEST_NUMBER, np.uint8)
    for first in range(0, len(numbers), _NUMBERS_AT_ONCE):
        block = slice(first, first + _NUMBERS_AT_ONCE)
        length = _format(numbers[block].astype(np.int64), separators[block].copy(), text)
        file.write(text[:length].data)


@kernel
def _format(numbers: Array, separators: Array, text: Array) -> int:
    end = 0
    for index, number in enumerate(numbers):
        if number < 0:
            text[end] = _MINUS
            end += 1
        rest, digits = abs(number), 1
        while rest >= 10:
            rest, digits = rest // 10, digits + 1
        rest = abs(number)
        for place in range(end + digits - 1, end - 1, -1):
            text[place] = _ZERO + rest % 10
            rest //= 10
        text[end + digits] = separators[index]
        end += digits + 1
    return end


@kernel
def _parse_links(
    text: Array, offsets: Array, other_lengths: Array, own_column: int, partners: Array
) -> int:
    """Fill in the partners, and return the number of lines before the first wrong one."""
    line, left, number = 0, -1, -1
    for byte in text:
        if line == len(other_lengths):
            break
        if _ZERO <= byte <= _NINE and number < 1 << 16:
            number = 10 * max(number, 0) + byte - _ZERO
        elif byte == _MINUS and left < 0 <= number:
            left, number = number, -1
        elif byte in (_SPACE, _NEWLINE) and (left < 0) == (number < 0):
            if left >= 0:
                token, partner = (number, left) if own_column else (left, number)
                if offsets[line] + token >= offsets[line + 1] or partner >= other_lengths[line]:
                    break
                partners[offsets[line] + token] = partner
            line, left, number = line + (byte == _NEWLINE), -1, -1
        else:
            break
    return line
