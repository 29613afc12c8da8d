"""Scores 1 to 4 of Turney (2001), "Mining the Web for Synonyms", equations 3 to 6."""

from collections.abc import Callable, Sequence

from xgrasp.pmi.expressions import And, Expression, Near, Not, Phrase
from xgrasp.pmi.hits import HitCounter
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


def context_word(counter: HitCounter, problem: str, candidates: Sequence[str]) -> str | None:
    """Return the candidate with the highest score 3, the rarer of equals, unless all score 0."""
    best, highest = None, 0.0
    for candidate in sorted(candidates, key=lambda word: counter.frequency(Phrase(word))):
        both, alone = queries("score3", Phrase(problem), Phrase(candidate))
        if not (together := counter.hits(both)):
            continue
        # A common word's denominator is slow to count, and soon too large for the word to win.
        hits = counter.hits_up_to(alone, together / highest) if highest else counter.hits(alone)
        if together / hits > highest:
            best, highest = candidate, together / hits
    return best
