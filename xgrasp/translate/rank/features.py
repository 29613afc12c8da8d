"""The form in which evidence reaches the model."""

from collections.abc import Iterable, Sequence

import numpy as np

from alignment.arrays.ragged import Array

Features = dict[str, Array]
"""A value for each candidate, by the feature's name."""


def as_columns(rows: Iterable[dict[str, float]]) -> Features:
    """Return features, given those of each candidate."""
    rows = list(rows)
    return dict(zip(rows[0], np.array([list(row.values()) for row in rows], float).T, strict=True))


def mean_of(values: Sequence[float]) -> float:
    """Return the mean of some numbers that are not negative, or -1 if there are none."""
    return sum(values) / len(values) if values else -1
