"""English words and clitics, for mending text and for laying tokens out."""

import re
from collections.abc import Collection
from itertools import compress

import numpy as np

from xgrasp.languages.generic import spelling

_CLITIC = re.compile(r"['’](?:s|d|m|ll|re|ve)?|n['’]t", re.IGNORECASE)
# Not the Dutch name "van 't Hoff".
_CUT_CLITIC = re.compile(
    r" '(?<=[^\W\d_] ')(?=(?:(?<=n ')(?<![Vv]an ')t|s|re|ve|ll|d|m)(?![\w'-]))"
)


class Spelling(spelling.Spelling):
    """Knows the words that the tagger knows: WordNet's, and those of its training text."""

    coordinators = ("and", "or", "nor", "to")

    def known(self, words: Collection[str]) -> set[str]:
        """Return those of some words that the tagger's lexicon has."""
        from xgrasp.languages.english.features import word_hashes
        from xgrasp.languages.english.tagger import builtin_tagger

        traits = builtin_tagger().lexicon.look_up(word_hashes(list(map(self.normalize, words))))
        return set(compress(words, np.any(traits, axis=1)))

    def join_contractions(self, text: str) -> str:
        """Join "don 't" and "it 's", as Moses cuts them."""
        return _CUT_CLITIC.sub("'", text) if " '" in text else text

    def joins_previous(self, form: str, tag: str) -> bool:
        """Say whether a token is written with no space before it."""
        is_clitic = tag != "``" and _CLITIC.fullmatch(form) is not None
        return is_clitic or tag in ("HYPH", "''") or super().joins_previous(form, tag)

    def joins_next(self, form: str, tag: str) -> bool:
        """Say whether a token is written with no space after it."""
        return tag in ("HYPH", "``") or super().joins_next(form, tag)
