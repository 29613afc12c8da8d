"""Worker processes that leave Ctrl-C to their parent, and never outlive it."""

import gc
import os
import threading
from collections.abc import Callable
from typing import Any

import loky

from xgrasp.system import ignore_ctrl_c, starting_workers, wait_for_end_of


class ProcessPool(loky.ProcessPoolExecutor):  # type: ignore[misc]
    """Starts its processes with the first task. Each first calls `prepare`, if that is given."""

    def __init__(self, jobs: int, prepare: Callable[[], None] | None = None) -> None:
        super().__init__(jobs, initializer=_begin, initargs=(os.getpid(), prepare))

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Any:
        """Return the future of `function(*arguments)`."""
        with starting_workers():
            return super().submit(function, *arguments)


def _begin(parent: int, prepare: Callable[[], None] | None) -> None:
    def end_with_parent() -> None:
        wait_for_end_of(parent)
        os._exit(1)

    # Every 700 objects, as is usual, a worker would search all its imports for garbage.
    gc.set_threshold(100_000)
    ignore_ctrl_c()
    threading.Thread(target=end_with_parent, daemon=True).start()
    if prepare:
        prepare()
