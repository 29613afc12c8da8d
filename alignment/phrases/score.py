"""Phrase translation probabilities, in the single precision and the order of Moses's steps."""

from dataclasses import dataclass

import numpy as np

from alignment.arrays.ragged import Array

MOST_COUNTED = 10
"""Smoothing needs the number of distinct pairs with each count below this."""

_PRINTED_DIGITS = 6


@dataclass(frozen=True)
class Smoothing:
    """Discounts a pair's count (Foster et al. 2006)."""

    method: str
    """One of "none", "good-turing" and "kneser-ney"."""
    counts_of_counts: Array
    """What `counts_of_counts` returns, summed over all distinct pairs."""

    def adjusted(self, counts: Array, source_partners: Array, target_partners: Array) -> Array:
        """Return the counts that are divided; a phrase's partners are its distinct translations."""
        counts = _as_printed(counts)
        if self.method == "good-turing":
            factors = self._good_turing_factors()
            return np.asarray(counts * factors.take(counts.astype(np.int64), mode="clip"))
        if self.method == "kneser-ney":
            discounts = self._kneser_ney_discounts().take(counts.astype(np.int64) - 1, mode="clip")
            share = source_partners * (target_partners / max(self.counts_of_counts.sum(), 1))
            return np.asarray(counts - discounts + discounts * share, np.float32)
        return counts

    def _good_turing_factors(self) -> Array:
        pairs = self.counts_of_counts + 0.1
        counts = np.arange(1, MOST_COUNTED - 1)
        factors = np.minimum((counts + 1) / counts * pairs[counts + 1] / pairs[counts], 1)
        return np.maximum.accumulate([0.01, *factors, 1]).astype(np.float32)

    def _kneser_ney_discounts(self) -> Array:
        pairs, counts = self.counts_of_counts, np.arange(1, 4)
        with np.errstate(divide="ignore", invalid="ignore"):
            ratio = pairs[1] / (pairs[1] + 2 * pairs[2])
            discounts = counts - (counts + 1) * ratio * pairs[counts + 1] / pairs[counts]
        # A count that no pair has gives no discount, and none is needed.
        return np.asarray(np.fmin(counts - 0.1, np.where(pairs[counts] > 0, discounts, np.nan)))


def counts_of_counts(counts: Array) -> Array:
    """Return how many pairs have each count; the last entry has all the greater ones too."""
    return np.bincount(np.minimum(counts, MOST_COUNTED), minlength=MOST_COUNTED + 1)


def probabilities(adjusted_counts: Array, totals: Array) -> Array:
    """Return p(t|s) given c(s), or p(s|t) given c(t), as float32."""
    return np.asarray(adjusted_counts / _as_printed(totals))


def _as_printed(counts: Array) -> Array:
    """Round counts as Moses does, whose steps pass them on as text with six digits."""
    rounded = counts.astype(np.float32)
    is_long = counts > 10**_PRINTED_DIGITS
    distinct, places = np.unique(rounded[is_long], return_inverse=True)
    rounded[is_long] = np.array([float(f"{count:g}") for count in distinct.tolist()])[places]
    return rounded
