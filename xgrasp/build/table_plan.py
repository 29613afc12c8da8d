"""What the passes over one kind of table share: their settings, tasks and scratch files."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from alignment.blocks import runs
from alignment.candidates import Screen
from alignment.ragged import Array, Ragged
from alignment.significance import is_significant, significance, threshold
from xgrasp.build.table_parts import Part, divide
from xgrasp.build.table_text import TableText
from xgrasp.settings import PhraseSettings
from xgrasp.store.phrases import Kind
from xgrasp.store.writing import position_type


@dataclass(frozen=True)
class TableWork:
    """One kind of table in the making."""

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
    text: TableText, kind: Kind, scratch: Path, share: int, wanted_parts: int
) -> tuple[TableWork, list[Part]]:
    """Divide the work among tasks that have `share` bytes each."""
    work = TableWork(text, kind, scratch, 0, [])
    postings = text.folder("source").ragged("postings")
    is_unscreened = work.screen.least_shared_sentences == 1
    parts = divide(text.reader(kind), postings, is_unscreened, share, wanted_parts)
    # The second pass keeps only the candidates' targets, so it needs fewer tasks.
    targets = text.targets(kind)["postings.offsets"]
    target_runs = runs(targets, max(2 * int(targets[-1]) // len(parts), 1))
    return replace(work, part_count=len(parts), target_runs=target_runs), parts
