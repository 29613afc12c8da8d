"""What the reader of every document format yields."""

from collections.abc import Mapping
from typing import NamedTuple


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
