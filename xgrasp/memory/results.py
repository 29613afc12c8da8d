"""What `match` returns, and `concordance` from a bitext."""

from dataclasses import dataclass

from xgrasp.grasp.results import Concordance, Line
from xgrasp.results import Result
from xgrasp.store.origins import Origin

Span = tuple[int, int]
"""A start and an end in a text, in code points."""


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
class Match(Result):
    """A stored pair that is like the query. Source and target are the bitext's."""

    source: str
    target: str
    similarity: float
    """One less the edit distance per unit of the longer text; 1 only for the very same text."""
    origin: Origin | None
    query_marks: tuple[Span, ...]
    """What the query has and the stored text lacks."""
    source_marks: tuple[Span, ...]
    target_marks: tuple[Span, ...]
    """The reverse, and on the other side the words that are linked to it: what to edit."""


@dataclass(frozen=True)
class Matches(Result):
    """The stored pairs that are nearest to a sentence, best first."""

    query: str
    language: str
    matches: tuple[Match, ...]
