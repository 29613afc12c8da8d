"""A worker's share of the three passes that make a phrase table.

1. By source phrase: extract, count, and score the pairs that may survive.
2. By target phrase: count the targets of those candidates.
3. By source phrase again: test the candidates, and keep the rows of the table.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from alignment.candidates import Columns, Screen, count_pairs
from alignment.cooccurrence import count_containing, sentences_by_key
from alignment.extract import source_phrases
from alignment.grouping import PhraseIndex, among_best, group_by
from alignment.phrases import Phrases
from alignment.ragged import Array, Ragged
from alignment.score import MOST_COUNTED, Smoothing, counts_of_counts, probabilities
from alignment.significance import is_significant, significance, threshold
from xgrasp.build.table_plan import Batch
from xgrasp.build.table_text import TableText, read_lexicon
from xgrasp.store.folder import Folder
from xgrasp.store.phrases import Kind
from xgrasp.store.writing import position_type, save


@dataclass(frozen=True)
class TableWork:
    """What the passes over one kind of table share."""

    text: TableText
    kind: Kind
    lexicon: Path
    scratch: Path
    source_tasks: int
    target_runs: list[range]
    """The first symbols of the target phrases of each task of the second pass."""

    @property
    def least_significance(self) -> float:
        """What a pair needs to be kept."""
        return threshold(self.text.bitext.settings.phrases.prune, len(self.text.bitext))

    @property
    def ranks_late(self) -> bool:
        """Whether `top` must wait for the targets' counts, on which smoothed ranks depend."""
        settings = self.text.bitext.settings.phrases
        return settings.smoothing == "kneser-ney" and settings.top > 0

    @property
    def screen(self) -> Screen:
        """What the first pass may drop."""
        # No pair that shares one sentence scores more than two phrases that are seen only there.
        best_single = significance(1, 1, 1, len(self.text.bitext))
        least = 1 if is_significant(best_single, self.least_significance) else 2
        if self.ranks_late:
            return Screen(least_source_sentences=least)
        return Screen(self.text.bitext.settings.phrases.top, least, least)

    @property
    def position_type(self) -> type:
        """The type in which starts are stored."""
        return position_type(max(len(store.words) for store in self.text.stores))

    def share(self, folder: str, name: str, row: int) -> Array:
        """Read the part of one task's array that is meant for a task of the next pass."""
        values, offsets = (
            np.load(self.scratch / folder / f"{name}{suffix}.npy", mmap_mode="r")
            for suffix in ("", ".offsets")
        )
        return np.array(values[offsets[row] : offsets[row + 1]])


def count_sources(work: TableWork, task: int, batches: list[Batch]) -> Array:
    """Write a task's candidates and all its targets; return how many pairs have each count."""
    text, grammar, screen = work.text.aligned(), work.text.grammar(work.kind), work.screen
    lexicon, source = read_lexicon(Folder(work.lexicon)), work.text.folder("source")
    postings = source.ragged("postings")
    parts, targets, tally = [], [], np.zeros(MOST_COUNTED + 1, np.int64)
    for firsts, seconds in batches:
        positions = postings.slice(firsts.start, firsts.stop).values.astype(np.int64)
        sentences = source["sentences"][positions]
        sources = source_phrases(text.source, grammar, positions, sentences, seconds)
        counted = count_pairs(text, grammar, lexicon, sources, screen)
        parts.append({name: _narrowed(work, values) for name, values in counted.candidates.items()})
        targets.append(
            np.stack(
                [*counted.targets, counted.counts], 1, dtype=work.position_type, casting="unsafe"
            )
        )
        tally += counts_of_counts(counted.counts)
    candidates = {name: np.concatenate([part.pop(name) for part in parts]) for name in [*parts[0]]}
    wanted = np.stack([candidates["target_starts"], candidates["target_masks"]], axis=1)
    folder = work.scratch / f"sources-{task}"
    save(folder / "candidates", **candidates)
    task_of = np.repeat(
        np.arange(len(work.target_runs), dtype=np.int32), [len(run) for run in work.target_runs]
    )
    for name, rows in (("wanted", wanted), ("targets", np.concatenate(targets))):
        routes = group_by(task_of[grammar.targets[rows[:, 0]]], len(work.target_runs))
        save(folder, **{name: Ragged(rows.take(routes.values, axis=0), routes.offsets)})
        if name == "wanted":
            save(folder / "candidates", routes=routes.values.astype(np.uint32))
    return tally


def count_targets(work: TableWork, task: int) -> None:
    """Write c(t), the number of partners and the number of sentences of each wanted target."""
    grammar, firsts = work.text.grammar(work.kind), work.target_runs[task]
    wanted = Ragged.concatenate(_one_row(rows) for rows in _shares(work, "wanted", task))
    phrases = _phrases(wanted.values)
    index = PhraseIndex(grammar.targets, phrases)
    totals = np.zeros((3, len(index) + 1), np.int64)  # The last column takes the unwanted, -1.
    for rows in _shares(work, "targets", task):
        ids = index.find(_phrases(rows))
        np.add.at(totals[0], ids, rows[:, 2].astype(np.int64))
        np.add.at(totals[1], ids, 1)

    distinct = phrases.take(index.firsts)
    postings = work.text.targets(work.kind).ragged("postings").slice(firsts.start, firsts.stop)
    numbers = work.text.folder("target")["sentences"][postings.values]
    sentences = sentences_by_key(postings.row_numbers().astype(np.int32), len(firsts), numbers)
    groups = group_by(grammar.targets[distinct.starts] - firsts.start, len(firsts))
    offsets = work.text.bitext.target.sentence_offsets
    totals[2, :-1] = count_containing(grammar, offsets, distinct, groups, sentences)
    answers = _narrowed(work, totals.T).take(index.ids, axis=0)
    save(work.scratch / f"targets-{task}", totals=Ragged(answers, wanted.offsets))


def keep_rows(work: TableWork, task: int, smoothing: Smoothing) -> Columns:
    """Return a task's rows of the table."""
    folder = Folder(work.scratch / f"sources-{task}" / "candidates")
    shares = [work.share(f"targets-{at}", "totals", task) for at in range(len(work.target_runs))]
    totals = np.empty((len(folder["routes"]), 3), shares[0].dtype)
    totals[folder["routes"]] = np.concatenate(shares)
    target_count, target_partners, target_sentences = totals.T
    counts = np.stack([folder["count"], folder["source_count"], target_count], axis=1)
    segments = np.stack(
        [folder["shared_sentences"], folder["source_sentences"], target_sentences], axis=1
    )
    adjusted = smoothing.adjusted(folder["count"], folder["source_partners"], target_partners)

    kept = np.ones(len(counts), np.bool_)
    if work.ranks_late:
        top = work.text.bitext.settings.phrases.top
        kept = among_best(np.cumsum(folder["opens_source"]), adjusted, top)
    if work.least_significance > 0:
        both, source, target = segments[kept].T
        scores = significance(both, source, target, len(work.text.bitext))
        kept[kept] = is_significant(scores, work.least_significance)

    rows = np.flatnonzero(kept)
    adjusted, counts, weights = adjusted[rows], counts[rows], folder["weights"][rows]
    inverse, direct = (probabilities(adjusted, counts[:, column]) for column in (2, 1))
    columns = {
        "counts": counts,
        "sentence_counts": segments[rows],
        "scores": np.stack([inverse, weights[:, 0], direct, weights[:, 1]], axis=1),
    }
    mask_type = np.min_scalar_type((1 << work.text.bitext.settings.phrases.max_phrase_length) - 1)
    for side in ("source", "target"):
        columns[f"{side}_starts"] = folder[f"{side}_starts"][rows]
        columns[f"{side}_masks"] = folder[f"{side}_masks"][rows].astype(mask_type)
    if "orientations" in folder:
        columns["orientations"] = folder["orientations"][rows]
    return columns


def _narrowed(work: TableWork, values: Array) -> Array:
    return values.astype(work.position_type, order="C") if values.dtype == np.int64 else values


def _shares(work: TableWork, name: str, task: int) -> Iterator[Array]:
    return (work.share(f"sources-{source}", name, task) for source in range(work.source_tasks))


def _one_row(values: Array) -> Ragged:
    return Ragged(values, np.array([0, len(values)]))


def _phrases(rows: Array) -> Phrases:
    return Phrases(rows[:, 0].astype(np.int64), rows[:, 1].astype(np.int32))
