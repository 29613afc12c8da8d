"""What the tagger knows about a word before it sees the sentence."""

from collections.abc import Sequence
from enum import IntEnum, IntFlag

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.languages.characters import translated
from xgrasp.languages.english.tagset import ADJECTIVES, ADVERBS, NAMES, NOUNS, PENN, VERBS
from xgrasp.languages.generic.known_words import KnownWords, laid_out, span_hashes


class Trait(IntEnum):
    """The columns of `describe`. Strings are hashed, in lower case and with 0 for every digit."""

    WORD = 0
    SUFFIX_1 = 1
    SUFFIX_2 = 2
    SUFFIX_3 = 3
    SUFFIX_4 = 4
    PREFIX_3 = 5
    SHAPE = 6
    USUAL_TAGS = 7
    """The set of tags that the word often had in training; 0 if it was rare."""
    BEST_TAG = 8
    DICTIONARY_TAGS = 9
    """The set of tags that WordNet allows for the word, or for what follows its last hyphen."""
    CANDIDATES = 10
    """The set of tags to choose from."""


class Shape(IntFlag):
    """The kinds of character in a word."""

    SMALL = 1
    CAPITAL = 2
    DIGIT = 4
    HYPHEN = 8
    STOP = 16
    OTHER = 32
    FIRST_CAPITAL = 64
    SHORT = 128


tag_set = PENN.bits
_OPEN_TAGS = tag_set(*NOUNS, *NAMES, *VERBS, *ADJECTIVES, *ADVERBS, "CD", "FW", "UH", "ADD", "LS")
_SYMBOL_TAGS = tag_set("SYM", "NFP", "$", ".", ",", ":", "``", "''", "-LRB-", "-RRB-")


def describe(forms: Sequence[str], lexicon: KnownWords) -> Array:
    """Return a row of traits for each form, and a last row of zeros for the sentence's edges."""
    written, starts, stops = laid_out(forms)
    letters = translated(written, _folded)
    traits = np.zeros((len(forms) + 1, len(Trait)), np.int64)
    rows = traits[:-1]
    rows[:, Trait.WORD] = span_hashes(letters, starts, stops)
    for length in range(1, 5):
        suffixes = span_hashes(letters, np.maximum(starts, stops - length), stops)
        rows[:, Trait.SUFFIX_1 + length - 1] = suffixes
    rows[:, Trait.PREFIX_3] = span_hashes(letters, starts, np.minimum(stops, starts + 3))
    rows[:, Trait.SHAPE] = shapes = _shapes(written, starts, stops)
    rows[:, Trait.USUAL_TAGS :] = lexicon.look_up(rows[:, Trait.WORD])

    compounds = np.flatnonzero(shapes & Shape.HYPHEN)
    hyphens = np.flatnonzero(written == ord("-"))
    last_parts = hyphens[np.searchsorted(hyphens, stops[compounds]) - 1] + 1
    heads = lexicon.look_up(span_hashes(letters, last_parts, stops[compounds]))
    rows[compounds, Trait.DICTIONARY_TAGS] = heads[:, Trait.DICTIONARY_TAGS - Trait.USUAL_TAGS]

    candidates = rows[:, Trait.CANDIDATES]
    is_word = shapes & (Shape.SMALL | Shape.CAPITAL | Shape.DIGIT) > 0
    candidates |= np.where(is_word, _OPEN_TAGS, _SYMBOL_TAGS) * (candidates == 0)
    candidates[shapes & Shape.FIRST_CAPITAL > 0] |= tag_set(*NAMES)
    return traits


def word_hashes(forms: Sequence[str]) -> Array:
    """Return the keys under which a lexicon lists these forms."""
    written, starts, stops = laid_out(forms)
    return span_hashes(translated(written, _folded), starts, stops)


def _folded(character: str) -> int:
    return ord("0" if character.isdigit() else character.lower()[0])


def _shapes(written: Array, starts: Array, stops: Array) -> Array:
    kinds = translated(written, _kind)
    shapes: Array = np.bitwise_or.reduceat(kinds, starts)
    shapes[kinds[starts] == Shape.CAPITAL] |= Shape.FIRST_CAPITAL
    shapes[stops - starts <= 2] |= Shape.SHORT
    return shapes


def _kind(character: str) -> int:
    if character.isalpha():
        return Shape.CAPITAL if character.isupper() else Shape.SMALL
    if character.isnumeric():
        return Shape.DIGIT
    return {" ": 0, "-": Shape.HYPHEN, ".": Shape.STOP}.get(character, Shape.OTHER)
