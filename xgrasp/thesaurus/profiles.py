"""Profiles: sparse descriptions of a term, worked out from a corpus when they are asked for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import largest, tally
from xgrasp.index.equivalents import frequencies
from xgrasp.pmi.terms import Term, occurrences
from xgrasp.store.collocations import FIRST, RELATIONS, SECOND, CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.store.sorted_keys import values_of
from xgrasp.thesaurus.neighbours import PLACES, Neighbours, positive_pmi

_SAMPLE = 1500
_LEADING_COLLOCATES = 12
_ROLES = [(relation, side) for relation in RELATIONS for side in (FIRST, SECOND)]


@dataclass(frozen=True, eq=False)
class Profile:
    """Weighted features, whose keys ascend."""

    keys: Array
    weights: Array

    def __bool__(self) -> bool:
        return self.length > 0

    @cached_property
    def length(self) -> float:
        """The Euclidean length."""
        return math.sqrt(self.weights @ self.weights)

    def weights_of(self, keys: Array) -> Array:
        """Return the weight of each key, or 0."""
        return values_of(self.keys, self.weights, keys)

    def times(self, factor: "float | Array") -> "Profile":
        """Return the profile with its weights multiplied."""
        return Profile(self.keys, self.weights * factor)

    def strongest(self, top: int) -> Array:
        """Return the keys with the greatest weights."""
        return self.keys.take(largest(self.weights, top))

    def cosine(self, other: "Profile") -> float:
        """Return the cosine with another profile, or 0 if either is empty."""
        return self.projection(other) / self.length if self else 0.0

    def projection(self, other: "Profile") -> float:
        """Return its length along another profile, or 0 if that is empty."""
        return float(self.weights @ other.weights_of(self.keys)) / other.length if other else 0.0


EMPTY = Profile(np.arange(0), np.zeros(0))


def pooled(profiles: Sequence[Profile]) -> Profile:
    """Add up weights by key. The keys that are given may repeat, and come in any order."""
    keys = np.concatenate([each.keys for each in (EMPTY, *profiles)])
    weights = np.concatenate([each.weights for each in (EMPTY, *profiles)])
    distinct = tally(keys)[0]
    return Profile(distinct, np.bincount(distinct.searchsorted(keys), weights, len(distinct)))


class NeighbourProfiles:
    """Describes a term by the PMI of the words around a sample of its occurrences."""

    def __init__(self, corpus: Corpus) -> None:
        self._store = corpus.tokens

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self._store)

    def profile(self, term: Term) -> Profile:
        """Return a term's profile, whose keys are a lemma times `PLACES` plus its place."""
        starts = occurrences(self._store, term, _SAMPLE)
        if not len(starts):
            return EMPTY
        around = self._neighbours.around(starts, starts + len(term.lemmas) - 1)
        found = [lemmas[lemmas > 0] * np.int64(PLACES) + at for at, lemmas in enumerate(around)]
        keys, counts = tally(np.concatenate(found))
        shares = frequencies(self._store, keys // PLACES) / self._store.token_count
        # Content words are about half of a text, and are looked for until one is found.
        return Profile(keys, positive_pmi(counts, len(starts) * shares * (1 + keys % 2)))


class CollocateProfiles:
    """Describes a word by the PMI of its collocates in each grammatical relation."""

    def __init__(self, corpus: Corpus) -> None:
        self._store = corpus.tokens
        self._table = CollocationTable(corpus.parts["collocations"])

    def profile(self, term: Term) -> Profile:
        """Return a word's profile; a phrase has none."""
        lemma = self._store.lemmas.find(term.lemmas[0]) if len(term.lemmas) == 1 else None
        if not lemma:
            return EMPTY
        found = []
        for role, (relation, side) in enumerate(_ROLES):
            if RELATIONS[relation][side] != term.part:
                continue
            partners, counts = self._table.collocates(relation, side, lemma)
            if len(partners):
                shares = self._table.totals(relation, 1 - side, partners)
                shares = shares / self._table.total(relation)
                weights = positive_pmi(counts, shares * self._table.totals(relation, side, lemma))
                found.append(Profile(role * len(self._store.lemmas) + partners, weights))
        return pooled(found)

    def sharing(self, profile: Profile, top: int) -> list[str]:
        """Return the words that share most of a profile's strongest collocates."""
        found = []
        for key in profile.strongest(_LEADING_COLLOCATES).tolist():
            role, partner = divmod(key, len(self._store.lemmas))
            relation, side = _ROLES[role]
            lemmas, counts = self._table.collocates(relation, 1 - side, partner)
            totals = self._table.totals(relation, side, lemmas)
            found.append(Profile(lemmas, np.sqrt(counts / totals) * np.log(counts + 1)))
        return self._store.lemmas.take(pooled(found).strongest(top))
