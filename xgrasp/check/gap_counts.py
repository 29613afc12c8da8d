"""Counts what fills a corpus's gaps when their surroundings are like those of a user's gap."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.gaps import (
    FILLER_COUNT,
    NAME,
    NOUN,
    OTHER,
    PRONOUN,
    GapReader,
    Gaps,
    fillers_of,
    is_verbal,
)
from xgrasp.check.passage import Passage
from xgrasp.check.reference import Reference
from xgrasp.index.relations import Relations
from xgrasp.index.sampling import evenly, scale_of

CONTEXTS = (
    "left", "left lead", "left opener", "left head_sort", "left head_classes",
    "head", "head left_sort", "head opener", "head opener modifier", "head opener follower",
    "head opener modifier follower",
    "left head",
    "verb", "verb head_classes", "verb head",
)  # fmt: skip
"""What a corpus's gap must share with the user's to be counted. A verb is a noun's verbal lead."""

_SAMPLE = 4000
_REMEMBERED_SAMPLES = 3000
_UNKNOWN = -1


class _Sample(NamedTuple):
    gaps: Gaps
    scale: float
    """One in so many of the word's tokens was looked at."""


class GapCounter:
    """Reads the gaps near a word once, from an even sample of its tokens."""

    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        store = reference.store
        fillers = np.full(len(store.word_tags), OTHER, np.uint8)
        self._filler_ids = {each: at for at, each in enumerate(fillers_of(store.language)) if at}
        for lemma, filler in self._filler_ids.items():
            fillers[store.lemma_words[reference.lemma_id(lemma)]] = filler
        self._classes = reference.table.lemma_classes
        self.corpus = GapReader(
            store.language,
            store.words,
            store.chunks,
            store.word_tags,
            store.word_lemmas,
            fillers,
            self._classes,
        )
        self._sample = lru_cache(_REMEMBERED_SAMPLES)(self._read_sample)

    def reader_of(self, passage: Passage) -> GapReader:
        """Return a reader of a passage that gives the corpus's lemmas."""
        lemmas = self._reference.lemma_ids(passage.lemmas)
        lemmas[1:][lemmas[1:] == 0] = _UNKNOWN
        fillers = np.array(
            [self._filler_ids.get(lemma, OTHER) for lemma in passage.lemmas], np.uint8
        )
        return GapReader(
            passage.language,
            passage.words,
            passage.chunks,
            passage.word_tags,
            lemmas,
            fillers,
            self._classes,
        )

    def counts(self, gaps: Gaps) -> Array:
        """Return the count of each filler in each of `CONTEXTS`, for each of a passage's gaps."""
        counts = np.zeros((len(gaps.filler), len(CONTEXTS), FILLER_COUNT), np.float32)
        for row, values in enumerate(zip(*(column.tolist() for column in gaps), strict=True)):
            for context, fillers in enumerate(self._fillers(Gaps(*values))):
                counts[row, context] = np.bincount(fillers, minlength=FILLER_COUNT)
        return counts

    def _fillers(self, gap: Gaps) -> list[Array]:
        """Return the fillers in each context. `gap` has plain numbers for its columns."""
        after, after_scale = self._sample(self.corpus.after, int(gap.left))
        before, before_scale = self._sample(self.corpus.before, int(gap.head))
        left, left_sort = after.left_sort == gap.left_sort, before.left_sort == gap.left_sort
        opener = before.opener == gap.opener
        modifier = opener & (before.modifier == gap.modifier)
        follower = opener & (before.follower == gap.follower)
        found = [
            after.filler[left],
            after.filler[left & (after.lead == gap.lead)],
            after.filler[left & (after.opener == gap.opener)],
            after.filler[left & (after.head_sort == gap.head_sort)],
            after.filler[left & _has_like_head(after, gap)],
            before.filler,
            before.filler[left_sort],
            before.filler[opener],
            before.filler[modifier],
            before.filler[follower],
            before.filler[modifier & follower],
            after.filler[left & (after.head == gap.head)]
            if after_scale <= before_scale
            else before.filler[left_sort & (before.left == gap.left)],
        ]
        if not (is_verbal(gap.lead_sort) and gap.left_sort in (NOUN, NAME, PRONOUN)):
            return found
        objects, _ = self._sample(self._after_objects, int(gap.lead))
        like_head, same_lead = _has_like_head(objects, gap), before.lead == gap.lead
        return [*found, objects.filler, objects.filler[like_head], before.filler[same_lead]]

    def _after_objects(self, verbs: Array) -> Array:
        """Return the gaps that follow the objects of the verbs at some positions."""
        objects = Relations(self._reference.store, verbs).dependent(verbs, "obj")
        return self.corpus.after(objects[objects > verbs])

    def _read_sample(self, find: Callable[[Array], Array], lemma: int) -> _Sample:
        positions = self._reference.store.postings[lemma] if lemma > 0 else np.arange(0)
        gaps = find(evenly(positions, _SAMPLE).astype(np.int64))
        return _Sample(self.corpus.describe(gaps), scale_of(len(positions), _SAMPLE))


def _has_like_head(gaps: Gaps, gap: Gaps) -> Array:
    return np.asarray((gaps.head_sort == gap.head_sort) & (gaps.head_classes == gap.head_classes))
