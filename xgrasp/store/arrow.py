"""Packed strings as Arrow arrays, for builds and exports."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.ragged import Array, Ragged
from xgrasp.store.strings import Strings


def as_arrow(strings: Ragged) -> pa.Array:
    """View packed strings as an Arrow array."""
    offsets, values = pa.py_buffer(strings.offsets), pa.py_buffer(strings.values)
    return pa.LargeStringArray.from_buffers(len(strings), offsets, values)


def as_ragged(strings: pa.Array) -> Ragged:
    """View a whole Arrow array of large strings as packed strings."""
    _, offsets, values = strings.buffers()
    offsets = np.frombuffer(offsets, np.int64, len(strings) + 1)
    return Ragged(np.frombuffer(values, np.uint8, offsets[-1]), offsets)


def is_word(strings: Strings) -> Array:
    """Say which strings have a letter or a digit, not counting the entities of escaped text."""
    bare = pc.replace_substring_regex(as_arrow(strings.rows), r"&(amp|lt|gt|apos|quot|#\d+);", "")
    return np.array(pc.match_substring_regex(bare, r"[\pL\pN]").to_numpy(zero_copy_only=False))
