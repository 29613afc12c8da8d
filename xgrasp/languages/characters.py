"""Text as an array of code points, with work done once for each distinct character."""

from collections.abc import Callable

import numpy as np

from alignment.arrays.ragged import Array


def code_points(text: str) -> Array:
    """Return a text's characters as int32."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<i4")


def text_of(codes: Array) -> str:
    """Return the text that has the given int32 characters."""
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def translated(codes: Array, function: Callable[[str], int]) -> Array:
    """Return `function(character)` for each code point, as int32."""
    table = np.zeros(codes.max(initial=0) + 1, np.int32)
    table[codes] = 1
    present = np.flatnonzero(table)
    table[present] = [function(chr(code)) for code in present.tolist()]
    values: Array = table.take(codes)
    return values
