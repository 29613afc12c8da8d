"""Finds the groups that are worth a closer look, by a few features that are cheap for all shapes.

A path's *state* is what its last group was: matched, a source sentence alone, or a target sentence
alone. Entering either of the last two has a weight of its own, so a long passage costs little more
than one omission.
"""

from typing import NamedTuple

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, offsets_of
from alignment.sentences.band import Band
from alignment.sentences.evidence import Side, Table, weigh_runs
from alignment.sentences.texts import MOST_SENTENCES, Groups

FEATURES = ("words.bag", "length", "matched", "extra", "extra_on_both", "omitted", "gap")
"""Those of `features` that the search uses, in the order of its weights."""
STATES = 3

_BEAM = 9.0
"""How far below the best path the best one through a candidate may be."""
_MOST_PER_SENTENCE = 40
_SHAPES = MOST_SENTENCES + 1


class Runs(NamedTuple):
    """One side's `weigh_runs`, and the running total of its sizes."""

    scores: Array
    shifts: Array
    """Add the number of a run's first sentence to get its row in `scores`."""
    ends: Array


def runs_in(band: Band, own: Side, other: Side, table: Table, sizes: Array) -> Runs:
    """Weigh each sentence against every run that it could share a group with."""
    sentences = np.arange(len(sizes))
    firsts = band.lows[np.maximum(sentences + 1 - MOST_SENTENCES, 0)]
    stops = band.highs[np.minimum(sentences + MOST_SENTENCES, len(sizes))]
    firsts = np.maximum(firsts, band.lows[1:] - MOST_SENTENCES)
    stops = np.minimum(stops, band.highs[:-1] + MOST_SENTENCES)
    places = offsets_of(stops - firsts)
    scores = weigh_runs(own, other, table, firsts, stops, places)
    return Runs(scores, places[:-1] - firsts, np.append(0.0, np.cumsum(sizes, dtype=np.float64)))


def find_candidates(band: Band, source: Runs, target: Runs, weights: Array) -> Groups:
    """Return the groups of the best path and of those nearly as good, in order of their starts."""
    keys = _search(band, source, target, weights)
    keys.sort()
    nodes, shapes = np.divmod(keys[np.diff(keys, prepend=-1) > 0], _SHAPES**2)
    rows = band.offsets.searchsorted(nodes, "right") - 1
    columns = nodes - band.offsets[rows] + band.lows[rows]
    bounds = rows, rows + shapes // _SHAPES, columns, columns + shapes % _SHAPES
    return Groups(*(each.astype(np.int32) for each in bounds))


@kernel
def length_misfit(source: Array | float, target: Array | float) -> Array | float:
    """Return how unlike two sizes are. Their difference grows as the root of their sum."""
    return np.abs(source - target) / np.sqrt(source + target + 1)


@kernel
def _search(band: Band, source: Runs, target: Runs, weights: Array) -> Array:
    """Return each candidate as its first node and its shape in one number."""
    gap, last_row = weights[-1], len(band.lows) - 1
    scores = np.empty((_SHAPES, _SHAPES))
    # The best way from each node to the end, for a path in each state, and its first shape.
    after = np.full((band.offsets[-1], STATES), -np.inf)
    moves = np.zeros((band.offsets[-1], STATES), np.uint8)
    after[-1] = 0
    for row in range(last_row, -1, -1):
        for column in range(band.highs[row], band.lows[row] - 1, -1):
            node = _node(band, row, column)
            _score_shapes(band, source, target, weights, row, column, scores)
            for height in range(min(_SHAPES, last_row + 1 - row)):
                for width in range(_SHAPES):
                    if scores[height, width] > -np.inf:
                        kind = _state(height, width)
                        total = scores[height, width]
                        total += after[_node(band, row + height, column + width), kind]
                        for state in range(STATES):
                            paid = total + (gap if kind and kind != state else 0.0)
                            if paid > after[node, state]:
                                after[node, state] = paid
                                moves[node, state] = height * _SHAPES + width

    keys = np.empty((last_row + 1) * (_MOST_PER_SENTENCE + 1) + band.highs[-1], np.int64)
    count = row = column = state = 0
    while row < last_row or column < band.highs[-1]:
        move = moves[_node(band, row, column), state]
        keys[count] = _node(band, row, column) * _SHAPES**2 + move
        height, width = move // _SHAPES, move % _SHAPES
        count, row, column, state = count + 1, row + height, column + width, _state(height, width)

    least = after[0, 0] - _BEAM
    before = np.full((band.offsets[-1], STATES), -np.inf)
    before[0, 0] = 0
    most = np.diff(band.offsets).max() * _SHAPES**2
    found, totals = np.empty(most, np.int64), np.empty(most)
    for row in range(last_row + 1):
        near = 0
        for column in range(band.lows[row], band.highs[row] + 1):
            node = _node(band, row, column)
            reached = max(before[node, 0], before[node, 1], before[node, 2])
            if reached + max(after[node, 0], after[node, 1], after[node, 2]) < least:
                continue
            _score_shapes(band, source, target, weights, row, column, scores)
            for height in range(min(_SHAPES, last_row + 1 - row)):
                for width in range(_SHAPES):
                    if scores[height, width] > -np.inf:
                        kind, end = _state(height, width), _node(band, row + height, column + width)
                        total = max(before[node, kind], reached + gap) if kind else reached
                        total += scores[height, width]
                        before[end, kind] = max(before[end, kind], total)
                        if total + after[end, kind] >= least:
                            found[near] = (node * _SHAPES + height) * _SHAPES + width
                            totals[near] = total + after[end, kind]
                            near += 1
        for index in np.argsort(totals[:near])[-_MOST_PER_SENTENCE:]:
            keys[count] = found[index]
            count += 1
    return keys[:count]


@kernel
def _node(band: Band, row: int, column: int) -> int:
    return int(band.offsets[row] + column - band.lows[row])


@kernel
def _state(height: int, width: int) -> int:
    return 0 if height and width else 1 if height else 2


@kernel
def _score_shapes(
    band: Band, source: Runs, target: Runs, weights: Array, row: int, column: int, scores: Array
) -> None:
    """Score the group of each height and width from a node; -inf if it would leave the band."""
    words, length, matched, extra, extra_on_both, omitted, _ = weights
    scores[:] = -np.inf
    if column < band.highs[row]:
        scores[0, 1] = omitted
    for height in range(1, min(_SHAPES, len(band.lows) - row)):
        narrowest = band.lows[row + height] - column
        if height == 1 and narrowest <= 0:
            scores[1, 0] = omitted
        size = source.ends[row + height] - source.ends[row]
        for width in range(max(1, narrowest), min(_SHAPES, band.highs[row + height] + 1 - column)):
            evidence = 0.0
            for sentence in range(row, row + height):
                evidence += source.scores[source.shifts[sentence] + column, width - 1]
            for sentence in range(column, column + width):
                evidence += target.scores[target.shifts[sentence] + row, height - 1]
            scores[height, width] = (
                words * evidence
                + length * length_misfit(size, target.ends[column + width] - target.ends[column])
                + matched
                + extra * (height + width - 2)
                + extra_on_both * (min(height, width) - 1)
            )
