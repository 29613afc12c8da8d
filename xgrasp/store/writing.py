"""Writing the arrays that `Folder` reads, and whole files under their final names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.system import flush_to_disk, move_file


class ArrayWriter:
    """Writes `folder/name.npy` a block of rows at a time."""

    def __init__(
        self, folder: Path, name: str, dtype: DTypeLike, row_shape: tuple[int, ...] = ()
    ) -> None:
        self.path = folder / f"{name}.npy"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.rows = 0
        self._dtype = np.dtype(dtype)
        self._row_shape = row_shape
        self._file = self.path.open("wb")
        self._write_header()

    def append(self, rows: Array) -> None:
        """Add rows, converted to the file's type."""
        self._file.write(np.ascontiguousarray(rows, self._dtype).ravel().view(np.uint8).data)
        self.rows += len(rows)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._file:
            self._file.seek(0)
            self._write_header()

    def _write_header(self) -> None:
        # NumPy pads a header so that the first dimension can grow in place.
        header = {
            "descr": np.lib.format.dtype_to_descr(self._dtype),
            "fortran_order": False,
            "shape": (self.rows, *self._row_shape),
        }
        np.lib.format.write_array_header_1_0(self._file, header)


class RaggedWriter:
    """Writes what `Folder.ragged` reads, a block of rows at a time."""

    def __init__(
        self, folder: Path, name: str, dtype: DTypeLike, row_shape: tuple[int, ...] = ()
    ) -> None:
        self._values = ArrayWriter(folder, name, dtype, row_shape)
        self._offsets = ArrayWriter(folder, f"{name}.offsets", np.int64)
        self._offsets.append(offsets_of([]))

    def append(self, rows: Ragged) -> None:
        """Add rows."""
        self._offsets.append(rows.offsets[1:] + self._values.rows)
        self._values.append(rows.values)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._values, self._offsets:
            pass


def save(folder: Path, **arrays: Array | Ragged) -> None:
    """Write each array under its name."""
    for name, array in arrays.items():
        if isinstance(array, Ragged):
            save(folder, **{name: array.values, f"{name}.offsets": array.offsets})
        else:
            with ArrayWriter(folder, name, array.dtype, array.shape[1:]) as writer:
                writer.append(array)


def position_type(count: int) -> type[np.uint32] | type[np.int64]:
    """Return the type in which positions up to `count` are stored. Readers widen it to int64."""
    return np.uint32 if count < 2**32 else np.int64


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a name to write to, which becomes `path` only if the block ends well.

    The name keeps the suffix, which chooses a compression.
    """
    partial = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield partial
        flush_to_disk(partial)
        move_file(partial, path)
    finally:
        partial.unlink(missing_ok=True)
