"""The pairs of lemmas that were seen, with equal ones pooled."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import group, runs
from xgrasp.index.recounting import Sightings
from xgrasp.languages.arcs import MAX_DISTANCE
from xgrasp.store.collocations import example_merits
from xgrasp.store.tokens import TokenStore

# An example is one integer, so that the best is the greatest. From its high bits down: its merit,
# the first word's position, and the second's distance.
_MERIT_SHIFT, _POSITION_SHIFT = 48, 8


class Pairs(NamedTuple):
    """Pairs of lemmas, each with the lemma of its verb's particle or 0."""

    keys: Array
    particles: Array
    counts: Array
    examples: Array

    @staticmethod
    def concatenate(parts: Iterable["Pairs"]) -> "Pairs":
        """Put the pairs of one or more parts after one another."""
        return Pairs(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, kept: Array) -> "Pairs":
        """Return the pairs that are marked."""
        return Pairs(*(column.compress(kept) for column in self))

    def pooled(self, by_particle: bool = True) -> "Pairs":
        """Return each distinct pair, by ascending key, with its whole count and best example."""
        order, offsets, sizes = group(self.keys)
        if by_particle and self.particles.any():
            keys = np.arange(len(offsets)).repeat(sizes) << 32 | self.particles.take(order)
            # These are all but sorted, which a stable sort is quick at.
            finer = keys.argsort(kind="stable")
            order, offsets = order.take(finer), runs(keys.take(finer))[0]
        members = order.take(offsets)
        return Pairs(
            self.keys.take(members),
            self.particles.take(members) * by_particle,
            np.add.reduceat(self.counts.take(order), offsets, dtype=np.uint32),
            np.maximum.reduceat(self.examples.take(order), offsets),
        )

    def example_places(self) -> tuple[Array, Array]:
        """Return the position of each example's first word, and the distance to its second."""
        positions, distances = np.divmod(self.examples % (1 << _MERIT_SHIFT), 1 << _POSITION_SHIFT)
        return positions, distances - MAX_DISTANCE


def pairs_of(store: TokenStore, relation: str, seen: Sightings, qualities: Array) -> Pairs:
    """Return a pair for each sighting, given the quality of its sentence."""
    examples = example_merits(qualities, seen.distances, seen.particles == 0) << _MERIT_SHIFT
    examples |= seen.positions << _POSITION_SHIFT | (seen.distances.astype(np.int64) + MAX_DISTANCE)
    keys, particles = seen.keys(store, relation), seen.particle_lemmas(store, relation)
    return Pairs(keys, particles, np.ones(len(keys), np.uint32), examples)
