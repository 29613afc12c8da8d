"""Words that are spelled alike count as if they had been linked: names, loans and cognates."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from anyascii import anyascii

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from alignment.words.cells import Grid

_FEWEST_LETTERS, _MOST_LETTERS = 3, 16
# Letters that languages write for one sound, and the h that they add or leave out.
_SOUNDS = str.maketrans({**dict(zip("cqzyjw", "kksiiv", strict=True)), "x": "ks", "h": ""})
_NO_LETTER, _DOUBLED = re.compile(r"[^a-z\n]+"), re.compile(r"([a-z])(?=\1)")

_LEAST_LIKENESS = 0.5
_LINKS_IF_EQUAL = 30.0


class Letters(NamedTuple):
    """Roughly how each word sounds, as a row of Latin letters that is filled up with zeros."""

    rows: Array
    lengths: Array
    bigrams: Array
    """A uint64 for each word, with a bit set for each two letters that follow each other in it."""

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        """Transliterate words of any script. A very short one is like no other."""
        latin = (word if word.isascii() else anyascii(word) for word in words)
        text = "".join(word.replace("\n", "") + "\n" for word in latin)
        text = _NO_LETTER.sub("", text.lower()).replace("ph", "f").translate(_SOUNDS)
        sounds = _DOUBLED.sub("", text).encode().split(b"\n")[:-1]
        rows = np.array(sounds, f"S{_MOST_LETTERS}").view(np.uint8).reshape(-1, _MOST_LETTERS)
        rows[rows[:, _FEWEST_LETTERS - 1] == 0] = 0
        before = np.pad(rows[:, :-1], ((0, 0), (1, 0)))
        bits = np.uint64(1) << (before * np.uint8(11) + rows) % 64
        bigrams = np.bitwise_or.reduce(bits * (rows > 0), axis=1)
        return cls(rows, np.count_nonzero(rows, axis=1), bigrams)

    def take(self, words: Array) -> "Letters":
        """Return the letters of some words."""
        return Letters(*(each.take(words, axis=0) for each in self))


class _Tokens(NamedTuple):
    """Those of one side's tokens that have letters."""

    letters: Letters
    tokens: Array
    offsets: Array
    """The first of them in each sentence."""


def likeness_counts(grid: Grid, source: Letters, target: Letters) -> Array:
    """Return, for each cell, the number of links that its words' spellings are worth."""
    cells = grid.zeros()
    sources, targets = _tokens(grid.source, source), _tokens(grid.target, target)
    bases = grid.cells(sources.tokens, np.zeros_like(sources.tokens))
    _compare(sources, targets, bases, cells, np.zeros(128, np.int64))
    return cells


def _tokens(sentences: Ragged, letters: Letters) -> _Tokens:
    tokens = np.flatnonzero((letters.lengths > 0).take(sentences.values))
    offsets = np.searchsorted(tokens, sentences.offsets)
    return _Tokens(letters.take(sentences.values[tokens]), tokens, offsets)


@kernel
def _compare(source: _Tokens, target: _Tokens, bases: Array, cells: Array, places: Array) -> None:
    """Likeness is the share of two words' letters that is in their longest common subsequence.

    That is found with a bit for each letter, and only if the words share two bigrams.
    """
    rows, lengths, bigrams = source.letters
    other_rows, other_lengths, other_bigrams = target.letters
    for pair in range(len(source.offsets) - 1):
        for word in range(source.offsets[pair], source.offsets[pair + 1]):
            for place in range(lengths[word]):
                places[rows[word, place]] |= 1 << place
            for other in range(target.offsets[pair], target.offsets[pair + 1]):
                shared = bigrams[word] & other_bigrams[other]
                if not shared & (shared - np.uint64(1)):
                    continue
                unmatched, common = -1, 0
                for place in range(other_lengths[other]):
                    matches = unmatched & places[other_rows[other, place]]
                    unmatched = (unmatched + matches) | (unmatched - matches)
                for place in range(lengths[word]):
                    common += 1 - (unmatched >> place & 1)
                # The extra letter makes short words less alike, as they often agree by chance.
                likeness = 2 * common / (lengths[word] + other_lengths[other] + 1)
                excess = max(likeness - _LEAST_LIKENESS, 0) / (1 - _LEAST_LIKENESS)
                cells[bases[word] + target.tokens[other]] = _LINKS_IF_EQUAL * excess**2
            for place in range(lengths[word]):
                places[rows[word, place]] = 0
