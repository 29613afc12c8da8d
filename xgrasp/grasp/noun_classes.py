"""Noun classes, such as PERSON. A noun's count is spread evenly over the classes that it has."""

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.folder import Folder
from xgrasp.store.snapshot import Corpus
from xgrasp.store.strings import Vocabulary, pack_strings
from xgrasp.store.tokens import TokenStore

CLEAR_SHARE = 0.5
"""A noun is *clearly* of a class that gets this much of it, so it has at most one other."""

CLASS_BITS = 32

_SHARES = np.append(0, 1 / np.arange(1, CLASS_BITS + 1))
"""What each class gets of a noun that has 0, 1, 2, ... classes."""


def classified_nouns(store: TokenStore) -> tuple[Vocabulary, Array]:
    """Return the nouns of a store's language that have classes, and those of each as bits."""
    if (table := store.language.usage.noun_table) is None:
        return Vocabulary(pack_strings([])), np.zeros(0, np.uint32)
    folder = Folder(table)
    return Vocabulary(folder.ragged("nouns")), folder["classes"]


def classes_of(corpus: Corpus, words: Array) -> Array:
    """Return the classes of each word, as bits."""
    lemma_classes = CollocationTable(corpus.parts["collocations"]).lemma_classes
    return lemma_classes.take(corpus.tokens.word_lemmas.take(words))


def class_shares(classes: Array, noun_class: int | Array) -> Array:
    """Return the share of each noun's count that goes to one class."""
    shares: Array = _SHARES.take(np.bitwise_count(classes) * (classes >> noun_class & 1))
    return shares
