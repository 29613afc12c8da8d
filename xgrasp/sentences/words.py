"""A text's sentences as numbered words, and the parts of those words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from alignment.arrays.ragged import Ragged, offsets_of
from xgrasp.languages import Language
from xgrasp.languages.scripts import HAN
from xgrasp.sentences.marks import QUOTES

_SENTENCES_AT_ONCE = 20_000
_MOST_CHARACTERS, _MOST_TOKENS = 4000, 250
"""Only the two ends of a longer sentence are compared, as the work grows with its square."""
_PLAIN_MARKS = str.maketrans("。、《》【】–" + QUOTES, '.,""[]—' + '"' * len(QUOTES))
_PART = re.compile(rf"[{HAN}]|\d+|[^\W\d_{HAN}]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_STEM_LENGTH = 4
_MOST_PARTS = 6


class Words:
    """A word is a folded lemma. Its parts are its Chinese characters, numbers and stems."""

    def __init__(
        self, texts: Sequence[str], clues: Sequence[Sequence[str]], language: Language
    ) -> None:
        self.language = language
        self.ids: dict[str, int] = defaultdict(count().__next__)
        self.spellings: dict[str, int] = {}
        """The word of each folded form."""
        self._forms: dict[str, int] = {}
        batches = range(0, max(len(texts), 1), _SENTENCES_AT_ONCE)
        rows = Ragged.concatenate(self._cut(texts[at : at + _SENTENCES_AT_ONCE]) for at in batches)
        if any(clues):
            extra = Ragged.from_rows([[self.ids[f"@{clue}"] for clue in row] for row in clues])
            places = rows.offsets[1:][extra.row_numbers()]
            rows = Ragged(
                np.insert(rows.values, places, extra.values), rows.offsets + extra.offsets
            )
        self.ids = dict(self.ids)
        self.sentences = _ends_of(rows)

        part_ids: dict[str, int] = defaultdict(count().__next__)
        self.parts = Ragged.from_rows([[part_ids[p] for p in parts_of(word)] for word in self.ids])
        """The parts of each word."""
        self.part_ids = dict(part_ids)

    @property
    def names(self) -> dict[str, int]:
        """The word of each folded form that is only ever written with a capital."""
        fold = self.language.fold
        small = {form for form in self._forms if not form[0].isupper()}
        return {fold(form): word for form, word in self._forms.items() if fold(form) not in small}

    def sentences_of_parts(self) -> Ragged:
        """Return the sentences with each word replaced by its parts."""
        tokens = self.parts.take(self.sentences.values)
        return _ends_of(Ragged(tokens.values, tokens.offsets[self.sentences.offsets]))

    def find(self, text: str) -> int | None:
        """Return the word that a folded text is, or is a form of."""
        return self.ids.get(text, self.spellings.get(text))

    def _cut(self, texts: Sequence[str]) -> Ragged:
        half = _MOST_CHARACTERS // 2
        short = [t if len(t) <= _MOST_CHARACTERS else f"{t[:half]} {t[-half:]}" for t in texts]
        tokens = self.language.analysis.cut(short)
        for form in tokens.forms:
            if form not in self._forms:
                self._forms[form] = self._word(self.language.fold(form))
        words = np.array([self._forms[form] for form in tokens.forms], np.int32)
        return Ragged(words[tokens.sentences.values], tokens.sentences.offsets)

    def _word(self, spelling: str) -> int:
        if spelling not in self.spellings:
            word = unicodedata.normalize("NFKC", spelling)
            if not word[0].isalnum():
                word = word.translate(_PLAIN_MARKS)
            # Tagging would take as long as all the rest, so the shortest lemma has to do.
            lemmas = self.language.morphology.possible_lemmas(word)
            self.spellings[spelling] = self.ids[min([*lemmas, word], key=len)]
        return self.spellings[spelling]


def parts_of(word: str) -> list[str]:
    """Return a word's parts. A mark is its own part.

    >>> parts_of("expéditions"), parts_of("8848m"), parts_of("角色")
    (['expe'], ['8848', 'm'], ['角', '色'])
    """
    parts = _PART.findall(without_accents(word))[:_MOST_PARTS]
    return [part[:_STEM_LENGTH] for part in parts] if parts and word[0] != "@" else [word]


def without_accents(text: str) -> str:
    """Return a text with its letters as other languages would write them."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text)))


def _ends_of(rows: Ragged) -> Ragged:
    lengths = rows.lengths
    is_kept = np.ones(len(rows.values), np.bool_)
    for row in np.flatnonzero(lengths > _MOST_TOKENS):
        start = rows.offsets[row] + _MOST_TOKENS // 2
        is_kept[start : start + lengths[row] - _MOST_TOKENS] = False
    return Ragged(rows.values[is_kept], offsets_of(np.minimum(lengths, _MOST_TOKENS)))
