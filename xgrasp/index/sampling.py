"""Even samples, which bound a query's work and give the same answer every time."""

import numpy as np

from alignment.arrays.ragged import Array


def evenly(rows: Array, most: float) -> Array:
    """Return `most` rows that are spread evenly over `rows`, or all if there are no more.

    >>> evenly(np.arange(10), 4).tolist()
    [0, 2, 5, 7]
    """
    if len(rows) <= most:
        return rows
    size = round(most)
    return rows.take(np.arange(size) * len(rows) // max(size, 1), axis=0)


def scale_of(count: int, most: int) -> float:
    """Return how many of `count` rows each row of their even sample stands for.

    >>> scale_of(10, 4), scale_of(3, 4)
    (2.5, 1.0)
    """
    return max(1.0, count / most)
