"""The words that are aligned: lemmas, and the parts through which rare ones are recognised."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.arrow import as_arrow
from alignment.arrays.ragged import Array, Ragged
from alignment.words.likeness import Letters
from alignment.words.warm_start import Words
from xgrasp.build.links.classes import WordClasses
from xgrasp.languages.scripts import HAN
from xgrasp.store.tokens import TokenStore

ABSENT = -1

_PART = re.compile(rf"[{HAN}]|\d+|[^{HAN}\d!-@\[-`{{-~]+")
_STEM_LENGTH = 4
_MOST_PARTS = 6
_COMMON_COUNT, _COMMON_SHARE = 50, 0.003
_MOST_COUNT_FOR_LETTERS = 50
_TOKENS_TO_TELL_APART = 200_000
"""A smaller corpus may never have "European" without "Union", so commoner words get letters."""


class LinkWords:
    """One side's lemmas. Their parts are Chinese characters, numbers, and the stems of the rest."""

    def __init__(self, store: TokenStore) -> None:
        self.store = store
        self.lemmas = as_arrow(store.lemmas.rows)
        counts = np.bincount(store.word_lemmas, store.word_counts, len(self.lemmas))
        # The commonest words need no help, and would pass their habits on to unrelated ones.
        is_common = counts > _COMMON_COUNT + _COMMON_SHARE * store.token_count
        lemmas = pc.if_else(is_common, "", self.lemmas).to_pylist()
        rows = pa.array(list(map(_PART.findall, lemmas)), pa.list_(pa.string()))
        rows = pc.list_slice(rows, 0, _MOST_PARTS)
        parts = pc.utf8_slice_codeunits(rows.flatten(), 0, _STEM_LENGTH).dictionary_encode()
        self.parts = parts.dictionary
        numbered = Ragged(np.array(parts.indices), np.array(rows.offsets, np.int64))
        self.words = Words(counts, numbered, len(self.parts))
        self.classes = WordClasses(store, counts)

    def letters(self) -> Letters:
        """Return how the lemmas sound."""
        return self.letters_of(self.lemmas, self.words.counts)

    def letters_of(self, texts: pa.Array, counts: Array) -> Letters:
        """Return how some words sound. Common ones need no such help, and get no letters."""
        most = _MOST_COUNT_FOR_LETTERS * max(1, _TOKENS_TO_TELL_APART / self.store.token_count)
        rare = pc.if_else(counts <= most, texts, "").to_pylist()
        readings = pa.array(self.store.language.analysis.readings(rare), pa.string())
        # Pinyin is like English words by chance more often than it is like names.
        return Letters.of(pc.replace_substring_regex(readings, r"\p{Han}+", "").to_pylist())

    def find(self, texts: pa.Array) -> Array:
        """Return the lemma that each lower-cased, folded text is, or is a form of, or ABSENT."""
        store = self.store
        spelling_lemmas = np.full(len(store.spellings) + 1, ABSENT)
        rarest_first = np.argsort(store.word_counts)
        spelling_lemmas[store.word_spellings[rarest_first]] = store.word_lemmas[rarest_first]
        spelled = spelling_lemmas[_places(texts, as_arrow(store.spellings.rows))]
        lemmas = _places(texts, self.lemmas)
        return np.where(lemmas == ABSENT, spelled, lemmas)

    def parts_of(self, texts: Sequence[str]) -> Ragged:
        """Return the parts of some new words, of those that the lemmas have."""
        numbers = self._part_numbers
        stems = (
            [part[:_STEM_LENGTH] for part in _PART.findall(text)[:_MOST_PARTS]] for text in texts
        )
        return Ragged.from_rows(
            [[numbers[each] for each in own if each in numbers] for own in stems]
        )

    @cached_property
    def _part_numbers(self) -> dict[str, int]:
        return {part: number for number, part in enumerate(self.parts.to_pylist())}

    def find_parts(self, texts: pa.Array) -> Array:
        """Return the part that each character or word starts with, or ABSENT."""
        return _places(pc.utf8_slice_codeunits(texts, 0, _STEM_LENGTH), self.parts)


def _places(texts: pa.Array, vocabulary: pa.Array) -> Array:
    return np.asarray(pc.index_in(texts.cast(vocabulary.type), vocabulary).fill_null(ABSENT))
