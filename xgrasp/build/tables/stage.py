"""The stage that turns links into the pruned phrase tables."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from alignment.phrases.lexicon import make_lexicon
from alignment.phrases.score import Smoothing
from xgrasp.budget import costs
from xgrasp.build.runtime.sorted_runs import SortedRuns
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.tables.passes import count_sources, count_targets, keep_rows, target_task_sizes
from xgrasp.build.tables.plan import plan
from xgrasp.build.tables.runner import TableRunner
from xgrasp.build.tables.text import TableText, count_word_pairs, write_arrays
from xgrasp.settings import Settings
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.phrases import COLUMNS, Kind
from xgrasp.store.snapshot import Bitext
from xgrasp.store.writing import ArrayWriter, save
from xgrasp.system import delete_tree

_PARTS_PER_JOB = 6


def least_room(tokens: Folder) -> int:
    """Return about the fewest bytes in which the tables can be made, before there are links."""
    return costs.TABLE_TOKENS.of(len(tokens["source/words"]) + len(tokens["target/words"]))


def table_stage(build: Build, tokens: Stage, links: Stage, settings: Settings) -> Stage:
    """Write what `xgrasp.store.phrases` reads, and the lexicon."""

    def run(folder: Path) -> Facts:
        bitext = Bitext({"tokens": tokens, "links": links}, settings)
        with build.scratch() as scratch:
            text = TableText(bitext, scratch / "text", folder / "lexicon")
            with closing(TableRunner(build, text.size("contiguous"))) as runner:
                return _write_tables(runner, text, scratch, folder)

    return build.stage("tables", [tokens, links, settings.text, settings.phrases], run)


def _write_tables(runner: TableRunner, text: TableText, scratch: Path, folder: Path) -> Facts:
    skips = text.bitext.settings.phrases.skip_phrases
    names = ("source", "target", "content") if skips else ("source", "target")
    list(runner.map(write_arrays, [(text, name, runner.share) for name in names]))
    _write_lexicon(runner, text, scratch)
    pairs = _write_table(runner, text, "contiguous", scratch, folder)
    skip_pairs = _write_table(runner, text, "skip", scratch, folder) if skips else (0, 0)
    facts = "phrase_pairs_extracted", "phrase_pairs", "skip_pairs_extracted", "skip_pairs"
    return dict(zip(facts, (*pairs, *skip_pairs), strict=True))


def _write_lexicon(runner: TableRunner, text: TableText, scratch: Path) -> None:
    found = SortedRuns(scratch / "word-pairs", count=np.int64)
    for more in runner.map(count_word_pairs, [(text, block) for block in text.blocks]):
        found.add(*more)
    text.release()
    keys, counts = map(np.concatenate, zip(*found.totals(), strict=True))
    lexicon = make_lexicon(keys, counts, len(text.vocabularies[0]), text.null_aliases)
    save(text.lexicon, **lexicon._asdict())


def _write_table(
    runner: TableRunner, text: TableText, kind: Kind, scratch: Path, folder: Path
) -> tuple[int, int]:
    """Return the number of distinct pairs before and after pruning."""
    runner.set_aside(text.size(kind))
    work, parts = plan(text, kind, scratch / kind, runner.share, _PARTS_PER_JOB * runner.jobs)
    if runner.has_threads:
        work = replace(work, loaded=work.reader.loaded())
    sizes = [part.size for part in parts]
    counted = runner.map(count_sources, [(work, *each) for each in enumerate(parts)], sizes)
    tally, wanted = (np.sum(column, axis=0) for column in zip(*counted, strict=True))
    text.release()
    sizes = target_task_sizes(work, wanted)
    list(runner.map(count_targets, [(work, run) for run in range(len(sizes))], sizes))
    text.release()
    work = replace(work, loaded=None)
    delete_tree(work.targets.folder)
    smoothing = Smoothing(work.settings.smoothing, tally)
    done = runner.map(keep_rows, [(work, part, smoothing) for part in range(len(parts))])
    kept = _move_rows((work.scratch / f"rows-{part}" for part, _ in enumerate(done)), folder / kind)
    delete_tree(work.scratch)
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
            delete_tree(path)
    return writers["counts"].rows
