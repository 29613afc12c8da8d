"""Cuts sentence pairs into smaller pairs that no likely link leaves.

An aligner's time follows the product of a pair's lengths, and so do its chances to go astray.
"""

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from alignment.words.cells import Grid
from alignment.words.soft_links import LIKELY, SoftLinks
from alignment.words.symmetrize import UNLINKED

_TOKENS_PER_CUT = 4
"""There is at most one cut in so many source tokens, which leaves the aligner some context."""


def cut(grid: Grid, links: SoftLinks) -> Grid:
    """Return the same tokens as more, shorter pairs."""
    sources, targets, _ = links.above(LIKELY)
    # Each of these compares all the links up to one with all those after it.
    last_before = np.maximum.accumulate(targets)[:-1]
    first_after = np.minimum.accumulate(targets[::-1])[::-1][1:]
    same_pair = np.diff(grid.sentences[sources]) == 0
    is_clean = (last_before < first_after) & (np.diff(sources) > 0) & same_pair
    source_cuts, target_cuts = sources[1:][is_clean], last_before[is_clean] + 1
    spaced = np.diff(source_cuts // _TOKENS_PER_CUT, prepend=-1) > 0
    return Grid(
        _cut_at(grid.source, source_cuts[spaced]), _cut_at(grid.target, target_cuts[spaced])
    )


def doubtful(pieces: Grid, links: SoftLinks, settled: float) -> Array:
    """Return the pieces with a token that no choice, not even that of no link, has so likely."""
    is_doubtful = np.zeros(len(pieces.source), np.bool_)
    for side, tokens, posteriors, nulls in (
        (pieces.source, links.sources, links.weights / links.forwards, links.source_nulls),
        (pieces.target, links.targets, links.forwards, links.target_nulls),
    ):
        is_open = nulls < settled
        is_open[tokens.compress(posteriors >= settled)] = False
        is_doubtful |= np.logical_or.reduceat(is_open, side.offsets[:-1])
    return np.flatnonzero(is_doubtful)


def join(grid: Grid, pieces: Grid, forward: Ragged, reverse: Ragged) -> tuple[Ragged, Ragged]:
    """Turn the partners of target tokens and of source tokens in pieces into those in pairs."""
    return (
        _joined(forward, pieces.source, grid.target, grid.source),
        _joined(reverse, pieces.target, grid.source, grid.target),
    )


def _cut_at(sentences: Ragged, tokens: Array) -> Ragged:
    return Ragged(sentences.values, np.sort(np.concatenate([sentences.offsets, tokens])))


def _joined(partners: Ragged, other_pieces: Ragged, own: Ragged, other: Ragged) -> Ragged:
    shifts = np.repeat(other_pieces.offsets[:-1], partners.lengths)
    shifts -= np.repeat(other.offsets[:-1], own.lengths)
    shifted = np.where(partners.values == UNLINKED, UNLINKED, partners.values + shifts)
    return Ragged(shifted.astype(np.int16), own.offsets)
