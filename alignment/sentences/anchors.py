"""Finds roughly which passages belong together, from large blocks down to a few sentences.

Each block is a short vector of its words, and each size of block is aligned only near the path of
the size above, as in Vecalign (Thompson and Koehn, 2019).
"""

import numpy as np
from scipy import sparse

from alignment.arrays.kernels import approximate_kernel
from alignment.arrays.ragged import Array, offsets_of
from alignment.sentences.band import Band, band_through
from alignment.sentences.evidence import Matrix, Side

_DIMENSIONS = 256
_SENTENCES_PER_BLOCK = 4
_MOST_BLOCKS_UNGUIDED = 600
_MARGIN = 3
# Similarities are in standard deviations above that of two blocks taken at random.
_LEAST_SIMILARITY, _GAP_COST, _ANCHOR_SIMILARITY = 1.0, 1.0, 2.3
_STEPS_AVERAGED = 5
_RANDOM_PAIRS = 2000


def find_anchors(
    sides: tuple[Side, Side], sizes: tuple[Array, Array], links: Matrix
) -> tuple[Array, Array]:
    """Return the rows and the columns of ascending nodes that the alignment passes near."""
    block_size = _SENTENCES_PER_BLOCK * np.sqrt(sizes[0].mean() * sizes[1].mean())
    starts = [
        np.unique(ends.searchsorted(np.arange(0, ends[-1], block_size), "right") - 1)
        for ends in map(offsets_of, sizes)
    ]
    vectors = map(_block_vectors, sides, starts, _word_vectors(*sides, links))
    rows, columns = _block_anchors(*vectors)
    return starts[0][rows], starts[1][columns]


def _word_vectors(source: Side, target: Side, links: Matrix) -> tuple[Matrix, Matrix]:
    """Give each target word a random axis, and each source word those of its translations."""
    random, count = np.random.default_rng(0), len(target.counts)
    # Each word then adds about as much to the variance of a text as any other.
    rarity = random.choice([-1.0, 1.0], count) / np.sqrt(target.counts + 2)
    places = np.arange(count), random.integers(_DIMENSIONS, size=count)
    axes = sparse.csr_array((rarity, places), shape=(count, _DIMENSIONS))
    known = sparse.diags_array(links.sum(axis=0) / np.maximum(target.counts, 1))
    return sparse.diags_array(1 / np.maximum(source.counts, 1)) @ links @ axes, known @ axes


def _block_vectors(side: Side, starts: Array, words: Matrix) -> Array:
    offsets = np.append(side.offsets[starts], len(side.words))
    ones = np.ones(len(side.words), np.float32)
    blocks = sparse.csr_array((ones, side.words, offsets), shape=(len(starts), len(side.counts)))
    vectors: Array = (blocks @ words.astype(np.float32)).toarray()
    shares = (np.diff(offsets) / max(len(side.words), 1)).astype(np.float32)
    vectors -= np.outer(shares, vectors.sum(axis=0))
    return vectors


def _block_anchors(source: Array, target: Array) -> tuple[Array, Array]:
    rows = columns = np.zeros(0, np.int64)
    if len(source) * len(target) > _MOST_BLOCKS_UNGUIDED**2:
        halved = (np.add.reduceat(each, np.arange(0, len(each), 2)) for each in (source, target))
        rows, columns = _block_anchors(*halved)
    band = band_through(2 * rows, 2 * columns, len(source), len(target), _MARGIN)
    for vectors in (source, target):
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + 1e-9
    random = np.random.default_rng(0)
    samples = (each[random.integers(len(each), size=_RANDOM_PAIRS)] for each in (source, target))
    source /= np.einsum("ij,ij->i", *samples).std() + 1e-9
    rows, columns = _best_steps(source, target, band)
    if len(rows) < _STEPS_AVERAGED:
        return rows[:0], columns[:0]
    similarities = np.einsum("ij,ij->i", source[rows], target[columns])
    # One lucky block is no anchor: its neighbours must be near, and alike too.
    is_near = np.maximum(np.diff(rows), np.diff(columns)) <= 2
    is_inside = np.append(is_near, False) & np.append(False, is_near)
    means = np.convolve(similarities * is_inside, np.ones(_STEPS_AVERAGED), "same")
    kept = is_inside & (means > _ANCHOR_SIMILARITY * _STEPS_AVERAGED)
    return rows[kept], columns[kept]


@approximate_kernel
def _best_steps(source: Array, target: Array, band: Band) -> tuple[Array, Array]:
    """Return the pairs of blocks on the best path. A gap costs the same however long it is."""
    # The best score of each node; and of reaching it in a gap, which has been paid for.
    best = np.full(band.offsets[-1], -np.inf, np.float32)
    in_gap = best.copy()
    best[0], in_gap[0] = 0, 0
    for row in range(len(source) + 1):
        for column in range(band.lows[row], band.highs[row] + 1):
            node = band.offsets[row] + column - band.lows[row]
            if column > band.lows[row]:
                in_gap[node] = in_gap[node - 1]
            above = band.offsets[row - 1] + column - band.lows[row - 1]
            if row and column <= band.highs[row - 1]:
                in_gap[node] = max(in_gap[node], in_gap[above])
            best[node] = in_gap[node]
            if row and band.lows[row - 1] < column <= band.highs[row - 1] + 1:
                similarity = np.float32(0)
                for axis in range(_DIMENSIONS):
                    similarity += source[row - 1, axis] * target[column - 1, axis]
                best[node] = max(best[node], best[above - 1] + similarity - _LEAST_SIMILARITY)
            in_gap[node] = max(in_gap[node], best[node] - _GAP_COST)

    steps, count = np.empty((2, len(source)), np.int64), 0
    row, column, is_in_gap = len(source), len(target), False
    while row and column:
        node = band.offsets[row] + column - band.lows[row]
        above = band.offsets[row - 1] + column - band.lows[row - 1]
        may_skip = is_in_gap or best[node] == in_gap[node]
        is_in_gap = True
        if may_skip and column > band.lows[row] and in_gap[node - 1] == in_gap[node]:
            column -= 1
        elif may_skip and column <= band.highs[row - 1] and in_gap[above] == in_gap[node]:
            row -= 1
        else:
            row, column, is_in_gap, count = row - 1, column - 1, False, count + 1
            steps[0, -count], steps[1, -count] = row, column
    return steps[0, len(source) - count :].copy(), steps[1, len(source) - count :].copy()
