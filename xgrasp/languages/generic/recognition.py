"""Tells a language's text from another's, cheaply: by its script and its commonest words."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from xgrasp.languages.codes import is_known_language
from xgrasp.languages.parts import Part
from xgrasp.languages.scripts import HAN, KANA, LATIN, LETTER, THAI

if TYPE_CHECKING:
    from xgrasp.languages.language import Language

_LETTERS = {
    "zh yue": HAN,
    "ja": HAN + KANA,
    "ko": "\uac00-\ud7a3",
    "bg ru uk": "\u0400-\u04ff",
    "el": "\u0370-\u03ff",
    "he": "\u05d0-\u05ea",
    "ar fa": "\u0620-\u06d3",
    "hi": "\u0900-\u097f",
    "ta": "\u0b80-\u0bff",
    "th": THAI,
}
_LEAST_COMMON_SHARE = 0.03
_SAMPLED_SENTENCES = 200
_SAMPLED_CHARACTERS = 300


class Recognition(Part):
    """Knows a language by its letters."""

    knows_words = False
    """Whether it can be told from other languages of its script."""

    def __init__(self, language: "Language") -> None:
        super().__init__(language)
        self.letter = _letter_of(language.code)
        """Matches one of its letters. Languages of one script share this very object."""
        self.has_own_script = self.letter not in (LATIN, LETTER)
        """Whether its letters set it apart from the Latin terms that any text has."""

    def has_letters(self, text: str) -> bool:
        """Say whether a text, such as a query, has any letter of the language."""
        return self.letter.search(text) is not None

    def fits(self, text: str, other: "Language") -> bool:
        """Say whether a text has the language's letters, and is not plainly in another."""
        if not self.letter.search(text):
            return False
        if self.letter is LATIN and not text.isascii() and other.recognition.has_own_script:
            # It may quote a few characters, as in "茶 means tea".
            quoted = len(other.recognition.letter.findall(text))
            return not quoted or 2 * quoted <= len(self.letter.findall(text))
        return True

    def share_written(self, texts: Sequence[str], other: "Language") -> float:
        """Return the share of texts that, by their script, are in this language and not `other`."""
        texts = [text for text in texts if LETTER.search(text)]
        fitting = [text for text in texts if self.letter.search(text)]
        if not self.has_own_script and other.recognition.has_own_script:
            # Text in any script has Latin terms in it, but seldom the other way round.
            foreign = other.recognition.letter
            fitting = [text for text in fitting if len(foreign.findall(text)) * 8 < len(text)]
        return len(fitting) / max(1, len(texts))

    def common_word_share(self, texts: Sequence[str]) -> float:
        """Return the share of words that are common in this language alone; 0 if none is known."""
        return 0.0

    def has_common_words(self, texts: Sequence[str], beyond: float = 0.0) -> bool:
        """Say whether the `common_word_share` is that of its prose, with `beyond` to spare."""
        return self.common_word_share(texts) > _LEAST_COMMON_SHARE + beyond

    def foreign_share(self, sentences: Sequence[str]) -> float:
        """Return the share of a sample's characters that are in another language's sentences."""
        sample = sentences[:: 1 + len(sentences) // _SAMPLED_SENTENCES]
        foreign = sum(len(text) for text in sample if self._is_foreign(text[:_SAMPLED_CHARACTERS]))
        return foreign / max(1, sum(map(len, sample)))

    def regional_tag(self, texts: Sequence[str]) -> str:
        """Return the fullest language tag that a sample of its text shows, such as zh-TW."""
        return self.language.code

    def _is_foreign(self, sentence: str) -> bool:
        return not self.letter.search(sentence) and LETTER.search(sentence) is not None


@cache
def _letter_of(code: str) -> re.Pattern[str]:
    """Return a pattern for one letter of a language; any letter if its script is not known."""
    for codes, letters in _LETTERS.items():
        if code in codes.split():
            return re.compile(f"[{letters}]")
    return LATIN if is_known_language(code) else LETTER
