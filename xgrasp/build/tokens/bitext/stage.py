"""The stage that turns sentence pairs into two token stores."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from xgrasp.build.runtime.plan import Plan
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.tokens.bitext.batches import batches
from xgrasp.build.tokens.bitext.inputs import BitextInputs
from xgrasp.build.tokens.bitext.segments import write_segments
from xgrasp.build.tokens.bitext.shards import CutPairs, cut_pairs
from xgrasp.build.tokens.records import RecordWriter, writing_records
from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import UNMATCHED, Pair
from xgrasp.settings import TextSettings
from xgrasp.store.folder import Stage
from xgrasp.store.left_out import LeftOut
from xgrasp.store.naming import listed
from xgrasp.store.snapshot import Bitext

_REMEDIES = {
    "empty": "a side is empty, so check the columns and the separator (--columns, --format)",
    "malformed": "a row has more or fewer cells than the others, so check the separator "
    "(--format, --columns)",
    "wrong_language": "they are not in the languages given by --src-lang and --tgt-lang",
    "untranslated": "both sides are the same text",
    "length_ratio": "one side is far longer than the other, so the lines may be out of step",
    "doubtful": "their sentences could not be matched for sure (see `xgrasp align-sentences`)",
    "too_long": "they are too long, so split them into sentences or raise max_sentence_length",
}


def bitext_token_stage(
    build: Build, plan: Plan, inputs: BitextInputs, settings: TextSettings, base: Bitext | None
) -> Stage:
    """Read, screen and cut the inputs, and store them with the pairs of `base` that stay."""
    old = base.parts["tokens"] if base else None
    given_links = inputs.links is not None or bool(old and old.facts["given_links"])

    def run(folder: Path) -> Facts:
        with build.scratch() as scratch, writing_records(build, plan) as records:
            reading = _Reading(records)
            cuts = reading.cut(build, inputs, settings, scratch)
            runs, skipped = records.finish(build, folder, old)
            facts = write_segments(build, folder, cuts, base, runs, settings, given_links, scratch)
        return facts | {"skipped": skipped, "given_links": given_links, "tags": reading.tags}

    old_links = base.parts["links"] if base and given_links else None
    return build.stage("tokens", [old, old_links, plan.identity, inputs.options, settings], run)


class _Reading:
    """Records what becomes of each pair that is read."""

    def __init__(self, records: RecordWriter) -> None:
        self._tags = Counter[tuple[str, tuple[str, str]]]()
        self._records = records
        self._kept = 0
        self._faults = Counter[str]()
        self._firsts: dict[str, LeftOut] = {}

    @property
    def tags(self) -> dict[str, tuple[str, str]]:
        """The commonest language tags that each input declares, if it declares any."""
        return {name: tags for (name, tags), _ in reversed(self._tags.most_common()) if any(tags)}

    def cut(
        self, build: Build, inputs: BitextInputs, settings: TextSettings, scratch: Path
    ) -> list[CutPairs]:
        """Have the workers cut the pairs into shards in `scratch`."""
        waiting: deque[list[Pair]] = deque()

        def tasks() -> Iterator[tuple[Any, ...]]:
            for number, (batch, link_lines) in enumerate(batches(inputs, build.room_per_job)):
                waiting.append(batch)
                sources = ["" if pair.left_out else pair.source for pair in batch]
                targets = ["" if pair.left_out else pair.target for pair in batch]
                yield scratch / str(number), sources, targets, link_lines, settings

        cuts = []
        for cut in build.map(cut_pairs, tasks()):
            self._note(waiting.popleft(), cut.reasons)
            cuts.append(replace(cut, reasons={}))
        self._refuse_if_mostly_faulty(inputs)
        return cuts

    def _note(self, pairs: list[Pair], reasons: dict[int, str]) -> None:
        self._records.add(
            (pair.input, -pair.line if pair.is_record else pair.line, pair.fields) for pair in pairs
        )
        self._tags.update((pair.input, pair.tags) for pair in pairs if not pair.left_out)
        self._kept += len(pairs) - len(reasons)
        for index, reason in sorted(reasons.items()):
            pair = pairs[index]
            lost = LeftOut(pair.file, pair.line, pair.left_out or reason)
            self._records.left_out.add(lost, pair.input)
            # Blank lines, and text that awaits translation, are not held against the input.
            if (pair.source + pair.target).strip() and pair.left_out != UNMATCHED:
                self._faults[lost.reason] += 1
                self._firsts.setdefault(lost.reason, lost)

    def _refuse_if_mostly_faulty(self, inputs: BitextInputs) -> None:
        lost, read = self._faults.total(), self._faults.total() + self._kept
        if read == 0 and inputs.required:
            names = listed([each.files[0].name for each in inputs.inputs])
            raise DataError("no-pairs", "{file} is empty: it has no sentence pairs", file=names)
        if lost > self._kept:
            [(reason, count)] = self._faults.most_common(1)
            raise DataError(
                "mostly-left-out",
                "{lost:,} of {read:,} pairs would be left out, {count:,} of them because {remedy}; "
                "the first is {file}, line {line}",
                lost=lost,
                read=read,
                count=count,
                reason=reason,
                remedy=_REMEDIES.get(reason, f"they are {reason.replace('_', ' ')}"),
                file=self._firsts[reason].file,
                line=self._firsts[reason].line,
            )
