"""Tokens that a segmenter has made of two words, such as 打电话, 一项 and the 本书 of 这本书.

The language proposes where to cut, and the text's own use of the whole and the parts decides.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.index.remembering import per_store
from xgrasp.index.restricted import whole_of
from xgrasp.languages.arcs import LABEL_IDS, distances_in, labels_in
from xgrasp.languages.tagset import WordClass
from xgrasp.store.tokens import TokenStore

Find = Callable[[str], int | None]

_LEAST_SHARE, _LEAST_NOUN_SHARE = 0.05, 0.3
"""Of the uses of each part that are in its class. 下 in 下雨 is seldom a verb by itself."""
_MOST_TRANSITIVE = 0.25
"""A verb that takes objects more often than this does not hold one: 发表 is not 发 with 表."""
_LEAST_COUNTED = 0.7
"""A word that follows a number or a "this" so often begins with a measure word."""
_SAMPLE, _REACH = 60, 8
_COMPLEMENTS = [LABEL_IDS["obj"], LABEL_IDS["ccomp"]]


class Fused(NamedTuple):
    """For each lemma of a store, the lemmas inside it."""

    verbs: Array
    objects: Array
    """Both are 0 unless it is a verb with its object."""
    measures: Array
    """The measure word without its number or its noun; else the lemma itself."""
    nouns: Array
    """The noun without its measure word; else the lemma itself."""


def fused_words(store: TokenStore) -> Fused | None:
    """Return what a store's lemmas hold, or None if its language has no such words."""
    return _fused_words(whole_of(store)) if _has_fused_words(store) else None


def verb_and_object(store: TokenStore, name: str) -> tuple[str, str] | None:
    """Return the verb and the object that one lemma is made of, if it is."""
    if not (_has_fused_words(store) and (lemma := store.lemmas.find(name))):
        return None
    found = _verbs_with_objects(whole_of(store), np.array([lemma]), store.lemmas.find)
    return next(((store.lemmas[verb], store.lemmas[noun]) for _, verb, noun in found), None)


def _has_fused_words(store: TokenStore) -> bool:
    return store.language.grammar.fuses_words and store.language.is_analysed


@per_store
def _fused_words(store: TokenStore) -> Fused:
    names = store.lemmas.tolist()
    find = {name: lemma for lemma, name in enumerate(names)}.get
    own = np.arange(len(names), dtype=np.int32)
    fused = Fused(np.zeros_like(own), np.zeros_like(own), own, own.copy())
    lemmas, *parts = _verbs_with_objects(store, _shares(store, "verb").nonzero()[0], find).T
    fused.verbs[lemmas], fused.objects[lemmas] = parts
    for lemma in _shares(store, "measure").nonzero()[0].tolist():
        fused.measures[lemma] = find(store.language.grammar.bare_measure(names[lemma])) or lemma
    lemmas, *parts = _measures_with_nouns(store, find).T
    fused.measures[lemmas], fused.nouns[lemmas] = parts
    return fused


def _verbs_with_objects(store: TokenStore, lemmas: Array, find: Find) -> Array:
    """Return a row of lemma, verb and noun for each lemma that is a verb with its object."""
    assert store.arcs is not None
    rows = _cuts(store, lemmas[_shares(store, "verb")[lemmas] >= _LEAST_SHARE], "verb", find)
    owners, positions = _first_uses(store, rows[:, 0])
    steps = np.arange(1, _REACH + 1)
    arcs = store.arcs.take(positions[:, None] + steps, mode="clip")
    has_object = (np.isin(labels_in(arcs), _COMPLEMENTS) & (distances_in(arcs) == -steps)).any(1)
    is_verb = _are(store, positions, "verb")
    transitive, verbs = (np.bincount(owners, each, len(rows)) for each in (has_object, is_verb))
    return np.asarray(rows[transitive <= _MOST_TRANSITIVE * verbs])


def _measures_with_nouns(store: TokenStore, find: Find) -> Array:
    """Return a row of lemma, measure word and noun for each lemma that is made of the two."""
    lemmas = np.arange(1, len(store.lemmas))
    owners, positions = _first_uses(store, lemmas)
    is_counted = _are(store, positions - 1, "number", "determiner")
    counted, uses = (np.bincount(owners, each, len(lemmas)) for each in (is_counted, None))
    rows = _cuts(store, lemmas[counted > _LEAST_COUNTED * uses], "measure", find)
    return np.asarray(rows[_shares(store, "measure")[rows[:, 2]] < _LEAST_NOUN_SHARE])


def _cuts(store: TokenStore, lemmas: Array, first: WordClass, find: Find) -> Array:
    """Return a row for each way to cut a lemma into a word of one class and a noun."""
    ways = [
        (lemma, find(start) or 0, find(noun) or 0)
        for lemma, name in zip(lemmas.tolist(), store.lemmas.take(lemmas), strict=True)
        for start, noun in store.language.grammar.cuts_before_noun(name)
    ]
    rows = np.array(ways, np.int64).reshape(-1, 3)
    fits = _shares(store, first)[rows[:, 1]] >= _LEAST_SHARE
    return np.asarray(rows[fits & (_shares(store, "noun")[rows[:, 2]] >= _LEAST_NOUN_SHARE)])


def _first_uses(store: TokenStore, lemmas: Array) -> tuple[Array, Array]:
    """Return a few positions of each lemma, each after its lemma's index."""
    starts = store.postings.offsets[lemmas]
    sizes = np.minimum(store.postings.offsets[lemmas + 1] - starts, _SAMPLE)
    positions = store.postings.values[ranges(starts, sizes)].astype(np.int64)
    return np.arange(len(lemmas)).repeat(sizes), positions


def _are(store: TokenStore, positions: Array, *classes: WordClass) -> Array:
    return store.language.tagset.mask(*classes).take(store.word_tags.take(store.words[positions]))


@per_store
def _shares(store: TokenStore, word_class: WordClass) -> Array:
    """Return the share of each lemma's uses that are in a class."""
    lemmas, counts, size = store.word_lemmas, store.word_counts, len(store.lemmas)
    own = counts * store.language.tagset.mask(word_class).take(store.word_tags)
    return np.asarray(np.bincount(lemmas, own, size) / np.bincount(lemmas, counts, size).clip(1))
