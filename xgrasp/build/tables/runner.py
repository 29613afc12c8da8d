"""Runs the tasks of the table stage: in threads, which share one map of the text, or a cluster."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Lock, Semaphore
from typing import Any, TypeVar

from xgrasp.build.runtime.memory import hand_back
from xgrasp.build.runtime.stages import Build

Result = TypeVar("Result")

_WORKING_SHARE = 0.7
"""Of the room beside the text. The rest is for wrong estimates, and what malloc holds on to."""
_TEXT_TO_LEAST_WORK = 8
"""With less room for work, the tasks would be too many."""


class TableRunner:
    """Keeps the tasks that run at once within the room that the mapped text leaves."""

    def __init__(self, build: Build, text_bytes: int) -> None:
        self.jobs = build.jobs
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
        """Yield `function(*task)` in order. A task whose size is over a share has less company."""
        sizes = sizes or [0] * len(tasks)
        if max(sizes, default=0) > self.share * self.jobs:
            self._build.workers.release()
            self._keeps_workers = False
            self._build.afford(self._text_bytes + max(sizes))
        if not self._build.workers.is_local:
            yield from self._build.map(function, tasks)
            return
        hand_back()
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
                hand_back()
            return function(*task)
        finally:
            self._free_shares.release(shares)
