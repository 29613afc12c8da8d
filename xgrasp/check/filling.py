"""Weighs the counts of all contexts together into the probability of each filler of a gap.

One small network scores each filler. It sees counts and sorts of word, and no word itself.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.gaps import FILLER_COUNT, NOTHING, SORT_COUNT, Gaps, is_verbal
from xgrasp.languages import Language

_PSEUDO_COUNT = 0.1
_IMPOSSIBLE = -50.0


class Weights(NamedTuple):
    """A hidden layer, and a direct way past it."""

    hidden: Array
    bias: Array
    output: Array
    direct: Array


@cache
def shipped_weights(language: Language) -> Weights:
    """Return the weights that `scripts/train_filling.py` fitted."""
    assert language.checking.preposition_weights
    with np.load(language.checking.preposition_weights) as arrays:
        return Weights(**arrays)


def features(counts: Array, gaps: Gaps) -> Array:
    """Return a row for each filler of each gap, from `GapCounter.counts`."""
    smoothed = counts + _PSEUDO_COUNT
    totals = smoothed.sum(axis=2, keepdims=True)
    sorts = np.eye(SORT_COUNT)
    parts = [
        np.log(smoothed / totals * FILLER_COUNT) / 2,
        np.log1p(counts) / 3,
        np.log(totals) / 4,
        sorts[gaps.left_sort][:, :, None],
        sorts[gaps.head_sort][:, :, None],
        np.eye(FILLER_COUNT)[None],
    ]
    shaped = [np.broadcast_to(part, (len(counts), part.shape[1], FILLER_COUNT)) for part in parts]
    return np.concatenate([part.swapaxes(1, 2) for part in shaped], axis=2, dtype=np.float32)


def predict(weights: Weights, rows: Array, left_sorts: Array) -> tuple[Array, Array]:
    """Return each filler's probability, and the hidden layer's values."""
    hidden = np.maximum(rows @ weights.hidden + weights.bias, 0)
    scores = hidden @ weights.output + rows @ weights.direct
    scores[~is_verbal(left_sorts), NOTHING] = _IMPOSSIBLE
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True), hidden
