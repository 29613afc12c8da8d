"""Making freed memory stop counting as this process's."""

import pyarrow as pa

from xgrasp.system import trim_heap


def return_freed_memory() -> None:
    """Return to the system the freed memory that this process's allocators hold on to."""
    pa.default_memory_pool().release_unused()
    trim_heap()
