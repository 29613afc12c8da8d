"""The paths through candidate groups: how probable each group is, and which path is best."""

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array
from alignment.sentences.search import STATES
from alignment.sentences.texts import Groups


class Lattice:
    """Groups in the order of their starts, of which some cover both texts from end to end."""

    def __init__(self, groups: Groups) -> None:
        self.groups = groups
        rows = np.append(groups.source_starts, groups.source_stops).astype(np.int64)
        keys = rows << 32 | np.append(groups.target_starts, groups.target_stops)
        self._starts, self._ends = np.unique(keys, return_inverse=True)[1].reshape(2, -1)
        self._states = np.where(groups.is_matched, 0, np.where(groups.heights, 1, 2))

    def weigh(self, scores: Array, gap: float) -> tuple[Array, float, float]:
        """Return each group's probability, the expected number of gaps, and the log of all paths.

        A path weighs the exponential of its groups' scores, and of `gap` for each run of omissions.
        """
        return _forward_backward(self._starts, self._ends, self._states, scores, gap)

    def choose(self, probabilities: Array) -> tuple[Groups, Array]:
        """Return the path with the most groups expected to be right, and their probabilities."""
        groups, probabilities = self.groups, probabilities.copy()
        # An omission is the same wherever on the other side it is placed.
        for state, sentences in ((1, groups.source_starts), (2, groups.target_starts)):
            alone = self._states == state
            totals = np.bincount(sentences[alone], probabilities[alone])
            probabilities[alone] = totals[sentences[alone]]
        gains = (probabilities - 0.45) * np.where(self._states, 0.5, 1)
        path = _best_path(self._starts, self._ends, gains)
        return groups.take(path), np.minimum(probabilities[path], 1)


@kernel
def _forward_backward(
    starts: Array, ends: Array, states: Array, scores: Array, gap: float
) -> tuple[Array, float, float]:
    before = np.full((ends.max() + 1, STATES), -np.inf)
    after, entered = before.copy(), np.full(len(starts), -np.inf)
    before[0, 0], after[-1] = 0, 0
    for group, kind in enumerate(states):
        for state in range(STATES):
            paid = before[starts[group], state] + (gap if kind and kind != state else 0.0)
            entered[group] = _log_sum(entered[group], paid)
        end = ends[group]
        before[end, kind] = _log_sum(before[end, kind], entered[group] + scores[group])
    total = _log_sum(_log_sum(before[-1, 0], before[-1, 1]), before[-1, 2])
    probabilities, gaps = np.empty(len(starts)), 0.0
    for group in range(len(starts) - 1, -1, -1):
        start, kind = starts[group], states[group]
        rest = scores[group] + after[ends[group], kind]
        probabilities[group] = np.exp(entered[group] + rest - total)
        if kind:
            gaps += probabilities[group] - np.exp(before[start, kind] + rest - total)
        for state in range(STATES):
            paid = rest + (gap if kind and kind != state else 0.0)
            after[start, state] = _log_sum(after[start, state], paid)
    return probabilities, gaps, total


@kernel
def _log_sum(first: float, second: float) -> float:
    low, high = min(first, second), max(first, second)
    return high + float(np.log1p(np.exp(low - high))) if low > high - 30 else high


@kernel
def _best_path(starts: Array, ends: Array, gains: Array) -> Array:
    best, last = np.full(ends.max() + 1, -np.inf), np.zeros(ends.max() + 1, np.int64)
    best[0] = 0
    for group, end in enumerate(ends):
        if best[starts[group]] + gains[group] > best[end]:
            best[end], last[end] = best[starts[group]] + gains[group], group
    is_on_path, node = np.zeros(len(starts), np.bool_), len(best) - 1
    while node:
        is_on_path[last[node]] = True
        node = starts[last[node]]
    return np.flatnonzero(is_on_path)
