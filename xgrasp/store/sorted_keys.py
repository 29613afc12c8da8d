"""Looking values up by keys that are kept in ascending order."""

import numpy as np

from alignment.arrays.ragged import Array


def values_of(keys: Array, values: Array, wanted: Array) -> Array:
    """Return the value beside each wanted key, or 0 where `keys` lacks it."""
    if not len(keys):
        return np.zeros(np.shape(wanted), values.dtype)
    rows = keys.searchsorted(wanted)
    found: Array = values.take(rows, mode="clip") * (keys.take(rows, mode="clip") == wanted)
    return found


def is_among(keys: Array, wanted: Array) -> Array:
    """Say of each wanted key whether `keys` has it."""
    if not len(keys):
        return np.zeros(np.shape(wanted), np.bool_)
    return np.asarray(keys.take(keys.searchsorted(wanted), mode="clip") == wanted)
