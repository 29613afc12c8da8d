"""What `terms` returns."""

from dataclasses import dataclass
from typing import Literal

from xgrasp.results import Result
from xgrasp.store.origins import Origin


@dataclass(frozen=True)
class Variant(Result):
    """Another translation of a term, and the segments that have it in place of the usual one."""

    target: str
    count: int


@dataclass(frozen=True)
class Term(Result):
    """An entry of a glossary. Counts are of segments."""

    source: str
    target: str
    count: int
    source_count: int
    significance: float
    score: float
    """Keyness or cohesion, lowered by any doubt that it is a term."""
    inconsistent: bool
    variants: tuple[Variant, ...]
    source_example: str
    target_example: str
    origin: Origin | None = None
    """That of the example."""


@dataclass(frozen=True)
class Glossary(Result):
    """A bitext's terms, best first."""

    source_language: str
    target_language: str
    method: Literal["keyness", "cohesion"]
    terms: tuple[Term, ...]
