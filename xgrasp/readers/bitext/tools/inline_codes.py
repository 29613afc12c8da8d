"""Dropping the formatting codes that tools keep in a segment.

A lone code, such as a line break, keeps the words on its two sides apart. A paired one does not.
"""

import re
from collections.abc import Callable

from lxml import etree

from xgrasp.readers.bitext.markup import GAP_MARK, without_marks
from xgrasp.readers.files.safe_xml import Element

# Codes that tools write as text.
_OMEGAT_CODES = re.compile(r"</?(?P<name>[a-z]{1,3}\d+)>|<[a-z]{1,3}\d+/>")
_PHRASE_CODES = re.compile(r"\{[\dbiu^_]{1,4}>|<[\dbiu^_]{1,4}\}|(?P<lone>\{(?:\d+|j)\})")

_PAIRED = ("{*}bpt", "{*}ept")
_LONE = ("{*}ph", "{*}it", "{*}ut", "{*}x", "{*}cp")


def text_of(segment: Element | None, drop_codes: Callable[[str], str] | None) -> str:
    """Return a TMX or XLIFF segment's text without codes. `drop_codes` takes those in the text."""
    if segment is None:
        return ""
    text = _marked_text(segment) if len(segment) else segment.text or ""
    if drop_codes:
        text = drop_codes(text)
    return without_marks(text)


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
