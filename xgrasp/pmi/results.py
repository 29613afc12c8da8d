"""What `hits`, `synonym`, `similar` and `eval synonyms` return."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Hits:
    """How many of a corpus's `documents` satisfy an expression."""

    query: str
    hits: int
    documents: int
    corpus: str


@dataclass(frozen=True)
class Ratio:
    """The two queries behind one of the paper's scores, and their hits."""

    numerator: str
    numerator_hits: int
    denominator: str
    denominator_hits: int

    @property
    def score(self) -> float:
        """The quotient, or 0 without hits."""
        return self.numerator_hits / self.denominator_hits if self.numerator_hits else 0.0


@dataclass(frozen=True)
class Synonym:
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


@dataclass(frozen=True)
class SimilarWord:
    """A word with its similarity, from 0 to 1."""

    word: str
    score: float
    pos: str


@dataclass(frozen=True)
class Similar:
    """The words most like a word that is used as `pos`, best first."""

    query: str
    pos: str | None
    similar: list[SimilarWord]
    other_pos: list[str]
    """The other parts of speech that the word often has."""
    note: str | None


@dataclass(frozen=True)
class QuestionsScore:
    """A method's result on synonym questions. An unanswered question counts as wrong."""

    questions: int
    answered: int
    correct: int
    accuracy: float
    method: str
    settings: dict[str, object]


@dataclass(frozen=True)
class RatingsScore:
    """How well a method's scores rank pairs of words as people's ratings do."""

    pairs: int
    scored: int
    """The pairs with a score other than 0. All pairs count in the correlation."""
    spearman: float | None
    method: str
    settings: dict[str, object]
