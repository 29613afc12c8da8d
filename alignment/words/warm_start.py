"""Rounds of EM that learn which words translate each other, to give eflomal its start.

Both directions share one table of counts. Each link is judged without its own count from the round
before, so a rare word cannot vouch for itself. It leans on its *parts* instead: pieces, such as
characters or a stem, that it shares with other words. It also leans on its token's *class*, such
as a tag or an ending, which says how the token jumps and to which classes it is drawn.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from alignment.arrays.kernels import kernel, read_only
from alignment.arrays.ragged import Array, Ragged
from alignment.words import hmm
from alignment.words.cells import Grid, Table, diagonal
from alignment.words.soft_links import FAR, JUMP_KINDS, SoftLinks, jumps_of

Matrix = Any
"""A SciPy `csr_array`."""

Classes = tuple[Array, Array]
"""The uint8 class of each source token and of each target token. 0 is the edge of a sentence."""
CLASS_COUNT = 256

_NULL_PRIOR = 0.22
_LEAST_COUNT = 0.01

# Counts that are added to each word's links, and shared evenly among the other side's words.
_SMOOTHING = 3.0
_SMOOTHING_PER_WORD = 0.0025
_NULL_SMOOTHING = 10.0
_CLASS_SMOOTHING = 2.0

# Two words gain up to so many counts if their parts always go together.
_PART_WEIGHT = 12.0
_PART_DISCOUNT = 0.5

# Multiplying posteriors squares a small count, so a pair that starts low would stay low. Each pair
# is lent a share of what chance would give it, with the commonest words counted as less common.
_LEEWAY = 0.2
_MOST_LEEWAY_SHARE = 0.003

# A token that was surely linked in the round before is less likely to be chosen by any other.
_RIVALRY = 2.5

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
    class_links: Array
    source: SideCounts
    target: SideCounts


class SideModel(NamedTuple):
    """What a round knows of one side's words."""

    share: Array
    """One number: a word's share of what is spread evenly."""
    totals: Array
    leeways: Array
    nulls: Array
    """Each word's number of unlinked tokens."""
    jumps: Array
    part_offsets: Array
    parts: Array
    part_weights: Array
    part_scales: Array
    """For each part, its weight in a word that has no other."""
    echoes: Array
    """How much of a word's own link comes back through its parts."""


class Model(NamedTuple):
    """What a round knows. Every shard of a corpus is given the same."""

    source: SideModel
    target: SideModel
    words: Table
    parts: Table
    affinities: Array
    """The fourth root of how much more often than by chance two classes are linked."""


def matrix(rows: Array, columns: Array, weights: Array, shape: tuple[int, int]) -> Matrix:
    """Return the sum of the weights at each place."""
    places = rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False)
    return csr_array((weights.astype(np.float32, copy=False), places), shape=shape)


def estimate(
    source: Words, target: Words, seeds: Seeds, found: Iterable[Counts], most_pairs: int
) -> Model:
    """Add up the shards' counts, if any, keeping about `most_pairs` pairs of words at most."""
    links, sides = seeds.words * 0, (_no_counts(source), _no_counts(target))
    classes = np.zeros((CLASS_COUNT, CLASS_COUNT))
    for counts in found:
        classes += counts.class_links
        links = links + counts.links
        if links.nnz > most_pairs:
            _drop_below(links, np.quantile(links.data, 1 - 0.8 * most_pairs / links.nnz))
        for total, side in zip(sides, (counts.source, counts.target), strict=True):
            total.nulls[:] += side.nulls
            total.jumps[:] += side.jumps
    links = links + seeds.words
    parts = _shares_of_parts(source).T.tocsr() @ links @ _shares_of_parts(target) + seeds.parts
    chance = np.outer(classes.sum(axis=1), classes.sum(axis=0)) / max(classes.sum(), 1)
    model = Model(
        _side_model(source, sides[0], links.sum(axis=1), parts.sum(axis=1)),
        _side_model(target, sides[1], links.sum(axis=0), parts.sum(axis=0)),
        _table(links),
        _table(parts),
        ((classes + _CLASS_SMOOTHING) / (chance + _CLASS_SMOOTHING)).astype(np.float32) ** 0.25,
    )
    model.parts.values[:] *= _PART_WEIGHT * parts.data / (parts.data + _PART_DISCOUNT)
    return model


def expect(
    grid: Grid, classes: Classes, model: Model, before: SoftLinks, is_first: bool, cells: Array
) -> SoftLinks:
    """Return the soft links of some sentence pairs, given those that the model counted in them.

    The first round knows too few words to follow jumps, and weighs links by the geometric mean of
    their posteriors, which is kinder to weak evidence than the product. `cells` has any
    counts that the model lacks, and is used up.
    """
    _add_counts(grid, model, cells)
    echoes = model.source.echoes.take(grid.source.values).take(
        before.sources
    ) * model.target.echoes.take(grid.target.values).take(before.targets)
    cells[grid.cells(before.sources, before.targets)] -= before.weights * (
        1 + _PART_WEIGHT * echoes
    )
    links = _posteriors(grid, classes, model, cells, before, before, is_first)
    return links._replace(weights=np.sqrt(links.weights)) if is_first else links


def expect_new(grid: Grid, classes: Classes, model: Model, cells: Array) -> SoftLinks:
    """Do the same for pairs that the model has not counted. A first reading finds the rivals."""
    _add_counts(grid, model, cells)
    links = none = SoftLinks.none(grid)
    for _ in range(2):
        links = _posteriors(grid, classes, model, cells, none, links, is_first=False)
    return links


def _add_counts(grid: Grid, model: Model, cells: Array) -> None:
    sides = model.source, model.target
    grid.add(cells, model.words, *(diagonal(np.ones_like(side.totals)) for side in sides))
    parts = (Table(side.part_offsets, side.parts, side.part_weights) for side in sides)
    grid.add(cells, model.parts, *parts)


def _posteriors(
    grid: Grid,
    classes: Classes,
    model: Model,
    cells: Array,
    counted: SoftLinks,
    held: SoftLinks,
    is_first: bool,
) -> SoftLinks:
    # Spread over a small vocabulary, the full smoothing would drown the counts.
    share = max(model.source.share.item(), model.target.share.item())
    smoothing = min(_SMOOTHING, _SMOOTHING_PER_WORD / share)
    own, nulls = counted.own_counts(), (counted.source_nulls, counted.target_nulls)
    taken = own if held is counted else held.own_counts()
    sides = (
        _hmm_side(grid.source, classes[0], model.source, smoothing, (own[0], nulls[0], taken[0])),
        _hmm_side(grid.target, classes[1], model.target, smoothing, (own[1], nulls[1], taken[1])),
    )
    # A link is no rival of itself.
    gains = hmm.Gains(held.sources, held.targets, np.exp(_RIVALRY * np.minimum(held.weights, 1)))
    return hmm.agree(grid, cells, sides, model.affinities, gains, not is_first)


def count(grid: Grid, classes: Classes, model: Model, links: SoftLinks, is_first: bool) -> Counts:
    """Return the counts of soft links; after the first round, only what exceeds chance."""
    words = grid.source.values[links.sources], grid.target.values[links.targets]
    pairs = matrix(*words, links.weights, (len(model.source.totals), len(model.target.totals)))
    if is_first:
        _subtract_chance(pairs, grid)
    _drop_below(pairs, _LEAST_COUNT)
    keys = classes[0][links.sources] * np.intp(CLASS_COUNT) + classes[1][links.targets]
    counts = Counts(
        pairs,
        np.bincount(keys, links.weights, CLASS_COUNT**2).reshape(-1, CLASS_COUNT),
        _side_counts(grid.source, model.source, links.source_nulls),
        _side_counts(grid.target, model.target, links.target_nulls),
    )
    # The first round's jumps only echo its pull to the diagonal.
    if not is_first:
        forward, reverse = links.partners(grid)
        _count_jumps(counts.source.jumps, classes[0], reverse, grid.target)
        _count_jumps(counts.target.jumps, classes[1], forward, grid.source)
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
    return np.zeros((2, CLASS_COUNT, JUMP_KINDS))


def _no_counts(words: Words) -> SideCounts:
    return SideCounts(np.zeros(len(words.counts)), _no_jumps())


def _side_counts(sentences: Ragged, side: SideModel, nulls: Array) -> SideCounts:
    return SideCounts(np.bincount(sentences.values, nulls, len(side.totals)), _no_jumps())


def _count_jumps(counts: Array, classes: Array, partners: Ragged, other: Ragged) -> None:
    places, jumps = jumps_of(partners, other)
    _tally_jumps(counts, np.insert(classes, partners.offsets[1:], 0), places, jumps)


@kernel
def _tally_jumps(counts: Array, classes: Array, places: Array, jumps: Array) -> None:
    for link, place in enumerate(places):
        kind = min(max(jumps[link], -FAR), FAR) + FAR
        counts[0, classes[place], kind] += 1
        counts[1, classes[place - 1], kind] += 1


def _shares_of_parts(words: Words) -> Matrix:
    owners = words.parts.row_numbers()
    shape = len(words.counts), words.part_count
    return matrix(owners, words.parts.values, 1 / words.parts.lengths[owners], shape)


def _side_model(words: Words, counts: SideCounts, totals: Array, part_totals: Array) -> SideModel:
    overall = counts.jumps[0].sum(axis=0) + _JUMP_SMOOTHING * _FIRST_JUMPS
    overall /= overall.sum()
    jumps = counts.jumps + _JUMP_SMOOTHING * overall
    jumps[1] /= overall
    all_links = totals.sum() + 1
    leeways = np.minimum(totals, _MOST_LEEWAY_SHARE * all_links) * np.sqrt(_LEEWAY / all_links)
    owners, lengths = words.parts.row_numbers(), words.parts.lengths
    scales = 1 / np.sqrt(part_totals + 1)
    weights = scales[words.parts.values] / lengths[owners]
    return SideModel(
        share=np.array([1 / len(totals)]),
        totals=totals.astype(np.float32),
        leeways=leeways.astype(np.float32),
        nulls=counts.nulls.astype(np.float32),
        jumps=jumps.astype(np.float32),
        part_offsets=words.parts.offsets,
        parts=words.parts.values,
        part_weights=weights.astype(np.float32),
        part_scales=scales.astype(np.float32),
        echoes=np.bincount(owners, weights / lengths[owners], len(lengths)).astype(np.float32),
    )


def _hmm_side(
    sentences: Ragged, classes: Array, side: SideModel, smoothing: float, own: Sequence[Array]
) -> hmm.Side:
    """`own` has the weight of each token's counted links, of its having none, and of rivals."""
    words, share = sentences.values, side.share.item()
    totals = np.maximum(side.totals.take(words) - own[0], 0) + smoothing
    nulls = np.maximum(side.nulls.take(words) - own[1], 0) + _NULL_SMOOTHING * share
    return hmm.Side(
        offsets=read_only(sentences.offsets),
        leeways=side.leeways.take(words),
        floor=smoothing * share,
        scales=np.exp(-_RIVALRY * np.minimum(own[2], 1)) / totals,
        nulls=nulls * (_NULL_PRIOR / (float(side.nulls.sum()) + _NULL_SMOOTHING)),
        classes=classes,
        jumps=read_only(side.jumps),
    )
