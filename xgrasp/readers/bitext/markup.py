"""Removing tags from a text without joining the words on their two sides."""

import re

from xgrasp.languages.scripts import SPACED_LETTER_OR_DIGIT

GAP_MARK = "\ufdd0"
"""Stands for a lone code, until it is known whether words meet there. It is a noncharacter."""
# A word may also end in a combining accent, or in a vowel sign of an Indic script.
_WORD_END = f"{SPACED_LETTER_OR_DIGIT}|[.,;:!?\u0300-\u036f\u0900-\u0dff]"
_GAP_IN_WORDS = re.compile(f"(?<={_WORD_END}){GAP_MARK}++(?={SPACED_LETTER_OR_DIGIT})")

_TAG = re.compile(r"<(?P<closing>/)?(?P<name>[A-Za-z][\w:-]*+)(?:\s[^<>]*+)?/?>")
_UNSHOWN = re.compile(r"<!--[^<]*?-->|<(style|script|rt|rp)\b[^<>]*+>[^<]*+</\1>", re.IGNORECASE)
_EMPTY_TAGS = {"br", "hr", "img"}
_WITHIN_WORDS = {"a", "b", "i", "u", "s", "em", "strong", "span", "font", "sub", "sup", "ruby"}


def without_marks(text: str) -> str:
    """Replace each `GAP_MARK` by a space between two words, and by nothing elsewhere."""
    return _GAP_IN_WORDS.sub(" ", text).replace(GAP_MARK, "") if GAP_MARK in text else text


def without_html(text: str) -> str:
    """Return what a browser shows of some HTML, with its entities still escaped."""
    if "<" in text:
        text = _TAG.sub(_gap_of_tag, _UNSHOWN.sub("", text))
    return without_marks(text)


def without_paired_html(text: str) -> str:
    """Drop the markup of a program's message. An unclosed tag, such as `<file>`, is text."""
    if "<" not in text:
        return text
    closed = {tag["name"] for tag in _TAG.finditer(text) if tag["closing"]} | _EMPTY_TAGS

    def replacement(tag: re.Match[str]) -> str:
        return _gap_of_tag(tag) if tag["name"] in closed else tag[0]

    return without_marks(_TAG.sub(replacement, text))


def _gap_of_tag(tag: re.Match[str]) -> str:
    return "" if tag["name"].lower() in _WITHIN_WORDS else GAP_MARK
