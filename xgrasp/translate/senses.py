"""Which translations mean the same, and which one a sentence calls for."""

from collections.abc import Sequence

from xgrasp.errors import QueryError
from xgrasp.translate.candidates import Candidate
from xgrasp.translate.direction import Direction

# Cosines. A word in common narrows the others' senses: "play a role" and "play a part".
_SYNONYMOUS, _SYNONYMOUS_BESIDE_ONE_WORD = 0.2, 0.07
_CONTEXT_WEIGHT = 1.0


def synonym_groups(direction: Direction, candidates: Sequence[Candidate]) -> list[int]:
    """Number some translations, from 0, so that near-synonyms have the same number."""
    leaders: list[Candidate] = []
    numbers = []
    for candidate in candidates:
        alike = (n for n, leader in enumerate(leaders) if _are_alike(direction, leader, candidate))
        numbers.append(next(alike, len(leaders)))
        if numbers[-1] == len(leaders):
            leaders.append(candidate)
    return numbers


def _are_alike(direction: Direction, first: Candidate, second: Candidate) -> bool:
    """Say whether two translations match word for word, in part of speech and in meaning."""
    heads = first.citation.heads, second.citation.heads
    least = _SYNONYMOUS_BESIDE_ONE_WORD if first.content & second.content else _SYNONYMOUS
    return len(heads[0]) == len(heads[1]) and all(
        one.lemma == other.lemma
        or (one.tag[:2] == other.tag[:2] and direction.similarity(one.lemma, other.lemma) >= least)
        for one, other in zip(*heads, strict=True)
    )


def fit_to_sentence(direction: Direction, candidates: Sequence[Candidate], sentence: str) -> None:
    """Add to each candidate's score how well it goes with the words of an English sentence."""
    from xgrasp.thesaurus.context import context_fit

    if not candidates:
        return
    if direction.english is None:
        raise QueryError("a context can only choose among translations into English")
    phrases = [" ".join(word.lemma for word in each.citation.words) for each in candidates]
    for each, fit in zip(
        candidates, context_fit(direction.snapshot, phrases, sentence), strict=True
    ):
        each.score += _CONTEXT_WEIGHT * fit
