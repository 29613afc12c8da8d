"""Divides rows of unequal length into blocks of work."""

import numpy as np

from alignment.arrays.ragged import Array


def runs(offsets: Array, size: int) -> list[range]:
    """Cut rows into runs of at most `size` values. A row with more is a run of its own."""
    found, first = [], 0
    while first < len(offsets) - 1:
        fitting = int(np.searchsorted(offsets, offsets[first] + size, "right")) - 1
        found.append(range(first, max(fitting, first + 1)))
        first = found[-1].stop
    return found
