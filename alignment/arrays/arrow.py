"""Packed strings as Arrow arrays, for builds and exports."""

import numpy as np
import pyarrow as pa

from alignment.arrays.ragged import Ragged


def as_arrow(strings: Ragged) -> pa.Array:
    """View packed strings as an Arrow array."""
    offsets, values = pa.py_buffer(strings.offsets), pa.py_buffer(strings.values)
    return pa.LargeStringArray.from_buffers(len(strings), offsets, values)


def as_ragged(strings: pa.Array) -> Ragged:
    """View a whole Arrow array of large strings as packed strings."""
    _, offsets, values = strings.buffers()
    offsets = np.frombuffer(offsets, np.int64, len(strings) + 1)
    return Ragged(np.frombuffer(values, np.uint8, offsets[-1]), offsets)
