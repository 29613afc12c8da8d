"""Divides the making of a phrase table into work that fits in memory.

Phrases are divided by their first tokens, so that every count of one phrase is made in one place.
The table is the same however they are divided.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alignment.blocks import runs
from alignment.candidates import Screen, count_pairs
from alignment.ragged import Array, Ragged
from alignment.significance import is_significant, significance, threshold
from xgrasp.build.table_text import TableText
from xgrasp.settings import PhraseSettings
from xgrasp.store.phrases import Kind
from xgrasp.store.writing import position_type

_SAMPLE_POSITIONS = 2000
_LEAST_POSITIONS_A_PART = 20_000
_BYTES_A_SOURCE, _BYTES_A_PAIR = 120, 400
_BYTES_A_BATCH = 24 << 20
_MOST_BYTES_A_PART = 1 << 30
_TARGET_RUN_IN_PARTS = 4
"""The second pass keeps only candidates' targets, so it can take more positions at once."""


class Batch(NamedTuple):
    """The source phrases whose first and second symbols are in these ranges."""

    firsts: range
    seconds: range


Part = list[Batch]
"""Batches whose results are held in memory, and written, together."""


@dataclass(frozen=True)
class TableWork:
    """What the passes over one kind of table share."""

    text: TableText
    kind: Kind
    scratch: Path
    part_count: int
    target_runs: list[range]
    """The first symbols of the target phrases of each task of the second pass."""

    @property
    def settings(self) -> PhraseSettings:
        """How pairs are extracted and pruned."""
        return self.text.bitext.settings.phrases

    @property
    def least_significance(self) -> float:
        """What a pair needs to be kept."""
        return threshold(self.settings.prune, len(self.text.bitext))

    @property
    def ranks_late(self) -> bool:
        """Whether `top` must wait for the targets' counts, on which smoothed ranks depend."""
        return self.settings.smoothing == "kneser-ney" and self.settings.top > 0

    @cached_property
    def screen(self) -> Screen:
        """What the first pass may drop."""
        # No pair that shares one sentence scores more than two phrases that are seen only there.
        best_single = significance(1, 1, 1, len(self.text.bitext))
        least = 1 if is_significant(best_single, self.least_significance) else 2
        if self.ranks_late:
            return Screen(least_source_sentences=least)
        return Screen(self.settings.top, least, least)

    def narrowed(self, values: Array) -> Array:
        """Return int64 positions and counts in the type in which they are stored."""
        stored = position_type(max(len(store.words) for store in self.text.stores))
        return values.astype(stored, order="C") if values.dtype == np.int64 else values

    def share(self, folder: str, name: str, row: int) -> Array:
        """Read the row of one task's `Ragged` that is meant for a task of the next pass."""
        values, offsets = (
            np.load(self.scratch / folder / f"{name}{suffix}.npy", mmap_mode="r")
            for suffix in ("", ".offsets")
        )
        return np.array(Ragged(values, offsets)[row])


def plan(
    text: TableText, kind: Kind, scratch: Path, memory: int, wanted_parts: int
) -> tuple[TableWork, list[Part]]:
    """Divide the work for workers that have `memory` bytes each. Parts are in the table's order."""
    postings = text.folder("source")["postings.offsets"]
    cost = _bytes_a_position(text, kind)
    most = max(min(memory, _MOST_BYTES_A_PART) // cost, 1)
    size = min(most, max(int(postings[-1]) // wanted_parts, _LEAST_POSITIONS_A_PART))
    parts = list(_parts(postings, size, max(_BYTES_A_BATCH // cost, 1), most))
    target_runs = runs(text.targets(kind)["postings.offsets"], _TARGET_RUN_IN_PARTS * size)
    return TableWork(text, kind, scratch, len(parts), target_runs), parts


def _bytes_a_position(text: TableText, kind: Kind) -> int:
    """Try a sample, as sparse links give many more pairs. This also compiles the kernels once."""
    positions = text.folder("source")["postings"]
    sample = np.sort(positions[:: max(len(positions) // _SAMPLE_POSITIONS, 1)])
    reader = text.reader(kind)
    sources = reader.sources(sample, range(len(reader.grammar.is_word)))
    counted = count_pairs(reader.text, reader.grammar, reader.lexicon, sources, Screen(1, 2, 2))
    total = _BYTES_A_SOURCE * len(sources.heads) + _BYTES_A_PAIR * int(counted.counts.sum())
    return max(total // max(len(sample), 1), _BYTES_A_SOURCE)


def _parts(postings: Array, size: int, batch_size: int, most: int) -> Iterator[Part]:
    """Keep batches small enough for the processor's cache, unless they are of one word.

    A word with over `most` positions is divided by the word after it.
    """
    for words in runs(postings, size):
        offsets = postings[words.start : words.stop + 1] - postings[words.start]
        if len(words) == 1 and offsets[-1] > most:
            shares = runs(postings, math.ceil(postings[-1] * most / offsets[-1]))
            yield from ([Batch(words, seconds)] for seconds in shares)
        else:
            everything = range(len(postings))
            yield [
                Batch(words[run.start : run.stop], everything) for run in runs(offsets, batch_size)
            ]
