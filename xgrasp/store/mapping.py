"""Files mapped into memory without a file descriptor.

Before Python 3.13 each `mmap.mmap` keeps one open. A model has hundreds of files, and macOS allows
a process 256 descriptors, so this calls the system's `mmap` itself.
"""

import ctypes
import mmap
import os
from ctypes import c_int, c_int64, c_size_t, c_void_p
from pathlib import Path

import numpy as np

_libc = ctypes.CDLL(None, use_errno=True)
_libc.mmap.argtypes = c_void_p, c_size_t, c_int, c_int, c_int, c_int64
_libc.mmap.restype = c_void_p
_libc.munmap.argtypes = c_void_p, c_size_t
_libc.madvise.argtypes = c_void_p, c_size_t, c_int
_MAP_FAILED = c_void_p(-1).value


class MappedFile:
    """A read-only file. It stays readable, even if deleted, while any array of it is in use."""

    _address: int | None = None
    _unmap = _libc.munmap
    """Kept here because a module's names may be gone when the interpreter exits."""

    def __init__(self, path: Path) -> None:
        with path.open("rb", buffering=0) as file:
            self.size = os.fstat(file.fileno()).st_size
            if not self.size:
                raise ValueError("an empty file cannot be mapped")
            address = _libc.mmap(None, self.size, mmap.PROT_READ, mmap.MAP_SHARED, file.fileno(), 0)
            if address == _MAP_FAILED:
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), str(path))
        self._address = address
        # An array that is made from this description keeps this object alive.
        self.__array_interface__ = {
            "version": 3,
            "typestr": "|u1",
            "shape": (self.size,),
            "data": (address, True),
        }

    def __del__(self) -> None:
        if self._address is not None:
            self._unmap(self._address, self.size)

    def __reduce__(self) -> str:
        raise TypeError("a copy of a mapped file would unmap it twice")

    @property
    def content(self) -> memoryview:
        """The file's bytes."""
        return np.asarray(self).data

    def release(self) -> None:
        """Stop the pages that were read so far from counting as this process's memory."""
        _libc.madvise(self._address, self.size, mmap.MADV_DONTNEED)
