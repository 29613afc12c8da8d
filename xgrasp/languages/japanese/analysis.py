"""Cuts and lemmatizes Japanese with SudachiPy."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from xgrasp.languages.generic.morphemes import Morpheme, MorphemeAnalysis

# Sudachi refuses 49,149 bytes, also once it has written ㍿ out as 株式会社.
_PIECE = re.compile(r".{1,1000}(?:[。、 ]|$)|.{1,1000}")
_LONGEST_READ = 40
_VERB, _STEM = "動詞", "連用形-一般"
_STANDARDIZED = (_VERB, "名詞", "形容詞", "形状詞", "助動詞")
# These verbs of phase, degree and politeness leave the meaning of the verb before them as it is.
_AFTER_ANY_VERB = (
    "始める", "続ける", "終わる", "終える", "過ぎる", "得る",
    "為る", "出来る", "為さる", "下さる", "致す", "頂く",
)  # fmt: skip
_MAY_BE_AUXILIARY = "非自立可能"


class Analysis(MorphemeAnalysis):
    """A content word's lemma is its standard spelling, so that のんだ and 飲む are one word."""

    modules = ("sudachipy", "sudachidict_core")

    def morphemes(self, text: str) -> Iterator[Morpheme]:
        """Other words keep their spelling: nobody writes the standard 為る for する."""
        for piece in _PIECE.finditer(text):
            found: list[Morpheme] = []
            follows_stem = False
            for each in self._tokenizer.tokenize(piece[0]):
                kind, subkind, _, _, conjugation, form = each.part_of_speech()
                is_standardized = kind in _STANDARDIZED and subkind != _MAY_BE_AUXILIARY
                lemma = each.normalized_form() if is_standardized else each.dictionary_form()
                start, stop = piece.start() + each.begin(), piece.start() + each.end()
                # A compound verb is one word: 乗り遅れる, "miss", is no use of 乗る, "take".
                if follows_stem and kind == _VERB and each.normalized_form() not in _AFTER_ANY_VERB:
                    lemma, start = text[found[-1].start : start] + lemma, found.pop().start
                found.append(Morpheme(start, stop, lemma, conjugation != "*"))
                follows_stem = kind == _VERB and form == _STEM
            yield from found

    def readings(self, lemmas: Sequence[str]) -> Sequence[str]:
        """Return kana, from which English takes its spelling of names: 室町 is Muromachi."""
        pieces = (self._tokenizer.tokenize(lemma[:_LONGEST_READ]) for lemma in lemmas)
        return ["".join(each.reading_form() for each in own) for own in pieces]

    @cached_property
    def _tokenizer(self) -> Any:
        from sudachipy import Dictionary

        # Its middle units keep 図書館 whole, and split 運転免許証.
        return Dictionary(dict="core").tokenizer("B")
