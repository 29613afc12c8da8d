"""The stage that turns links into the pruned phrase tables."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import starmap
from pathlib import Path
from typing import Any

from alignment.blocks import runs
from alignment.candidates import Columns
from alignment.score import Smoothing
from xgrasp.build.stages import Build, Facts
from xgrasp.build.table_passes import TableWork, count_sources, count_targets, keep_rows
from xgrasp.build.table_plan import source_tasks
from xgrasp.build.table_text import TableText, write_content, write_lexicon, write_side
from xgrasp.settings import Settings
from xgrasp.store.folder import Stage
from xgrasp.store.phrases import Kind
from xgrasp.store.snapshot import Bitext
from xgrasp.store.writing import ArrayWriter

Mapper = Callable[[Callable[..., Any], list[tuple[Any, ...]]], Iterator[Any]]

# With fewer tokens, starting workers takes longer than the work.
_WORTH_WORKERS = 400_000
_PHRASES_A_BATCH = 100_000
_MOST_POSITIONS_A_TASK = 1_000_000
_BYTES_A_PHRASE = 200


def table_stage(build: Build, tokens: Stage, links: Stage, settings: Settings) -> Stage:
    """Write what `xgrasp.store.phrases` reads, and the lexicon."""

    def run(folder: Path) -> Facts:
        bitext = Bitext({"tokens": tokens, "links": links}, settings)
        mapper: Mapper = build.map if bitext.source.token_count > _WORTH_WORKERS else starmap
        facts = {"skip_pairs_extracted": 0, "skip_pairs": 0}
        with build.scratch() as scratch:
            text, memory = TableText(bitext, scratch), build.memory // (4 * build.jobs)
            list(mapper(write_side, [(text, column, memory) for column in range(2)]))
            write_lexicon(text, folder / "lexicon")
            extracted, kept = _write_table(build, mapper, text, "contiguous", folder)
            facts |= {"phrase_pairs_extracted": extracted, "phrase_pairs": kept}
            if settings.phrases.skip_phrases:
                write_content(text, memory)
                extracted, kept = _write_table(build, mapper, text, "skip", folder)
                facts |= {"skip_pairs_extracted": extracted, "skip_pairs": kept}
        return facts

    return build.stage("tables", [tokens, links, settings.text, settings.phrases], run)


def _write_table(
    build: Build, mapper: Mapper, text: TableText, kind: Kind, folder: Path
) -> tuple[int, int]:
    """Return the number of distinct pairs before and after pruning."""
    shapes = max(len(text.grammar(kind).shapes.masks), 1)
    postings = text.folder("source")["postings.offsets"]
    most = max(build.memory // (2 * build.jobs * _BYTES_A_PHRASE * shapes), 1000)
    size = min(most, _MOST_POSITIONS_A_TASK, max(postings[-1] // (4 * build.jobs), 100_000))
    tasks = source_tasks(postings, size, _PHRASES_A_BATCH // shapes, most)
    target_runs = runs(text.targets(kind)["postings.offsets"], size)
    with build.scratch() as scratch:
        work = TableWork(text, kind, folder / "lexicon", scratch, len(tasks), target_runs)
        tally = sum(mapper(count_sources, [(work, *task) for task in enumerate(tasks)]))
        list(mapper(count_targets, [(work, task) for task in range(len(target_runs))]))
        smoothing = Smoothing(text.bitext.settings.phrases.smoothing, tally)
        parts = mapper(keep_rows, [(work, task, smoothing) for task in range(len(tasks))])
        return int(tally.sum()), _append_all(folder / kind, parts)


def _append_all(folder: Path, parts: Iterator[Columns]) -> int:
    writers: dict[str, ArrayWriter] = {}
    with ExitStack() as stack:
        for part in parts:
            for name, rows in part.items():
                if name not in writers:
                    writer = ArrayWriter(folder, name, rows.dtype, rows.shape[1:])
                    writers[name] = stack.enter_context(writer)
                writers[name].append(rows)
    return writers["counts"].rows
