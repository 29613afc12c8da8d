"""Tells English from other languages of the Latin script by its commonest words."""

import re
from collections.abc import Sequence

from xgrasp.languages.generic import recognition
from xgrasp.languages.scripts import LATIN, LETTER

# Words such as "a", "in" and "was" are left out, as other languages have them too.
_ONLY_ENGLISH = re.compile(
    r"\b(?:the|and|you|your|that|this|with|it|are|be|not|from|have|she|they|what|which|would|shall)\b"
)
_LEAST_LATIN = 0.85
_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH_WORDS = "the of and to is that it was for with he she you are this be not they"
# Common in other languages of the Latin script, and not in English.
_FOREIGN_WORDS = """
    der die das und ist nicht ein eine ich sie mit auf für von zu sich auch dem wir
    le la les des du et est une que qui dans pour pas je il elle nous vous sur ce à de
    el los las y en por con una del es se un para não uma os em é che di della è sono
    het een van niet zijn och att är det som på og ikke er ja ei että się nie na że jest
    și în bir ve bu yang dan và của là không az egy hogy nem
"""
_ENGLISH, _FOREIGN = frozenset(_ENGLISH_WORDS.split()), frozenset(_FOREIGN_WORDS.split())


class Recognition(recognition.Recognition):
    """Knows English by its letters and words."""

    knows_words = True

    def common_word_share(self, texts: Sequence[str]) -> float:
        """Return the share of words that are common in English alone: about 0.15 in its prose."""
        text = " ".join(texts).lower()
        return len(_ONLY_ENGLISH.findall(text)) / max(1, len(text.split()))

    def _is_foreign(self, sentence: str) -> bool:
        """Ask for signs of another language; a heading or a list of nouns has none of English."""
        # English may quote a few characters; a line of a bitext has more.
        if len(LATIN.findall(sentence)) < _LEAST_LATIN * len(LETTER.findall(sentence)):
            return True
        words = _WORD.findall(sentence[:1].lower() + sentence[1:])
        return sum(word in _FOREIGN for word in words) > sum(word in _ENGLISH for word in words)
