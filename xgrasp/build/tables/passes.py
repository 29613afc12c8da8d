"""A worker's share of the three passes that make a phrase table, which hand on scratch files.

1. By source phrase: extract, count, and score the pairs that may survive, the *candidates*.
2. By target phrase: count the candidates' targets.
3. By source phrase again: test the candidates, and keep the rows of the table.
"""

from collections.abc import Iterator

import numpy as np

from alignment.arrays.grouping import PhraseIndex, among_best, group_by
from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged, offsets_of
from alignment.arrays.signposts import sentences_at
from alignment.phrases.candidates import Columns, count_pairs
from alignment.phrases.cooccurrence import count_containing, sentences_by_key
from alignment.phrases.places import Phrases
from alignment.phrases.score import MOST_COUNTED, Smoothing, counts_of_counts, probabilities
from alignment.phrases.significance import is_significant, significance
from xgrasp.budget import costs
from xgrasp.build.tables.exchange import Post
from xgrasp.build.tables.parts import Part
from xgrasp.build.tables.plan import TableWork
from xgrasp.build.tables.text import Reader
from xgrasp.store.folder import Folder, release_pages
from xgrasp.store.writing import save


def count_sources(work: TableWork, number: int, part: Part) -> tuple[Array, Array]:
    """Write a part's candidates and all its targets.

    Return how many pairs have each count, and how many candidates each task of the next pass gets.
    """
    reader, postings = work.reader, work.text.folder("source").ragged("postings")
    candidates, targets, tally = [], [], np.zeros(MOST_COUNTED + 1, np.int64)
    for firsts, seconds in part.batches:
        sources = reader.sources(postings.slice(firsts.start, firsts.stop).values, seconds)
        counted = count_pairs(reader.text, reader.grammar, reader.lexicon, sources, work.screen)
        candidates.append({name: work.narrowed(rows) for name, rows in counted.candidates.items()})
        targets.append(_routed(work, reader, counted.targets, counted.counts))
        tally += counts_of_counts(counted.counts)
    release_pages(postings.values)
    work.targets.send(number, *targets)
    return tally, _save_candidates(work, reader, number, candidates)


def target_task_sizes(work: TableWork, wanted: Array) -> list[int]:
    """Return the bytes of each task of the second pass, given its number of candidates."""
    offsets = work.text.targets(work.kind)["postings.offsets"]
    positions = np.array([offsets[run.stop] - offsets[run.start] for run in work.target_runs])
    return list(
        costs.WANTED_TARGETS.per_item * wanted + costs.TARGET_POSITIONS.per_item * positions
    )


def count_targets(work: TableWork, run: int) -> None:
    """Write c(t), the number of partners and the number of sentences of each wanted target."""
    grammar, firsts = work.reader.grammar, work.target_runs[run]
    shares = list(_shares(work, work.wanted, run))
    wanted = _phrases(np.concatenate(shares))
    index = PhraseIndex(grammar.targets, wanted)
    totals = np.zeros((3, len(index)), np.int64)
    for rows in _shares(work, work.targets, run):
        ids = index.find(_phrases(rows))
        found = np.flatnonzero(ids >= 0)
        ids = ids.take(found).astype(np.intp)
        np.add.at(totals[0], ids, rows[found, 2].astype(np.int64))
        np.add.at(totals[1], ids, 1)

    distinct = wanted.take(index.firsts)
    postings = work.text.targets(work.kind).ragged("postings").slice(firsts.start, firsts.stop)
    offsets = work.reader.text.target.offsets
    signposts = work.text.folder("target")["signposts"]
    numbers = sentences_at(offsets, signposts, postings.values.astype(np.int64))
    release_pages(postings.values)
    sentences = sentences_by_key(postings.row_numbers().astype(np.int32), len(firsts), numbers)
    groups = group_by(grammar.targets[distinct.starts] - firsts.start, len(firsts))
    totals[2] = count_containing(grammar, offsets, distinct, groups, sentences)
    answers = work.narrowed(totals.T).take(index.ids, axis=0)
    work.totals.send(run, Ragged(answers, offsets_of([*map(len, shares)])))


def keep_rows(work: TableWork, part: int, smoothing: Smoothing) -> None:
    """Write a part's rows of the table."""
    found = Folder(work.scratch / f"candidates-{part}")
    target_counts, target_partners, target_sentences = _target_totals(work, part, found["routes"]).T
    counts = np.stack([found["count"], found["source_count"], target_counts], axis=1)
    sentences = np.stack(
        [found["shared_sentences"], found["source_sentences"], target_sentences], axis=1
    )
    adjusted = smoothing.adjusted(found["count"], found["source_partners"], target_partners)

    rows = np.arange(len(counts))
    if work.ranks_late:
        rows = rows[among_best(np.cumsum(found["opens_source"]), adjusted, work.settings.top)]
    if work.least_significance > 0:
        both, source, target = sentences[rows].T
        scores = significance(both, source, target, len(work.text.bitext))
        rows = rows[is_significant(scores, work.least_significance)]

    counts, weights = counts[rows], found["weights"][rows]
    inverse, direct = (probabilities(adjusted[rows], counts[:, column]) for column in (2, 1))
    save(
        work.scratch / f"rows-{part}",
        counts=counts,
        sentence_counts=sentences[rows],
        scores=np.stack([inverse, weights[:, 0], direct, weights[:, 1]], axis=1),
        **_copied(work, found, rows),
    )


def _save_candidates(work: TableWork, reader: Reader, part: int, batches: list[Columns]) -> Array:
    """Write the candidates, and ask the second pass for their targets' counts."""
    found = {name: np.concatenate([batch.pop(name) for batch in batches]) for name in [*batches[0]]}
    targets = Phrases(found["target_starts"].astype(np.int64), found["target_masks"])
    routed = _routed(work, reader, targets, np.arange(len(targets.starts)))
    save(work.scratch / f"candidates-{part}", routes=routed.values[:, 2], **found)
    wanted = Ragged(routed.values[:, :2], routed.offsets)
    work.wanted.send(part, wanted)
    return wanted.lengths


def _routed(work: TableWork, reader: Reader, targets: Phrases, values: Array) -> Ragged:
    """Return rows of a target's start, its mask and its value, grouped by their run."""
    runs = work.run_of_symbol.take(reader.grammar.targets.take(targets.starts))
    offsets = offsets_of(np.bincount(runs, minlength=len(work.target_runs)))
    rows = np.empty((len(runs), 3), work.position_type)
    _route(runs, targets, values, offsets.copy(), rows)
    return Ragged(rows, offsets)


@kernel
def _route(runs: Array, targets: Phrases, values: Array, cursors: Array, rows: Array) -> None:
    for index, run in enumerate(runs):
        row = cursors[run]
        rows[row, 0], rows[row, 1] = targets.starts[index], targets.masks[index]
        rows[row, 2], cursors[run] = values[index], row + 1


def _shares(work: TableWork, post: Post, run: int) -> Iterator[Array]:
    return (post.receive(part, run) for part in range(work.part_count))


def _phrases(rows: Array) -> Phrases:
    return Phrases(rows[:, 0].astype(np.int64), rows[:, 1].astype(np.int32))


def _target_totals(work: TableWork, part: int, routes: Array) -> Array:
    runs = range(len(work.target_runs))
    routed = np.concatenate([work.totals.receive(run, part) for run in runs])
    totals = np.empty_like(routed)
    totals[routes] = routed
    return totals


def _copied(work: TableWork, found: Folder, rows: Array) -> Columns:
    mask_type = np.min_scalar_type((1 << work.settings.max_phrase_length) - 1)
    columns = {"orientations": found["orientations"][rows]} if "orientations" in found else {}
    for side in ("source", "target"):
        columns[f"{side}_starts"] = found[f"{side}_starts"][rows]
        columns[f"{side}_masks"] = found[f"{side}_masks"][rows].astype(mask_type)
    return columns
