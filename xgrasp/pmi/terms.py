"""Terms: the words and phrases whose meanings are compared, and where they occur."""

from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.sampling import evenly
from xgrasp.index.slots import Slot, lemma_slot
from xgrasp.index.words import lemmas_of
from xgrasp.languages.tagset import PartOfSpeech
from xgrasp.store.tokens import TokenStore

_MOST_EXTRA = 10
"""How many times more tokens are sampled, at most, to find those of a rare part of speech."""


class Term(NamedTuple):
    """A word or a phrase, as lemmas."""

    lemmas: tuple[str, ...]
    part: PartOfSpeech | None


def possible_lemmas(store: TokenStore, typed: str) -> list[int]:
    """Return a word's lemmas, even if the store has only other forms of it."""
    if found := lemmas_of(store, typed):
        return found
    return list(
        filter(None, map(store.lemmas.find, store.language.morphology.possible_lemmas(typed)))
    )


def occurrences(store: TokenStore, term: Term, most: int) -> Array:
    """Return where a term starts, thinned out evenly to about `most` places."""
    lemmas = list(map(store.lemma_id, term.lemmas))
    if not lemmas or not all(lemmas):
        return np.arange(0)
    if len(lemmas) > 1:
        return evenly(phrase_starts(store, [lemma_slot(store, [each]) for each in lemmas]), most)
    starts = store.postings[lemmas[0]]
    if term.part is None:
        return evenly(starts, most).astype(np.int64)
    slot = term_slot(store, term)
    starts = evenly(starts, most * min(len(starts) // max(slot.count, 1), _MOST_EXTRA))
    return starts.compress(slot.accepts(store.words.take(starts))).astype(np.int64)


def term_slot(store: TokenStore, word: Term) -> Slot:
    """Return the slot for a one-word term's forms that have its part of speech."""
    slot = lemma_slot(store, [store.lemma_id(word.lemmas[0])])
    return slot.tagged(store.language.tagset.tags(word.part)) if word.part else slot
