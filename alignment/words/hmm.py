"""Link posteriors under an HMM in each direction (Vogel et al. 1996), multiplied for agreement.

A *jump* is the step from one token's partner to the next token's. Short jumps have their own
probabilities and long ones fall off geometrically, so a sentence pair takes time in proportion to
its cells, where the usual forward-backward pass is cubic.

Pairs of like lengths are worked on together, as a *batch* with one in each lane. A sentence's end
is one more token, which can only be linked to the other's end. Those after it are never linked.
"""

from typing import NamedTuple

import numpy as np

from alignment.arrays import lanes
from alignment.arrays.blocks import runs
from alignment.arrays.kernels import kernel, read_only
from alignment.arrays.lanes import LANES, Lanes, all_of, at, load, store
from alignment.arrays.prefetch import CACHE_LINE, prefetch
from alignment.arrays.ragged import Array, offsets_of, ranges
from alignment.words.cells import Grid
from alignment.words.soft_links import FAR, JUMP_KINDS, ONE_SIDED, SoftLinks

# In a row of states, the tokens are set between a start, an end, and margins of zeros.
_START, _FIRST = FAR, FAR + 1
_MARGINS = 2 * _FIRST

_DIAGONAL_PULL = 4.0
_NEGLIGIBLE = 0.002
_CELLS_AT_ONCE = 1 << 20

_Held = tuple[Array, Array, Array, Array]
"""Each pair's first row of `Gains`, and then their three arrays."""


class Side(NamedTuple):
    """One side's tokens.

    P(token | other) is (count + (both leeways + floor) * affinity**4) * affinity * other's scale.
    """

    offsets: Array
    leeways: Array
    floor: float
    scales: Array
    nulls: Array
    """The probability of coming from no token; replaced by the posterior of that."""
    classes: Array
    jumps: Array
    """The factors of each kind of jump: by its token's class, then by the previous token's.

    Class 0 is the edge of the sentence."""


class Gains(NamedTuple):
    """Factors for both chances of some cells, which come in the order of their pairs."""

    sources: Array
    targets: Array
    factors: Array


class _Batch(NamedTuple):
    """One side of a batch. Its arrays are by token, or by token and state, and then by lane."""

    lengths: Array
    leeways: Array
    scales: Array
    nulls: Array
    jumps: Array
    chances: Array
    """Of coming from each token of the other side; replaced by the posteriors."""

    @classmethod
    def of(cls, tokens: int, states: int) -> "_Batch":
        shapes = (1,), *[(tokens,)] * 3, (tokens, JUMP_KINDS), (tokens, states)
        return cls(*(lanes.empty(*shape) for shape in shapes))


class _Found(NamedTuple):
    """The links of some batches, and how many each pair has."""

    sources: Array
    targets: Array
    weights: Array
    forwards: Array
    counts: Array


def agree(
    grid: Grid,
    cells: Array,
    sides: tuple[Side, Side],
    affinities: Array,
    gains: Gains,
    use_jumps: bool,
) -> SoftLinks:
    """Return the cells that are likely in both directions (Liang et al. 2006), given their counts.

    `affinities` is by the two tokens' classes. Without `use_jumps`, tokens choose their partners
    independently, near the diagonal.
    """
    heights, widths = grid.source.lengths, grid.target.lengths
    height, width = int(heights.max()) + 1, int(widths.max()) + 1
    batch = _Batch.of(height, width), _Batch.of(width, height)
    size = max(height, width)
    scratch = lanes.empty(height * width), lanes.empty(4, size + _MARGINS)
    first_cells = offsets_of(heights * widths)
    firsts = np.searchsorted(gains.sources, sides[0].offsets)
    held = firsts, read_only(gains.sources), read_only(gains.targets), gains.factors

    order = np.lexsort((heights, widths // 2))
    room = max(min(first_cells[-1], _CELLS_AT_ONCE), height * width) + 1
    kinds = np.int32, np.int32, np.float32, np.float32
    found = _Found._make([*(np.empty(room, kind) for kind in kinds), np.empty_like(order)])
    parts = []
    for run in runs(offsets_of((heights * widths)[order]), _CELLS_AT_ONCE):
        pairs = order[run.start : run.stop]
        count = _agree(pairs, cells, first_cells, sides, read_only(affinities), held, use_jumps,
                       batch, scratch, found)  # fmt: skip
        parts.append([column[:count].copy() for column in found[:-1]])
    starts = np.empty_like(order)
    starts[order] = offsets_of(found.counts[order])[:-1]
    rows = ranges(starts, found.counts)
    # This is the peak of a shard's memory, so each column's parts are let go once it is made.
    sources, targets, weights, forwards = (
        np.concatenate([part.pop(0) for part in parts]).take(rows) for _ in kinds
    )
    del rows
    sources = sources.astype(np.int64)
    targets = targets.astype(np.int64)
    return SoftLinks(sources, targets, weights, forwards, sides[0].nulls, sides[1].nulls)


@kernel
def _agree(
    all_pairs: Array,
    cells: Array,
    first_cells: Array,
    sides: tuple[Side, Side],
    affinities: Array,
    held: _Held,
    use_jumps: bool,
    batch: tuple[_Batch, _Batch],
    scratch: tuple[Array, Array],
    found: _Found,
) -> int:
    count, sizes = 0, np.zeros(2, np.int64)
    for first in range(0, len(all_pairs), LANES):
        pairs = all_pairs[first : first + LANES]
        _look_ahead(all_pairs[first + LANES : first + 2 * LANES], cells, first_cells, sides, held)
        for side in range(2):
            sizes[side] = _gather_tokens(pairs, sides[side], batch[side])
        _gather_cells(pairs, cells, first_cells, sides, affinities, batch, sizes[0], sizes[1])
        _apply_gains(pairs, sides, held, batch)
        for side in range(2):
            if use_jumps:
                _follow_jumps(batch[side], batch[1 - side], sizes[side], sizes[1 - side], *scratch)
            else:
                _follow_diagonal(batch[side], batch[1 - side], sizes[side], sizes[1 - side])
            _hand_back_nulls(pairs, sides[side], batch[side])
        count = _list_links(pairs, sides, batch, sizes, use_jumps, scratch[0], found, count)
    return count


@kernel
def _look_ahead(
    pairs: Array, cells: Array, first_cells: Array, sides: tuple[Side, Side], held: _Held
) -> None:
    for pair in pairs:
        for cell in range(first_cells[pair], first_cells[pair + 1], CACHE_LINE):
            prefetch(cells, cell)
        for link in range(held[0][pair], held[0][pair + 1], CACHE_LINE // 2):
            prefetch(held[1], link)
            prefetch(held[2], link)
            prefetch(held[3], link)
        for side in sides:
            for token in range(side.offsets[pair], side.offsets[pair + 1], CACHE_LINE):
                prefetch(side.leeways, token)
                prefetch(side.scales, token)
                prefetch(side.nulls, token)
                prefetch(side.classes, token)


@kernel
def _gather_tokens(pairs: Array, side: Side, batch: _Batch) -> int:
    """Return the number of tokens in the longest sentence, with its end."""
    offsets, leeways, _, scales, nulls, classes, jumps = side
    size = 0
    for pair in pairs:
        size = max(size, offsets[pair + 1] - offsets[pair] + 1)
    store(batch.lengths, 0, 0)
    for place in range(size):
        for values in (batch.leeways, batch.scales, batch.nulls):
            store(values, place, 1)
        for kind in range(JUMP_KINDS):
            store(batch.jumps, (place, kind), 1)
    for lane in range(len(pairs)):
        start, previous = offsets[pairs[lane]], np.uint8(0)
        length = offsets[pairs[lane] + 1] - start
        batch.lengths[0, lane] = length
        for place in range(np.uint64(length + 1)):
            token, own = np.uint64(start + place), np.uint8(0)
            if place < length:
                own = classes[token]
                at(batch.leeways, place)[lane] = leeways[token]
                at(batch.scales, place)[lane] = scales[token]
                at(batch.nulls, place)[lane] = nulls[token]
            for kind in range(JUMP_KINDS):
                weight = jumps[0, own, kind] * jumps[1, previous, kind]
                at(batch.jumps, (place, kind))[lane] = weight
            previous = own
    return size


@kernel
def _gather_cells(
    pairs: Array,
    cells: Array,
    first_cells: Array,
    sides: tuple[Side, Side],
    affinities: Array,
    batch: tuple[_Batch, _Batch],
    height: int,
    width: int,
) -> None:
    """Find each cell's chances. Its count and its affinity are first put in their places."""
    source, target = batch
    reverse, forward = source.chances, target.chances
    for i in range(height):
        for j in range(width):
            store(reverse, (i, j), 0)
            store(forward, (j, i), 0)
    for lane in range(len(pairs)):
        pair, cell = pairs[lane], np.uint64(first_cells[pairs[lane]])
        rows = sides[0].classes[sides[0].offsets[pair] : sides[0].offsets[pair + 1]]
        columns = sides[1].classes[sides[1].offsets[pair] : sides[1].offsets[pair + 1]]
        for i in range(len(rows)):
            row = affinities[rows[i]]
            for j in range(len(columns)):
                at(reverse, (i, j))[lane] = cells[cell]
                at(forward, (j, i))[lane] = row[columns[j]]
                cell += np.uint64(1)
    for i in range(height):
        leeway = load(source.leeways, i)
        for j in range(width):
            affinity = load(forward, (j, i))
            lent = affinity * affinity * affinity * affinity
            count = max(load(reverse, (i, j)), 0) + leeway * load(target.leeways, j) * lent
            scales = affinity * load(source.scales, i), affinity * load(target.scales, j)
            store(forward, (j, i), (count + sides[1].floor * lent) * scales[0])
            store(reverse, (i, j), (count + sides[0].floor * lent) * scales[1])


@kernel
def _apply_gains(
    pairs: Array,
    sides: tuple[Side, Side],
    held: _Held,
    batch: tuple[_Batch, _Batch],
) -> None:
    firsts, sources, targets, factors = held
    for lane in range(len(pairs)):
        pair = pairs[lane]
        top, left = sides[0].offsets[pair], sides[1].offsets[pair]
        for link in range(firsts[pair], firsts[pair + 1]):
            i, j = sources[link] - top, targets[link] - left
            at(batch[0].chances, (i, j))[lane] *= factors[link]
            at(batch[1].chances, (j, i))[lane] *= factors[link]


@kernel
def _follow_diagonal(own: _Batch, other: _Batch, tokens: int, states: int) -> None:
    """Turn each token's chances of coming from each state into posteriors, by position alone."""
    length, other_length = max(load(own.lengths, 0), 1), max(load(other.lengths, 0), 1)
    for token in range(tokens):
        total, diagonal = load(own.nulls, token), (token + 0.5) / length * other_length - 0.5
        for state in range(states):
            distance = max(state - diagonal, diagonal - state)
            chance = load(own.chances, (token, state)) * 2
            chance /= other_length + _DIAGONAL_PULL * distance
            store(own.chances, (token, state), chance)
            total += chance
        store(own.nulls, token, load(own.nulls, token) / total)
        for state in range(states):
            store(own.chances, (token, state), load(own.chances, (token, state)) / total)


@kernel
def _follow_jumps(
    own: _Batch, other: _Batch, tokens: int, states: int, linked: Array, rows: Array
) -> None:
    """Do the same by forward-backward. An unlinked token leaves the state as it was."""
    chances, nulls = own.chances, own.nulls
    for lane in range(LANES):
        end, other_end = int(own.lengths[0, lane]), int(other.lengths[0, lane])
        chances[end, other_end, lane], nulls[end, lane] = 1, 0
    # Long jumps grow with the sentence, which also keeps their chances from underflowing.
    stop = 1 / (2 + load(other.lengths, 0) / 6)
    alpha, beta, spread, scales = rows[0], rows[1], rows[2], rows[3]
    for state in range(states + _MARGINS):
        store(alpha, state, state == _START)
        store(beta, state, 1)
    for token in range(tokens):
        _spread(alpha, own.jumps, token, 1, stop, states, spread)
        total = null = load(nulls, token)
        for state in range(states):
            chance = load(spread, _FIRST + state) * load(chances, (token, state))
            store(linked, token * states + state, chance)
            total += chance
        scale = 1 / total
        store(scales, token, scale)
        store(alpha, _START, load(alpha, _START) * null * scale)
        for state in range(states):
            chance = load(alpha, _FIRST + state) * null + load(linked, token * states + state)
            store(alpha, _FIRST + state, chance * scale)

    arriving = alpha
    store(arriving, _START, 0)
    for token in range(tokens - 1, -1, -1):
        scale, rest = load(scales, token), all_of(1)
        for state in range(states):
            onwards = load(beta, _FIRST + state) * scale
            store(arriving, _FIRST + state, onwards * load(chances, (token, state)))
            posterior = onwards * load(linked, token * states + state)
            store(chances, (token, state), posterior)
            rest -= posterior
        _spread(arriving, own.jumps, token, -1, stop, states, spread)
        staying = load(nulls, token) * scale
        for state in range(_FIRST, _FIRST + states):
            store(beta, state, load(beta, state) * staying + load(spread, state))
        store(nulls, token, max(rest, 0))


@kernel
def _spread(
    chances: Array, jumps: Array, token: int, way: int, stop: Lanes, states: int, spread: Array
) -> None:
    """Move each state's chance by every jump to a token's partner; mirrored if `way` is -1."""
    total = all_of(0)
    for kind in range(JUMP_KINDS):
        total += load(jumps, (token, kind))
    scale, go_on = 1 / total, 1 - stop
    onwards = load(jumps, (token, FAR + way * FAR)) * stop
    backwards = load(jumps, (token, FAR - way * FAR)) * stop
    near = (
        load(jumps, (token, FAR - 3 * way)), load(jumps, (token, FAR - 2 * way)),
        load(jumps, (token, FAR - way)), load(jumps, (token, FAR)), load(jumps, (token, FAR + way)),
        load(jumps, (token, FAR + 2 * way)), load(jumps, (token, FAR + 3 * way)),
    )  # fmt: skip
    ahead = behind = all_of(0)
    for state in range(_FIRST + states - 1, _START, -1):
        ahead = ahead * go_on + load(chances, state + FAR)
        store(spread, state, ahead * backwards)
    for state in range(_FIRST, _FIRST + states):
        behind = behind * go_on + load(chances, state - FAR)
        total = load(spread, state) + behind * onwards
        for step in range(1 - FAR, FAR):
            total += load(chances, state - step) * near[step + FAR - 1]
        store(spread, state, total * scale)


@kernel
def _hand_back_nulls(pairs: Array, side: Side, batch: _Batch) -> None:
    for lane in range(len(pairs)):
        start = side.offsets[pairs[lane]]
        for place in range(side.offsets[pairs[lane] + 1] - start):
            side.nulls[start + place] = batch.nulls[place, lane]


@kernel
def _list_links(
    pairs: Array,
    sides: tuple[Side, Side],
    batch: tuple[_Batch, _Batch],
    sizes: Array,
    use_jumps: bool,
    merits: Array,
    found: _Found,
    count: int,
) -> int:
    """Append each pair's links to the `count` that were found, and return the new count."""
    reverse, forward, stride = batch[0].chances, batch[1].chances, sizes[1]
    # A first guess is spread thin, the more so in a long pair, and must still be kept.
    rarity = max(load(batch[0].lengths, 0) * load(batch[1].lengths, 0), 1 / _NEGLIGIBLE)
    rarity *= 1 if use_jumps else 4
    for i in range(sizes[0]):
        for j in range(stride):
            one, other = load(reverse, (i, j)), load(forward, (j, i))
            merit = max(one * other * rarity, max(one, other) * (1 / ONE_SIDED))
            store(merits, i * stride + j, merit)
    for lane in range(len(pairs)):
        pair, first = pairs[lane], count
        top, left = sides[0].offsets[pair], sides[1].offsets[pair]
        for i in range(sides[0].offsets[pair + 1] - top):
            row_start = count
            # Every cell is written and most are overwritten, which leaves no branch to guess.
            for j in range(sides[1].offsets[pair + 1] - left):
                found.targets[np.uint64(count)] = j
                count += at(merits, i * stride + j)[lane] > 1
            for link in range(row_start, count):
                j = found.targets[link]
                found.sources[link], found.targets[link] = top + i, left + j
                found.forwards[link] = at(forward, (j, i))[lane]
                found.weights[link] = found.forwards[link] * at(reverse, (i, j))[lane]
        found.counts[pair] = count - first
    return count
