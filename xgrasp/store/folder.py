"""Reading a folder of arrays."""

import json
import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.errors import ModelError
from xgrasp.store.mapping import MappedFile

RECORD = "stage.json"
"""Lists a finished stage's files with their sizes and digests, and the facts that it reported."""

_HEADER_BYTES = 1024
# NumPy's own parser of headers uses `ast`, which two threads cannot safely do at once on Python
# 3.11. This one takes only plain numbers, so a model can hold no pickle.
_HEADER = re.compile(
    rb"\x93NUMPY\x01\x00..\{'descr': '(?P<type>[<|>][biuf]\d)', 'fortran_order': False, "
    rb"'shape': \((?P<shape>[\d, ]*)\), \} *\n",
    re.DOTALL,
)
_BYTES_AT_ONCE = 8 << 20


class Folder:
    """The `.npy` files below a folder, memory-mapped and read-only.

    Every file is mapped on opening, so that a rebuild which deletes them cannot disturb a reader.
    """

    def __init__(self, path: Path, maps: dict[str, MappedFile] | None = None) -> None:
        self.path = path
        if maps is None:
            files = path.rglob("*.npy")
            maps = {file.relative_to(path).as_posix(): MappedFile(file) for file in files}
        self._maps = maps
        self._arrays: dict[str, Array] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker maps the files again and is not sent their contents.
        return type(self), (self.path,)

    def __truediv__(self, name: str) -> "Folder":
        prefix = f"{name}/"
        inside = {
            key.removeprefix(prefix): mapped
            for key, mapped in self._maps.items()
            if key.startswith(prefix)
        }
        return Folder(self.path / name, inside)

    def __contains__(self, name: str) -> bool:
        return f"{name}.npy" in self._maps

    def __getitem__(self, name: str) -> Array:
        if name not in self._arrays:
            try:
                self._arrays[name] = _array_in(self._maps[f"{name}.npy"])
            except (KeyError, ValueError, TypeError, OverflowError) as error:
                raise damaged(self.path / f"{name}.npy", "is not a readable array") from error
        return self._arrays[name]

    def ragged(self, name: str) -> Ragged:
        """Return the rows that `save` wrote under `name`."""
        return Ragged(self[name], self[f"{name}.offsets"])

    def release(self) -> None:
        """Stop the pages that were read so far from counting as this process's memory."""
        for mapped in self._maps.values():
            mapped.release()


class Stage(Folder):
    """A finished stage of a build. Its folder's name has a digest of all that it was made from."""

    def __init__(self, path: Path) -> None:
        try:
            record = json.loads((path / RECORD).read_bytes())
            self.facts: dict[str, Any] = record["facts"]
            self.files: dict[str, dict[str, Any]] = record["files"]
            super().__init__(path)
            for name, file in self.files.items():
                if name not in self._maps or self._maps[name].size != file["size"]:
                    raise damaged(path / name, "is missing or has the wrong size")
        except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise damaged(path, "has a missing, empty or unreadable file") from error

    def verify(self) -> None:
        """Check every file against the digest taken when it was written."""
        import hashlib

        for name, file in self.files.items():
            mapped, digest = self._maps[name], hashlib.sha256()
            for start in range(0, mapped.size, _BYTES_AT_ONCE):
                digest.update(mapped.content[start : start + _BYTES_AT_ONCE])
                mapped.release()
            if digest.hexdigest() != file["sha256"]:
                raise damaged(self.path / name, "does not match its digest")


def release_pages(*arrays: Array) -> None:
    """Stop the pages of memory-mapped, read-only arrays from counting as this process's memory."""
    for array in arrays:
        owner: Any = array
        while isinstance(owner, np.ndarray | memoryview):
            owner = owner.base if isinstance(owner, np.ndarray) else owner.obj
        if isinstance(owner, MappedFile):
            owner.release()


def damaged(path: Path, fault: str) -> ModelError:
    """Return the error for a file that is not as it was written."""
    return ModelError(
        "damaged-model",
        "the model is damaged: {path} {fault}; `xgrasp info --verify` checks every file, and "
        "building the model again mends it",
        path=str(path),
        fault=fault,
    )


def _array_in(mapped: MappedFile) -> Array:
    header = _HEADER.match(bytes(mapped.content[:_HEADER_BYTES]))
    if header is None:
        raise ValueError("not an array of numbers")
    shape = [int(length) for length in re.findall(rb"\d+", header["shape"])]
    values = np.frombuffer(mapped.content, header["type"].decode(), math.prod(shape), header.end())
    return values.reshape(shape)
