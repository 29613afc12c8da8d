"""Runs queries in worker processes, so that they use every core and a heavy one holds up no other.

Threads would not do: the engines hold the interpreter lock much of the time, and a thread that has
run too long cannot be stopped.
"""

import asyncio
import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from queue import Empty, LifoQueue
from typing import TypeVar, cast

from xgrasp.api.model import Model
from xgrasp.system import cores, starting_workers
from xgrasp.web.errors import UnavailableError
from xgrasp.web.serving.worker import Job, ModelSource, work

Result = TypeVar("Result")

MOST_WAITING = 1000
_MOST_CORES = 6
_SPARE_WORKERS = 2
_GRACE_SECONDS = 2
"""How long an abandoned query may run. Letting a short one end costs less than a new worker."""
_SECONDS_BETWEEN_CHECKS = 0.1


def default_size() -> int:
    """Return a worker for each core, and spare ones for when heavy queries occupy those."""
    return min(cores(), _MOST_CORES) + _SPARE_WORKERS


class _Worker:
    def __init__(self, source: ModelSource, warm_up: Job) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, other_end = context.Pipe()
        self.process = context.Process(target=work, args=(other_end, source, warm_up), daemon=True)
        with starting_workers():
            self.process.start()
        other_end.close()

    def ask(
        self, job: Job, seconds: float, abandoned: threading.Event, if_slow: Callable[[], None]
    ) -> object:
        started = time.monotonic()
        try:
            self.connection.send(job)
            while not self.connection.poll(min(seconds, _SECONDS_BETWEEN_CHECKS)):
                if_slow()
                limit = min(seconds, _GRACE_SECONDS) if abandoned.is_set() else seconds
                if time.monotonic() - started >= limit:
                    raise UnavailableError(
                        "too-slow",
                        "the query was stopped after {seconds:g} s; try a narrower one",
                        seconds=limit,
                    )
            return self.connection.recv()
        except (EOFError, OSError) as error:
            raise UnavailableError(
                "killed",
                "the query's process was killed, perhaps for lack of memory; try a narrower query",
            ) from error

    def end(self) -> None:
        self.process.kill()
        self.process.join()


class WorkerPool:
    """Workers that share one queue of jobs. One that dies or runs too long is replaced."""

    def __init__(self, source: ModelSource, warm_up: Job, size: int, time_limit: float) -> None:
        self._source, self._warm_up = source, warm_up
        self._size, self._time_limit = size, time_limit
        self._workers: set[_Worker] = set()
        self._workers_lock = threading.Lock()
        self._closed = False
        # Last in, first out: a quiet server keeps to the worker whose caches are warm.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._threads = ThreadPoolExecutor(size)
        self._waiting = 0
        self._cores = threading.Semaphore(cores())

    def start(self) -> None:
        """Start the workers, and wait until they are ready."""
        starting = [self._threads.submit(self._add_worker) for _ in range(self._size)]
        for each in starting:
            each.result()

    def close(self) -> None:
        """End the workers, whatever they are doing."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._workers_lock:
            self._closed = True
            for worker in self._workers:
                worker.end()

    async def run(self, job: Callable[[Model], Result]) -> Result:
        """Return `job(model)`, or raise its error. The job and its result must be picklable.

        If this is cancelled, a job that is still waiting is never run, and a long one is stopped.
        """
        if self._waiting >= MOST_WAITING:
            raise UnavailableError("busy", "too many queries are waiting; try again shortly")
        self._waiting += 1
        abandoned = threading.Event()
        try:
            outcome = await asyncio.wrap_future(self._threads.submit(self._ask, job, abandoned))
        finally:
            self._waiting -= 1
            abandoned.set()
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Result, outcome)

    def _ask(self, job: Job, abandoned: threading.Event) -> object:
        # More quick queries than cores would only slow each other. A slow one gives up its turn.
        with ExitStack() as turn:
            turn.enter_context(self._cores)
            worker, outcome = self._idle_worker(), None
            try:
                if not abandoned.is_set():
                    outcome = worker.ask(job, self._time_limit, abandoned, turn.close)
            except UnavailableError:
                self._replace(worker)
                raise
            self._idle.put(worker)
            return outcome

    def _idle_worker(self) -> _Worker:
        while not self._closed:
            with suppress(Empty):
                worker = self._idle.get(timeout=1)
                if worker.process.is_alive():
                    return worker
                self._replace(worker)
        raise UnavailableError("stopping", "the server is stopping")

    def _replace(self, worker: _Worker) -> None:
        with self._workers_lock:
            worker.end()
            self._workers.discard(worker)
        threading.Thread(target=self._add_worker_when_possible, daemon=True).start()

    def _add_worker_when_possible(self) -> None:
        """The system may be out of descriptors or of memory for a while."""
        while not self._closed:
            with suppress(OSError):
                return self._add_worker()
            time.sleep(1)
        return None

    def _add_worker(self) -> None:
        with self._workers_lock:
            if self._closed:
                return
            worker = _Worker(self._source, self._warm_up)
            self._workers.add(worker)
        # One that died while starting is replaced when its turn comes.
        with suppress(EOFError, OSError):
            worker.connection.recv()
        self._idle.put(worker)
