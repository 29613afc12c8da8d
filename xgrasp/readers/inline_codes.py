"""Dropping what translation tools keep in a segment of its document's formatting.

A lone code, such as a line break, keeps the words on its two sides apart. A paired one does not.
"""

import re

from lxml import etree

from xgrasp.readers.safe_xml import Element

# Codes that tools write as text.
OMEGAT_CODES = re.compile(r"</?[a-z]{1,3}\d+>|(?P<lone><[a-z]{1,3}\d+/>)")
PHRASE_CODES = re.compile(r"\{[\dbiu^_]{1,4}>|<[\dbiu^_]{1,4}\}|(?P<lone>\{(?:\d+|j)\})")

_PAIRED = ("{*}bpt", "{*}ept")
_LONE = ("{*}ph", "{*}it", "{*}ut", "{*}x", "{*}cp")
_MARK = "\ufffc"
_GAP_IN_WORDS = re.compile(f"(?<=[A-Za-z0-9.,;:!?]){_MARK}++(?=[A-Za-z0-9])")


def text_of(segment: Element | None, written_codes: re.Pattern[str] | None) -> str:
    """Return a TMX or XLIFF segment's text, without codes as elements or as `written_codes`."""
    if segment is None:
        return ""
    text = _marked_text(segment) if len(segment) else segment.text or ""
    if written_codes:
        text = written_codes.sub(lambda code: _MARK if code["lone"] else "", text)
    return _GAP_IN_WORDS.sub(" ", text).replace(_MARK, "") if _MARK in text else text


def _marked_text(segment: Element) -> str:
    for mark in list(segment.iter("{*}mrk")):
        if _is_tracked_deletion(mark):
            mark.clear(keep_tail=True)
    for code in segment.iter(*_LONE):
        code.tail = _MARK + (code.tail or "")
    etree.strip_elements(segment, *_PAIRED, *_LONE, with_tail=False)
    return "".join(segment.itertext())


def _is_tracked_deletion(mark: Element) -> bool:
    """Recognise the deleted text of Trados and of memoQ."""
    return bool(mark.get("mtype") == "x-sdl-deleted" or mark.get("{MQXliff}tctype") == "del")
