"""Collocations in which a phrasal verb is a word of its own: "carry out" beside "carry"."""

from functools import partial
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
from xgrasp.store.sorted_keys import is_among, values_of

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
        self.is_stored = f"{SUBFOLDER}/keys" in folder

    def uses(self, relation: str, side: int, lemma: int) -> tuple[Uses, Array]:
        """Return the listed pairs that have a lemma on `side`, by particle, and their counts."""
        others, counts = self.whole.collocates(relation, side, lemma)
        particles = np.zeros(len(others), np.int64)
        keys = self._array(relation, "keys") if self._divides(relation) else None
        if keys is not None and len(rows := rows_with(keys, relation, side, lemma)):
            phrasal, stored = lemmas_in(keys[rows], 1 - side), self._array(relation, "counts")[rows]
            is_listed = is_among(others, phrasal)
            np.subtract.at(counts, others.searchsorted(phrasal[is_listed]), stored[is_listed])
            plain = counts > 0
            others, counts = np.append(others[plain], phrasal), np.append(counts[plain], stored)
            particles = np.append(particles[plain], self._array(relation, "particles")[rows])
        own = np.full(len(others), lemma)
        firsts, seconds = (own, others) if side == FIRST else (others, own)
        return Uses(firsts, seconds, particles), counts

    def counts(self, relation: str, uses: Uses) -> Array:
        """Return how often each pair was seen with its particle, or with none."""
        counts = self.whole.counts(relation, uses.firsts, uses.seconds)
        if not self._divides(relation):
            return counts
        owners, rows = self._rows(relation, uses)
        wanted, stored = uses.particles[owners], self._array(relation, "counts")[rows]
        counted = stored * ((wanted == 0) | (wanted == self._array(relation, "particles")[rows]))
        return _divided(counts, np.bincount(owners, counted, len(counts)), uses.particles)

    def margins(self, relation: str, side: int, uses: Uses) -> tuple[Array, Array]:
        """Return how often each pair's word on `side` is in the relation, and occurs at all."""
        whole, lemmas, particles = self.whole, uses[side], uses.particles
        totals, frequencies = whole.margins(relation, side, lemmas)
        if not self.is_stored or side != verb_side(relation):
            return totals, frequencies
        keys = pair_keys(relation, lemmas, particles)
        phrasal = values_of(
            self._array(relation, "margin_keys"), self._array(relation, "totals"), keys
        )
        totals = _divided(totals, phrasal, particles)
        phrasal = whole.totals(PHRASAL_VERB, FIRST, lemmas)
        phrasal = np.where(particles, whole.counts(PHRASAL_VERB, lemmas, particles), phrasal)
        return totals, np.maximum(_divided(frequencies, phrasal, particles), 1)

    def examples(self, relation: str, uses: Uses) -> Array:
        """Return a row for each listed pair: its two words' positions in its best sentence."""
        if not uses.particles.any():
            return self.whole.examples(relation, uses.firsts, uses.seconds)
        places = np.empty((len(uses.particles), 2), np.int64)
        plain = uses.take(uses.particles == 0)
        places[uses.particles == 0] = self.whole.examples(relation, plain.firsts, plain.seconds)
        owners, rows = self._rows(relation, uses)
        fits = self._array(relation, "particles")[rows] == uses.particles[owners]
        places[owners[fits]] = example_places(partial(self._array, relation), rows[fits])
        return places

    def _array(self, relation: str, name: str) -> Array:
        return self.whole.arrays(relation)[f"{SUBFOLDER}/{name}"]

    def _divides(self, relation: str) -> bool:
        return self.is_stored and verb_side(relation) is not None

    def _rows(self, relation: str, uses: Uses) -> tuple[Array, Array]:
        """Return the stored rows of some pairs, with any particle, each after its pair's index."""
        keys, wanted = self._array(relation, "keys"), pair_keys(relation, uses.firsts, uses.seconds)
        starts = keys.searchsorted(wanted)
        lengths = keys.searchsorted(wanted, "right") - starts
        return np.arange(len(wanted)).repeat(lengths), ranges(starts, lengths)


def _divided(wholes: Array, phrasal: Array, particles: Array) -> Array:
    """Return the phrasal count where there is a particle, and elsewhere what it leaves."""
    return np.where(particles, phrasal, wholes - phrasal).astype(np.int64)
