"""Links that are only probable."""

from typing import NamedTuple, Self

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from alignment.words.cells import Grid
from alignment.words.symmetrize import UNLINKED

LIKELY = 0.01
"""The least weight of a link that is more than a possibility."""


class SoftLinks(NamedTuple):
    """Pairs of a grid's tokens in the order of their cells, and each token's chance of no link."""

    sources: Array
    targets: Array
    weights: Array
    """The product of the two directions' posteriors, or after the first round its root."""
    source_nulls: Array
    target_nulls: Array

    @classmethod
    def none(cls, grid: Grid) -> Self:
        """Return what sentences have that no round has read yet."""
        nulls = (np.zeros(len(side.values), np.float32) for side in (grid.source, grid.target))
        return cls(np.arange(0), np.arange(0), np.zeros(0, np.float32), *nulls)

    def own_counts(self) -> tuple[Array, Array]:
        """Return the weight of each source token's links, and of each target token's."""
        return (
            np.bincount(self.sources, self.weights, len(self.source_nulls)),
            np.bincount(self.targets, self.weights, len(self.target_nulls)),
        )

    def partners(self, grid: Grid) -> tuple[Ragged, Ragged]:
        """Return the likeliest partner, if any, of each target token and of each source token."""
        sources, targets, weights = self.above(LIKELY)
        source_places, target_places = grid.places(sources, targets)
        return (
            _likeliest(grid.target, targets, source_places, weights),
            _likeliest(grid.source, sources, target_places, weights),
        )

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
    ended = np.insert(partners.values, partners.offsets[1:], other.lengths)
    is_end = np.insert(np.zeros(len(partners.values), np.bool_), partners.offsets[1:], True)
    places = np.flatnonzero(ended != UNLINKED)
    origins = np.roll(np.where(is_end[places], -1, ended[places]), 1)
    return np.stack([places, ended[places] - origins])


def _partners(side: Ragged, tokens: Array, places: Array) -> Ragged:
    partners = np.full(len(side.values), UNLINKED, np.int16)
    partners[tokens] = places
    return Ragged(partners, side.offsets)


def _likeliest(side: Ragged, tokens: Array, places: Array, weights: Array) -> Ragged:
    best = np.zeros(len(side.values), np.float32)
    np.maximum.at(best, tokens, weights)
    wins = weights == best[tokens]
    return _partners(side, tokens[wins], places[wins])


def _among(partners: Ragged, tokens: Array, places: Array) -> Ragged:
    chosen = partners.values[tokens] == places
    return _partners(partners, tokens[chosen], places[chosen])
