"""The stage that turns links into the pruned phrase tables."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import starmap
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
from xgrasp.store.folder import Folder, Stage, release_pages
from xgrasp.store.phrases import COLUMNS, Kind
from xgrasp.store.snapshot import Bitext
from xgrasp.store.writing import ArrayWriter, save

Result = TypeVar("Result")

_WORTH_WORKERS = 500_000
"""With fewer source tokens, starting workers takes longer than the work."""
_TASKS_A_WORKER = 8
"""Enough to end together, yet few, as each task maps the whole text again."""
_WORKING_SHARE = 4
"""One part in this many of the memory is for work; the rest is for the text and the programs."""


@dataclass(frozen=True)
class _Runner:
    build: Build
    inline: bool

    @property
    def memory(self) -> int:
        return self.build.memory // (_WORKING_SHARE * (1 if self.inline else self.build.jobs))

    @property
    def task_count(self) -> int:
        return 1 if self.inline else _TASKS_A_WORKER * self.build.jobs

    def map(
        self, function: Callable[..., Result], tasks: list[tuple[Any, ...]]
    ) -> Iterator[Result]:
        return starmap(function, tasks) if self.inline else self.build.map(function, tasks)


def table_stage(build: Build, tokens: Stage, links: Stage, settings: Settings) -> Stage:
    """Write what `xgrasp.store.phrases` reads, and the lexicon."""

    def run(folder: Path) -> Facts:
        bitext = Bitext({"tokens": tokens, "links": links}, settings)
        runner = _Runner(build, inline=bitext.source.token_count < _WORTH_WORKERS)
        skips = settings.phrases.skip_phrases
        with build.scratch() as scratch:
            text = TableText(bitext, scratch, folder / "lexicon")
            names = ("source", "target", "content") if skips else ("source", "target")
            list(runner.map(write_arrays, [(text, name, runner.memory) for name in names]))
            _write_lexicon(runner, text)
            pairs = _write_table(runner, text, "contiguous", folder)
            skip_pairs = _write_table(runner, text, "skip", folder) if skips else (0, 0)
        release_pages(bitext.source.words, bitext.target.words, bitext.links.values)
        facts = "phrase_pairs_extracted", "phrase_pairs", "skip_pairs_extracted", "skip_pairs"
        return dict(zip(facts, (*pairs, *skip_pairs), strict=True))

    return build.stage("tables", [tokens, links, settings.text, settings.phrases], run)


def _write_lexicon(runner: _Runner, text: TableText) -> None:
    keys, counts = np.arange(0), np.arange(0)
    for more in runner.map(count_word_pairs, [(text, block) for block in text.blocks]):
        keys, counts = added(keys, counts, *more)
    lexicon = make_lexicon(keys, counts, len(text.vocabularies[0]), text.null_aliases)
    save(text.lexicon, **lexicon._asdict())


def _write_table(runner: _Runner, text: TableText, kind: Kind, folder: Path) -> tuple[int, int]:
    """Return the number of distinct pairs before and after pruning."""
    with runner.build.scratch() as scratch:
        work, parts = plan(text, kind, scratch, runner.memory, 2 * runner.task_count - 1)
        numbered, count = list(enumerate(parts)), min(runner.task_count, len(parts))
        tasks = [(work, dict(numbered[first::count])) for first in range(count)]
        tally = np.sum(list(runner.map(count_sources, tasks)), axis=0)
        list(runner.map(count_targets, [(work, run) for run in range(len(work.target_runs))]))
        for part in range(len(parts)):
            shutil.rmtree(scratch / f"targets-{part}")
        smoothing = Smoothing(work.settings.smoothing, tally)
        done = runner.map(keep_rows, [(work, part, smoothing) for part in range(len(parts))])
        rows = (scratch / f"rows-{part}" for part, _ in enumerate(done))
        return int(tally.sum()), _move_rows(rows, folder / kind)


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
