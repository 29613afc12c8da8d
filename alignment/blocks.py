"""Divides rows of unequal length into blocks of work."""

from itertools import pairwise

import numpy as np

from alignment.ragged import Array


def runs(offsets: Array, size: int) -> list[range]:
    """Cut rows into runs of about `size` values. A row with more is a run of its own."""
    large = np.flatnonzero(np.diff(offsets) > size)
    marks = np.searchsorted(offsets, np.arange(size, offsets[-1], size))
    cuts = np.unique(np.concatenate([[0, len(offsets) - 1], marks, large, large + 1])).tolist()
    return [range(start, stop) for start, stop in pairwise(cuts)]
