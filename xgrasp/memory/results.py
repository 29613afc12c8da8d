"""What `match` returns, and `concordance` from a bitext."""

from dataclasses import dataclass

from xgrasp.grasp.results import Concordance, Line
from xgrasp.index.marks import Span
from xgrasp.index.nearest.results import Match
from xgrasp.results import Result


@dataclass(frozen=True, kw_only=True)
class ParallelLine(Line):
    """A line with the other side of its segment."""

    translation: str
    translation_marks: tuple[Span, ...]
    """The words that translate the match."""
    rendering: str | None
    """What those words count as; None if the links show no counterpart."""


@dataclass(frozen=True)
class Rendering(Result):
    """One way in which a query is translated, and the number of lines that have it."""

    text: str | None
    count: int


@dataclass(frozen=True)
class ParallelConcordance(Concordance):
    """A page of a bitext's lines. `renderings` counts all hits, whichever of them are listed."""

    language: str
    translation_language: str
    renderings: tuple[Rendering, ...]


@dataclass(frozen=True)
class Matches(Result):
    """The stored pairs that are nearest to a sentence, best first."""

    query: str
    language: str
    matches: tuple[Match, ...]
