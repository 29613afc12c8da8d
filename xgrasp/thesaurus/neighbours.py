"""The words around a word, and how much each says about it. Builds and queries share both."""

from collections.abc import Iterator

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import words_at
from xgrasp.languages.tagset import PARTS_OF_SPEECH
from xgrasp.store.tokens import BOUNDARY, TokenStore

PLACES = 4
"""The function word just before a word and the nearest content word before it; the same after."""

_REACH = 6
_DISCOUNT = 2


class Neighbours:
    """Finds the neighbours of positions in a store."""

    def __init__(self, store: TokenStore) -> None:
        self._store = store
        self._passed = ~store.language.tagset.mask(*PARTS_OF_SPEECH).take(store.word_tags)
        self._passed[BOUNDARY] = False
        for lemma in filter(None, map(store.lemmas.find, store.language.auxiliaries)):
            self._passed[store.lemma_words[lemma]] = True

    def around(self, firsts: Array, lasts: Array) -> Iterator[Array]:
        """Yield, for each of the `PLACES`, the lemma there around each span, or 0 for none."""
        store = self._store
        for edges, direction in ((firsts, -1), (lasts, 1)):
            words = words_at(store.words, edges, direction)
            passed = self._passed.take(words)
            yield store.word_lemmas.take(words * passed)
            rows = passed.nonzero()[0]
            for distance in range(2, _REACH + 1):
                words[rows] = further = words_at(store.words, edges[rows], direction * distance)
                rows = rows.compress(self._passed.take(further))
            words[rows] = BOUNDARY
            yield store.word_lemmas.take(words)


def positive_pmi(counts: Array, expected: Array) -> Array:
    """Return PMI where it is above 0, discounted for the pairs that are too rare to trust."""
    weights: Array = np.maximum(np.log(counts / expected), 0) * counts / (counts + _DISCOUNT)
    return weights
