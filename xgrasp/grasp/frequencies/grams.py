"""Counts the words or the n-grams of a text. An item is known by a 64-bit key."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.frequencies.shapes import ANY, Shape, class_mask, words_in_class
from xgrasp.grasp.notation import notation_of
from xgrasp.index.counting import group, runs, tally
from xgrasp.index.documents import document_count, document_starts
from xgrasp.index.hashing import row_keys, scramble
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.remembering import per_store
from xgrasp.index.restricted import Block, text_blocks, whole_of
from xgrasp.index.sentence_ends import in_one_sentence
from xgrasp.index.slots import Slot, lemma_slot
from xgrasp.index.words import shown_form
from xgrasp.store.sorted_keys import is_among
from xgrasp.store.tokens import TokenStore

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_KEYS_AT_ONCE = 1 << 19
_SIEVE_BITS = 22
_WORDS_BY_POSTINGS = 3000
"""The documents of more words than this are found sooner by reading the text."""


class Located(NamedTuple):
    """For each of some items: how many documents have it, and the words of one use."""

    documents: Array
    words: Array


class Grams:
    """The items of one shape in a store. None has a sign in it or crosses a sentence end.

    A key is a hash of the item's text, and so the same in every store. Two of a hundred million
    items share one with a chance of 1 in 4,000.
    """

    def __init__(self, store: TokenStore, shape: Shape) -> None:
        if shape.forms and store.language.spelling.scripts:
            shape = replace(shape, forms=False)  # A word's forms differ only in their script.
        self.store, self.shape = store, shape
        masks = {
            name: class_mask(store.language, name) for name in {ANY, *shape.pos, *shape.places}
        }
        self._places = shape.places
        self._masks = masks
        self._somewhere = masks[shape.pos[0]] if 0 < len(shape.pos) < shape.n else None
        self._name = cache(self._word_name)

    def counted(self, share: int, shares: int) -> Iterator[tuple[Array, Array]]:
        """Yield ascending keys with their counts, for one of so many shares of the items."""
        # Only the pages that are written to take memory.
        keys, size = np.empty(self.store.token_count, np.uint64), 0
        for _, found, is_item in self._read():
            if shares > 1:
                is_item &= (found >> 32).astype(np.uint32) % shares == share
            found = found.compress(is_item)
            keys[size : size + len(found)] = found
            size += len(found)
        keys = keys[:size]
        keys.sort()
        while len(keys):
            last = keys[min(_KEYS_AT_ONCE, len(keys)) - 1]
            stop = keys.searchsorted(last, "right")
            offsets, counts = runs(keys[:stop])
            yield keys.take(offsets), counts
            keys = keys[stop:]

    def located(self, keys: Array) -> Located:
        """Find some items, given their ascending keys."""
        starts = document_starts(self.store)
        sieve = np.zeros(1 << _SIEVE_BITS, np.bool_)
        sieve[_sieved(keys)] = True
        counts, latest = np.zeros(len(keys), np.int64), np.full(len(keys), -1)
        places = np.full(len(keys), len(self.store.words))
        for block, found, is_item in self._read() if len(keys) else ():
            indices = (sieve.take(_sieved(found)) & is_item).nonzero()[0]
            items = keys.searchsorted(found.take(indices))
            is_wanted = keys.take(items, mode="clip") == found.take(indices)
            items, positions = items[is_wanted], block.positions(indices[is_wanted])
            np.minimum.at(places, items, positions)
            pairs = tally(items << 32 | starts.searchsorted(positions, "right"))[0]
            items, documents = pairs >> 32, pairs & 0xFFFFFFFF
            # A document may go on from the block before.
            np.add.at(counts, items, (documents != latest.take(items)).astype(np.int64))
            np.maximum.at(latest, items, documents)
        return Located(counts, self.store.words[places[:, None] + np.arange(self.shape.n)])

    def starts_of(self, written: list[str]) -> Array:
        """Return where the item is that `text` writes with these words."""
        store, tags = self.store, notation_of(self.store.language).tags
        slots = []
        for word, place in zip(written, self._places, strict=True):
            if self.shape.forms:
                words = store.words_spelled(word)
            else:
                words = lemma_slot(store, [store.lemma_id(store.language.fold(word))]).words
            if self.shape.tags:
                stays = self._staying(place)
                words = words[stays.take(store.word_tags.take(words))]
                if word in tags and not stays[tag := store.language.tagset.ids[tags[word]]]:
                    words = (store.word_tags == tag).nonzero()[0]
            slots.append(Slot(store, words[words_in_class(whole_of(store), place).take(words)]))
        starts = phrase_starts(store, slots)
        if self._somewhere is None:
            return starts
        words = store.words.take(starts[:, None] + np.arange(len(slots)))
        return starts.compress(self._somewhere.take(store.word_tags.take(words)).any(axis=1))

    def text(self, words: list[int]) -> str:
        """Return how an item is written, given the words of one of its uses."""
        return " ".join(map(self._name, words, self._places))

    def _read(self) -> Iterator[tuple[Block, Array, Array]]:
        """Yield each block, the key of what starts at each token, and whether that is an item."""
        n, store = self.shape.n, self.store
        for block in text_blocks(store):
            if (size := len(block.words) - n + 1) <= 0:
                continue
            columns = {place: table.take(block.words) for place, table in self._symbols.items()}
            fits = {place: column != 0 for place, column in columns.items()}
            keys, is_item = np.zeros(size, np.uint64), np.ones(size, np.bool_)
            for offset, place in enumerate(self._places):
                keys *= _MULTIPLIER
                keys += columns[place][offset : offset + size]
                is_item &= fits[place][offset : offset + size]
            if self._somewhere is not None:
                named = self._somewhere.take(store.word_tags.take(block.words))
                is_item &= np.logical_or.reduce([named[at : at + size] for at in range(n)])
            if not len(store.document_names):
                whole = in_one_sentence(store, block.positions(np.arange(size)), n)
                is_item &= True if whole is None else whole
            yield block, keys, is_item
            store.folder.release()

    @cached_property
    def _symbols(self) -> dict[str, Array]:
        """For each kind of place, what each word adds to a key; 0 if it cannot stand there."""
        store, tables = self.store, {}
        for place in set(self._places):
            symbols = self._word_symbols()
            if self.shape.tags:
                tags = scramble(np.arange(1, len(self._masks[ANY]) + 1, dtype=np.uint64))
                stays = self._staying(place).take(store.word_tags)
                symbols = np.where(stays, symbols, tags.take(store.word_tags))
            tables[place] = symbols * words_in_class(whole_of(store), place)
        return tables

    def _word_symbols(self) -> Array:
        return _hashes(whole_of(self.store), self.shape.forms)

    def _staying(self, place: str) -> Array:
        """Return the tags whose words are written out: prepositions, and what `pos` names."""
        named = self._somewhere if place == ANY else self._masks[place]
        prepositions = notation_of(self.store.language).is_lexicalized
        return prepositions if named is None else prepositions | named

    def _word_name(self, word: int, place: str) -> str:
        store, tag = self.store, self.store.word_tags.item(word)
        if self.shape.tags and not self._staying(place)[tag]:
            return notation_of(store.language).tag(tag).notation
        form = shown_form(store, word)
        if self.shape.forms:
            return form
        lemma = store.lemmas[store.word_lemmas.item(word)]
        return form if store.language.fold(form) == lemma else lemma


class Words(Grams):
    """Single words, which the store has counted already.

    Keys follow the alphabet and are quick to make, unless they must be `portable` to another model.
    """

    def __init__(self, store: TokenStore, shape: Shape, portable: bool) -> None:
        super().__init__(store, shape)
        self._portable = portable

    def counted(self, share: int, shares: int) -> Iterator[tuple[Array, Array]]:
        """Yield all the keys at once, as the first share."""
        if not share:
            keys, counts = self._present[1], self.store.word_counts.take(self._present[0])
            if self._portable:
                order, offsets, _ = group(keys)
                yield keys[order[offsets]], np.add.reduceat(counts.take(order), offsets)
            else:
                totals = np.zeros(len(self.store.word_counts), np.int64)
                np.add.at(totals, keys.view(np.int64), counts.astype(np.int64, copy=False))
                seen = (totals != 0).nonzero()[0]
                yield seen.view(np.uint64), totals.take(seen)

    def located(self, keys: Array) -> Located:
        """Find some words, each as its commonest form."""
        rows = is_among(keys, self._present[1]).nonzero()[0]
        words, own = (column.take(rows) for column in self._present)
        order = np.lexsort((-self.store.word_counts.take(words).astype(np.int64), own))
        words, (offsets, _) = words.take(order), runs(own.take(order))
        if len(keys) > _WORDS_BY_POSTINGS:
            documents = super().located(keys).documents
        else:
            kinds = np.split(words, offsets[1:]) if len(keys) else []
            documents = np.array([document_count(self.store, *each.tolist()) for each in kinds])
        return Located(documents, words.take(offsets)[:, None])

    @cached_property
    def _present(self) -> tuple[Array, Array]:
        """The words that are items and occur, and their keys."""
        (symbols,) = self._symbols.values()
        words = ((symbols != 0) & (self.store.word_counts > 0)).nonzero()[0]
        return words, symbols.take(words)

    def _word_symbols(self) -> Array:
        if self._portable:
            return super()._word_symbols()
        store = self.store
        return (store.word_spellings if self.shape.forms else store.word_lemmas).astype(np.uint64)


def grams_of(store: TokenStore, shape: Shape, portable: bool = False) -> Grams:
    """Return the quickest counter of a shape. With `portable`, its keys suit another model."""
    return Words(store, shape, portable) if shape.n == 1 and not shape.tags else Grams(store, shape)


def _sieved(keys: Array) -> Array:
    """Return each key's place in a small table, which rules out most keys without a search."""
    return (keys * _MULTIPLIER >> 64 - _SIEVE_BITS).view(np.int64)


@per_store
def _hashes(store: TokenStore, forms: bool) -> Array:
    """Return a hash of each word's spelling or lemma, which is never 0."""
    strings, hashes = (store.spellings if forms else store.lemmas).rows, []
    for first in range(0, len(strings), 1 << 15):
        some = strings.slice(first, first + (1 << 15))
        hashes.append(row_keys(some.row_numbers(), some.values, len(some), ordered=True) | 1)
    return np.concatenate(hashes).take(store.word_spellings if forms else store.word_lemmas)
