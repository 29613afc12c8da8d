"""What `check` returns."""

from dataclasses import dataclass
from typing import Literal

from xgrasp.grasp.results import Citation
from xgrasp.results import Result

MAX_TEXT_CHARACTERS = 100_000
"""The longest text that is checked at once."""
MAX_FILE_CHARACTERS = 20_000_000

Fault = Literal[
    "verb", "adjective", "wrong-preposition", "missing-preposition", "needless-preposition"
]
Caveat = Literal["small-corpus", "bitext-only", "no-bitext", "not-english"]


@dataclass(frozen=True)
class Usage(Result):
    """How often the corpora have a wording, which is given in dictionary forms."""

    phrase: str
    count: int
    example: Citation | None = None
    via: str | None = None
    """A foreign word that is translated both by the word found and by its replacement."""


@dataclass(frozen=True)
class Evidence(Result):
    """The wording that was found, and that of each replacement in turn."""

    found: Usage
    replacements: tuple[Usage, ...]


@dataclass(frozen=True)
class Suggestion(Result):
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
    doubt: bool
    """Whether the words may well be right. Only a thorough check has such suggestions."""


@dataclass(frozen=True)
class Check(Result):
    """A text's suggestions, which are in order and never overlap."""

    text: str
    suggestions: tuple[Suggestion, ...]
    caveats: tuple[Caveat, ...]
    """What limits the model as a judge of this text."""
    notes: tuple[str, ...]
    """Each caveat as a sentence."""
    corrected: str
    """The text with each first replacement made."""
