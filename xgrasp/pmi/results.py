"""What `hits` and the PMI-IR scores return."""

from dataclasses import dataclass

from xgrasp.results import Result


@dataclass(frozen=True)
class Hits(Result):
    """How many of a corpus's `documents` satisfy an expression."""

    query: str
    hits: int
    documents: int
    corpus: str


@dataclass(frozen=True)
class Ratio(Result):
    """The two queries behind one of the paper's scores, and their hits."""

    numerator: str
    numerator_hits: int
    denominator: str
    denominator_hits: int

    @property
    def score(self) -> float:
        """The quotient, or 0 without hits."""
        return self.numerator_hits / self.denominator_hits if self.numerator_hits else 0.0
