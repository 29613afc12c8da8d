"""Rows of unequal length in two flat arrays: sentences, links, postings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]


def offsets_of(lengths: Array | Sequence[int]) -> Array:
    """Return where each row starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: Array, lengths: Array) -> Array:
    """Concatenate `range(start, start + length)` for each start."""
    offsets = offsets_of(lengths)
    indices: Array = np.repeat(starts - offsets[:-1], lengths)
    indices += np.arange(offsets[-1])
    return indices


@dataclass(frozen=True)
class Ragged:
    """Row `i` is `values[offsets[i]:offsets[i + 1]]`; offsets are int64 and start at 0.

    Sentences have int32 word ids as values. Links have uint16 (source, target) rows, counted from
    0 within their sentence pair and sorted by target, then source.
    """

    values: Array
    offsets: Array

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[Any]], dtype: DTypeLike = np.int32) -> Self:
        """Pack Python lists."""
        values = np.fromiter(chain.from_iterable(rows), dtype)
        return cls(values, offsets_of([len(row) for row in rows]))

    @classmethod
    def concatenate(cls, parts: Iterable["Ragged"]) -> Self:
        """Put the rows of one or more parts after one another."""
        values, lengths = zip(*((part.values, part.lengths) for part in parts), strict=True)
        return cls(np.concatenate(values), offsets_of(np.concatenate(lengths)))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Array:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    @property
    def lengths(self) -> Array:
        """The length of each row."""
        return np.diff(self.offsets)

    def row_numbers(self) -> Array:
        """Return the row of each value."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def slice(self, start: int, stop: int) -> "Ragged":
        """Return a run of rows without copying their values."""
        offsets = self.offsets[start : stop + 1]
        return Ragged(self.values[offsets[0] : offsets[-1]], offsets - offsets[0])

    def take(self, rows: Array) -> "Ragged":
        """Return the given rows, in the given order."""
        starts = self.offsets[rows]
        lengths = self.offsets[rows + 1] - starts
        return Ragged(self.values.take(ranges(starts, lengths), axis=0), offsets_of(lengths))

    def compress(self, is_kept: Array) -> "Ragged":
        """Return the rows that are flagged, which is quicker than `take` if most are."""
        lengths = self.lengths
        return Ragged(self.values[is_kept.repeat(lengths)], offsets_of(lengths.compress(is_kept)))
