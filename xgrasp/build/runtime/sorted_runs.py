"""Merging more sorted rows than memory holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import group

_ROWS_PER_SAMPLE = 256
_ROWS_AT_ONCE = 500_000


@dataclass
class _Run:
    first: int
    length: int
    sampled_keys: Array
    done: int = 0

    def read_below(self, bound: int, file: BinaryIO, row_type: np.dtype[np.void]) -> Array:
        """Return the rows with keys below `bound` that were not read before."""
        stop = min(_ROWS_PER_SAMPLE * int(self.sampled_keys.searchsorted(bound)), self.length)
        file.seek((self.first + self.done) * row_type.itemsize)
        rows = np.frombuffer(file.read((stop - self.done) * row_type.itemsize), row_type)
        rows = rows[: rows["key"].searchsorted(bound)]
        self.done += len(rows)
        return rows


class SortedRuns:
    """Runs of rows, each in the order of its int64 keys, that wait in a file to be read once."""

    def __init__(self, path: Path, **types: type[np.generic]) -> None:
        """`types` are those of the columns that follow the key."""
        self._path = path
        self._row_type = np.dtype([("key", np.int64), *types.items()])
        self._runs: list[_Run] = []
        self._rows = 0

    def add(self, keys: Array, *columns: Array) -> None:
        """Add a run."""
        with self._path.open("ab") as file:
            file.write(np.rec.fromarrays([keys, *columns], self._row_type).data)
        self._runs.append(_Run(self._rows, len(keys), keys[::_ROWS_PER_SAMPLE].copy()))
        self._rows += len(keys)

    def merged(self) -> Iterator[list[Array]]:
        """Yield the columns of some rows, unsorted, for each range of keys in turn."""
        if not self._rows:
            return
        step = max(_ROWS_AT_ONCE // _ROWS_PER_SAMPLE, 1)
        bounds = np.sort(np.concatenate([run.sampled_keys for run in self._runs]))[step::step]
        with self._path.open("rb") as file:
            for bound in [*bounds.tolist(), np.iinfo(np.int64).max]:
                parts = [run.read_below(bound, file, self._row_type) for run in self._runs]
                names = self._row_type.names or ()
                yield [np.concatenate([part[name] for part in parts]) for name in names]

    def totals(self) -> Iterator[tuple[Array, Array]]:
        """Yield the distinct keys in order, some at a time, with the sums of their one column."""
        for keys, counts in self.merged():
            order, offsets, _ = group(keys)
            yield keys.take(order.take(offsets)), np.add.reduceat(counts.take(order), offsets)
