"""Cuts and lemmatizes Korean with Kiwi."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from xgrasp.languages.generic.morphemes import Morpheme, MorphemeAnalysis

_PREDICATES = ("VV", "VA", "VX", "VCP", "VCN", "XSV", "XSA")
# What a particle or an ending is after a vowel, or after a dark one.
_SAME_AS = {"을": "를", "이": "가", "은": "는", "과": "와", "으로": "로", "았": "었", "아": "어"}
_SYLLABLE = re.compile("[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|.")
_WORD = re.compile(r"\S+")


class Analysis(MorphemeAnalysis):
    """Tokens are whole syllables. One that two morphemes share goes to the first: 갑|니다."""

    modules = ("kiwipiepy", "kiwipiepy_model")

    def morphemes(self, text: str) -> Iterator[Morpheme]:
        """Syllables that are saved as their letters, as macOS does, are put together first."""
        places: Sequence[int] = range(len(text) + 1)
        if not unicodedata.is_normalized("NFC", text):
            parts = _SYLLABLE.findall(text)
            text = "".join(unicodedata.normalize("NFC", part)[0] for part in parts)
            places = [0, *accumulate(map(len, parts))]
        done = 0
        for each in self._kiwi.tokenize(text):
            # Kiwi takes a name of several words for one morpheme.
            for word in _WORD.finditer(text, max(each.start, done), each.end):
                done, is_predicate = word.end(), each.tag.startswith(_PREDICATES)
                lemma = f"{each.form}다" if is_predicate else word[0]
                if each.tag.startswith(("E", "J")):
                    lemma = f"-{_SAME_AS.get(lemma, lemma)}"
                elif each.tag == "NP":
                    lemma = each.form
                yield Morpheme(places[word.start()], places[done], lemma, is_predicate)

    @cached_property
    def _kiwi(self) -> Any:
        from kiwipiepy import Kiwi

        return Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False)
