"""Counts what fills a corpus's gaps when their surroundings are like those of a user's gap."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.gaps import FILLER_COUNT, NOTHING, OTHER, SORTS, GapReader, Gaps, is_verbal
from xgrasp.check.passage import Passage
from xgrasp.check.reference import Reference
from xgrasp.index.counting import tally
from xgrasp.index.sampling import evenly
from xgrasp.store.collocations import FIRST, PHRASAL_VERB

# The gaps near one word are sampled. A context says what else they must share with the user's.
_AFTER_LEFT = "", "left_sort", "left_sort lead", "opener", "head_sort", "head_sort head_classes"
_BEFORE_HEAD = (
    "", "left_sort", "opener", "opener modifier", "opener follower", "opener modifier follower",
    "lead", "opener head_tag",
)  # fmt: skip
_AFTER_OBJECT = "", "head_sort head_classes"
_BOTH = "", "left_sort opener", "lead"
_PARTS = {"noun": "noun", "verb": "verb", "participle": "verb", "adjective": "adjective"}
_SAMPLE, _NEAR, _FAR = 1600, 6, 9
_REMEMBERED_SAMPLES = 3000
_UNKNOWN = -1


class _Contexts:
    """Counts fillers in several contexts at once."""

    def __init__(self, contexts: Sequence[str]) -> None:
        names = sorted({name for each in contexts for name in each.split()})
        self._bits = {name: 1 << bit for bit, name in enumerate(names)}
        needed = np.array([[sum(self._bits[name] for name in each.split())] for each in contexts])
        self._within = (np.arange(1 << len(names)) & needed == needed).astype(np.float32)

    def count(self, gaps: Gaps, gap: Gaps) -> Array:
        """Count the fillers of `gaps` by what they share with `gap`, which has plain numbers."""
        keys = gaps.filler.astype(np.int64)
        for name, bit in self._bits.items():
            keys += (getattr(gaps, name) == getattr(gap, name)) * (bit * FILLER_COUNT)
        counts = np.bincount(keys, minlength=FILLER_COUNT << len(self._bits))
        return np.asarray(self._within @ counts.reshape(-1, FILLER_COUNT).astype(np.float32))


_CONTEXTS = list(map(_Contexts, (_AFTER_LEFT, _BEFORE_HEAD, _AFTER_OBJECT, _BOTH)))
_PATTERNS = len(_AFTER_LEFT + _BEFORE_HEAD + _AFTER_OBJECT + _BOTH)
OF_THE_LEFT_WORD = [_AFTER_LEFT.index("left_sort"), _PATTERNS - len(_BOTH), _PATTERNS]
"""The rows of `GapCounter.counts` for the left word, for it with the head, and for its patterns."""


class GapCounter:
    """Reads the gaps near a word once, from an even sample of its tokens."""

    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        store = reference.store
        self.fillers = "", *store.language.checking.prepositions, "*"
        """What may fill a gap: nothing, one of the commonest prepositions, or any other."""
        fillers = np.full(len(store.word_tags), OTHER, np.uint8)
        self._filler_ids = {each: at for at, each in enumerate(self.fillers) if at}
        for lemma, filler in self._filler_ids.items():
            fillers[store.lemma_words[reference.lemma_id(lemma)]] = filler
        asks = np.zeros(len(fillers), np.bool_)
        for lemma in filter(None, reference.lemma_ids(store.language.checking.question_words)):
            asks[store.lemma_words[lemma]] = True
        self._lemmas = reference.lemma_ids(self.fillers)
        columns = store.words, store.chunks, store.arcs, store.word_tags, store.word_lemmas
        classes = reference.table.lemma_classes
        self.corpus = GapReader(store.language, *columns, fillers, asks, classes)
        self._sample = lru_cache(_REMEMBERED_SAMPLES)(self._read_sample)
        self._between = lru_cache(_REMEMBERED_SAMPLES)(self._read_between)
        self._beside_pair = lru_cache(_REMEMBERED_SAMPLES)(self._count_beside_pair)

    def reader_of(self, passage: Passage) -> GapReader:
        """Return a reader of a passage that gives the corpus's lemmas."""
        lemmas = self._reference.lemma_ids(passage.lemmas)
        lemmas[1:][lemmas[1:] == 0] = _UNKNOWN
        fillers = np.array([self._filler_ids.get(each, OTHER) for each in passage.lemmas], np.uint8)
        asks = np.isin(passage.lemmas, passage.language.checking.question_words)
        columns = passage.words, passage.chunks, passage.arcs, passage.word_tags, lemmas
        return GapReader(passage.language, *columns, fillers, asks, self.corpus.lemma_classes)

    def patterns(self, gaps: Gaps) -> Array:
        """Return how often each filler belongs to the left word, or to a verb that leads to it.

        The last of the three rows for each gap counts the left word's particles.
        """
        table, counts = self._reference.table, np.zeros((len(gaps.left), 3, FILLER_COUNT))
        lefts, leads = gaps.left.clip(min=0), gaps.lead.clip(min=0) * is_verbal(gaps.lead_sort)
        for sort in _PARTS.keys() & map(SORTS.__getitem__, gaps.left_sort.tolist()):
            own = gaps.left_sort == SORTS.index(sort)
            counts[own, 0] = table.counts(
                f"{_PARTS[sort]}-preposition", lefts[own, None], self._lemmas
            )
        verbs = lefts * is_verbal(gaps.left_sort)
        counts[:, 0, NOTHING] = table.totals("verb-object", FIRST, verbs)
        counts[:, 1] = table.counts("verb-preposition", leads[:, None], self._lemmas)
        counts[:, 2] = table.counts(PHRASAL_VERB, verbs[:, None], self._lemmas)
        return counts

    def counts(self, gaps: Gaps) -> Array:
        """Return the count of each filler in each context, for each of a passage's gaps."""
        rows = []
        verbs = gaps.lead * (is_verbal(gaps.lead_sort) & ~is_verbal(gaps.left_sort))
        for verb, values in zip(verbs.tolist(), np.transpose(gaps).tolist(), strict=True):
            gap, corpus = Gaps(*values), self.corpus
            samples = (
                self._sample(corpus.after, int(gap.left)),
                self._sample(corpus.before, int(gap.head)),
                self._sample(corpus.after_objects, verb),
                self._between(int(gap.left), int(gap.head)),
            )
            rows.append(np.concatenate(list(map(_Contexts.count, _CONTEXTS, samples, repeat(gap)))))
        return np.concatenate([rows, self.patterns(gaps)], axis=1)

    def frames(self, gaps: Gaps, previous: Array, verbs: Array) -> Array:
        """Count the fillers where the words before each gap stand together as they do here.

        `previous` has the lemma before each left word, and `verbs` that of the nearest verb. The
        three rows are for "too much _", for "pay ... attention _", and for "spend ... _ ... books".
        """
        after, before, count = self.corpus.after, self.corpus.before, self._beside_pair
        columns = (each.tolist() for each in (previous, verbs, gaps.left, gaps.head))
        rows = [
            (
                count(after, word, left, 1),
                count(after, verb, left, _NEAR),
                count(before, verb, head, _FAR),
            )
            for word, verb, left, head in zip(*columns, strict=True)
        ]
        return np.array(rows)

    def _count_beside_pair(
        self, find: Callable[[Array], Array], first: int, second: int, reach: int
    ) -> Array:
        seconds = evenly(self._reference.meetings(first, second, reach)[1], _SAMPLE)
        fillers = self.corpus.fillers(find(seconds)) if len(seconds) else seconds
        return np.bincount(fillers, minlength=FILLER_COUNT)

    def _positions(self, lemma: int) -> Array:
        return self._reference.store.postings[max(lemma, 0)]

    def _read_sample(self, find: Callable[[Array], Array], lemma: int) -> Gaps:
        return self.corpus.describe(find(evenly(self._positions(lemma), _SAMPLE).astype(np.int64)))

    def _read_between(self, left: int, head: int) -> Gaps:
        """Return the gaps between two words. Of common ones, a sample would miss most."""
        lefts, heads = self._positions(left), self._positions(head)
        if len(lefts) <= _SAMPLE:
            gaps = self._sample(self.corpus.after, left)
        elif len(heads) <= _SAMPLE:
            gaps = self._sample(self.corpus.before, head)
        else:
            near = self._reference.meetings(left, head, _NEAR)[0]
            gaps = self.corpus.describe(self.corpus.after(tally(near)[0]))
        own = ((gaps.left == left) & (gaps.head == head)).nonzero()[0]
        return Gaps(*(column.take(own) for column in gaps))
