"""How typical a word or phrase is of one text, as against another."""

import numpy as np

from alignment.arrays.ragged import Array

_ORDINARY_SHARE = 2e-5
"""Added to both shares, so that what is rare in both texts cannot lead the list."""


def keyness(counts: Array, tokens: int, reference_counts: Array, reference_tokens: int) -> Array:
    """Return log2 of how many times commoner each item is in a text than in a reference.

    This is the pointwise mutual information of item and text, smoothed as in Kilgarriff's "Simple
    maths for keywords" (2009). Each count is first moved two standard deviations towards the
    other, so that an item whose lead could be chance scores 0 or less.

    >>> keyness(np.array([900, 4, 900]), 10**6, np.array([9, 0, 900]), 10**6).round(1).tolist()
    [4.6, 0.0, -0.2]
    """
    # The square root of a count has a standard deviation of about a half.
    least = np.maximum(np.sqrt(counts) - 1, 0) ** 2 / max(tokens, 1)
    most = (np.sqrt(reference_counts) + 1) ** 2 / max(reference_tokens, 1)
    return np.asarray(np.log2((least + _ORDINARY_SHARE) / (most + _ORDINARY_SHARE)))
