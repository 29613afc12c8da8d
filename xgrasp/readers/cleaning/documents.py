"""Cleans a whole text, where the other lines are evidence for what to do with one."""

import re

from xgrasp.languages import Language
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS
from xgrasp.readers.cleaning.broken_words import mend_hyphens, mend_ligatures
from xgrasp.readers.cleaning.lines import clean_lines
from xgrasp.readers.cleaning.pages import without_page_breaks
from xgrasp.settings import TextSettings

_INLINE = "a|abbr|b|big|cite|code|em|font|i|mark|s|small|span|strong|sub|sup|tt|u"
_BREAKING = "blockquote|br|center|dd|div|dl|dt|h|h[1-6]|hr|img|li|ol|p|pre|table|td|th|tr|ul"
_ATTRIBUTES = r"(?: ++[\w-]++=[^<>\n]{0,1000}+)? ?/?"
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}>", re.IGNORECASE)
_BREAKING_TAG = re.compile(rf"</?(?:{_BREAKING}){_ATTRIBUTES}>", re.IGNORECASE)
# A text may mention "the <b> element", or a mean <a>. Markup also closes tags, or breaks lines.
_SIGN_OF_MARKUP = re.compile(
    rf"<(?:/(?:{_INLINE}|{_BREAKING})>|br ?/?>|[ph]> (?-i:[A-Z\"]))", re.IGNORECASE
)
# PDFium puts this character in place of a hyphen and the line end after it.
_PDFIUM_BREAK = re.compile(r"\ufffe(?<=[^\W\d_].)\s*+(?=[^\W\d_])")
_SOFT_BREAK = re.compile(r"\xad(?<=[^\W\d_].)[ \t\r]*+\n\s*+(?=[^\W\d_])")


def sentences_of(text: str, language: Language, settings: TextSettings) -> list[str]:
    """Return a document's sentences. Text that is cut into tokens has one a line, left as it is."""
    if settings.tokens == "raw":
        return language.sentences.split(clean_document(text, language))
    sentences = []
    for line in map(str.strip, text.split("\n")):
        sentences += (
            [line] if len(line) <= MAX_SENTENCE_CHARACTERS else language.sentences.split(line)
        )
    return sentences


def clean_document(text: str, language: Language) -> str:
    """Return a text without markup, page furniture and broken words, its lines cleaned."""
    if "\f" in text:
        text = without_page_breaks(text)
    if "<" in text and _SIGN_OF_MARKUP.search(text):
        text = _BREAKING_TAG.sub("\n\n", _INLINE_TAG.sub("", text))
    if "\ufffe" in text:
        text = _PDFIUM_BREAK.sub("-\n", text)
    if "\xad" in text:
        text = _SOFT_BREAK.sub("", text)
    text = mend_ligatures(text, language)
    return mend_hyphens(clean_lines(text, language), language)
