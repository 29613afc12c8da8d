"""Files mapped into memory without a file descriptor.

Before Python 3.13 each `mmap.mmap` keeps one open. A model has hundreds of files, and macOS allows
a process 256 descriptors, so this asks the system itself.
"""

import os
from pathlib import Path

import numpy as np

from xgrasp import system


class MappedFile:
    """A read-only file. It stays readable, even if deleted, while any array of it is in use."""

    _address = 0
    _unmap = staticmethod(system.unmap)
    """Kept here because a module's names may be gone when the interpreter exits."""

    def __init__(self, path: Path) -> None:
        with path.open("rb", buffering=0) as file:
            self.size = os.fstat(file.fileno()).st_size
            if not self.size:
                raise ValueError("an empty file cannot be mapped")
            try:
                address = system.map_file(file.fileno(), self.size)
            except OSError as error:
                error.filename = str(path)
                raise
        self._address = address
        # An array that is made from this description keeps this object alive.
        self.__array_interface__ = {
            "version": 3,
            "typestr": "|u1",
            "shape": (self.size,),
            "data": (address, True),
        }

    def __del__(self) -> None:
        if self._address:
            self._unmap(self._address, self.size)

    def __reduce__(self) -> str:
        raise TypeError("a copy of a mapped file would unmap it twice")

    @property
    def content(self) -> memoryview:
        """The file's bytes."""
        return np.asarray(self).data

    def release(self) -> None:
        """Stop the pages that were read so far from counting as this process's memory."""
        system.release_mapped(self._address, self.size)
