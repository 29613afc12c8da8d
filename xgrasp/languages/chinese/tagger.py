"""The Chinese tagger: what it knows of a word, its features, and the model that comes with it."""

from collections.abc import Sequence
from enum import IntEnum, IntFlag
from functools import cache
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.languages.characters import translated
from xgrasp.languages.chinese.segmenting import listed_tags
from xgrasp.languages.chinese.tagset import TAGSET
from xgrasp.languages.generic.known_words import KnownWords, laid_out, span_hashes
from xgrasp.languages.generic.tagger import Landmarks, Tagger

DATA = Path(__file__).with_name("data")

FEATURES = """
    word, first shape, last shape, dictionary_tag shape, usual_tags best_tag,
    first_tag rest_tag shape, stem_tag last, first rest_tag, dictionary_tag first_tag stem_tag,
    word-1, word+1, word-2, word+2, last-1, first+1,
    word word-1, word word+1, word tag-1, word best_tag+1, word best_tag+1 best_tag+2,
    tag-1 tag-2, tag-1 usual_tags, tag-1 usual_tags+1, tag-1 best_tag best_tag+1,
    word-1 usual_tags, usual_tags usual_tags+1, best_tag word+1, best_tag+1 best_tag+2 best_tag,
    dictionary_tag tag-1 best_tag+1, dictionary_tag dictionary_tag+1 shape+1, shape shape-1 shape+1,
    verb_tag tag-1 verb_ahead, verb tag-1, opener tag-1, opener verb_ahead, word verb_ahead,
    usual_tags tag-1 verb_tag, usual_tags word+1 tag-1
"""
LANDMARKS = Landmarks(
    verbs=TAGSET.bits("VV", "VC", "VE", "MD"),
    adverbs=TAGSET.bits("AD", "AS"),
    noun_phrase=TAGSET.bits("NN", "NR", "NT", "PN", "JJ", "DT", "CD", "M", "QM", "DE", "AS", "、"),
)
_OPEN_TAGS = TAGSET.bits(
    "NN", "NR", "NT", "PN", "VV", "JJ", "AD", "P", "LC", "DT", "CD", "M", "QM", "IJ", "FW"
)
_MARKS = {".": "。.!?", ",": ",;", "、": "、"}
_LONG_WORD = 4


class Trait(IntEnum):
    """The columns of `describe`."""

    WORD = 0
    FIRST = 1
    """Its first character."""
    LAST = 2
    FIRST_TAG = 3
    """What its first character mostly is as a word. With the next, it shows 喝咖啡 to be a verb."""
    REST_TAG = 4
    STEM_TAG = 5
    """The same of all but its last character."""
    SHAPE = 6
    USUAL_TAGS = 7
    BEST_TAG = 8
    DICTIONARY_TAG = 9
    """Its class in jieba's dictionary."""
    CANDIDATES = 10


class _Kind(IntFlag):
    """The kinds of character in a word. A shape has these bits, and the word's length above."""

    CHARACTER = 1
    LETTER = 2
    DIGIT = 4
    NUMERAL = 8


@cache
def builtin_tagger() -> Tagger:
    """Return the model that `scripts/train_chinese.py` made."""
    return Tagger.load(DATA)


def tag(folded: Sequence[str], sentences: Ragged, model: Tagger) -> Array:
    """Return the tag of each token, given its index in some folded forms."""
    casings = np.zeros(len(sentences), np.int64)
    return model.tag(sentences, describe(folded, model.lexicon), casings, LANDMARKS)


def describe(folded: Sequence[str], lexicon: KnownWords) -> Array:
    """Return a row of traits for each form, and a last row of zeros for the sentence's edges."""
    written, starts, stops = laid_out(folded)
    letters = translated(written, _without_digits)
    traits = np.zeros((len(folded) + 1, len(Trait)), np.int64)
    rows = traits[:-1]

    def class_of(starts: Array, stops: Array) -> Array:
        known = lexicon.look_up(span_hashes(letters, starts, stops))
        best = known[:, Trait.BEST_TAG - Trait.USUAL_TAGS]
        return np.where(best, best, listed_tags(written, starts, stops) * (starts < stops))

    rows[:, Trait.WORD] = span_hashes(letters, starts, stops)
    rows[:, Trait.FIRST], rows[:, Trait.LAST] = letters[starts], letters[stops - 1]
    rows[:, Trait.FIRST_TAG] = class_of(starts, starts + 1)
    rows[:, Trait.REST_TAG] = class_of(starts + 1, stops)
    rows[:, Trait.STEM_TAG] = class_of(starts, stops - 1)
    kinds = np.bitwise_or.reduceat(translated(written, _kind), starts)
    rows[:, Trait.SHAPE] = kinds | np.minimum(stops - starts, _LONG_WORD) << len(_Kind)
    rows[:, Trait.USUAL_TAGS :] = lexicon.look_up(rows[:, Trait.WORD])
    rows[:, Trait.DICTIONARY_TAG] = listed_tags(written, starts, stops)
    rows[rows[:, Trait.CANDIDATES] == 0, Trait.CANDIDATES] = _OPEN_TAGS
    for row in np.flatnonzero(kinds == 0).tolist():
        mark = TAGSET.ids[mark_tag(folded[row])]
        rows[row, Trait.BEST_TAG], rows[row, Trait.CANDIDATES] = mark, 1 << mark
    return traits


def word_hashes(folded: Sequence[str]) -> Array:
    """Return the keys under which a lexicon lists these forms."""
    written, starts, stops = laid_out(folded)
    return span_hashes(translated(written, _without_digits), starts, stops)


def mark_tag(folded: str) -> str:
    """Return the tag of a token that has no letter or digit."""
    return next((name for name, marks in _MARKS.items() if folded in marks), "PU")


def _without_digits(character: str) -> int:
    return ord("0" if character.isdigit() else character)


def _kind(character: str) -> int:
    if character.isnumeric():
        return _Kind.DIGIT if character.isdigit() else _Kind.NUMERAL
    if character.isalpha():
        return _Kind.LETTER if character.islower() else _Kind.CHARACTER
    return 0
