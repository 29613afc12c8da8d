"""Looks terms up in the vectors that `index` built."""

from functools import cache

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import largest
from xgrasp.pmi.terms import Term
from xgrasp.store.snapshot import Corpus
from xgrasp.store.vectors import LSA, VectorSpace
from xgrasp.thesaurus.profiles import EMPTY, Profile

_NEIGHBOUR_ROWS = 15_000
"""Rarer words than these have vectors too rough to offer them as similar."""


class Spaces:
    """A corpus's vectors, as profiles whose keys are the axes."""

    def __init__(self, corpus: Corpus) -> None:
        self._store = corpus.tokens
        self._space = cache(lambda name: VectorSpace(corpus.parts["vectors"] / name))

    def pmi(self, term: Term) -> Profile:
        """Return a word's PMI vector; a phrase has none."""
        if len(term.lemmas) > 1 or term.part is None:
            return EMPTY
        return _profile([self._vector(term.part, term.lemmas[0])])

    def lsa(self, term: Term) -> Profile:
        """Return the sum of the LSA vectors of a term's words."""
        return _profile([self._vector(LSA, lemma) for lemma in term.lemmas])

    def nearest(self, term: Term, top: int) -> list[str]:
        """Return the words of the same part of speech whose PMI vectors are closest."""
        vector = self.pmi(term).weights
        if term.part is None or not len(vector):
            return []
        space = self._space(term.part)
        rows = largest(space.cosines(vector, _NEIGHBOUR_ROWS), top)
        return self._store.lemmas.take(space.lemmas[rows])

    def _vector(self, space: str, lemma: str) -> Array | None:
        return self._space(space).vector(self._store.lemma_id(lemma))


def _profile(vectors: list[Array | None]) -> Profile:
    known = [vector for vector in vectors if vector is not None]
    return Profile(np.arange(len(known[0])), np.add.reduce(known)) if known else EMPTY
