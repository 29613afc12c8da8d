"""Signs that two words are opposites or siblings, which keep the same company as synonyms do."""

import math
from collections.abc import Callable

import numpy as np

from xgrasp.index.matcher import words_at
from xgrasp.languages import Language
from xgrasp.pmi.terms import Term, occurrences
from xgrasp.store.tokens import TokenStore
from xgrasp.thesaurus.profiles import Profile, pooled

NEGATION_CONTRAST = 0.9
"""The share of a score that is taken off where one word negates the other."""

_MOST_RIVALS = 3
_RIVAL_CONTRAST = 0.2
_RIVAL_COSINE = 0.25
"""A rival is often set beside a word, and has few of its translations."""
_CLOSER = 3
"""A word sides with a rival if its translations are so many times more like the rival's."""
_SAMPLE = 8000
_CHANCE_COUNT = 0.5


class Pairings:
    """Counts the words that are set beside a word, as in "rich or poor" and "start to finish"."""

    def __init__(self, store: TokenStore, word: str) -> None:
        self._store = store
        self._frequency = store.lemma_count(word)
        starts = occurrences(store, Term((word,), None), _SAMPLE)
        self._sampled = len(starts)
        joiners = {
            store.lemmas.find(joiner): weight
            for joiner, weight in store.language.semantics.joiners.items()
        }
        joiners.pop(None, None)
        found = []
        for direction in (-1, 1):
            beside = store.word_lemmas.take(words_at(store.words, starts, direction))
            for joiner, weight in joiners.items():
                others = words_at(store.words, starts.compress(beside == joiner), 2 * direction)
                found.append(Profile(store.word_lemmas.take(others), np.full(len(others), weight)))
        counts = pooled(found)
        self._counts = dict(zip(counts.keys.tolist(), counts.weights.tolist(), strict=True))

    def strength(self, word: str) -> float:
        """Return a pair's count over the geometric mean of its two frequencies."""
        lemma = self._store.lemmas.find(word)
        if not lemma or lemma not in self._counts:
            return 0.0
        share: float = (self._counts[lemma] - _CHANCE_COUNT) / self._sampled
        return share * math.sqrt(self._frequency / len(self._store.postings[lemma]))


def is_negation(language: Language, first: str, second: str) -> bool:
    """Say whether either word is a negation of the other."""
    negations = language.semantics.negations
    return first in negations(second) or second in negations(first)


def without_negations(language: Language, scores: dict[str, float]) -> dict[str, float]:
    """Mark down the weaker of two similar words, as "willingly" where "unwillingly" is close."""
    marked = dict(scores)
    for word in scores:
        for negated in scores.keys() & language.semantics.negations(word):
            weaker = min(word, negated, key=scores.__getitem__)
            marked[weaker] = scores[weaker] * (1 - NEGATION_CONTRAST)
    return marked


def without_rivals(
    term: Term,
    scores: dict[str, float],
    contrasts: dict[str, float],
    translations: Callable[[Term], Profile],
) -> dict[str, float]:
    """Mark down the similar words that are translated like one of a term's rivals.

    "Slow" is set beside "fast" and seldom beside "rapid", but "rapid" is translated like "fast".
    """
    own = translations(term)
    profiles = {word: translations(Term((word,), term.part)) for word in scores}
    rivals = [
        word
        for word in sorted(scores, key=lambda word: -contrasts[word])
        if contrasts[word] >= _RIVAL_CONTRAST and profiles[word].cosine(own) < _RIVAL_COSINE
    ]
    marked = dict(scores)
    for rival in reversed(rivals[:_MOST_RIVALS]):
        for word, profile in profiles.items():
            cosine = profile.cosine(profiles[rival])
            if cosine > _RIVAL_COSINE and cosine > _CLOSER * profile.cosine(own):
                marked[word] = scores[word] * (1 - contrasts[rival])
    return marked
