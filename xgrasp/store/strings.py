"""Lists of strings that are searched on disk and never loaded."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache, partial

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of

_REMEMBERED = 4096


def pack_strings(strings: Iterable[str]) -> Ragged:
    """Return strings as rows of UTF-8 bytes."""
    encoded = [string.encode(errors="replace") for string in strings]
    lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
    return Ragged(np.frombuffer(b"".join(encoded), np.uint8), offsets_of(lengths))


class Strings:
    """Strings by their number."""

    def __init__(self, rows: Ragged) -> None:
        self.rows = rows
        self._bytes = rows.values.data
        self._offsets = rows.offsets.data

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, index: int) -> str:
        return self.encoded(index).decode()

    def encoded(self, index: int) -> bytes:
        """Return a string's UTF-8."""
        return self._bytes[self._offsets[index] : self._offsets[index + 1]].tobytes()

    def take(self, indices: Array) -> list[str]:
        """Return the strings with the given numbers."""
        return [self[index] for index in indices.tolist()]

    def tolist(self) -> list[str]:
        """Return every string."""
        return [self[index] for index in range(len(self))]


class Vocabulary(Strings):
    """Distinct strings in code point order."""

    def __init__(self, rows: Ragged) -> None:
        super().__init__(rows)
        # Bound to a second view, as a cycle through `self` would keep the files mapped.
        self._first_from = lru_cache(_REMEMBERED)(
            partial(bisect_left, range(len(rows)), key=Strings(rows).encoded)
        )

    def find(self, string: str) -> int | None:
        """Return a string's id, or None."""
        key = string.encode(errors="replace")
        index = self._first_from(key)
        return index if index < len(self) and self.encoded(index) == key else None

    def starting_with(self, prefix: str) -> range:
        """Return the ids of the strings that start with `prefix`."""
        key = prefix.encode(errors="replace")
        return range(self._first_from(key), self._first_from(key + b"\xff"))
