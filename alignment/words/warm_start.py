"""Rounds of EM that learn which words translate each other, to give eflomal its start.

Both directions share one table of counts. Each link is judged without its own count from the round
before, so a rare word cannot vouch for itself. It leans on its *parts* instead: pieces, such as
characters or a stem, that it shares with other words.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from alignment.arrays.ragged import Array, Ragged, ranges
from alignment.words import hmm
from alignment.words.cells import Grid, Items, Table
from alignment.words.soft_links import SoftLinks, jumps_of

Matrix = Any
"""A SciPy `csr_array`."""

_NULL_PRIOR = 0.3
_LEAST_COUNT = 0.01

# Counts that are added to each word's links, and shared among the other side's words by a low
# power of their frequency.
_SMOOTHING = 6.0
_SMOOTHING_PER_WORD = 0.005
_NULL_SMOOTHING = 10.0
_SHARE_POWER = 0.25

# Two words gain up to so many counts if their parts always go together.
_PART_WEIGHT = 12.0
_PART_DISCOUNT = 0.5

# Multiplying posteriors squares a small count, so a pair that starts low would stay low. Each pair
# is lent a share of what chance would give it, with the commonest words counted as less common.
_LEEWAY = 0.5
_MOST_LEEWAY_SHARE = 0.003

# Each of the commonest words has jumps of its own, and the rest share class 1.
_JUMP_CLASSES = 256
_JUMP_SMOOTHING = 30.0
_FIRST_JUMPS = np.array([0.08, 0.02, 0.03, 0.06, 0.1, 0.45, 0.1, 0.05, 0.11])


@dataclass(frozen=True)
class Words:
    """One side's vocabulary."""

    counts: Array
    parts: Ragged
    """The parts of each word, numbered from 0."""
    part_count: int


@dataclass(frozen=True)
class Seeds:
    """Counts that are known beforehand: source by target."""

    words: Matrix
    parts: Matrix

    def __add__(self, other: "Seeds") -> "Seeds":
        return Seeds(self.words + other.words, self.parts + other.parts)

    def transposed(self) -> "Seeds":
        """Return the seeds of the other direction."""
        return Seeds(self.words.T.tocsr(), self.parts.T.tocsr())


class SideCounts(NamedTuple):
    """How often each word was unlinked, and each class of word made each kind of jump."""

    nulls: Array
    jumps: Array


class Counts(NamedTuple):
    """What a round found in some sentences."""

    links: Matrix
    source: SideCounts
    target: SideCounts


class SideModel(NamedTuple):
    """What a round knows of one side's words."""

    totals: Array
    leeways: Array
    shares: Array
    nulls: Array
    classes: Array
    jumps: Array
    parts: Array
    part_offsets: Array
    part_scales: Array


class Model(NamedTuple):
    """What a round knows. Every shard of a corpus is given the same."""

    source: SideModel
    target: SideModel
    words: Table
    parts: Table


def matrix(rows: Array, columns: Array, weights: Array, shape: tuple[int, int]) -> Matrix:
    """Return the sum of the weights at each place."""
    places = rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False)
    return csr_array((weights.astype(np.float32, copy=False), places), shape=shape)


def estimate(
    source: Words, target: Words, seeds: Seeds, found: Iterable[Counts], most_pairs: int
) -> Model:
    """Add up the shards' counts, if any, keeping about `most_pairs` pairs of words at most."""
    links, sides = seeds.words * 0, (_no_counts(source), _no_counts(target))
    for counts in found:
        links = links + counts.links
        if links.nnz > most_pairs:
            _drop_below(links, np.quantile(links.data, 1 - 0.8 * most_pairs / links.nnz))
        for total, side in zip(sides, (counts.source, counts.target), strict=True):
            total.nulls[:] += side.nulls
            total.jumps[:] += side.jumps
    links = links + seeds.words
    parts = _shares_of_parts(source).T.tocsr() @ links @ _shares_of_parts(target) + seeds.parts
    model = Model(
        _side_model(source, sides[0], links.sum(axis=1), parts.sum(axis=1)),
        _side_model(target, sides[1], links.sum(axis=0), parts.sum(axis=0)),
        _table(links),
        _table(parts),
    )
    model.parts.values[:] *= _PART_WEIGHT * parts.data / (parts.data + _PART_DISCOUNT)
    return model


def expect(
    grid: Grid, model: Model, before: SoftLinks, is_first: bool, cells: Array | None = None
) -> SoftLinks:
    """Return the soft links of some sentence pairs, given those that the model counted in them.

    The first round knows too few words to follow jumps, and weighs links by the geometric mean of
    their posteriors, which is kinder to weak evidence than the product. `cells` has any
    counts that the model lacks.
    """
    cells = grid.zeros() if cells is None else cells
    grid.add(cells, model.words, _word_items(grid.source), _word_items(grid.target))
    source_parts, source_echoes = _part_items(grid.source, model.source)
    target_parts, target_echoes = _part_items(grid.target, model.target)
    grid.add(cells, model.parts, source_parts, target_parts)
    echoes = _PART_WEIGHT * source_echoes[before.sources] * target_echoes[before.targets]
    cells[grid.cells(before.sources, before.targets)] -= before.weights * (1 + echoes)

    # Spread over a small vocabulary, the full smoothing would drown the counts.
    vocabulary_size = min(len(model.source.totals), len(model.target.totals))
    smoothing = min(_SMOOTHING, _SMOOTHING_PER_WORD * vocabulary_size)
    own_source, own_target = before.own_counts()
    source = _hmm_side(grid.source, model.source, own_source, before.source_nulls, smoothing)
    target = _hmm_side(grid.target, model.target, own_target, before.target_nulls, smoothing)
    hmm.agree(grid, cells, source, target, use_jumps=not is_first)
    kept = np.flatnonzero(cells > 0)
    weights = np.sqrt(cells[kept]) if is_first else cells[kept]
    return SoftLinks(*grid.tokens(kept), weights, source.nulls, target.nulls)


def count(grid: Grid, model: Model, links: SoftLinks, is_first: bool) -> Counts:
    """Return the counts of soft links; after the first round, only what exceeds chance."""
    words = grid.source.values[links.sources], grid.target.values[links.targets]
    pairs = matrix(*words, links.weights, (len(model.source.totals), len(model.target.totals)))
    if is_first:
        _subtract_chance(pairs, grid)
    _drop_below(pairs, _LEAST_COUNT)
    counts = Counts(
        pairs,
        _side_counts(grid.source, model.source, links.source_nulls),
        _side_counts(grid.target, model.target, links.target_nulls),
    )
    # The first round's jumps only echo its pull to the diagonal.
    if not is_first:
        forward, reverse = links.partners(grid)
        _count_jumps(counts.source.jumps, model.source, grid.source, jumps_of(reverse, grid.target))
        _count_jumps(counts.target.jumps, model.target, grid.target, jumps_of(forward, grid.source))
    return counts


def _subtract_chance(pairs: Matrix, grid: Grid) -> None:
    """Keep common words from being paired merely because they are common."""
    rows, columns = (
        np.bincount(side.values) / len(side.values) for side in (grid.source, grid.target)
    )
    listed = pairs.tocoo()
    pairs.data -= pairs.data.sum() * rows[listed.row] * columns[listed.col]


def _drop_below(counts: Matrix, least: float) -> None:
    counts.data[counts.data <= least] = 0
    counts.eliminate_zeros()


def _table(counts: Matrix) -> Table:
    return Table(
        counts.indptr.astype(np.int64),
        counts.indices.astype(np.int32, copy=False),
        counts.data.astype(np.float32, copy=False),
    )


def _no_jumps() -> Array:
    return np.zeros((2, _JUMP_CLASSES, hmm.JUMP_KINDS))


def _no_counts(words: Words) -> SideCounts:
    return SideCounts(np.zeros(len(words.counts)), _no_jumps())


def _side_counts(sentences: Ragged, side: SideModel, nulls: Array) -> SideCounts:
    return SideCounts(np.bincount(sentences.values, nulls, len(side.totals)), _no_jumps())


def _count_jumps(counts: Array, side: SideModel, sentences: Ragged, jumps: Array) -> None:
    classes = np.insert(side.classes[sentences.values], sentences.offsets[1:], 0)
    places, kinds = jumps[0], np.clip(jumps[1], -hmm.FAR, hmm.FAR) + hmm.FAR
    for table, token_classes in zip(counts, (classes[places], classes[places - 1]), strict=True):
        table.flat = np.bincount(token_classes * hmm.JUMP_KINDS + kinds, minlength=table.size)


def _shares_of_parts(words: Words) -> Matrix:
    owners = words.parts.row_numbers()
    shape = len(words.counts), words.part_count
    return matrix(owners, words.parts.values, 1 / words.parts.lengths[owners], shape)


def _side_model(words: Words, counts: SideCounts, totals: Array, part_totals: Array) -> SideModel:
    shares = words.counts**_SHARE_POWER
    commonest = np.argsort(-words.counts, kind="stable")[: _JUMP_CLASSES - 2]
    classes = np.ones(len(shares), np.int32)
    classes[commonest] = np.arange(len(commonest)) + 2

    overall = counts.jumps[0].sum(axis=0) + _JUMP_SMOOTHING * _FIRST_JUMPS
    overall /= overall.sum()
    jumps = counts.jumps + _JUMP_SMOOTHING * overall
    jumps[1] /= overall
    all_links = totals.sum() + 1
    leeways = np.minimum(totals, _MOST_LEEWAY_SHARE * all_links) * np.sqrt(_LEEWAY / all_links)
    return SideModel(
        totals=totals.astype(np.float32),
        leeways=leeways.astype(np.float32),
        shares=(shares / shares.sum()).astype(np.float32),
        nulls=counts.nulls.astype(np.float32),
        classes=classes,
        jumps=jumps.astype(np.float32),
        parts=words.parts.values,
        part_offsets=words.parts.offsets,
        part_scales=(1 / np.sqrt(part_totals + 1)).astype(np.float32),
    )


def _word_items(sentences: Ragged) -> Items:
    size = len(sentences.values)
    return Items(sentences.values.copy(), np.arange(size), np.ones(size, np.float32))


def _part_items(sentences: Ragged, side: SideModel) -> tuple[Items, Array]:
    """Return the tokens' parts, and how much of a token's own link comes back through them."""
    lengths = np.diff(side.part_offsets)[sentences.values]
    parts = side.parts[ranges(side.part_offsets[sentences.values], lengths)]
    tokens = np.repeat(np.arange(len(lengths)), lengths)
    shares = 1 / lengths[tokens].astype(np.float32)
    weights = side.part_scales[parts] * shares
    return Items(parts, tokens, weights), np.bincount(tokens, weights * shares, len(lengths))


def _hmm_side(
    sentences: Ragged, side: SideModel, own_links: Array, own_nulls: Array, smoothing: float
) -> hmm.Side:
    words = sentences.values
    totals = side.totals[words] - own_links
    nulls = np.maximum(side.nulls[words] - own_nulls, 0) + _NULL_SMOOTHING * side.shares[words]
    return hmm.Side(
        offsets=sentences.offsets.copy(),
        leeways=side.leeways[words],
        floors=smoothing * side.shares[words],
        scales=(1 / (np.maximum(totals, 0) + smoothing)).astype(np.float32),
        nulls=nulls * (_NULL_PRIOR / (side.nulls.sum() + _NULL_SMOOTHING)),
        classes=side.classes[words],
        jumps=side.jumps.copy(),
    )
