"""Collocations in which a phrasal verb is a word of its own: "carry out" beside "carry"."""

from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.store.collocations import (
    FIRST,
    PHRASAL_VERB,
    CollocationTable,
    example_places,
    lemmas_in,
    pair_keys,
    rows_with,
    verb_side,
)
from xgrasp.store.folder import Folder
from xgrasp.store.sorted_keys import values_of

SUBFOLDER = "phrasal"


class Uses(NamedTuple):
    """Pairs of lemmas, each with the lemma of its verb's particle, or 0 for its uses with none."""

    firsts: Array
    seconds: Array
    particles: Array

    def take(self, rows: Array) -> "Uses":
        """Return some of the pairs."""
        return Uses(*(column[rows] for column in self))


class ParticleTable:
    """Divides the counts of a `CollocationTable` by the verb's particle.

    Only the uses with a particle are stored, sorted by the same keys; the rest are the difference.
    A model of format 1 has none, so all its uses count as plain.
    """

    def __init__(self, folder: Folder) -> None:
        self.whole = CollocationTable(folder)
        self._folder = folder / SUBFOLDER
        self.is_stored = "keys" in self._folder

    def uses(self, relation: str, side: int, lemma: int) -> Uses:
        """Return the listed pairs that have a lemma on `side`, plain and with each particle."""
        others = self.whole.collocates(relation, side, lemma).lemmas
        particles = np.zeros(len(others), np.int64)
        if self._divides(relation):
            keys = self._folder["keys"]
            rows = rows_with(keys, relation, side, lemma)
            others = np.append(others, lemmas_in(keys[rows], 1 - side))
            particles = np.append(particles, self._folder["particles"][rows])
        own = np.full(len(others), lemma)
        return Uses(own, others, particles) if side == FIRST else Uses(others, own, particles)

    def counts(self, relation: str, uses: Uses) -> Array:
        """Return how often each pair was seen with its particle, or with none."""
        counts = self.whole.counts(relation, uses.firsts, uses.seconds)
        if not self._divides(relation):
            return counts
        owners, rows = self._rows(relation, uses)
        wanted, stored = uses.particles[owners], self._folder["counts"][rows]
        counted = stored * ((wanted == 0) | (wanted == self._folder["particles"][rows]))
        return _divided(counts, np.bincount(owners, counted, len(counts)), uses.particles)

    def margins(self, relation: str, side: int, uses: Uses) -> tuple[Array, Array]:
        """Return how often each pair's word on `side` is in the relation, and occurs at all."""
        whole, lemmas, particles = self.whole, uses[side], uses.particles
        totals, frequencies = whole.margins(relation, side, lemmas)
        if not self._divides(relation) or side != verb_side(relation):
            return totals, frequencies
        keys = pair_keys(relation, lemmas, particles)
        phrasal = values_of(self._folder["margin_keys"], self._folder["totals"], keys)
        totals = _divided(totals, phrasal, particles)
        phrasal = whole.totals(PHRASAL_VERB, FIRST, lemmas)
        phrasal = np.where(particles, whole.counts(PHRASAL_VERB, lemmas, particles), phrasal)
        return totals, np.maximum(_divided(frequencies, phrasal, particles), 1)

    def examples(self, relation: str, uses: Uses) -> Array:
        """Return a row for each listed pair: its two words' positions in its best sentence."""
        places = np.empty((len(uses.particles), 2), np.int64)
        plain = uses.take(uses.particles == 0)
        places[uses.particles == 0] = self.whole.examples(relation, plain.firsts, plain.seconds)
        if uses.particles.any():
            owners, rows = self._rows(relation, uses)
            fits = self._folder["particles"][rows] == uses.particles[owners]
            places[owners[fits]] = example_places(self._folder, rows[fits])
        return places

    def _divides(self, relation: str) -> bool:
        return self.is_stored and verb_side(relation) is not None

    def _rows(self, relation: str, uses: Uses) -> tuple[Array, Array]:
        """Return the stored rows of some pairs, with any particle, each after its pair's index."""
        keys, wanted = self._folder["keys"], pair_keys(relation, uses.firsts, uses.seconds)
        starts = keys.searchsorted(wanted)
        lengths = keys.searchsorted(wanted, "right") - starts
        return np.arange(len(wanted)).repeat(lengths), ranges(starts, lengths)


def _divided(wholes: Array, phrasal: Array, particles: Array) -> Array:
    """Return the phrasal count where there is a particle, and elsewhere what it leaves."""
    return np.where(particles, phrasal, wholes - phrasal).astype(np.int64)
