"""Cleans one line, of a corpus or a bitext: entities, control characters and tokenizers' marks."""

import html
import re
from collections.abc import Callable
from html.entities import html5
from typing import TYPE_CHECKING

from xgrasp.languages.escapes import BRACKETS

if TYPE_CHECKING:
    from xgrasp.languages import Language

GAP = "…"
"""Stands for words that were withheld, so that those on either side do not become neighbours."""

# Without the semicolon, "R&D" and "?a=1&copy=2" would lose letters.
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_BREAKS = re.compile("[\t-\r\x1c-\x1f\x85\xa0\u2028\u2029\u202f]+")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # A terminal's colours
    "\xad (?<=[^\\W\\d]\xad )(?=[a-z])|"  # A soft hyphen at which a line was once broken
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff"
    "\ufeff\ufffe]"
)
# Word's bullets, which come out of a PDF as private characters of the Symbol and Wingdings fonts.
_BULLET = re.compile("[\uf0b7\uf0a7\uf0d8\uf0fc\uf076]")


def _bracket(found: re.Match[str]) -> str:
    return BRACKETS[found[0].strip().upper()]


def _joined_pieces(found: re.Match[str]) -> str:
    return found[0].replace(" ", "").replace("▁", " ")


# A pattern is tried only on a line that has its sign, which is far quicker to look for.
_MARKS: tuple[tuple[str, re.Pattern[str], str | Callable[[re.Match[str]], str]], ...] = (
    # subword-nmt: "signi@@ ficant"
    ("@@", re.compile(r"@@(?<=[^\s@]@@)(?: |$)"), ""),
    # Moses and WikiText: "well @-@ known", "1 @,@ 000"
    (" @", re.compile(r" @([-/,.])@ "), r"\1"),
    # COCA withholds ten words in every 200.
    ("@ @", re.compile(r"@(?: @){9,}+(?!\S)"), GAP),
    # SentencePiece: "▁signi ficant ▁effect"
    ("▁", re.compile(r"^ *+▁ ?[^\s▁-█].*"), _joined_pieces),
    # WordPiece: "signi ##ficant"
    (" ##", re.compile(r" ##(?<=\w ##)(?=[^\W\d_])"), ""),
    ("B-", re.compile(r"-L[RSC]B- ?| ?-R[RSC]B-"), _bracket),
    ("b-", re.compile(r"(?<!\S)-l[rsc]b-(?: |$)|(?:^| )-r[rsc]b-(?!\S)"), _bracket),
    ("``", re.compile(r"(?<!`)`` ?([^`]*?) ?''"), r"“\1”"),
    ("<unk>", re.compile("<unk>"), GAP),
    ("</s>", re.compile(r"^ *+(?:<s> )?(.*)</s> *$"), r"\1"),
    # pdfminer, for a glyph that it has no character for
    ("(cid:", re.compile(r"\(cid:[0-9]{1,5}\)"), ""),
)


def clean(text: str, language: "Language | None" = None) -> str:
    """Return a line of raw text as it was written for people to read.

    Given the `language`, contractions that a tokenizer cut apart are joined too.

    >>> clean("R&amp;D is well @-@ known -LRB- signi@@ ficant -RRB- ")
    'R&D is well-known (significant)'
    """
    text = without_entities(text)
    if not text.isprintable():
        text = visible(text)
    if _may_have_marks(text):
        for sign, pattern, replacement in _MARKS:
            if sign in text:
                text = pattern.sub(replacement, text)
    return (language.spelling.join_contractions(text) if language else text).strip()


def clean_lines(text: str, language: "Language") -> str:
    """Clean each line of a text, looking for each mark in the whole text first."""
    text = without_entities(text)
    lines = [(line if line.isprintable() else visible(line)).strip() for line in text.split("\n")]
    for sign, pattern, replacement in _MARKS if _may_have_marks(text) else ():
        if sign in text:
            lines = [
                pattern.sub(replacement, line).strip() if sign in line else line for line in lines
            ]
    return language.spelling.join_contractions("\n".join(lines))


def visible(line: str) -> str:
    """Return a text on one line, without control and invisible characters."""
    return _BULLET.sub("•", _INVISIBLE.sub("", _BREAKS.sub(" ", line)))


def _may_have_marks(text: str) -> bool:
    """Rule out nearly all lines by single characters, which are the quickest to look for."""
    if "@" in text or "▁" in text or "#" in text or "`" in text or "<" in text:
        return True
    return ("-" in text and ("B-" in text or "b-" in text)) or (":" in text and "(cid:" in text)


def without_entities(text: str) -> str:
    """Return a text with HTML's entities resolved."""
    return _ENTITY.sub(_unescape, text) if "&" in text else text


def _unescape(entity: re.Match[str]) -> str:
    known = entity[0][1] == "#" or entity[0][1:] in html5
    return html.unescape(entity[0]) if known else entity[0]
