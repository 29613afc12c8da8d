"""The stage that turns links into the pruned phrase tables."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from alignment.lexicon import make_lexicon
from alignment.score import Smoothing
from xgrasp.build.stages import Build, Facts
from xgrasp.build.table_passes import count_sources, count_targets, keep_rows
from xgrasp.build.table_plan import plan
from xgrasp.build.table_text import TableText, count_word_pairs, write_arrays
from xgrasp.build.word_pairs import added
from xgrasp.settings import Settings
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.phrases import COLUMNS, Kind
from xgrasp.store.snapshot import Bitext
from xgrasp.store.writing import ArrayWriter, save

Result = TypeVar("Result")

_PARTS_A_JOB = 8
_WORKING_SHARE = 4
"""One part in this many of the memory is for work; the rest is for the text and the program."""
_LARGE = 4_000_000
"""With more source tokens, the memory of idle workers is worth the time to start them again."""


@dataclass(frozen=True)
class _Runner:
    """Runs tasks in threads, which share one map of the text, or else on the build's cluster."""

    build: Build
    threads: Executor

    @property
    def memory(self) -> int:
        return self.build.memory.total // (_WORKING_SHARE * self.build.jobs)

    def map(
        self, function: Callable[..., Result], tasks: list[tuple[Any, ...]]
    ) -> Iterator[Result]:
        if not self.build.workers.is_local:
            yield from self.build.map(function, tasks)
            return
        for done, result in enumerate(self.threads.map(lambda task: function(*task), tasks), 1):
            self.build.progress.advance(done, len(tasks))
            yield result


def table_stage(build: Build, tokens: Stage, links: Stage, settings: Settings) -> Stage:
    """Write what `xgrasp.store.phrases` reads, and the lexicon."""

    def run(folder: Path) -> Facts:
        bitext = Bitext({"tokens": tokens, "links": links}, settings)
        if bitext.source.token_count > _LARGE:
            build.workers.release()
        with build.scratch() as scratch:
            text = TableText(bitext, scratch / "text", folder / "lexicon")
            threads = ThreadPoolExecutor(build.jobs)
            try:
                return _write_tables(_Runner(build, threads), text, scratch, folder)
            finally:
                threads.shutdown(cancel_futures=True)

    return build.stage("tables", [tokens, links, settings.text, settings.phrases], run)


def _write_tables(runner: _Runner, text: TableText, scratch: Path, folder: Path) -> Facts:
    skips = text.bitext.settings.phrases.skip_phrases
    names = ("source", "target", "content") if skips else ("source", "target")
    list(runner.map(write_arrays, [(text, name, runner.memory) for name in names]))
    _write_lexicon(runner, text)
    pairs = _write_table(runner, text, "contiguous", scratch, folder)
    skip_pairs = _write_table(runner, text, "skip", scratch, folder) if skips else (0, 0)
    facts = "phrase_pairs_extracted", "phrase_pairs", "skip_pairs_extracted", "skip_pairs"
    return dict(zip(facts, (*pairs, *skip_pairs), strict=True))


def _write_lexicon(runner: _Runner, text: TableText) -> None:
    keys, counts = np.arange(0), np.arange(0)
    for more in runner.map(count_word_pairs, [(text, block) for block in text.blocks]):
        keys, counts = added(keys, counts, *more)
    lexicon = make_lexicon(keys, counts, len(text.vocabularies[0]), text.null_aliases)
    save(text.lexicon, **lexicon._asdict())


def _write_table(
    runner: _Runner, text: TableText, kind: Kind, scratch: Path, folder: Path
) -> tuple[int, int]:
    """Return the number of distinct pairs before and after pruning."""
    work, parts = plan(text, kind, scratch / kind, runner.memory, _PARTS_A_JOB * runner.build.jobs)
    tally = np.sum([*runner.map(count_sources, [(work, *part) for part in enumerate(parts)])], 0)
    text.release()
    list(runner.map(count_targets, [(work, run) for run in range(len(work.target_runs))]))
    text.release()
    for part in range(len(parts)):
        shutil.rmtree(work.scratch / f"targets-{part}")
    smoothing = Smoothing(work.settings.smoothing, tally)
    done = runner.map(keep_rows, [(work, part, smoothing) for part in range(len(parts))])
    kept = _move_rows((work.scratch / f"rows-{part}" for part, _ in enumerate(done)), folder / kind)
    shutil.rmtree(work.scratch)
    return int(tally.sum()), kept


def _move_rows(parts: Iterable[Path], folder: Path) -> int:
    writers: dict[str, ArrayWriter] = {}
    with ExitStack() as stack:
        for path in parts:
            part = Folder(path)
            for name in filter(part.__contains__, COLUMNS):
                if name not in writers:
                    writer = ArrayWriter(folder, name, part[name].dtype, part[name].shape[1:])
                    writers[name] = stack.enter_context(writer)
                writers[name].append(part[name])
            shutil.rmtree(path)
    return writers["counts"].rows
