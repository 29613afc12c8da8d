"""A corpus as the judge of a user's words."""

from functools import lru_cache

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.equivalents import frequencies
from xgrasp.languages.tagset import PartOfSpeech
from xgrasp.pmi.terms import Term
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.thesaurus.spaces import Spaces

_REMEMBERED_WORDS = 1 << 16
_UNSEEN_COUNT = 0.5
_MOST_LIKENESS = 0.05
_LIKENESS_POWER = 2


class Reference:
    """Looks a passage's words up in a corpus."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.store = corpus.tokens
        self.table = CollocationTable(corpus.parts["collocations"])
        self.lemma_id = lru_cache(_REMEMBERED_WORDS)(self.store.lemma_id)

    def lemma_ids(self, lemmas: list[str]) -> Array:
        """Return each lemma's id, which is the boundary's if the corpus lacks it."""
        return np.fromiter(map(self.lemma_id, lemmas), np.int64, len(lemmas))

    def shares(self, lemmas: list[str]) -> Array:
        """Return each lemma's share of the tokens, which is never quite 0."""
        counts = frequencies(self.store, self.lemma_ids(lemmas)) + _UNSEEN_COUNT
        return np.asarray(counts / (self.store.token_count + 1))

    def likeness(self, part: PartOfSpeech, word: str, others: list[str]) -> Array:
        """Guess from any word vectors the chance that each other is put as `word`."""
        if "vectors" not in self.corpus.parts:
            return np.zeros(len(others))
        spaces = Spaces(self.corpus)
        own, *profiles = (spaces.pmi(Term((each,), part)) for each in (word, *others))
        cosines = np.array([own.cosine(each) if own and each else 0 for each in profiles])
        return np.asarray(_MOST_LIKENESS * np.maximum(cosines, 0) ** _LIKENESS_POWER)
