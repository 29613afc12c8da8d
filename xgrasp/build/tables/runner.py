"""Runs the tasks of the table stage: in threads, which share one map of the text, or a cluster."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock, Semaphore
from typing import Any, TypeVar

from xgrasp.budget.freeing import return_freed_memory
from xgrasp.build.runtime.stages import Build

Result = TypeVar("Result")

_WORKING_SHARE = 0.7
"""Tasks get this share of the room that the text leaves. The rest covers wrong estimates."""
_TEXT_TO_LEAST_WORK = 8
"""Tasks need room for an eighth of the text's size, or there would be too many of them."""


class TableRunner:
    """Keeps the tasks that run at once within the room that the mapped text leaves."""

    def __init__(self, build: Build, text_bytes: int) -> None:
        self.jobs = build.jobs
        self.has_threads = build.workers.is_local
        self._build = build
        self.set_aside(text_bytes)
        # Idle workers are slow to start again, so they stay if there is plenty of room.
        self._keeps_workers = text_bytes < build.room // 16
        if not self._keeps_workers:
            build.workers.release()
        self._threads = ThreadPoolExecutor(self.jobs)
        self._turn, self._free_shares = Lock(), Semaphore(self.jobs)

    def set_aside(self, text_bytes: int) -> None:
        """Say how much text the coming tasks map."""
        self._build.afford(text_bytes + text_bytes // _TEXT_TO_LEAST_WORK)
        self._text_bytes = text_bytes

    @property
    def share(self) -> int:
        """The bytes that a task may take while every job runs."""
        room = self._build.room if self._keeps_workers else self._build.memory.room(1)
        return max(int((room - self._text_bytes) * _WORKING_SHARE) // self.jobs, 1)

    def map(
        self,
        function: Callable[..., Result],
        tasks: Sequence[tuple[Any, ...]],
        sizes: Sequence[int] | None = None,
    ) -> Iterator[Result]:
        """Yield `function(*task)` in order.

        Fewer tasks run at once while one that is larger than `share` is running.
        """
        sizes = sizes or [0] * len(tasks)
        if max(sizes, default=0) > self.share * self.jobs:
            self._build.workers.release()
            self._keeps_workers = False
            self._build.afford(self._text_bytes + max(sizes))
        if not self.has_threads:
            yield from self._build.map(function, tasks)
            return
        return_freed_memory()
        results = self._threads.map(self._run, [function] * len(tasks), tasks, sizes)
        for done, result in enumerate(results, 1):
            self._build.progress.advance(done, len(tasks))
            yield result

    def close(self) -> None:
        """Wait for the running tasks, and drop the rest."""
        self._threads.shutdown(cancel_futures=True)

    def _run(self, function: Callable[..., Result], task: tuple[Any, ...], size: int) -> Result:
        shares = min(max(math.ceil(size / self.share), 1), self.jobs)
        with self._turn:
            for _ in range(shares):
                self._free_shares.acquire()
        try:
            if 2 * size > self.share:
                return_freed_memory()
            return function(*task)
        finally:
            self._free_shares.release(shares)
