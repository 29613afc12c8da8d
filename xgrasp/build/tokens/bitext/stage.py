"""The stage that turns sentence pairs into two token stores."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.tables.stage import least_room
from xgrasp.build.tokens.bitext.batches import batches
from xgrasp.build.tokens.bitext.inputs import BitextInputs
from xgrasp.build.tokens.bitext.shards import CutPairs, cut_pairs
from xgrasp.build.tokens.token_store import Shard, write_token_store
from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import Pair, Untranslated
from xgrasp.settings import TextSettings
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.left_out import LeftOut, LeftOutWriter, read_left_out
from xgrasp.store.snapshot import Bitext
from xgrasp.store.strings import pack_strings
from xgrasp.store.writing import RaggedWriter, save

_BYTES_A_PAIR = 120
_LINKS_AT_ONCE = 1 << 20
_REMEDIES = {
    "empty": "a side is empty, so check the columns and the separator (--columns, --format)",
    "wrong_language": "they are not in the languages given by --src-lang and --tgt-lang",
    "untranslated": "both sides are the same text",
    "length_ratio": "one side is far longer than the other, so the lines may be out of step",
    "too_long": "they are too long, so split them into sentences or raise max_sentence_length",
}


@dataclass
class _Pieces:
    """All pieces so far, in batches: first the extended model's segments, then the shards'."""

    folders: list[Path] = field(default_factory=list)
    batches: list[CutPairs] = field(default_factory=list)


def bitext_token_stage(
    build: Build, inputs: BitextInputs, settings: TextSettings, base: Bitext | None
) -> Stage:
    """Read, screen and cut the pairs, after those of `base`; keep their links if they have any."""

    def run(folder: Path) -> Facts:
        with build.scratch() as scratch, LeftOutWriter(folder) as left_out:
            for pair in read_left_out(base.parts["tokens"]) if base else ():
                left_out.add(pair)
            pieces = _cut(build, inputs, settings, scratch, left_out)
            if base is not None:
                _put_first(pieces, base, with_links=inputs.links is not None)
            facts = _merge(build, folder, pieces, base, deduplicate=settings.tokens != "verbatim")
        skipped = dict(left_out.reasons.most_common())
        return facts | {"skipped": skipped, "given_links": inputs.links is not None}

    extended = [base.parts["tokens"], base.parts["links"]] if base else []
    return build.stage("tokens", [*extended, inputs.identity, settings], run)


def _cut(
    build: Build,
    inputs: BitextInputs,
    settings: TextSettings,
    scratch: Path,
    left_out: LeftOutWriter,
) -> _Pieces:
    pieces = _Pieces()
    waiting: deque[list[Pair]] = deque()

    def tasks() -> Iterator[tuple[Any, ...]]:
        for batch, link_lines in batches(inputs, build.room_per_job):
            waiting.append(batch)
            pieces.folders.append(scratch / str(len(pieces.folders)))
            sources, targets, _, _ = map(list, zip(*batch, strict=True))
            yield pieces.folders[-1], sources, targets, link_lines, settings

    faults = Counter[str]()
    firsts: dict[str, LeftOut] = {}
    for cut in build.map(cut_pairs, tasks()):
        pairs = waiting.popleft()
        pieces.batches.append(replace(cut, reasons={}))
        for index, reason in sorted(cut.reasons.items()):
            pair = pairs[index]
            lost = LeftOut(
                pair.file, pair.line, "untranslated" if isinstance(pair, Untranslated) else reason
            )
            left_out.add(lost)
            # Blank lines, and entries that await translation, are not held against the input.
            if (pair.source + pair.target).strip():
                faults[lost.reason] += 1
                firsts.setdefault(lost.reason, lost)
    kept = sum(int(np.count_nonzero(batch.piece_counts)) for batch in pieces.batches)
    _refuse_if_mostly_faulty(faults, firsts, kept, inputs.name)
    return pieces


def _refuse_if_mostly_faulty(
    faults: Counter[str], firsts: dict[str, LeftOut], kept: int, name: str
) -> None:
    lost, read = faults.total(), faults.total() + kept
    if read == 0:
        raise DataError(f"{name} is empty: it has no sentence pairs")
    if lost > kept:
        [(reason, count)] = faults.most_common(1)
        first = firsts[reason]
        raise DataError(
            f"{lost:,} of {read:,} pairs would be left out, {count:,} of them because "
            f"{_REMEDIES.get(reason, reason)}; the first is {first.file}, line {first.line}"
        )


def _put_first(pieces: _Pieces, base: Bitext, with_links: bool) -> None:
    tokens = base.parts["tokens"]
    links = base.links if with_links else None
    segments = CutPairs(
        base.segments.lengths, np.arange(len(base)), tokens["fingerprints"], links, {}
    )
    pieces.folders.insert(0, tokens.path)
    pieces.batches.insert(0, segments)


def _merge(
    build: Build, folder: Path, pieces: _Pieces, base: Bitext | None, deduplicate: bool
) -> Facts:
    """Store each distinct piece once, as a segment, and record each pair's segments."""
    cuts = pieces.batches
    _make_room(build, pieces)
    fingerprints = np.concatenate([batch.fingerprints for batch in cuts])
    originals = _first_occurrences(fingerprints) if deduplicate else np.arange(len(fingerprints))
    is_original = originals == np.arange(len(originals))
    segment_numbers = (np.cumsum(is_original) - 1)[originals]
    if base is not None:
        segment_numbers = np.concatenate([base.segments.values, segment_numbers[len(base) :]])
    piece_counts = np.concatenate([batch.piece_counts for batch in cuts])
    segments = Ragged(segment_numbers, offsets_of(piece_counts))
    save(folder, segments=segments, fingerprints=fingerprints[is_original])

    ends = np.cumsum([len(batch.pieces) for batch in cuts])
    stored = [np.flatnonzero(flags) for flags in np.split(is_original, ends[:-1])]
    count = int(is_original.sum())
    for side in ("source", "target"):
        shards = [
            Shard(path / side, batch.pieces[rows])
            for path, batch, rows in zip(pieces.folders, cuts, stored, strict=True)
        ]
        write_token_store(build, folder / side, shards)
        save(folder / side, document_offsets=np.arange(count + 1), document_names=pack_strings([]))
    if cuts[-1].links is not None:
        with RaggedWriter(folder, "links", np.uint16, (2,)) as writer:
            for batch, rows in zip(cuts, stored, strict=True):
                assert batch.links is not None
                for run in runs(offsets_of(batch.links.lengths[rows]), _LINKS_AT_ONCE):
                    writer.append(batch.links.take(rows[run.start : run.stop]))
    return {
        "pairs": int(np.count_nonzero(piece_counts)),
        "split": int(np.count_nonzero(piece_counts > 1)),
        "duplicates": len(segment_numbers) - count,
        "segments": count,
    }


def _make_room(build: Build, pieces: _Pieces) -> None:
    needed = _BYTES_A_PAIR * sum(len(batch.piece_counts) for batch in pieces.batches)
    if needed > build.memory.room(1):
        # The tables will need far more, so one refusal names a size that does for both.
        build.afford(sum(least_room(Folder(path)) for path in pieces.folders))
    build.require(needed)


def _first_occurrences(values: Array) -> Array:
    _, firsts, groups = np.unique(values, return_index=True, return_inverse=True)
    return np.asarray(firsts[groups])
