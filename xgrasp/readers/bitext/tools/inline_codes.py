"""Dropping the formatting codes that tools keep in a segment.

A lone code, such as a line break, keeps the words on its two sides apart. A paired one does not.
"""

import re
from collections.abc import Callable

from lxml import etree

from xgrasp.languages.scripts import SPACED_LETTER_OR_DIGIT
from xgrasp.readers.files.safe_xml import Element

# Codes that tools write as text.
_OMEGAT_CODES = re.compile(r"</?(?P<name>[a-z]{1,3}\d+)>|<[a-z]{1,3}\d+/>")
_PHRASE_CODES = re.compile(r"\{[\dbiu^_]{1,4}>|<[\dbiu^_]{1,4}\}|(?P<lone>\{(?:\d+|j)\})")

_TAG = re.compile(r"<(?P<closing>/)?(?P<name>[A-Za-z][\w:-]*+)(?:\s[^<>]*+)?/?>")
_UNSHOWN = re.compile(r"<!--[^<]*?-->|<(style|script|rt|rp)\b[^<>]*+>[^<]*+</\1>", re.IGNORECASE)
_EMPTY_TAGS = {"br", "hr", "img"}
_WITHIN_WORDS = {"a", "b", "i", "u", "s", "em", "strong", "span", "font", "sub", "sup", "ruby"}

_PAIRED = ("{*}bpt", "{*}ept")
_LONE = ("{*}ph", "{*}it", "{*}ut", "{*}x", "{*}cp")
GAP_MARK = "\ufdd0"
"""Stands for a lone code, until it is known whether words meet there. It is a noncharacter."""
# A word may also end in a combining accent, or in a vowel sign of an Indic script.
_WORD_END = f"{SPACED_LETTER_OR_DIGIT}|[.,;:!?\u0300-\u036f\u0900-\u0dff]"
_GAP_IN_WORDS = re.compile(f"(?<={_WORD_END}){GAP_MARK}++(?={SPACED_LETTER_OR_DIGIT})")


def text_of(segment: Element | None, drop_codes: Callable[[str], str] | None) -> str:
    """Return a TMX or XLIFF segment's text without codes. `drop_codes` takes those in the text."""
    if segment is None:
        return ""
    text = _marked_text(segment) if len(segment) else segment.text or ""
    if drop_codes:
        text = drop_codes(text)
    return without_marks(text)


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


def drop_omegat_codes(text: str) -> str:
    """Drop `<f0>` with its `</f0>`, and mark `<br0/>`. Half a pair, such as `<h1>`, is text."""
    codes = {code[0] for code in _OMEGAT_CODES.finditer(text)}

    def replacement(code: re.Match[str]) -> str:
        if name := code["name"]:
            return "" if {f"<{name}>", f"</{name}>"} <= codes else code[0]
        return GAP_MARK

    return _OMEGAT_CODES.sub(replacement, text) if codes else text


def drop_phrase_codes(text: str) -> str:
    """Drop `{1>` and `<1}`, and mark `{2}`."""
    return _PHRASE_CODES.sub(lambda code: GAP_MARK if code["lone"] else "", text)


def _marked_text(segment: Element) -> str:
    for mark in list(segment.iter("{*}mrk")):
        if _is_tracked_deletion(mark):
            mark.clear(keep_tail=True)
    for code in segment.iter(*_LONE):
        code.tail = GAP_MARK + (code.tail or "")
    etree.strip_elements(segment, *_PAIRED, *_LONE, with_tail=False)
    return "".join(segment.itertext())


def _is_tracked_deletion(mark: Element) -> bool:
    """Recognise the deleted text of Trados and of memoQ."""
    return bool(mark.get("mtype") == "x-sdl-deleted" or mark.get("{MQXliff}tctype") == "del")
