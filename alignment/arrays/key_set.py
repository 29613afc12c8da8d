"""A set of integer keys for kernels, in which a key's slot indexes any arrays of values."""

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array

FREE = -1


def empty_slots(most_keys: int) -> Array:
    """Return a table with room for that many keys, none of which may be negative."""
    return np.full(2 << int(most_keys).bit_length(), FREE, np.int64)


@kernel
def slot_of(table: Array, key: int) -> int:
    """Return the slot that holds a key, or else the free one where it belongs."""
    mask = len(table) - 1
    slot = (key * -0x61C8864680B583EB >> 32) & mask  # Fibonacci hashing
    while table[slot] != key and table[slot] != FREE:
        slot = (slot + 1) & mask
    return slot
