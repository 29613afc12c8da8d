"""Gaps: the places before an object where a preposition stands, or after a verb could stand."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import words_at
from xgrasp.languages import Language
from xgrasp.languages.arcs import LABEL_IDS, labels_in
from xgrasp.languages.tagset import CHUNK_IDS, WordClass

FILLER_COUNT = 14
NOTHING, OTHER = 0, FILLER_COUNT - 1

SORTS: tuple[WordClass, ...] = (
    "untagged", "noun", "name", "verb", "participle", "adjective", "pronoun", "number",
)  # fmt: skip
_VERB, _PARTICIPLE = map(SORTS.index, ("verb", "participle"))

_LONGEST_PHRASE, _FARTHEST_VERB = 6, 12
_BEGINS, _CONTINUES, _PREPOSITION, _VERBS_GO_ON = map(
    CHUNK_IDS.get, ("B-NP", "I-NP", "B-PP", "I-VP")
)
_SUBJECT, _MEASURE = LABEL_IDS["nsubj"], LABEL_IDS["obl:unmarked"]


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
    head_tag: Array
    head_classes: Array
    """The head's noun classes, as bits."""
    follower: Array
    """of"""


@cache
def _tag_sorts(language: Language) -> Array:
    sorts = np.zeros(len(language.tagset.names), np.uint8)
    for sort, name in enumerate(SORTS):
        sorts[language.tagset.mask(name)] = sort
    return sorts


@dataclass(frozen=True)
class GapReader:
    """Finds the gaps of a corpus or a passage. A gap is named by the position before it."""

    language: Language
    words: Array
    chunks: Array
    arcs: Array | None
    word_tags: Array
    word_lemmas: Array
    word_fillers: Array
    word_asks: Array
    """Whether each word opens a question that can be an object."""
    lemma_classes: Array

    def after(self, lefts: Array) -> Array:
        """Return those of some positions that a gap follows.

        None follows the verb in "replied Tom" or "arrived last week", since neither has an object.
        """
        is_filled = self._is_filled(lefts)
        starts = lefts + 1 + is_filled
        is_open = is_filled | is_verbal(self._sorts(lefts))
        lefts, starts, is_filled = lefts[is_open], starts[is_open], is_filled[is_open]
        chunks, words = words_at(self.chunks, starts, 0), words_at(self.words, starts, 0)
        has_phrase = chunks == _BEGINS
        if self.arcs is not None:
            bare = has_phrase & ~is_filled
            labels = labels_in(self.arcs.take(self._edge(starts[bare], 1)))
            has_phrase[bare] = (labels != _SUBJECT) & (labels != _MEASURE)
        is_gerund = self.language.tagset.mask("gerund").take(self.word_tags.take(words))
        is_clause = (is_gerund & (chunks != _VERBS_GO_ON)) | self.word_asks.take(words)
        return lefts.compress(has_phrase | is_clause)

    def before(self, heads: Array) -> Array:
        """Return the gaps whose objects end at some positions."""
        starts = self._edge(heads[words_at(self.chunks, heads, 1) != _CONTINUES], -1)
        return self.after(starts - 1 - (words_at(self.chunks, starts, -1) == _PREPOSITION))

    def after_objects(self, verbs: Array) -> Array:
        """Return the gaps after the phrases that directly follow the verbs at some positions."""
        verbs = verbs[is_verbal(self._sorts(verbs)) & (words_at(self.chunks, verbs, 1) == _BEGINS)]
        return self.after(self._edge(verbs + 1, 1))

    def heads(self, gaps: Array) -> Array:
        """Return where each gap's object ends."""
        return self._edge(gaps + 1 + self._is_filled(gaps), 1)

    def leads(self, gaps: Array) -> Array:
        """Return the position before the phrase of each gap's left word."""
        return self._edge(gaps, -1) - 1

    def fillers(self, gaps: Array) -> Array:
        """Return what fills each gap."""
        return np.asarray(self.word_fillers[words_at(self.words, gaps, 1)] * self._is_filled(gaps))

    def verbs(self, gaps: Array) -> Array:
        """Return the position of the nearest verb before each gap's left word, or 0."""
        behind = gaps[:, None] - np.arange(1, _FARTHEST_VERB + 1)
        is_verb = is_verbal(self._sorts(behind)) & self._are_in_sentence(behind)
        return np.asarray((gaps - 1 - is_verb.argmax(axis=1)) * is_verb.any(axis=1))

    def surroundings(self, gaps: Array) -> Array:
        """Return a row of words for each gap: those on each side, around its head, and before."""
        starts, heads = gaps + 1 + self._is_filled(gaps), self.heads(gaps)
        runs = gaps[:, None] - np.arange(5), starts[:, None] + [0, 1], heads[:, None] + np.arange(4)
        further = np.column_stack([self.leads(gaps), self.verbs(gaps)])
        positions = np.hstack([*(run * self._are_in_sentence(run) for run in runs), further])
        return self.words.take(positions, mode="clip")

    def describe(self, gaps: Array) -> Gaps:
        """Return what fills and surrounds some gaps."""
        is_filled, heads = self._is_filled(gaps), self.heads(gaps)
        starts = gaps + 1 + is_filled
        around = [gaps + 1, self.leads(gaps), gaps, starts, heads - 1, heads, heads + 1]
        words = self.words.take(around, mode="clip")
        _, lead, left, opener, modifier, head, follower = self.word_lemmas.take(words)
        tags = self.word_tags.take(words[[1, 2, 5]])
        lead_sort, left_sort, head_sort = _tag_sorts(self.language).take(tags)
        filler, is_long = self.word_fillers.take(words[0]) * is_filled, heads > starts
        classes = self.lemma_classes.take(head, mode="clip")
        return Gaps(
            *(filler, lead, lead_sort, left, left_sort, opener * is_long, modifier * is_long),
            *(head, head_sort, tags[2], classes, follower),
        )

    def _are_in_sentence(self, runs: Array) -> Array:
        """Say of each position in some rows whether its row has come to no boundary yet."""
        return np.logical_and.accumulate(self.words.take(runs, mode="clip") > 0, axis=1)

    def _is_filled(self, gaps: Array) -> Array:
        return np.asarray(words_at(self.chunks, gaps, 1) == _PREPOSITION)

    def _edge(self, positions: Array, step: int) -> Array:
        """Return the first word of each position's phrase for a step of -1, and the last for 1."""
        ahead = positions + ((step > 0) + step * np.arange(_LONGEST_PHRASE))[:, None]
        is_inside = self.chunks.take(ahead, mode="clip") == _CONTINUES
        is_inside[-1] = False
        return np.asarray(positions + step * is_inside.argmin(axis=0))

    def _sorts(self, positions: Array) -> Array:
        return _tag_sorts(self.language).take(self._tags(positions))

    def _tags(self, positions: Array) -> Array:
        return self.word_tags.take(words_at(self.words, positions, 0))


def is_verbal(sorts: Array) -> Array:
    """Say of each sort of word whether it is a form of a verb."""
    return np.asarray((sorts == _VERB) | (sorts == _PARTICIPLE))
