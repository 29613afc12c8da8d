"""Reading scattered rows of mapped arrays, without the whole of them becoming resident.

With each row the system maps the pages around it, so a few thousand reads map a whole file.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.store.folder import release_pages

_OFFSETS_AT_ONCE = 1 << 20


@dataclass(frozen=True)
class Pager:
    """Reads one window of a file at a time, and releases its pages before the next."""

    room: int | None
    """The bytes of a window; None reads at once and releases nothing."""

    def windows(self, places: Array, count: int, *arrays: Array) -> Iterator[slice | Array]:
        """Yield which of `places` lie in each window of arrays that all run from 0 to `count`."""
        if self.room is None:
            yield slice(None)
            return
        windows = math.ceil(sum(array.nbytes for array in arrays) / self.room)
        for near in _groups(places, count, windows):
            yield near
            release_pages(*arrays)

    def take(self, array: Array, rows: Array) -> Array:
        """Return `array[rows]`."""
        taken = np.empty((len(rows), *array.shape[1:]), array.dtype)
        for near in self.windows(rows, len(array), array):
            taken[near] = array.take(rows[near], axis=0)
        return taken

    def extents(self, offsets: Array, rows: Array) -> tuple[Array, Array]:
        """Return where some rows start, and their lengths."""
        starts = self.take(offsets, rows)
        return starts, self.take(offsets, rows + 1) - starts

    def take_ragged(self, ragged: Ragged, rows: Array) -> Ragged:
        """Return `ragged.take(rows)`."""
        starts, lengths = self.extents(ragged.offsets, rows)
        return Ragged(self.take(ragged.values, ranges(starts, lengths)), offsets_of(lengths))


def mapped_runs(offsets: Array, size: int) -> list[range]:
    """Cut rows into `runs`, reading their mapped offsets a window at a time."""
    found = []
    for first in range(0, len(offsets) - 1, _OFFSETS_AT_ONCE):
        window = offsets[first : first + _OFFSETS_AT_ONCE + 1]
        found += [range(first + run.start, first + run.stop) for run in runs(window, size)]
        release_pages(offsets)
    return found


def _groups(places: Array, count: int, windows: int) -> list[slice | Array]:
    if windows <= 1:
        return [slice(None)]
    # NumPy sorts small integers in linear time.
    numbers = (places // math.ceil(count / windows)).astype(np.min_scalar_type(windows))
    groups = np.split(numbers.argsort(kind="stable"), np.bincount(numbers).cumsum()[:-1])
    return [group for group in groups if len(group)]
