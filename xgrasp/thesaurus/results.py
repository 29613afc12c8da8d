"""What `synonym` and `similar` return."""

from dataclasses import dataclass, field
from typing import Literal

from xgrasp.pmi.results import Ratio
from xgrasp.results import Result


@dataclass(frozen=True)
class Synonym(Result):
    """The choice with the highest score; None if no score is above 0, or the highest is shared."""

    problem: str
    answer: str | None
    scores: dict[str, float]
    method: str
    context_word: str | None = None
    """The word that score 4 took from the context."""
    queries: dict[str, Ratio] = field(default_factory=dict)
    """For scores 1 to 4, by choice."""
    evidence: dict[str, dict[str, float]] = field(default_factory=dict)
    """For `best`: by choice, what each kind of evidence gave."""
    note: str | None = None
    """What the method had to do without."""
    note_code: Literal["without-vectors", "without-context"] | None = None
    """The same, for a program to read."""
    corpus: str = ""
    """The text that was read: "general", "bitext" or "both"."""
    unknown: list[str] = field(default_factory=list)
    """The problem and the choices that this text lacks."""
    context_ignored: bool = False
    """Whether a sentence was given to a method that reads none."""


@dataclass(frozen=True)
class SimilarWord(Result):
    """A word with the probability that it is a synonym."""

    word: str
    score: float
    pos: str


@dataclass(frozen=True)
class Similar(Result):
    """The words most like a word that is used as `pos`, best first."""

    query: str
    pos: str | None
    similar: list[SimilarWord]
    other_pos: list[str]
    """The other parts of speech that the word often has."""
    note: str | None
