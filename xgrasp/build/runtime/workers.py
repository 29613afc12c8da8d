"""Runs a stage's shards: in this process, in a pool of processes, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar, cast

from xgrasp.budget.freeing import return_freed_memory
from xgrasp.errors import BuildError, UsageError

Result = TypeVar("Result")


class Workers:
    """Processes that start when there is more than one shard, and last for the whole build."""

    def __init__(self, jobs: int, scheduler: str | None = None) -> None:
        self.jobs = jobs
        self._pool: Any = None
        self._cluster: Any = None
        if scheduler:
            self._cluster = _connect(scheduler)
            self.jobs = sum(self._cluster.nthreads().values())
            if not self.jobs:
                self.close()
                raise BuildError(
                    "no-workers",
                    "the scheduler at {address} has no workers; start some first",
                    address=scheduler,
                )

    @property
    def is_local(self) -> bool:
        """Whether shards run on this machine."""
        return self._cluster is None

    def map(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]
    ) -> Iterator[Result]:
        """Yield `function(*task)` for each task in order, reading only a few tasks ahead."""
        return_freed_memory()
        remaining = iter(tasks)
        first = list(islice(remaining, 2))
        if self._cluster is None and (self.jobs == 1 or len(first) < 2):
            yield from (function(*task) for task in chain(first, remaining))
            return
        running: deque[Future[Result]] = deque()
        try:
            for task in chain(first, remaining):
                running.append(self._submit(function, task))
                if len(running) > 2 * self.jobs:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except self._deaths as error:
            raise BuildError(
                "worker-killed",
                "a worker process was killed, perhaps for lack of memory; "
                "try a lower --jobs or --memory",
            ) from error

    @property
    def _deaths(self) -> type[Exception]:
        """The error that a task gets when workers die under it."""
        if self._cluster is None:
            return BrokenExecutor
        from distributed import KilledWorker

        return cast("type[Exception]", KilledWorker)

    def resize(self, jobs: int) -> None:
        """Run that many local processes from the next `map` on."""
        if jobs != self.jobs:
            self.release()
            self.jobs = jobs

    def release(self) -> None:
        """End the local processes, freeing their memory. The next `map` starts new ones."""
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None

    def close(self) -> None:
        """End the workers, whatever they are doing."""
        self.release()
        if self._cluster is not None:
            self._cluster.close()

    def _submit(self, function: Callable[..., Result], task: tuple[Any, ...]) -> Future[Result]:
        if self._cluster is not None:
            # Bound in a closure, so that Dask does not look for its own collections in the task.
            return cast("Future[Result]", self._cluster.submit(lambda: function(*task), pure=False))
        if self._pool is None:
            from xgrasp.processes import ProcessPool

            self._pool = ProcessPool(self.jobs)
        return cast("Future[Result]", self._pool.submit(_run, function, task))


def _run(function: Callable[..., Result], task: tuple[Any, ...]) -> Result:
    _free_memory_if_new(function)
    return function(*task)


@lru_cache(maxsize=1)
def _free_memory_if_new(function: Callable[..., Any]) -> None:
    """Free what one kind of task left behind, when the first task of another kind comes."""
    return_freed_memory()


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise UsageError(
            "no-dask", "--scheduler needs Dask; install xgrasp's extra `cluster`"
        ) from error
    try:
        return Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BuildError(
            "no-scheduler", "cannot reach a Dask scheduler at {address}", address=scheduler
        ) from error
