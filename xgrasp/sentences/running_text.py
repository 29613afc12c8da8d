"""One side of what the sentence aligner is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from xgrasp.languages import Language


class Break(IntEnum):
    """What the layout has after a sentence."""

    NONE = 0
    PARAGRAPH = 1
    BEFORE_HEADING = 2
    AFTER_HEADING = 3


@dataclass(frozen=True)
class RunningText:
    """The sentences of a text in one language."""

    language: Language
    sentences: Sequence[str]
    breaks: Sequence[int] = ()
    """The `Break` after each, if the text has paragraphs."""
    clues: Sequence[Sequence[str]] = ()
    """For each, strings that its translation is likely to have too."""
