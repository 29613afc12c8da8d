"""Fisher's exact test of a phrase pair (Johnson et al. 2007), with NumPy alone."""

import math

import numpy as np
from numpy.typing import ArrayLike

from alignment.arrays.ragged import Array

_EPSILON = 0.001
_LOG_FACTORIALS = np.array([math.lgamma(number + 1) for number in range(1024)])
_NEGLIGIBLE = 1e-13


def threshold(prune: str | float, sentences: int) -> float:
    """Return the least significance that "a+e", "a-e", "none" or a number asks for.

    "a" is the significance of two phrases that are seen once, and together.
    """
    if not isinstance(prune, str):
        return float(prune)
    alpha = math.log(max(sentences, 1))
    return {"a+e": alpha + _EPSILON, "a-e": alpha - _EPSILON, "none": 0.0}[prune]


def is_significant(scores: ArrayLike, least: float) -> Array:
    """Say which scores reach a threshold, comparing in single precision as filter-pt does."""
    return np.asarray(np.asarray(scores, np.float32) >= np.float32(least))


def significance(
    pair_count: ArrayLike, source_count: ArrayLike, target_count: ArrayLike, sentences: ArrayLike
) -> Array:
    """Return -ln p, where p is the chance of `pair_count` or more shared sentences.

    The counts are numbers of sentences, and broadcast against one another.

    >>> round(float(significance(1, 1, 1, 1000)), 3)
    6.908
    """
    given = np.broadcast_arrays(pair_count, source_count, target_count, sentences)
    both, source, target, total = (np.array(counts, np.float64).ravel() for counts in given)
    scores = np.zeros(len(both))
    # Each tail is summed away from the mode, where its terms only shrink.
    above = both * total > source * target
    scores[above] = -_log_tail(both[above], source[above], target[above], total[above])
    below = ~above & (both > np.maximum(source + target - total, 0))
    fewer = _log_tail(*(cell[below] for cell in (source - both + 1, source, total - target, total)))
    scores[below] = -np.log1p(-np.exp(fewer))
    return np.maximum(scores, 0).reshape(given[0].shape)


def _log_tail(both: Array, source: Array, target: Array, total: Array) -> Array:
    """Return ln P(X >= both) for the hypergeometric X."""
    cells = (both, source - both, target - both, total - source - target + both)
    margins = (source, total - source, target, total - target)
    log_first = sum(map(_log_factorial, margins)) - sum(map(_log_factorial, (*cells, total)))
    return np.asarray(log_first + np.log(_relative_tail(*cells)))


def _relative_tail(both: Array, source_only: Array, target_only: Array, neither: Array) -> Array:
    """Sum a tail in units of its first term, taking ever more terms of ever fewer tables."""
    sums = np.ones(len(both))
    rows = np.flatnonzero(np.minimum(source_only, target_only) > 0)
    last = sums[rows]
    done = 0
    while len(rows):
        steps = np.arange(done, 2 * done + 2)[:, None]
        ratios = (source_only[rows] - steps) * (target_only[rows] - steps)
        ratios /= (both[rows] + steps + 1) * (neither[rows] + steps + 1)
        terms = last * np.cumprod(np.maximum(ratios, 0), axis=0)
        sums[rows] += terms.sum(axis=0)
        unfinished = terms[-1] > _NEGLIGIBLE
        rows, last = rows[unfinished], terms[-1][unfinished]
        done += len(steps)
    return sums


def _log_factorial(numbers: Array) -> Array:
    logs = _LOG_FACTORIALS.take(numbers.astype(np.int64), mode="clip")
    is_large = numbers >= len(_LOG_FACTORIALS)
    large = numbers[is_large]
    # Stirling's series, whose next term is under 3e-12 here.
    logs[is_large] = (large + 0.5) * np.log(large) - large + 0.5 * math.log(2 * math.pi)
    logs[is_large] += 1 / (12 * large)
    return np.asarray(logs)
