"""Cleaning a pair's text, and deciding whether it can teach anything."""

import html
import re
from html.entities import html5

from xgrasp.languages.scripts import LATIN, LETTER, is_japanese, letter_of, size_of
from xgrasp.settings import TextSettings

# Without the semicolon, "R&D" and "?a=1&copy=2" would lose letters.
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_BREAKS = re.compile("[\t-\r\x1c-\x1f\x85\xa0\u2028\u2029\u202f]+")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # A terminal's colours
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)
_WORD = re.compile(r"[^\W_]+")
_MAX_WORDS_IN_NAME = 4
_SLACK = 3
"""Added to the shorter side's size, so that 走 may be "go away now"."""


def clean(text: str) -> str:
    """Return raw text without entities, control characters and surrounding space."""
    if "&" in text:
        text = _ENTITY.sub(_unescape, text)
    if not text.isprintable():
        text = _INVISIBLE.sub("", _BREAKS.sub(" ", text))
    return text.strip()


def reason_to_skip(source: str, target: str, settings: TextSettings) -> str | None:
    """Return why a pair is left out, or None. Pretokenized text is kept wherever it can be."""
    if not source.strip(" ") or not target.strip(" "):
        return "empty"
    if settings.tokens != "raw":
        return None
    src_lang, tgt_lang = settings.src_lang, settings.tgt_lang
    if _is_same(source, target):
        return None if is_name_or_number(source) else "untranslated"
    if not (_may_be_in(source, src_lang, tgt_lang) and _may_be_in(target, tgt_lang, src_lang)):
        return "wrong_language"
    if bool(_WORD.search(source)) != bool(_WORD.search(target)):
        return "empty"
    shorter, longer = size_of(source, src_lang), size_of(target, tgt_lang)
    if shorter > longer:
        shorter, longer = longer, shorter
    return "length_ratio" if longer > settings.max_length_ratio * (shorter + _SLACK) else None


def _unescape(entity: re.Match[str]) -> str:
    known = entity[0][1] == "#" or entity[0][1:] in html5
    return html.unescape(entity[0]) if known else entity[0]


def _is_same(source: str, target: str) -> bool:
    # Folding Chinese is slow, and the first letters nearly always decide.
    same_start = source[0].casefold()[0] == target[0].casefold()[0]
    return same_start and source.casefold() == target.casefold()


def _may_be_in(text: str, language: str, other_language: str) -> bool:
    own, other = letter_of(language), letter_of(other_language)
    if not own.search(text):
        return is_name_or_number(text)
    if own is LATIN and other is not LATIN and other is not LETTER and not text.isascii():
        # English may quote a few characters, as in "茶 means tea".
        quoted = len(other.findall(text))
        return not quoted or 2 * quoted <= len(own.findall(text))
    return language != "zh" or not is_japanese(text)


def is_name_or_number(text: str) -> bool:
    """Say whether a text could stand in any language, as "iPhone 15" or "3.5%" can."""
    words = _WORD.findall(text)
    if not any(map(LETTER.search, words)):
        return True
    if len(words) > _MAX_WORDS_IN_NAME or text.endswith((".", "?", "!")):
        return False
    return all(LATIN.match(word) or word[0].isdigit() for word in words) and not any(
        word.isalpha() and word.islower() for word in words
    )
