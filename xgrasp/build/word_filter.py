"""Tells words from punctuation, for a whole vocabulary at once."""

import numpy as np
import pyarrow.compute as pc

from alignment.arrays.arrow import as_arrow
from alignment.arrays.ragged import Array
from xgrasp.store.strings import Strings


def is_word(strings: Strings) -> Array:
    """Say which strings have a letter or a digit, not counting the entities of escaped text."""
    bare = pc.replace_substring_regex(as_arrow(strings.rows), r"&(amp|lt|gt|apos|quot|#\d+);", "")
    return np.array(pc.match_substring_regex(bare, r"[\pL\pN]").to_numpy(zero_copy_only=False))
