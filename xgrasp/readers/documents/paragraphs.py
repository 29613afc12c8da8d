"""What the reader of every document format yields, and how it makes one line of several."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from xgrasp.errors import DataError
from xgrasp.languages.scripts import HAN, KANA, THAI
from xgrasp.readers.cleaning.lines import visible
from xgrasp.readers.documents.sides import differ_in_script

MAX_PARAGRAPHS, MAX_CHARACTERS = 500_000, 50_000_000
MAX_COLUMNS = 63
"""Word allows no more. Any further cells of a row count as its last."""
LINE_BREAK = "\u2028"
"""Stands for a break that the author made within a paragraph."""

_UNSPACED, _WIDE_MARK = f"[{HAN}{KANA}{THAI}ー“”‘’]", "[\u3000-\u303f\uff01-\uff60]"
_WRAPPED_UNSPACED = re.compile(
    f"\n(?:(?<={_UNSPACED}\n)(?={_UNSPACED})(?<![”’]\n(?=[“‘]))|(?<={_WIDE_MARK}\n)|(?={_WIDE_MARK}))"
)
_SPACES = re.compile(" {2,}")
_ENDS_WITH_MARK = re.compile(r"""[.?!…:;。！？：；।؟]["'”’»«)」』）\s]*$""")


class Paragraph(NamedTuple):
    """A paragraph, heading, list item, table cell or run of cues. No sentence crosses its end."""

    text: str
    """On one line, not empty, and without markup."""
    place: Mapping[str, str] = {}
    """The fields that its origin gets, such as `page` or `time`. `paragraph` is counted for it."""
    is_heading: bool = False
    line: int = 0
    """The line that it starts on, in a format where that helps to find it."""
    clues: tuple[str, ...] = ()
    """Strings that its translation is likely to have too, such as each second that a cue spans.

    The sentence aligner takes them for words that are the same in both languages.
    """
    cell: tuple[int, int, int] | None = None
    """The numbers of the table, row and column that it is in. Columns count from 0."""


def ends_with_mark(text: str) -> bool:
    """Say whether a text ends as a sentence or clause does."""
    return _ENDS_WITH_MARK.search(text[-20:]) is not None


def one_line(lines: Iterable[str]) -> str:
    """Join lines, with no space where the script has none.

    >>> one_line(["It is ", "tea."]), one_line(["这是", "茶。"])
    ('It is tea.', '这是茶。')
    """
    text = "\n".join(filter(None, map(str.strip, lines)))
    return _SPACES.sub(" ", visible(_WRAPPED_UNSPACED.sub("", text))).strip()


def texts_of(block: str) -> Iterator[str]:
    """Yield a block of text as one line, or as several where a line's end plainly ends a text."""
    lines: list[str] = []
    for written in block.split(LINE_BREAK):
        for place, line in enumerate(filter(str.strip, written.split("\n"))):
            if lines and (place == 0) + ends_with_mark(lines[-1]) + _turns(lines[-1], line) > 1:
                yield from filter(None, [one_line(lines)])
                lines = []
            lines.append(line)
    yield from filter(None, [one_line(lines)])


def _turns(line: str, following: str) -> bool:
    """Say whether a translation may start on the next line."""
    return differ_in_script(line, following) and not following.lstrip()[0].islower()


def check_count(name: str, paragraphs: int, characters: int) -> None:
    """Refuse a document that is too long to hold in memory."""
    if paragraphs > MAX_PARAGRAPHS or characters > MAX_CHARACTERS:
        raise DataError(
            "long-document",
            "{file} passes the limit of {paragraphs:,} paragraphs or {characters:,} characters "
            "for a document; save it as text, or in parts",
            file=name,
            paragraphs=MAX_PARAGRAPHS,
            characters=MAX_CHARACTERS,
        )
