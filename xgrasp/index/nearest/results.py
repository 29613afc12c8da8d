"""What `match` lists, and `translate-query` offers for a whole sentence."""

from dataclasses import dataclass

from xgrasp.index.marks import Span
from xgrasp.results import Result
from xgrasp.store.origins import Origin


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
