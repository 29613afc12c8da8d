"""What the passes over one kind of table share: their settings, tasks and scratch files."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array
from alignment.phrases.candidates import Screen
from alignment.phrases.significance import is_significant, significance, threshold
from xgrasp.build.tables.exchange import Post
from xgrasp.build.tables.parts import Part, divide
from xgrasp.build.tables.text import Reader, TableText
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
    loaded: Reader | None = None
    """One copy of the text for all tasks, if they are threads."""

    @property
    def reader(self) -> Reader:
        """What pairs are extracted from."""
        return self.loaded or self.text.reader(self.kind)

    @cached_property
    def run_of_symbol(self) -> Array:
        """The task of the second pass that gets the target phrases which start with each symbol."""
        sizes = [len(run) for run in self.target_runs]
        return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)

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

    @cached_property
    def position_type(self) -> type[np.integer]:
        """The type in which positions and counts are stored."""
        return position_type(max(len(store.words) for store in self.text.stores))

    def narrowed(self, values: Array) -> Array:
        """Return int64 positions and counts as `position_type`."""
        return values.astype(self.position_type) if values.dtype == np.int64 else values

    @property
    def targets(self) -> Post:
        """The start, mask and count of every pair's target, from the first pass to the second."""
        return Post(self.scratch / "targets", self.position_type, 3)

    @property
    def wanted(self) -> Post:
        """The start and mask of every candidate's target, from the first pass to the second."""
        return Post(self.scratch / "wanted", self.position_type, 2)

    @property
    def totals(self) -> Post:
        """Each wanted target's count, partners and sentences, from the second pass to the third."""
        return Post(self.scratch / "totals", self.position_type, 3)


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
