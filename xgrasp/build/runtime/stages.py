"""A build: stages keyed by what they are made from, run once, and kept until published."""

import hashlib
import json
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from xgrasp.budget.bound import MemoryBound
from xgrasp.budget.freeing import return_freed_memory
from xgrasp.build.runtime.code_digest import code_digest
from xgrasp.build.runtime.progress import Progress
from xgrasp.build.runtime.workers import Workers
from xgrasp.errors import ModelError
from xgrasp.store.folder import RECORD, Stage
from xgrasp.store.manifest import STAGES
from xgrasp.store.naming import file_digest
from xgrasp.system import delete_tree, flush_to_disk, move_file

SCRATCH = "scratch"
SCRATCH_PREFIX = "xgrasp-"
"""Tells our folders in `SCRATCH` from any that the user keeps there."""
_LEAST_ROOM_PER_SHARD = 64 << 20

Facts = dict[str, Any]
Result = TypeVar("Result")


class Build:
    """Runs stages in a model folder whose lock is held."""

    def __init__(
        self, model: Path, workers: Workers, memory: MemoryBound, progress: Progress
    ) -> None:
        self.model = model.resolve()
        self.workers = workers
        self.memory = memory
        self.progress = progress
        self.seconds: dict[str, float] = {}
        """The time of each stage that ran, without the stages that it called for."""
        self._flusher = ThreadPoolExecutor(1)
        self._flushes: list[Future[None]] = []

    @property
    def jobs(self) -> int:
        """How many shards run at once."""
        return self.workers.jobs

    @property
    def room(self) -> int:
        """The bytes left for data in all processes together. A cluster's programs are its own."""
        return self.memory.room(self.jobs if self.workers.is_local else 1)

    @property
    def room_per_job(self) -> int:
        """The bytes for one shard's data, while all jobs run."""
        return max(self.room // self.jobs, _LEAST_ROOM_PER_SHARD)

    def afford(self, data_bytes: int) -> None:
        """Make sure that `require` would grant that much, or fail before any more work is done."""
        self.memory.afford(data_bytes, self.progress.notice)

    def require(self, data_bytes: int, bytes_per_job: int = 0) -> None:
        """Make `room` at least `data_bytes`, with fewer jobs until the stage ends if need be.

        Jobs are also dropped, down to one, until each has `bytes_per_job`.
        """
        self.afford(data_bytes)
        while self.workers.is_local and self.jobs > 1:
            if self.room >= data_bytes and self.room_per_job >= bytes_per_job:
                break
            self.workers.resize(self.jobs - 1)

    def stage(self, name: str, made_from: Iterable[object], run: Callable[[Path], Facts]) -> Stage:
        """Return a stage, calling `run` only if it was not finished before.

        `made_from` lists all that the result depends on, beside the code of `run`'s module: stages,
        settings and plain values. `run` writes arrays into the empty folder that it is given, and
        returns facts to keep with them.
        It may itself call for stages that nothing else needs; publishing deletes those.
        """
        path = self.model / STAGES / f"{name}-{_digest(run, made_from)}"
        started, nested = time.perf_counter(), sum(self.seconds.values())
        with suppress(ModelError):
            finished = Stage(path)
            finished.verify()
            self.progress.finish(name, 0.0, reused=True)
            return self._flushing(finished)
        self.progress.start(name)
        return_freed_memory()
        jobs = self.jobs
        with self.scratch() as folder:
            _seal(folder, run(folder), jobs)
            delete_tree(path)
            _move_stage(folder, path)
        self.workers.resize(jobs)
        self.seconds[name] = time.perf_counter() - started - (sum(self.seconds.values()) - nested)
        self.progress.finish(name, self.seconds[name], reused=False)
        return self._flushing(Stage(path))

    def flush(self) -> None:
        """Wait until every stage so far would outlast a power cut, as it must to be published."""
        while self._flushes:
            self._flushes.pop().result()

    def close(self) -> None:
        """Let go of the stages' files."""
        self._flusher.shutdown(cancel_futures=True)

    def _flushing(self, stage: Stage) -> Stage:
        """Let the disk work beside the next stage. One that is cut short fails its digests."""
        for name in (*stage.files, RECORD):
            self._flushes.append(self._flusher.submit(flush_to_disk, stage.path / name))
        return stage

    def map(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]
    ) -> Iterator[Result]:
        """Yield `function(*task)` for each task, in order, from the workers.

        `function` is a module's own, and may be run twice if a worker is lost. Folders, token
        stores and bitexts travel as their paths, so large arrays should go through files.
        """
        total = len(tasks) if isinstance(tasks, Sized) else None
        for done, result in enumerate(self.workers.map(function, tasks), 1):
            self.progress.advance(done, total)
            yield result

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Yield an empty folder inside the model, which is deleted afterwards."""
        (self.model / SCRATCH).mkdir(exist_ok=True)
        # mkdtemp's folder is private, and a stage must be as readable as the rest of the model.
        parent = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX, dir=self.model / SCRATCH))
        parent.chmod(self.model.stat().st_mode)
        try:
            (parent / "files").mkdir()
            yield parent / "files"
        finally:
            delete_tree(parent)


def _digest(run: Callable[[Path], Facts], made_from: Iterable[object]) -> str:
    # A stage stands for its content: eflomal has no seed, so a rerun gives other links.
    parts = [(part.files, part.facts) if isinstance(part, Stage) else part for part in made_from]
    encoded = msgspec.json.encode([code_digest(run.__module__), parts], order="sorted")
    return hashlib.sha256(encoded).hexdigest()[:16]


def _move_stage(folder: Path, path: Path) -> None:
    """Move file by file, since Windows renames no folder that has a mapped one.

    The record, which makes the stage a finished one, goes last.
    """
    for file in [*folder.rglob("*.npy"), folder / RECORD]:
        target = path / file.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        move_file(file, target)


def _seal(folder: Path, facts: Facts, jobs: int) -> None:
    paths = sorted(folder.rglob("*.npy"))
    with ThreadPoolExecutor(jobs) as threads:
        files = {
            path.relative_to(folder).as_posix(): {"size": path.stat().st_size, "sha256": digest}
            for path, digest in zip(paths, threads.map(file_digest, paths), strict=True)
        }
    (folder / RECORD).write_text(json.dumps({"facts": facts, "files": files}, indent=1))
