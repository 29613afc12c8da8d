"""What `check` returns."""

from dataclasses import dataclass
from typing import Literal

from xgrasp.grasp.results import Citation

MAX_TEXT_CHARACTERS = 100_000
"""The longest text that is checked at once."""
MAX_FILE_CHARACTERS = 20_000_000

Fault = Literal[
    "verb", "adjective", "wrong-preposition", "missing-preposition", "needless-preposition"
]
Caveat = Literal["small-corpus", "bitext-only", "no-bitext"]


@dataclass(frozen=True)
class Usage:
    """How often the corpora have a wording, which is given in dictionary forms."""

    phrase: str
    count: int
    example: Citation | None = None
    via: str | None = None
    """A foreign word that is translated both by the word found and by its replacement."""


@dataclass(frozen=True)
class Evidence:
    """The wording that was found, and that of each replacement in turn."""

    found: Usage
    replacements: tuple[Usage, ...]


@dataclass(frozen=True)
class Suggestion:
    """`text[:start] + replacement + text[end:]` is the mended text, spaces included.

    So an insertion has an empty span and "to ", and a deletion has "about " and "".
    """

    start: int
    end: int
    found: str
    replacements: tuple[str, ...]
    kind: Fault
    reason: str
    evidence: Evidence


@dataclass(frozen=True)
class Check:
    """A text's suggestions, which are in order and never overlap."""

    text: str
    suggestions: tuple[Suggestion, ...]
    caveats: tuple[Caveat, ...]
    """What limits the model as a judge."""
    notes: tuple[str, ...]
    """Each caveat as a sentence."""
