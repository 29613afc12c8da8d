"""Hands rows from each task of one pass to each task of the next, with one file for each sender.

There is a read for every pair of tasks, so the files are plain: where each recipient's bytes
start, and then the bytes.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array, Ragged

_OFFSET = np.dtype(np.int64)


@dataclass(frozen=True)
class Post:
    """A folder of rows that all have the same type and number of columns."""

    folder: Path
    dtype: type[np.integer]
    columns: int

    def send(self, sender: int, *batches: Ragged) -> None:
        """Write a task's rows, which each batch has grouped by their recipient."""
        row_bytes = np.dtype(self.dtype).itemsize * self.columns
        bounds = np.sum([batch.offsets for batch in batches], axis=0)
        offsets = bounds * row_bytes + len(bounds) * _OFFSET.itemsize
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / str(sender)).open("wb") as file:
            file.write(offsets.astype(_OFFSET).data)
            for recipient in range(len(bounds) - 1):
                for batch in batches:
                    file.write(np.ascontiguousarray(batch[recipient], self.dtype).ravel().data)

    def receive(self, sender: int, recipient: int) -> Array:
        """Return the rows that one task sent to another."""
        with (self.folder / str(sender)).open("rb") as file:
            file.seek(recipient * _OFFSET.itemsize)
            start, stop = np.frombuffer(file.read(2 * _OFFSET.itemsize), _OFFSET).tolist()
            file.seek(start)
            return np.frombuffer(file.read(stop - start), self.dtype).reshape(-1, self.columns)
