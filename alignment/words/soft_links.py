"""Links that are only probable."""

from typing import NamedTuple, Self

import numpy as np

from alignment.arrays.kernels import kernel, read_only
from alignment.arrays.ragged import Array, Ragged
from alignment.words.cells import Grid
from alignment.words.symmetrize import UNLINKED

LIKELY = 0.01
"""The least weight of a link that is more than a possibility."""
ONE_SIDED = 0.1
"""A link with this posterior in either direction is kept, whatever its weight."""

FAR = 4
"""Jumps of this length or more share one probability each way."""
JUMP_KINDS = 2 * FAR + 1


class SoftLinks(NamedTuple):
    """Pairs of a grid's tokens in the order of their cells, and each token's chance of no link."""

    sources: Array
    targets: Array
    weights: Array
    """The product of the two directions' posteriors, or after the first round its root."""
    forwards: Array
    """The posterior that the target token chooses the source token."""
    source_nulls: Array
    target_nulls: Array

    @classmethod
    def none(cls, grid: Grid) -> Self:
        """Return what sentences have that no round has read yet."""
        nulls = (np.zeros(len(side.values), np.float32) for side in (grid.source, grid.target))
        return cls(np.arange(0), np.arange(0), *np.zeros((2, 0), np.float32), *nulls)

    def own_counts(self) -> tuple[Array, Array]:
        """Return the weight of each source token's links, and of each target token's."""
        return (
            np.bincount(self.sources, self.weights, len(self.source_nulls)).astype(np.float32),
            np.bincount(self.targets, self.weights, len(self.target_nulls)).astype(np.float32),
        )

    def partners(self, grid: Grid) -> tuple[Ragged, Ragged]:
        """Return the likeliest partner, if any, of each target token and of each source token."""
        sides = grid.target, grid.source
        forward, reverse = (np.full(len(side.values), UNLINKED, np.int16) for side in sides)
        lefts, tops = (read_only(side.offsets) for side in sides)
        _choose(
            self.sources, self.targets, self.weights, grid.sentences, lefts, tops, forward, reverse
        )
        return Ragged(forward, grid.target.offsets), Ragged(reverse, grid.source.offsets)

    def screen(
        self, grid: Grid, forward: Ragged, reverse: Ragged, confidence: float
    ) -> tuple[Ragged, Ragged]:
        """Return both directions' partners, less those whose posterior is under `confidence`."""
        if not confidence:
            return forward, reverse
        sources, targets, _ = self.above(confidence**2)
        source_places, target_places = grid.places(sources, targets)
        return _among(forward, targets, source_places), _among(reverse, sources, target_places)

    def above(self, least: float) -> tuple[Array, Array, Array]:
        """Return the source tokens, target tokens and weights of the links with that weight."""
        kept = np.flatnonzero(self.weights >= least)
        return self.sources[kept], self.targets[kept], self.weights[kept]


def jumps_of(partners: Ragged, other: Ragged) -> Array:
    """Return a row of the places of linked tokens, and a row of the jumps to their partners.

    Places count one more token at the end of each sentence, which is linked to the other's end.
    """
    return _jumps(partners.values, read_only(partners.offsets), other.lengths)


@kernel
def _jumps(partners: Array, offsets: Array, other_lengths: Array) -> Array:
    jumps, count = np.empty((2, len(partners) + len(offsets)), np.int64), 0
    for pair, end in enumerate(other_lengths):
        origin = -1
        for token in range(offsets[pair], offsets[pair + 1] + 1):
            partner = partners[token] if token < offsets[pair + 1] else end
            jumps[0, count], jumps[1, count] = token + pair, partner - origin
            count += partner != UNLINKED
            origin = origin if partner == UNLINKED else partner
    return jumps[:, :count]


@kernel
def _choose(
    sources: Array,
    targets: Array,
    weights: Array,
    sentences: Array,
    lefts: Array,
    tops: Array,
    forward: Array,
    reverse: Array,
) -> None:
    target_bests = np.full(len(forward), LIKELY, np.float32)
    source_bests = np.full(len(reverse), LIKELY, np.float32)
    for link, weight in enumerate(weights):
        source, target = sources[link], targets[link]
        if weight >= target_bests[target]:
            target_bests[target], forward[target] = weight, source - tops[sentences[source]]
        if weight >= source_bests[source]:
            source_bests[source], reverse[source] = weight, target - lefts[sentences[source]]


def _among(partners: Ragged, tokens: Array, places: Array) -> Ragged:
    chosen = np.flatnonzero(partners.values[tokens] == places)
    kept = np.full(len(partners.values), UNLINKED, np.int16)
    kept[tokens[chosen]] = places[chosen]
    return Ragged(kept, partners.offsets)
