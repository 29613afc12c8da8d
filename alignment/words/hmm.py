"""Link posteriors under an HMM in each direction (Vogel et al. 1996), multiplied for agreement.

A *jump* is the step from one token's partner to the next token's. Short jumps have their own
probabilities and long ones fall off geometrically, so a sentence pair takes time in proportion to
its cells, where the usual forward-backward pass is cubic.
"""

from typing import NamedTuple

import numpy as np

from alignment.arrays.kernels import approximate_kernel
from alignment.arrays.ragged import Array
from alignment.words.cells import Grid

FAR = 4
"""Jumps of this length or more share one probability each way."""
JUMP_KINDS = 2 * FAR + 1

# In a row of states, the tokens are set between a start, an end, and margins of zeros.
_START, _FIRST = FAR, FAR + 1
_MARGINS = 2 * _FIRST

_DIAGONAL_PULL = 4.0
_NEGLIGIBLE = 0.002
_ZERO, _ONE = np.float32(0), np.float32(1)


class Side(NamedTuple):
    """One side's tokens. A cell's count c gives P(token | other) = (c + floor) * other's scale."""

    offsets: Array
    leeways: Array
    """The product of two tokens' leeways is added to their cell's count."""
    floors: Array
    scales: Array
    nulls: Array
    """The probability of coming from no token; replaced by the posterior of that."""
    classes: Array
    jumps: Array
    """The factors of each kind of jump: by its token's class, then by the previous token's.

    Class 0 is the edge of the sentence."""


def agree(grid: Grid, cells: Array, source: Side, target: Side, use_jumps: bool) -> None:
    """Replace each cell's count with the product of its two posteriors (Liang et al. 2006).

    Without `use_jumps`, tokens choose their partners independently, near the diagonal.
    """
    longest = int(max(grid.source.lengths.max(initial=0), grid.target.lengths.max(initial=0)))
    scratch = np.zeros((5, longest + _MARGINS, longest + _MARGINS), np.float32)
    _agree(cells, source, target, use_jumps, *scratch)


@approximate_kernel
def _agree(
    cells: Array,
    source: Side,
    target: Side,
    use_jumps: bool,
    forward: Array,
    reverse: Array,
    alphas: Array,
    linked: Array,
    betas: Array,
) -> None:
    cell = 0
    for pair in range(len(source.offsets) - 1):
        source_start, target_start = source.offsets[pair], target.offsets[pair]
        height = source.offsets[pair + 1] - source_start
        width = target.offsets[pair + 1] - target_start
        for i in range(height):
            floor, scale = source.floors[source_start + i], source.scales[source_start + i]
            leeway = source.leeways[source_start + i]
            for j in range(width):
                count = max(cells[cell + i * width + j], _ZERO)
                count += leeway * target.leeways[target_start + j]
                forward[j, i] = (count + target.floors[target_start + j]) * scale
                reverse[i, j] = (count + floor) * target.scales[target_start + j]
        if use_jumps:
            _follow_jumps(forward, target, target_start, width, height, alphas, linked, betas)
            _follow_jumps(reverse, source, source_start, height, width, alphas, linked, betas)
        else:
            _follow_diagonal(forward, target.nulls, target_start, width, height)
            _follow_diagonal(reverse, source.nulls, source_start, height, width)
        # A first guess is spread thin, the more so in a long pair, and must still be kept.
        least = min(_NEGLIGIBLE, 1 / (height * width)) / (1 if use_jumps else 4)
        for i in range(height):
            for j in range(width):
                product = forward[j, i] * reverse[i, j]
                cells[cell + i * width + j] = product if product > least else _ZERO
        cell += height * width


@approximate_kernel
def _follow_diagonal(chances: Array, nulls: Array, start: int, tokens: int, states: int) -> None:
    """Turn each token's chances of coming from each state into posteriors, by position alone."""
    for token in range(tokens):
        total, diagonal = nulls[start + token], (token + 0.5) / tokens * states - 0.5
        for state in range(states):
            chances[token, state] *= 2 / (states + _DIAGONAL_PULL * abs(state - diagonal))
            total += chances[token, state]
        nulls[start + token] /= total
        for state in range(states):
            chances[token, state] /= total


@approximate_kernel
def _follow_jumps(
    chances: Array,
    side: Side,
    start: int,
    tokens: int,
    states: int,
    alphas: Array,
    linked: Array,
    betas: Array,
) -> None:
    """Do the same by forward-backward. An unlinked token leaves the state as it was."""
    size = states + _MARGINS
    _forward(chances, side, start, tokens, states, alphas, linked)
    beta, arriving, spread, weights = betas[0], betas[1], betas[2], betas[3]
    for state in range(size):
        beta[state] = arriving[state] = _ZERO
    arriving[_FIRST + states], null = _ONE, _ZERO
    for token in range(tokens - 1, -1, -1):
        _weigh_jumps(side, start, token + 1, tokens, -1, weights)
        _spread(arriving, weights, states, spread)
        total = _ZERO
        for state in range(states + 1):
            beta[_START + state] = beta[_START + state] * null + spread[_START + state]
            total += beta[_START + state] * alphas[token + 1, _START + state]
        scale, rest = _ONE / total, _ONE
        beta[_START] *= scale
        arriving[_FIRST + states] = _ZERO
        for state in range(states):
            beta[_FIRST + state] *= scale
            arriving[_FIRST + state] = beta[_FIRST + state] * chances[token, state]
            chances[token, state] = beta[_FIRST + state] * linked[token, _FIRST + state]
            rest -= chances[token, state]
        null, side.nulls[start + token] = side.nulls[start + token], max(rest, _ZERO)


@approximate_kernel
def _forward(
    chances: Array, side: Side, start: int, tokens: int, states: int, alphas: Array, linked: Array
) -> None:
    """Find the chance of each state after each token, and the part of it in which it is linked."""
    size, weights = states + _MARGINS, linked[-1]
    for state in range(size):
        alphas[0, state] = state == _START
    for token in range(tokens):
        _weigh_jumps(side, start, token, tokens, 1, weights)
        _spread(alphas[token], weights, states, linked[token])
        total = null = side.nulls[start + token]
        for state in range(states):
            linked[token, _FIRST + state] *= chances[token, state]
            total += linked[token, _FIRST + state]
        scale = _ONE / total
        for state in range(size):
            alphas[token + 1, state] = alphas[token, state] * null * scale
        for state in range(states):
            linked[token, _FIRST + state] *= scale
            alphas[token + 1, _FIRST + state] += linked[token, _FIRST + state]


@approximate_kernel
def _weigh_jumps(side: Side, start: int, token: int, tokens: int, way: int, weights: Array) -> None:
    """Find the chance of each kind of jump to a token's partner; mirrored if `way` is -1."""
    own = side.classes[start + token] if token < tokens else 0
    previous = side.classes[start + token - 1] if token else 0
    total = _ZERO
    for kind in range(JUMP_KINDS):
        weight = side.jumps[0, own, kind] * side.jumps[1, previous, kind]
        weights[FAR + way * (kind - FAR)] = weight
        total += weight
    for kind in range(JUMP_KINDS):
        weights[kind] /= total


@approximate_kernel
def _spread(chances: Array, weights: Array, states: int, spread: Array) -> None:
    """Move each state's chance by every jump."""
    for state in range(states + 1):
        total = _ZERO
        for step in range(1, JUMP_KINDS - 1):
            total += chances[state + step] * weights[JUMP_KINDS - 1 - step]
        spread[_START + state] = total
    # Long jumps grow with the sentence, which also keeps their chances from underflowing.
    stop = np.float32(1 / (2 + states / 6))
    go_on, backwards, onwards = _ONE - stop, weights[0] * stop, weights[JUMP_KINDS - 1] * stop
    behind = ahead = _ZERO
    for state in range(states + 1):
        behind = behind * go_on + chances[state]
        spread[_START + state] += behind * onwards
        ahead = ahead * go_on + chances[_START + states - state + FAR]
        spread[_START + states - state] += ahead * backwards
