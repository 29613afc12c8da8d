"""How likely a writer is to put one word for another by translating literally."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.reference import Reference
from xgrasp.index.counting import tally
from xgrasp.index.equivalents import Equivalents, Lexicon, frequencies, lemmas_at
from xgrasp.store.snapshot import Bitext

_TRANSLATIONS, _REMEMBERED_TRANSLATIONS = 30, 8192


class Sources(NamedTuple):
    """The foreign words behind some uses of English words."""

    uses: Array
    """The index of the use that each belongs to."""
    words: Array
    """Its index in `texts`."""
    texts: list[str]


class Literalness:
    """Pivots through a bitext's other language: "acquire" is 学习, and 学习 is mostly "learn"."""

    def __init__(self, bitext: Bitext, english: Reference) -> None:
        self.english = english
        self._lexicon = Lexicon(bitext, english.store)
        self._foreign = self._lexicon.other
        self._translations = lru_cache(_REMEMBERED_TRANSLATIONS)(self._look_up)

    def anywhere(self, word: str, others: list[str]) -> tuple[Array, Array]:
        """Return the chance that what each other translates is put as `word`, and the reverse."""
        found, lemmas = self._translations(word)[0], self.english.lemma_ids(others)
        links = self._lexicon.link_counts(lemmas[:, None], found.lemmas)
        uses = np.maximum(frequencies(self.english.store, lemmas), 1)
        sources = frequencies(self._foreign, found.lemmas)
        return links @ found.backward / uses, links @ (found.forward / sources)

    def sources(self, firsts: Array, nouns: Array) -> Sources:
        """Return what the first words of some pairs are linked to, or else their nouns (大雨)."""
        uses, positions, foreign = self._lexicon.links_of(self.english.store.sentence_of(firsts))
        is_own = positions == firsts[uses]
        is_linked = np.bincount(uses[is_own], minlength=len(firsts)) > 0
        kept = is_own | ((positions == nouns[uses]) & ~is_linked[uses])
        lemmas = lemmas_at(self._foreign, foreign[kept])
        distinct, _ = tally(lemmas)
        texts = self._foreign.lemmas.take(distinct)
        return Sources(uses[kept], distinct.searchsorted(lemmas), texts)

    def chances(self, word: str, texts: list[str]) -> Array:
        """Return the chance that each foreign word is put as `word`, and that a part of it is."""
        known = self._translations(word)[1]
        parts = self.literal_parts(word, texts)
        return np.array([[known.get(text, 0.0) for text in row] for row in (texts, parts)])

    def literal_parts(self, word: str, texts: list[str]) -> list[str]:
        """Return the part of each foreign word, or the whole, that is likeliest put as `word`."""
        if not self._foreign.language.is_found_by_characters:
            return texts
        known = self._translations(word)[1]
        is_unrelated = known.keys().isdisjoint
        return [
            text if is_unrelated(text) else max(text, *text, key=lambda part: known.get(part, 0))
            for text in texts
        ]

    def _look_up(self, word: str) -> tuple[Equivalents, dict[str, float]]:
        found = self._lexicon.equivalents(self.english.lemma_id(word), _TRANSLATIONS)
        texts = self._foreign.lemmas.take(found.lemmas)
        return found, dict(zip(texts, found.backward.tolist(), strict=True))
