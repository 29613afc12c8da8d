"""Making freed memory stop counting as this process's."""

import ctypes

import pyarrow as pa


def return_freed_memory() -> None:
    """Return to the system the freed memory that this process's allocators hold on to."""
    pa.default_memory_pool().release_unused()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # Only glibc has it, or needs it.
        trim(0)
