"""How often two lemmas stand in a grammatical relation."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.sorted_keys import is_among, values_of

RELATIONS = {
    "verb-object": ("verb", "noun"),
    "subject-verb": ("noun", "verb"),
    "verb-preposition": ("verb", "preposition"),
    "phrasal-verb": ("verb", "particle"),
    "adjective-noun": ("adjective", "noun"),
    "noun-noun": ("noun", "noun"),
    "noun-preposition": ("noun", "preposition"),
    "adjective-preposition": ("adjective", "preposition"),
    "adverb-verb": ("adverb", "verb"),
    "adverb-adjective": ("adverb", "adjective"),
    "measure-noun": ("measure", "noun"),
    "coverb-verb": ("preposition", "verb"),
    "coverb-adjective": ("preposition", "adjective"),
    "subject-adjective": ("noun", "adjective"),
}
"""The part of speech of each relation's first and second word. Models store their order.

A language has those that its `grammar.relations` names.
"""

PHRASAL_VERB, VERB_OBJECT, MEASURE_NOUN = "phrasal-verb", "verb-object", "measure-noun"

FIRST, SECOND = 0, 1

NEAR = 4
"""A pair's example has its words this close if any use does, so that a query of both finds it."""

_COST_PER_TOKEN_APART = 8
"""The closer two words are, the surer and the plainer is their relation."""
_HIGHEST_QUALITY = 255

_RELATION_IDS = {relation: index for index, relation in enumerate(RELATIONS)}
_LEMMA_BITS = 29
_LEMMA_MASK = (1 << _LEMMA_BITS) - 1


def pair_keys(relation: str, firsts: Array | int, seconds: Array | int) -> Array:
    """Return int64 keys that sort by relation, then first lemma, then second lemma."""
    prefix = np.asarray(firsts, np.int64) + (_RELATION_IDS[relation] << _LEMMA_BITS)
    return np.asarray((prefix << _LEMMA_BITS) + seconds)


def key_range(relation: str) -> Array:
    """Return a relation's lowest key, and the one past its highest."""
    return pair_keys(relation, np.array([0, _LEMMA_MASK + 1]), 0)


def lemmas_in(keys: Array, side: int) -> Array:
    """Return the first or the second lemma of each key."""
    return (keys >> _LEMMA_BITS if side == FIRST else keys) & _LEMMA_MASK


def rows_with(keys: Array, relation: str, side: int, lemma: int) -> Array:
    """Return the indices of the ascending keys that have a lemma on one side of a relation."""
    if side == FIRST:
        return np.arange(*keys.searchsorted(pair_keys(relation, np.array([lemma, lemma + 1]), 0)))
    start, stop = keys.searchsorted(key_range(relation))
    return np.asarray((lemmas_in(keys[start:stop], SECOND) == lemma).nonzero()[0] + start)


def example_places(array: Callable[[str], Array], rows: Array) -> Array:
    """Return the two words' positions in the best sentence of each of some stored pairs."""
    positions = array("examples")[rows].astype(np.int64)
    return np.column_stack([positions, positions + array("example_distances")[rows]])


def example_merits(qualities: Array, distances: Array, is_plain: Array) -> Array:
    """Rank uses of a pair in 11 bits: by a verb without particle, near words, and the sentence."""
    apart = abs(distances.astype(np.int64))
    merits = (qualities - _COST_PER_TOKEN_APART * apart + _HIGHEST_QUALITY).clip(0)
    return np.asarray(merits | (apart <= NEAR) << 9 | is_plain << 10)


def verb_side(relation: str) -> int | None:
    """Return the side of a relation that a phrasal verb can take, if there is one."""
    parts = RELATIONS[relation]
    return parts.index("verb") if "verb" in parts and relation != PHRASAL_VERB else None


class Collocates(NamedTuple):
    """The lemmas that go with a word, ascending, and how often."""

    lemmas: Array
    counts: Array


class Recounted(Stage):
    """The stage as it would be for a part of its text. Each relation is counted on first use."""

    def __init__(self, whole: Stage, count: Callable[[str], Mapping[str, Array]]) -> None:
        vars(self).update(vars(whole))
        self.arrays = cache(count)


class CollocationTable:
    """A corpus's pairs of lemmas. `FIRST` and `SECOND` follow the relation's name.

    Most pairs are seen once. Of those only the key is kept, so they are counted but not listed,
    unless the model was built with `min_count = 1`. A verb's counts include its uses with a
    particle; `ParticleTable` tells those apart.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    @property
    def sentence_quality(self) -> Array:
        """How well each sentence would serve a learner as an example, from 0 to 255."""
        return self.folder["sentence_quality"]

    @property
    def lemma_classes(self) -> Array:
        """Each lemma's noun classes, as bits."""
        return self.folder["lemma_classes"]

    def arrays(self, relation: str) -> Folder | Mapping[str, Array]:
        """Return the arrays that hold a relation, and perhaps others."""
        return self.folder.arrays(relation) if isinstance(self.folder, Recounted) else self.folder

    def count(self, relation: str, first: int, second: int) -> int:
        """Return how often a pair was seen."""
        return int(self.counts(relation, np.array([first]), second)[0])

    def counts(self, relation: str, firsts: Array | int, seconds: Array | int) -> Array:
        """Return how often each pair was seen. One of the two sides may be a single lemma."""
        keys = np.atleast_1d(pair_keys(relation, firsts, seconds))
        arrays = self.arrays(relation)
        counts = values_of(arrays["keys"], arrays["counts"], keys).astype(np.int64)
        counts[is_among(arrays["single_keys"], keys)] = 1
        return counts

    def collocates(self, relation: str, side: int, lemma: int) -> Collocates:
        """Return the listed partners of a lemma that stands on `side` of a relation."""
        arrays = self.arrays(relation)
        rows = rows_with(arrays["keys"], relation, side, lemma)
        counts = arrays["counts"][rows].astype(np.int64)
        return Collocates(lemmas_in(arrays["keys"][rows], 1 - side), counts)

    def totals(self, relation: str, side: int, lemmas: Array | int) -> Array:
        """Return how often each lemma stands on `side` of a relation, with any partner."""
        return self._margin("totals", relation, side, lemmas)

    def frequencies(self, relation: str, side: int, lemmas: Array | int) -> Array:
        """Return how often each such lemma has that side's part of speech, anywhere at all."""
        return self._margin("frequencies", relation, side, lemmas)

    def margins(self, relation: str, side: int, lemmas: Array | int) -> tuple[Array, Array]:
        """Return the `totals` and the `frequencies` of some lemmas."""
        return self.totals(relation, side, lemmas), self.frequencies(relation, side, lemmas)

    def total(self, relation: str) -> int:
        """Return how often a relation was seen."""
        totals, number = self.arrays(relation)["relation_totals"], _RELATION_IDS[relation]
        # A model has no total for the relations that were added after it was built.
        return int(totals[number]) if number < len(totals) else 0

    def examples(self, relation: str, firsts: Array | int, seconds: Array | int) -> Array:
        """Return a row for each listed pair: its two words' positions in its best sentence."""
        arrays = self.arrays(relation)
        rows = arrays["keys"].searchsorted(np.atleast_1d(pair_keys(relation, firsts, seconds)))
        return example_places(arrays.__getitem__, rows)

    def _margin(self, name: str, relation: str, side: int, lemmas: Array | int) -> Array:
        keys = np.atleast_1d(margin_keys(relation, side, lemmas))
        arrays = self.arrays(relation)
        return values_of(arrays["margin_keys"], arrays[name], keys).astype(np.int64)


def margin_keys(relation: str, side: int, lemmas: Array | int) -> Array:
    """Return the keys under which the totals of lemmas on one side of a relation are stored."""
    return pair_keys(relation, side, lemmas)
