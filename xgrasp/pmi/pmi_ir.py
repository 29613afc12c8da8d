"""Scores 1 to 4 of Turney (2001), "Mining the Web for Synonyms", equations 3 to 6."""

from collections.abc import Callable, Iterable

from xgrasp.pmi.expressions import And, Expression, Near, Not, Phrase
from xgrasp.pmi.results import Ratio

Hits = Callable[[Expression], int]

_NOT = (Phrase("not"),)


def queries(
    method: str, problem: Phrase, choice: Phrase, context: Phrase | None = None
) -> tuple[Expression, Expression]:
    """Return a score's numerator and denominator. Score 4 without a context word is score 3."""
    if method == "score1":
        return And((problem, choice)), choice
    together = Near((problem,), (choice,))
    if method == "score2":
        return together, choice
    narrowing = (context,) if context and method == "score4" else ()
    return (
        And((together, *narrowing, Not(Near((problem, choice), _NOT)))),
        And((choice, *narrowing, Not(Near((choice,), _NOT)))),
    )


def ratio(hits: Hits, method: str, problem: str, choice: str, context: str | None = None) -> Ratio:
    """Estimate p(problem | choice)."""
    both, alone = queries(
        method, Phrase(problem), Phrase(choice), Phrase(context) if context else None
    )
    return Ratio(str(both), hits(both), str(alone), hits(alone))


def context_word(hits: Hits, problem: str, candidates: Iterable[str]) -> str | None:
    """Return the first candidate with the highest score 3, unless all score 0."""
    best, highest = None, 0.0
    for candidate in candidates:
        both, alone = queries("score3", Phrase(problem), Phrase(candidate))
        if (together := hits(both)) and (score := together / hits(alone)) > highest:
            best, highest = candidate, score
    return best
