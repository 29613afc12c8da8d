"""A corpus as the judge of a user's words."""

from functools import lru_cache

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.passage import Passage
from xgrasp.grasp.kinds import with_form, word_kinds
from xgrasp.index.equivalents import frequencies
from xgrasp.languages.english.tagset import TAGS
from xgrasp.pmi.terms import Term
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY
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
        self.word_kinds = word_kinds(self.store)
        self.lemma_id = lru_cache(_REMEMBERED_WORDS)(self.store.lemma_id)
        self._kind = lru_cache(_REMEMBERED_WORDS)(self._look_up_kind)

    def lemma_ids(self, lemmas: list[str]) -> Array:
        """Return each lemma's id, which is the boundary's if the corpus lacks it."""
        return np.fromiter(map(self.lemma_id, lemmas), np.int64, len(lemmas))

    def shares(self, lemmas: list[str]) -> Array:
        """Return each lemma's share of the tokens, which is never quite 0."""
        counts = frequencies(self.store, self.lemma_ids(lemmas)) + _UNSEEN_COUNT
        return np.asarray(counts / (self.store.token_count + 1))

    def kinds(self, passage: Passage) -> Array:
        """Return the kind at each position, as the rules for relations need it."""
        words = map(self._kind, passage.spellings, passage.lemmas, passage.word_tags.tolist())
        return np.fromiter(words, np.uint16)[passage.words]

    def likeness(self, part: str, word: str, others: list[str]) -> Array:
        """Guess from any word vectors the chance that each other is put as `word`."""
        if "vectors" not in self.corpus.parts:
            return np.zeros(len(others))
        spaces = Spaces(self.corpus)
        own, *profiles = (spaces.pmi(Term((each,), part)) for each in (word, *others))
        cosines = np.array([own.cosine(each) if own and each else 0 for each in profiles])
        return np.asarray(_MOST_LIKENESS * np.maximum(cosines, 0) ** _LIKENESS_POWER)

    def _look_up_kind(self, spelling: str, lemma: str, tag: int) -> int:
        words = self.store.lemma_words[self.lemma_id(lemma)]
        alike = words[self.store.word_spellings[words] == self.store.spellings.find(spelling)]
        word = next(iter((*alike[:1], *words[:1])), BOUNDARY)
        return int(with_form(self.word_kinds[word], TAGS[tag]))
