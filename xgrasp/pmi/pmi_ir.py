"""Scores 1 to 4 of Turney (2001), "Mining the Web for Synonyms", equations 3 to 6."""

from collections.abc import Sequence
from fractions import Fraction

from xgrasp.pmi.expressions import And, Expression, Near, Not, Words
from xgrasp.pmi.hits import HitCounter
from xgrasp.pmi.results import Ratio


def queries(
    method: str, problem: Words, choice: Words, negation: Words, context: Words | None = None
) -> tuple[Expression, Expression]:
    """Return a score's numerator and denominator. Score 4 without a context word is score 3."""
    if method == "score1":
        return And((problem, choice)), choice
    together = Near((problem,), (choice,))
    if method == "score2":
        return together, choice
    narrowing = (context,) if context and method == "score4" else ()
    return (
        And((together, *narrowing, Not(Near((problem, choice), (negation,))))),
        And((choice, *narrowing, Not(Near((choice,), (negation,))))),
    )


def ratio(
    counter: HitCounter, method: str, problem: str, choice: str, context: str | None = None
) -> Ratio:
    """Estimate p(problem | choice)."""
    both, alone = queries(
        method, Words(problem), Words(choice), counter.negation, Words(context) if context else None
    )
    return Ratio(str(both), counter.hits(both), str(alone), counter.hits(alone))


def context_word(counter: HitCounter, problem: str, candidates: Sequence[str]) -> str | None:
    """Return the candidate with the highest score 3, the rarer of equals, unless all score 0."""
    found = []
    for word in candidates:
        both, alone = queries("score3", Words(problem), Words(word), counter.negation)
        if together := counter.hits(both):
            found.append((counter.frequency(Words(word)), together, word, alone))
    # Denominators are slow to count. After the likeliest word's, most soon grow too large to win.
    best, highest = None, (Fraction(0), 0)
    for frequency, together, word, alone in sorted(found, key=lambda each: each[0] / each[1]):
        if best is None:
            hits = counter.hits(alone)
        else:
            hits = counter.hits_up_to(alone, Words(word), together // highest[0])
        if (rank := (Fraction(together, hits), -frequency)) > highest:
            best, highest = word, rank
    return best
