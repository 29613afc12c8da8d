"""How patterns are written, in any tagset. `search` reads the same notation."""

import re
from functools import cache
from typing import NamedTuple

from xgrasp.languages import Language
from xgrasp.languages.tagset import WordClass

ABBREVIATIONS: dict[str, tuple[WordClass, ...]] = {
    "n.": ("noun",),
    "v.": ("verb",),
    "adj.": ("adjective",),
    "adv.": ("adverb",),
    "prep.": ("preposition",),
    "det.": ("determiner", "possessive"),
    "pron.": ("pronoun",),
    "conj.": ("conjunction",),
    "num.": ("number",),
    "m.": ("measure",),
}
ABBREVIATIONS |= {name.rstrip("."): classes for name, classes in ABBREVIATIONS.items()}

_UNTAGGED = "XX"
_SPECIAL = re.compile(r'[\\/()\[\]"\s*?~？～／“”＊＿]|^_|(?<=[^\0-\x7f])_')


class Piece(NamedTuple):
    """One item of a pattern: in the notation, in plain words, and as an instance shows it."""

    notation: str
    gloss: str
    text: str = ""


GAP = Piece("~", "…", "~")


class Notation:
    """Writes the pieces of one language's patterns. Get it from `notation_of`."""

    def __init__(self, language: Language) -> None:
        tagset = language.tagset
        self.tags = {tag or _UNTAGGED: tag for tag in tagset.names}
        """The tag that each name stands for. An annotated corpus may leave a token without one."""
        self.is_lexicalized = tagset.mask("preposition") & ~tagset.mask("infinitive marker")
        """By a tag's id: whether patterns name its word, as in IN(on)."""
        self.noun_classes = tuple(language.usage.noun_classes)
        self._class_glosses = tuple(language.usage.noun_classes.values())
        self._tag_pieces = [Piece(name, tagset.glosses[tag]) for name, tag in self.tags.items()]

    def word(self, word: str) -> Piece:
        """Return the piece for a query word."""
        written = word.lower() if word in self.tags else word
        written = _SPECIAL.sub(r"\\\g<0>", written)
        if written in self.tags or written in ABBREVIATIONS:
            written = f"\\{written}"
        return Piece(written, word, word)

    def tag(self, tag: int, lemma: str | None = None) -> Piece:
        """Return the piece for any word with a tag; given its lemma, a preposition is named."""
        piece = self._tag_pieces[tag]
        if lemma is None or not self.is_lexicalized[tag]:
            return piece
        return Piece(f"{piece.notation}({self.word(lemma).notation})", lemma)

    def classified(self, noun: Piece, noun_class: int) -> Piece:
        """Return the piece for a noun of one class, as in NNS[PERSON]."""
        name, gloss = self.noun_classes[noun_class], self._class_glosses[noun_class]
        return Piece(f"{noun.notation}[{name}]", f"{noun.gloss} ({gloss})")


notation_of = cache(Notation)


def rounded(count: float) -> int | float:
    """Return a count that may be fractional as it is reported."""
    thousandths = round(1000 * count)
    return thousandths / 1000 if thousandths % 1000 else thousandths // 1000
