"""Cleaning a pair's text, and deciding whether it can teach anything."""

import re

from xgrasp.languages import Language, get_language
from xgrasp.languages.scripts import LATIN, LETTER
from xgrasp.readers.bitext.interface_text import without_interface_codes
from xgrasp.readers.cleaning.lines import clean
from xgrasp.settings import TextSettings

_WORD = re.compile(r"[^\W_]+")
_MAX_WORDS_IN_NAME = 4
_SLACK = 3
"""Added to the shorter side's size, so that 走 may be "go away now"."""


def clean_pair(
    source: str, target: str, src_lang: Language | None = None, tgt_lang: Language | None = None
) -> tuple[str, str]:
    """Return a raw pair as it was written for people to read."""
    return without_interface_codes(clean(source, src_lang), clean(target, tgt_lang))


def reason_to_skip(source: str, target: str, settings: TextSettings) -> str | None:
    """Return why a pair is left out, or None. Pretokenized text is kept wherever it can be."""
    if not source.strip(" ") or not target.strip(" "):
        return "empty"
    if settings.tokens != "raw":
        return None
    src_lang, tgt_lang = get_language(settings.src_lang), get_language(settings.tgt_lang)
    if _is_same(source, target):
        return None if is_name_or_number(source) else "untranslated"
    if not (_may_be_in(source, src_lang, tgt_lang) and _may_be_in(target, tgt_lang, src_lang)):
        return "wrong_language"
    if bool(_WORD.search(source)) != bool(_WORD.search(target)):
        return "empty"
    shorter, longer = src_lang.size_of(source), tgt_lang.size_of(target)
    if shorter > longer:
        shorter, longer = longer, shorter
    return "length_ratio" if longer > settings.max_length_ratio * (shorter + _SLACK) else None


def _is_same(source: str, target: str) -> bool:
    # Folding Chinese is slow, and the first letters nearly always decide.
    same_start = source[0].casefold()[0] == target[0].casefold()[0]
    return same_start and source.casefold() == target.casefold()


def _may_be_in(text: str, language: Language, other: Language) -> bool:
    recognition = language.recognition
    return recognition.fits(text, other) or (
        not recognition.has_letters(text) and is_name_or_number(text)
    )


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
