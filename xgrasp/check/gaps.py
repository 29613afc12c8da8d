"""Gaps: the places before an object where a preposition stands, or after a verb could stand."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import words_at
from xgrasp.languages import Language
from xgrasp.languages.tagset import CHUNK_IDS, WordClass

FILLER_COUNT = 14
NOTHING, OTHER = 0, FILLER_COUNT - 1

_SORTS: tuple[WordClass, ...] = (
    "untagged", "noun", "name", "verb", "participle", "adjective", "pronoun", "number",
)  # fmt: skip
SORT_COUNT = len(_SORTS)
UNSORTED, NOUN, NAME, VERB, PARTICIPLE, ADJECTIVE, PRONOUN, NUMBER = range(SORT_COUNT)

_LONGEST_PHRASE = 6
_BEGINS, _CONTINUES, _PREPOSITION = (CHUNK_IDS[name] for name in ("B-NP", "I-NP", "B-PP"))


class Gaps(NamedTuple):
    """Some gaps with what is around them, as in "spend much time (on) the main task of"."""

    filler: Array
    lead: Array
    """The lemma before the left word's phrase: spend."""
    lead_sort: Array
    left: Array
    """time"""
    left_sort: Array
    opener: Array
    """The object's first lemma, unless that is its head: the."""
    modifier: Array
    """The lemma before its head: main."""
    head: Array
    """task"""
    head_sort: Array
    head_classes: Array
    """The head's noun classes, as bits."""
    follower: Array
    """of"""


def fillers_of(language: Language) -> tuple[str, ...]:
    """Return what may fill a gap: nothing, one of the commonest prepositions, or any other."""
    return "", *language.checking.prepositions, "*"


@cache
def _tag_sorts(language: Language) -> Array:
    sorts = np.full(len(language.tagset.names), UNSORTED, np.uint8)
    for sort, name in enumerate(_SORTS):
        sorts[language.tagset.mask(name)] = sort
    return sorts


@dataclass(frozen=True)
class GapReader:
    """Finds the gaps of a corpus or a passage. A gap is named by the position before it."""

    language: Language
    words: Array
    chunks: Array
    word_tags: Array
    word_lemmas: Array
    word_fillers: Array
    lemma_classes: Array

    def after(self, lefts: Array) -> Array:
        """Return those of some positions that a gap follows."""
        is_filled = self._is_filled(lefts)
        starts = lefts + 1 + is_filled
        has_phrase = words_at(self.chunks, starts, 0) == _BEGINS
        has_gerund = self.language.tagset.mask("gerund").take(self._tags(starts))
        is_verb = is_verbal(self._sorts(lefts))
        return lefts.compress(np.where(is_filled, has_phrase | has_gerund, has_phrase & is_verb))

    def before(self, heads: Array) -> Array:
        """Return the gaps whose objects end at some positions."""
        starts = self._phrase_starts(heads[words_at(self.chunks, heads, 1) != _CONTINUES])
        return self.after(starts - 1 - (words_at(self.chunks, starts, -1) == _PREPOSITION))

    def heads(self, gaps: Array) -> Array:
        """Return where each gap's object ends."""
        return self._phrase_ends(gaps + 1 + self._is_filled(gaps))

    def leads(self, gaps: Array) -> Array:
        """Return the position before the phrase of each gap's left word."""
        return self._phrase_starts(gaps) - 1

    def describe(self, gaps: Array) -> Gaps:
        """Return what fills and surrounds some gaps."""
        is_filled, heads, leads = self._is_filled(gaps), self.heads(gaps), self.leads(gaps)
        starts, head_lemmas = gaps + 1 + is_filled, self._lemmas(heads)
        return Gaps(
            filler=self.word_fillers.take(words_at(self.words, gaps, 1)) * is_filled,
            lead=self._lemmas(leads),
            lead_sort=self._sorts(leads),
            left=self._lemmas(gaps),
            left_sort=self._sorts(gaps),
            opener=self._lemmas(starts) * (heads > starts),
            modifier=self._lemmas(heads - 1) * (heads > starts),
            head=head_lemmas,
            head_sort=self._sorts(heads),
            head_classes=self.lemma_classes.take(head_lemmas, mode="clip"),
            follower=self._lemmas(heads + 1),
        )

    def _is_filled(self, gaps: Array) -> Array:
        return np.asarray(words_at(self.chunks, gaps, 1) == _PREPOSITION)

    def _phrase_ends(self, positions: Array) -> Array:
        return self._walk(positions, step=1, looked_at=1)

    def _phrase_starts(self, positions: Array) -> Array:
        return self._walk(positions, step=-1, looked_at=0)

    def _walk(self, positions: Array, step: int, looked_at: int) -> Array:
        positions = positions.copy()
        moving = np.arange(len(positions))
        for _ in range(_LONGEST_PHRASE):
            moving = moving[words_at(self.chunks, positions[moving], looked_at) == _CONTINUES]
            if not len(moving):
                break
            positions[moving] += step
        return positions

    def _sorts(self, positions: Array) -> Array:
        return _tag_sorts(self.language).take(self._tags(positions))

    def _tags(self, positions: Array) -> Array:
        return self.word_tags.take(words_at(self.words, positions, 0))

    def _lemmas(self, positions: Array) -> Array:
        return self.word_lemmas.take(words_at(self.words, positions, 0))


def is_verbal(sorts: Array) -> Array:
    """Say of each sort of word whether it is a form of a verb."""
    return np.asarray((sorts == VERB) | (sorts == PARTICIPLE))
