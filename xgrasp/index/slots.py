"""Slots: what one token of a match may be."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.remembering import per_item, per_store
from xgrasp.index.restricted import Restricted, whole_of
from xgrasp.store.tokens import BOUNDARY, TokenStore

_NO_WORDS = np.arange(0)
_WORDS_PER_TOKEN = 8
"""A table of all words pays for itself if it has no more than this for each token looked up."""
_CLOSED_CLASS = 1000
"""Tags with no more words than this are found through those words' postings, without a scan."""
_MANY_WORDS = 1000
"""The postings of more words than this are gathered all at once."""
_SCANNED_SHARE = 0.1
"""If those make up more of the text, a scan is quicker."""


class Slot:
    """Takes some words of a store, and every word that has one of some tags."""

    def __init__(self, store: TokenStore, words: Array = _NO_WORDS, tags: Iterable[str] = ()):
        self.store = store
        self.words = words
        """Distinct, and without the boundary."""
        self.tags = frozenset(tags)

    def __or__(self, other: "Slot") -> "Slot":
        known = set(self.words.tolist())
        words = np.append(self.words, other.words[[w not in known for w in other.words.tolist()]])
        return Slot(self.store, words, self.tags | other.tags)

    def __and__(self, other: "Slot") -> "Slot":
        """The listed words that the other slot takes too."""
        return Slot(self.store, self.words[other.accepts(self.words)])

    def tagged(self, tags: Iterable[str]) -> "Slot":
        """Return the slot for those of the listed words that have one of `tags`."""
        is_wanted = self.store.language.tagset.mask_of(*tags)
        return Slot(self.store, self.words[is_wanted[self.store.word_tags[self.words]]])

    @cached_property
    def count(self) -> int:
        """How many tokens it takes. With tags, which cost more to find, plus the whole text."""
        count = int(self.store.word_counts[self.words].sum())
        if self.tags:
            count += len(self.store.words) + int(_tag_counts(self.store)[self._tag_table].sum())
        return count

    def accepts(self, words: Array) -> Array:
        """Say of each word whether it fills the slot."""
        if len(self.tags) == len(self.store.language.tagset.names):
            return np.asarray(words != BOUNDARY)
        if not self.tags or _WORDS_PER_TOKEN * words.size > len(self.store.word_tags):
            return self._table.take(words)
        accepted: Array = words != BOUNDARY
        accepted &= self._tag_table.take(self.store.word_tags.take(words))
        return accepted | self._listed.take(words) if len(self.words) else accepted

    def positions(self) -> Array | None:
        """Return where its tokens are, ascending, or None if only a scan can tell."""
        words = self._table.nonzero()[0] if self.tags else self.words
        if self.tags and len(words) > _CLOSED_CLASS:
            return None
        store, lists = self.store, []
        if len(words) > _MANY_WORDS:
            return self._positions_at_once(words)
        for lemma, forms in Counter(store.word_lemmas[words].tolist()).items():
            found = store.postings[lemma]
            if forms < len(store.lemma_words[lemma]):
                found = found.compress(self.accepts(store.words.take(found)))
            lists.append(found)
        if len(lists) > 1:
            return np.sort(np.concatenate(lists), kind="stable")
        return lists[0] if lists else _NO_WORDS

    def lemma_positions(self) -> list[Array] | None:
        """Return ascending lists that hold its positions among others, if that takes no reading."""
        if self.tags or len(self.words) > _MANY_WORDS:
            return None
        postings = whole_of(self.store).postings
        return [postings[lemma] for lemma in set(self.store.word_lemmas[self.words].tolist())]

    def _positions_at_once(self, words: Array) -> Array | None:
        store, postings = self.store, whole_of(self.store).postings
        lemmas = np.unique(store.word_lemmas.take(words))
        size = (postings.offsets.take(lemmas + 1) - postings.offsets.take(lemmas)).sum()
        if size > _SCANNED_SHARE * len(store.words):
            return None
        found = np.sort(postings.take(lemmas).values)
        found = found.compress(store.holds(found)) if isinstance(store, Restricted) else found
        return found.compress(self.accepts(store.words.take(found)))

    @cached_property
    def _table(self) -> Array:
        if not self.tags:
            return self._listed
        table: Array = self._tag_table.take(self.store.word_tags) | self._listed
        table[BOUNDARY] = False
        return table

    @cached_property
    def _listed(self) -> Array:
        table = np.zeros(len(self.store.word_tags), np.bool_)
        table[self.words] = True
        return table

    @cached_property
    def _tag_table(self) -> Array:
        return self.store.language.tagset.mask_of(*self.tags)


@per_store
def _tag_counts(store: TokenStore) -> Array:
    return np.bincount(store.word_tags, store.word_counts, len(store.language.tagset.names))


def lemma_slot(store: TokenStore, lemmas: Iterable[int]) -> Slot:
    """Return the slot for every form of some lemmas."""
    words = np.concatenate([_NO_WORDS, *(store.lemma_words[lemma] for lemma in set(lemmas))])
    return Slot(store, words[words != BOUNDARY])


def spelling_slot(store: TokenStore, text: str) -> Slot:
    """Return the slot for one form, in any case."""
    return Slot(store, store.words_spelled(text))


def words_shown_as(store: TokenStore, text: str) -> Array:
    """Return the words that a list shows as one text: in any case, and in either script."""
    if store.language.spelling.scripts:
        return lemma_slot(store, [store.lemma_id(store.language.fold(text))]).words
    return store.words_spelled(text)


def typed_slot(store: TokenStore, text: str) -> Slot:
    """Return the slot for one form; for an abbreviation such as "Mr", with or without its stop."""
    return Slot(store, _typed_words(store, text))


@per_item
def _typed_words(store: TokenStore, text: str) -> Array:
    if store.language.spelling.scripts:
        # The same word in another script is the same form.
        return lemma_slot(store, [store.lemma_id(store.language.fold(text))]).words
    slot, stopped = spelling_slot(store, text), spelling_slot(store, f"{text}.")
    if not len(stopped.words):
        return slot.words
    cuts = store.language.query.cuts(text, lambda cut: spelling_slot(store, " ".join(cut)).count)
    return (slot | stopped if [f"{text}."] in cuts else slot).words


def word_slot(store: TokenStore, text: str) -> Slot:
    """Return the slot for a word as it was typed and, if it is a lemma, for all its forms.

    So "play" takes "played", "played" only itself, and "saw" both "sawed" and the past of "see".
    """
    return Slot(store, _all_forms(store, text))


@per_item
def _all_forms(store: TokenStore, text: str) -> Array:
    key, slot = store.language.fold(text), typed_slot(store, text)
    if lemma := store.lemmas.find(key):
        others = slot.words[store.word_lemmas[slot.words] != lemma]
        slot = Slot(store, np.concatenate([store.lemma_words[lemma], others]))
    for other in store.language.usage.stand_ins.get(key, ()):
        slot |= spelling_slot(store, other)
    return slot.words


def tag_slot(store: TokenStore, *tags: str) -> Slot:
    """Return the slot for any word with one of some tags."""
    return Slot(store, tags=tags)


def any_slot(store: TokenStore) -> Slot:
    """Return the slot for any token."""
    return Slot(store, tags=store.language.tagset.names)
