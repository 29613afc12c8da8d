"""What `eval synonyms` returns."""

from dataclasses import dataclass

from xgrasp.results import Result


@dataclass(frozen=True)
class QuestionsScore(Result):
    """A method's result on synonym questions. An unanswered question counts as wrong."""

    questions: int
    answered: int
    correct: int
    accuracy: float
    method: str
    settings: dict[str, object]


@dataclass(frozen=True)
class RatingsScore(Result):
    """How well a method's scores rank pairs of words as people's ratings do."""

    pairs: int
    scored: int
    """The pairs with a score other than 0. All pairs count in the correlation."""
    spearman: float | None
    method: str
    settings: dict[str, object]
