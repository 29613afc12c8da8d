"""What the stages that count linked words share."""

import numpy as np
import pyarrow.compute as pc

from alignment.ragged import Array
from xgrasp.store.arrow import as_arrow
from xgrasp.store.strings import Strings


def added(keys: Array, counts: Array, new_keys: Array, new_counts: Array) -> tuple[Array, Array]:
    """Merge two sets of counts whose keys are sorted."""
    places = np.searchsorted(keys, new_keys)
    seen = np.append(keys, -1)[places] == new_keys
    counts[places[seen]] += new_counts[seen]
    places = places[~seen]
    return np.insert(keys, places, new_keys[~seen]), np.insert(counts, places, new_counts[~seen])


def is_word(strings: Strings) -> Array:
    """Say which strings have a letter or a digit, not counting the entities of escaped text."""
    bare = pc.replace_substring_regex(as_arrow(strings.rows), r"&(amp|lt|gt|apos|quot|#\d+);", "")
    return np.array(pc.match_substring_regex(bare, r"[\pL\pN]").to_numpy(zero_copy_only=False))
