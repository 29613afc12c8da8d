"""Sorts a side's words into the few classes by which the warm start judges rare ones."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.arrow import as_arrow
from alignment.arrays.ragged import Array
from alignment.words.warm_start import CLASS_COUNT
from xgrasp.store.tokens import TokenStore

_FIRST = 2
"""Class 0 is the edge of a sentence, and class 1 has the words that are left over."""
_MOST_LEMMAS, _LEAST_LEMMA_COUNT = 128, 50
_LEAST_KIND_COUNT = 10
_ENDING_LENGTH = 2
_SHAPES = {r"^\p{Lu}": "capital", r"^\pN": "number", r"^[^\pL\pN]": "mark"}


class WordClasses:
    """Each of the commonest lemmas is a class.

    Other words go by their *kind*: their tag, or if they have none their shape or their ending.
    """

    def __init__(self, store: TokenStore, lemma_counts: Array) -> None:
        commonest = _commonest(lemma_counts, _MOST_LEMMAS, _LEAST_LEMMA_COUNT)
        self._of_lemmas = np.zeros(len(lemma_counts), np.uint8)
        self._of_lemmas[commonest] = _FIRST + np.arange(len(commonest))
        self._first_kind = _FIRST + len(commonest)
        forms = as_arrow(store.forms.rows).take(store.word_forms)
        kinds = _kinds(forms, store.word_tags).dictionary_encode()
        counts = store.word_counts * (self._of_lemmas[store.word_lemmas] == 0)
        room = CLASS_COUNT - self._first_kind
        known = _commonest(np.bincount(kinds.indices, counts), room, _LEAST_KIND_COUNT)
        self._kinds = kinds.dictionary.take(known)
        self.stored = self._classes(kinds, store.word_lemmas)
        """The class of each word of the store."""

    def of(self, forms: pa.Array, tags: Array, lemmas: Array) -> Array:
        """Return the classes of some words, given their lemmas' numbers in the store."""
        return self._classes(_kinds(forms, tags), lemmas)

    def _classes(self, kinds: pa.Array, lemmas: Array) -> Array:
        by_kind = pc.add(pc.index_in(kinds, self._kinds), self._first_kind).fill_null(1)
        own = self._of_lemmas[lemmas]
        return np.where(own, own, by_kind).astype(np.uint8)


def _commonest(counts: Array, most: int, least_count: int) -> Array:
    frequent = np.flatnonzero(counts >= least_count)
    return frequent[np.argsort(-counts[frequent], kind="stable")[:most]]


def _kinds(forms: pa.Array, tags: Array) -> pa.Array:
    # With leading zeros, a tag is longer than any ending.
    kinds = pc.utf8_lpad(pa.array(tags).cast(pa.string()), _ENDING_LENGTH + 1, "0")
    untagged = forms.filter(tags == 0).cast(pa.string())
    others = pc.utf8_slice_codeunits(untagged, -_ENDING_LENGTH)
    for pattern, name in _SHAPES.items():
        others = pc.if_else(pc.match_substring_regex(untagged, pattern), name, others)
    return pc.replace_with_mask(kinds, tags == 0, others)
