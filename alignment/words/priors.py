"""Starting eflomal from what is known: a warm start's soft links, or a dictionary."""

from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array, Ragged, ranges
from alignment.words import eflomal, pieces
from alignment.words.cells import Grid
from alignment.words.eflomal_files import Priors
from alignment.words.soft_links import SoftLinks, jumps_of
from alignment.words.symmetrize import UNLINKED
from alignment.words.warm_start import Matrix, matrix

_LEAST_COUNT = 0.2
_FERTILITIES = 8
_WARM_START_WEIGHT = 10.0


def align_warm(
    grid: Grid, links: SoftLinks, sampling: eflomal.Sampling, settled: float, folder: Path
) -> tuple[Ragged, Ragged]:
    """Run eflomal on pieces, with the words, jumps and fertilities of soft links as priors.

    A piece keeps its likeliest links if each token's likeliest choice has a posterior of `settled`.
    """
    cut = pieces.cut(grid, links)
    forward, reverse = links.partners(cut)
    rows = pieces.doubtful(cut, links, settled)
    if not len(rows):
        return pieces.join(grid, cut, forward, reverse)
    source, source_words = _renumbered(cut.source.take(rows))
    target, target_words = _renumbered(cut.target.take(rows))
    words = grid.source.values[links.sources], grid.target.values[links.targets]
    shape = grid.source.values.max() + 1, grid.target.values.max() + 1
    pairs = matrix(*words, links.weights * _WARM_START_WEIGHT, shape)
    known = _rows(pairs[source_words][:, target_words])
    priors = Priors(
        words=known[known[:, -1] > _LEAST_COUNT],
        jumps=(_jump_rows(forward.take(rows), source), _jump_rows(reverse.take(rows), target)),
        fertilities=(
            _fertility_rows(forward, cut.source, source_words),
            _fertility_rows(reverse, cut.target, target_words),
        ),
    )
    sampled = eflomal.align(source, target, priors, sampling, folder)
    for whole, part in zip((forward, reverse), sampled, strict=True):
        whole.values[ranges(whole.offsets[rows], part.lengths)] = part.values
    return pieces.join(grid, cut, forward, reverse)


def align_cold(
    grid: Grid, known: Matrix, sampling: eflomal.Sampling, folder: Path
) -> tuple[Ragged, Ragged]:
    """Run eflomal with known pairs of words, which may be none, as its only priors."""
    source, source_words = _renumbered(grid.source)
    target, target_words = _renumbered(grid.target)
    priors = Priors(words=_rows(known[source_words][:, target_words]))
    return eflomal.align(source, target, priors, sampling, folder)


def _renumbered(sentences: Ragged) -> tuple[Ragged, Array]:
    """Number only the words that occur: eflomal's time and smoothing follow the vocabulary."""
    occurs = np.bincount(sentences.values) > 0
    numbers = (np.cumsum(occurs) - 1).astype(np.int32)
    return Ragged(numbers[sentences.values], sentences.offsets), np.flatnonzero(occurs)


def _rows(pairs: Matrix) -> Array:
    listed = pairs.tocoo()
    return np.column_stack([listed.row, listed.col, listed.data])


def _jump_rows(partners: Ragged, other: Ragged) -> Array:
    longest = other.lengths.max()
    counts = np.bincount(jumps_of(partners, other)[1] + longest)
    return np.column_stack([np.arange(len(counts)) - longest, counts * _WARM_START_WEIGHT])


def _fertility_rows(partners: Ragged, other: Ragged, words: Array) -> Array:
    chosen = np.repeat(other.offsets[:-1], partners.lengths) + partners.values
    linked = chosen.compress(partners.values != UNLINKED)
    fertilities = np.bincount(linked, minlength=len(other.values))
    keys = other.values * _FERTILITIES + np.minimum(fertilities, _FERTILITIES - 1)
    size = (other.values.max() + 1) * _FERTILITIES
    counts = np.bincount(keys, minlength=size).reshape(-1, _FERTILITIES)[words]
    seen = np.nonzero(counts)
    return np.column_stack([*seen, counts[seen] * _WARM_START_WEIGHT])
