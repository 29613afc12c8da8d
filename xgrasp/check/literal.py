"""How likely a writer is to put one word for another by translating literally."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.reference import Reference
from xgrasp.index.counting import tally
from xgrasp.index.equivalents import Equivalents, Lexicon, frequencies, lemmas_at
from xgrasp.store.snapshot import Snapshot

_TRANSLATIONS = 40
_REMEMBERED_TRANSLATIONS = 8192


class Sources(NamedTuple):
    """The foreign words behind some uses of English words."""

    uses: Array
    """The index of the use that each belongs to."""
    words: Array
    """Its index in `texts`."""
    texts: list[str]


class Literalness:
    """Pivots through a bitext's other language: "acquire" is 学习, and 学习 is mostly "learn"."""

    def __init__(self, snapshot: Snapshot, english: Reference) -> None:
        self.english = english
        self._lexicon = Lexicon(snapshot.require_bitext(), english.store)
        self._foreign = self._lexicon.other
        self._translations = lru_cache(_REMEMBERED_TRANSLATIONS)(self._look_up)

    def anywhere(self, word: str, others: Array) -> Array:
        """Return, for each other lemma, the chance that what it translates is put as `word`."""
        shares = self._shares(word, others)
        return np.asarray(shares.sum(axis=1))

    def pivots(self, word: str, other: int) -> Iterator[tuple[float, str]]:
        """Yield what each of a word's translations adds to `anywhere`, and its text."""
        shares = self._shares(word, np.array([other]))[0]
        return zip(shares.tolist(), self._translations(word)[1], strict=True)

    def overlap(self, word: str, other: str) -> float:
        """Return how far two words have the same translations, from 0 to 1."""
        first, second = (self._translations(each)[0] for each in (word, other))
        _, own, others = np.intersect1d(first.lemmas, second.lemmas, return_indices=True)
        products = first.counts[own] / first.counts.sum() * second.counts[others]
        return float(np.sqrt(products / second.counts.sum()).sum())

    def sources(self, firsts: Array, nouns: Array) -> Sources:
        """Return what the first words of some pairs are linked to, or else their nouns (大雨)."""
        uses, positions, foreign = self._lexicon.links_of(self.english.store.sentence_of(firsts))
        is_own = positions == firsts[uses]
        is_linked = np.bincount(uses[is_own], minlength=len(firsts)) > 0
        kept = is_own | ((positions == nouns[uses]) & ~is_linked[uses])
        lemmas = lemmas_at(self._foreign, foreign[kept])
        distinct, _ = tally(lemmas)
        return Sources(
            uses[kept], distinct.searchsorted(lemmas), self._foreign.lemmas.take(distinct)
        )

    def literal_parts(self, word: str, texts: list[str]) -> tuple[list[str], Array]:
        """Return the part of each foreign word that is likeliest put as `word`, and its chance."""
        known = self._translations(word)[1]
        parts = texts
        if self._foreign.language.is_found_by_characters:
            parts = [
                text
                if known.keys().isdisjoint(text)
                else max(text, *text, key=lambda part: known.get(part, 0.0))
                for text in texts
            ]
        return parts, np.array([known.get(part, 0.0) for part in parts])

    def _shares(self, word: str, others: Array) -> Array:
        found, _ = self._translations(word)
        links = self._lexicon.link_counts(
            others.repeat(len(found.lemmas)), np.tile(found.lemmas, len(others))
        ).reshape(len(others), len(found.lemmas))
        uses = np.maximum(frequencies(self.english.store, others), 1)
        return np.asarray(links * found.backward / uses[:, None])

    def _look_up(self, word: str) -> tuple[Equivalents, dict[str, float]]:
        lemma = self.english.lemma_id(word)
        found = (
            self._lexicon.equivalents(lemma, _TRANSLATIONS)
            if lemma
            else Equivalents(*[np.arange(0)] * 4)
        )
        texts = self._foreign.lemmas.take(found.lemmas)
        return found, dict(zip(texts, found.backward.tolist(), strict=True))
