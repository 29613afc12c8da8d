"""Cuts and lemmatizes Japanese with SudachiPy."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from xgrasp.languages.generic.morphemes import Morpheme, MorphemeAnalysis

# Sudachi refuses 49,149 bytes, also once it has written ㍿ out as 株式会社.
_PIECE = re.compile(r".{1,1000}(?:[。、 ]|$)|.{1,1000}")
_STANDARDIZED = ("名詞", "動詞", "形容詞", "形状詞", "助動詞")
_MAY_BE_AUXILIARY = "非自立可能"


class Analysis(MorphemeAnalysis):
    """A content word's lemma is its standard spelling, so that のんだ and 飲む are one word."""

    modules = ("sudachipy", "sudachidict_core")

    def morphemes(self, text: str) -> Iterator[Morpheme]:
        """Other words keep their spelling: nobody writes the standard 為る for する."""
        for piece in _PIECE.finditer(text):
            offset = piece.start()
            for each in self._tokenizer.tokenize(piece[0]):
                kind, subkind, _, _, conjugation, _ = each.part_of_speech()
                is_standardized = kind in _STANDARDIZED and subkind != _MAY_BE_AUXILIARY
                lemma = each.normalized_form() if is_standardized else each.dictionary_form()
                yield Morpheme(
                    offset + each.begin(), offset + each.end(), lemma, conjugation != "*"
                )

    @cached_property
    def _tokenizer(self) -> Any:
        from sudachipy import Dictionary

        # Its middle units keep 図書館 whole, and split 運転免許証.
        return Dictionary(dict="core").tokenizer("B")
