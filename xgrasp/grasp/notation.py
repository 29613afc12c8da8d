"""How patterns are written. `search` reads the same notation."""

import re
from typing import NamedTuple

from xgrasp.grasp.noun_classes import NOUN_CLASSES
from xgrasp.languages.english.tagset import ADJECTIVES, ADVERBS, GLOSSES, NOUNS, TAGS, VERBS

WRITTEN_TAGS = {tag or "XX": tag for tag in TAGS}
"""The tag that each name stands for. An annotated corpus may leave a token without one."""
ABBREVIATIONS = {
    "n.": NOUNS,
    "v.": VERBS,
    "adj.": ADJECTIVES,
    "adv.": ADVERBS,
    "prep.": ("IN", "TO"),
    "det.": ("DT", "PDT", "PRP$"),
    "pron.": ("PRP",),
    "conj.": ("CC",),
    "num.": ("CD",),
}

_TAG_NAMES = tuple(WRITTEN_TAGS)
_SPECIAL = re.compile(r'[\\/()\[\]"\s]|^[_*?~]')


class Piece(NamedTuple):
    """One item of a pattern: in the notation, in plain words, and as an instance shows it."""

    notation: str
    gloss: str
    text: str = ""


GAP = Piece("~", "…", "~")


def word_piece(word: str) -> Piece:
    """Return the piece for a query word."""
    written = word.lower() if word in WRITTEN_TAGS else word
    written = _SPECIAL.sub(r"\\\g<0>", written)
    if written in WRITTEN_TAGS or written in ABBREVIATIONS:
        written = f"\\{written}"
    return Piece(written, word, word)


def tag_piece(tag: int) -> Piece:
    """Return the piece for any word with a tag."""
    return Piece(_TAG_NAMES[tag], GLOSSES[TAGS[tag]])


def preposition_piece(lemma: str) -> Piece:
    """Return the piece for one preposition, as in IN(on)."""
    return Piece(f"IN({word_piece(lemma).notation})", lemma)


def class_piece(noun: Piece, noun_class: str) -> Piece:
    """Return the piece for a noun of one class, as in NNS[PERSON]."""
    return Piece(f"{noun.notation}[{noun_class}]", f"{noun.gloss} ({NOUN_CLASSES[noun_class]})")


def rounded(count: float) -> int | float:
    """Return a count that may be fractional as it is reported."""
    thousandths = round(1000 * count)
    return thousandths / 1000 if thousandths % 1000 else thousandths // 1000
