"""Finds the pairs in a run of sentences, and pools equal ones."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import group, runs
from xgrasp.index.relations import trees_at
from xgrasp.languages.arcs import MAX_DISTANCE
from xgrasp.store.collocations import NEAR, RELATIONS, pair_keys, verb_side
from xgrasp.store.tokens import TokenStore

# An example is one integer, so that the best is the greatest. From its high bits down: whether the
# verb has no particle, whether the words are near, the example's merit, the first word's position,
# and the second's distance.
_PLAIN_SHIFT, _NEAR_SHIFT, _MERIT_SHIFT, _POSITION_SHIFT = 58, 57, 48, 8
_COST_PER_TOKEN_APART = 8
"""The closer two words are, the surer and the plainer is their relation."""
_HIGHEST_QUALITY = 255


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


def pairs_in(
    store: TokenStore, roles: Array, offsets: Array, quality: Array
) -> Iterator[tuple[str, Pairs]]:
    """Yield each relation's every pair in the sentences at `offsets`."""
    # The block begins one position early, at a boundary.
    block = slice(offsets[0] - 1, offsets[-1])
    trees, lemmas = trees_at(store, block, roles), store.word_lemmas.take(store.words[block])
    qualities = np.append(0, np.repeat(quality, np.diff(offsets)))
    for relation in RELATIONS:
        firsts, seconds = found = trees.collocations(relation)
        side = verb_side(relation)
        verbs = np.zeros_like(firsts) if side is None else found[side]
        particles = lemmas.take(trees.particles.take(verbs))
        distances = seconds - firsts
        merits = qualities.take(firsts) - _COST_PER_TOKEN_APART * abs(distances)
        examples = (merits + _HIGHEST_QUALITY).clip(0) << _MERIT_SHIFT
        examples |= (abs(distances) <= NEAR).astype(np.int64) << _NEAR_SHIFT
        examples |= (particles == 0).astype(np.int64) << _PLAIN_SHIFT
        examples |= (firsts + block.start) << _POSITION_SHIFT | (distances + MAX_DISTANCE)
        keys = pair_keys(relation, lemmas.take(firsts), lemmas.take(seconds))
        yield relation, Pairs(keys, particles, np.ones(len(keys), np.uint32), examples)
