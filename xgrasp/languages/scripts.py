"""Telling languages apart cheaply: by their scripts, and English by its commonest words."""

import re
from collections.abc import Sequence
from functools import cache

from xgrasp.languages.codes import is_known_language

HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u3096\u30a1-\u30fa"
_THAI = "\u0e01-\u0e5b"
_LETTERS = {
    "zh yue": HAN,
    "ja": HAN + _KANA,
    "ko": "\uac00-\ud7a3",
    "bg ru uk": "\u0400-\u04ff",
    "el": "\u0370-\u03ff",
    "he": "\u05d0-\u05ea",
    "ar fa": "\u0620-\u06d3",
    "hi": "\u0900-\u097f",
    "ta": "\u0b80-\u0bff",
    "th": _THAI,
}

LETTER = re.compile(r"[^\W\d_]")
LATIN = re.compile("[A-Za-zÀ-ÖØ-öø-ɏＡ-Ｚａ-ｚ]")
KANA = re.compile(f"[{_KANA}]")
SPACED_LETTER_OR_DIGIT = f"[^\\W_{HAN}{_KANA}々ー{_THAI}]"

LEAST_ENGLISH_SHARE = 0.03
"""The `english_share` above which a text is taken for English."""

# Words such as "a", "in" and "was" are left out, as other languages have them too.
_ENGLISH_WORD = re.compile(
    r"\b(?:the|and|you|your|that|this|with|it|are|be|not|from|have|she|they|what|which|would|shall)\b"
)


@cache
def letter_of(language: str) -> re.Pattern[str]:
    """Return a pattern for one letter of a language; any letter if its script is not known."""
    for languages, letters in _LETTERS.items():
        if language in languages.split():
            return re.compile(f"[{letters}]")
    return LATIN if is_known_language(language) else LETTER


def is_unspaced(language: str) -> bool:
    """Say whether a language is written in wide characters with no spaces between its words."""
    return language in ("zh", "yue", "ja")


def is_japanese(text: str) -> bool:
    """Say whether a text has more kana than Chinese would quote."""
    return KANA.search(text) is not None and len(KANA.findall(text)) > max(1, len(text) / 4)


def share_written_in(texts: Sequence[str], language: str, other_language: str) -> float:
    """Return the share of texts that, by their script, are in `language` and not the other."""
    own, other = letter_of(language), letter_of(other_language)
    texts = [text for text in texts if LETTER.search(text)]
    fitting = [text for text in texts if own.search(text)]
    if own in (LATIN, LETTER) and other not in (LATIN, LETTER):
        # Text in any script has Latin terms in it, but seldom the other way round.
        fitting = [text for text in fitting if len(other.findall(text)) * 8 < len(text)]
    if language == "zh" and sum(map(is_japanese, fitting)) * 2 > len(fitting):
        return 0.0
    return len(fitting) / max(1, len(texts))


def english_share(texts: Sequence[str]) -> float:
    """Return the share of words that are common in English alone: about 0.15 in English prose."""
    text = " ".join(texts).lower()
    return len(_ENGLISH_WORD.findall(text)) / max(1, len(text.split()))


def size_of(text: str, language: str) -> int:
    """Return a length that compares across languages: a Chinese character says three letters."""
    return len(text.encode(errors="replace")) if is_unspaced(language) else len(text)
