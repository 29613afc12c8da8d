"""The stage that turns sentence pairs into two token stores."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from alignment.ragged import Array, Ragged, offsets_of
from xgrasp.build.bitext_inputs import BitextInputs
from xgrasp.build.given_links import LinkLines
from xgrasp.build.pair_shards import CutPairs, cut_pairs
from xgrasp.build.stages import Build, Facts
from xgrasp.build.token_store import Shard, write_token_store
from xgrasp.errors import DataError
from xgrasp.readers.bitext import Pair, Untranslated
from xgrasp.settings import TextSettings
from xgrasp.store.folder import Stage
from xgrasp.store.left_out import LeftOut, read_left_out, save_left_out
from xgrasp.store.snapshot import Bitext
from xgrasp.store.strings import pack_strings
from xgrasp.store.writing import RaggedWriter, save

# Much of a batch's work is done once for each distinct word, so batches grow with the text read.
_LEAST_CHARACTERS, _MOST_CHARACTERS = 750_000, 5_000_000
_SHARE_OF_TEXT_READ = 8
_CHARACTERS_A_PAIR = 20
"""What a pair is counted as beside its text."""
_BYTES_A_CHARACTER = 120
_BYTES_A_PIECE = 120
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
    left_out: list[LeftOut] = field(default_factory=list)


def bitext_token_stage(
    build: Build, inputs: BitextInputs, settings: TextSettings, base: Bitext | None
) -> Stage:
    """Read, screen and cut the pairs, after those of `base`; keep their links if they have any."""

    def run(folder: Path) -> Facts:
        with build.scratch() as scratch:
            pieces = _cut(build, inputs, settings, scratch)
            if base is not None:
                _put_first(pieces, base, with_links=inputs.links is not None)
            facts = _merge(build, folder, pieces, base, deduplicate=settings.tokens != "verbatim")
        return facts | {"given_links": inputs.links is not None}

    extended = [base.parts["tokens"], base.parts["links"]] if base else []
    return build.stage("tokens", [*extended, inputs.identity, settings], run)


def _cut(build: Build, inputs: BitextInputs, settings: TextSettings, scratch: Path) -> _Pieces:
    pieces = _Pieces()
    waiting: deque[list[Pair]] = deque()

    def tasks() -> Iterator[tuple[Any, ...]]:
        for batch, link_lines in _batches(inputs, build.room_a_job // _BYTES_A_CHARACTER):
            waiting.append(batch)
            pieces.folders.append(scratch / str(len(pieces.folders)))
            sources, targets, _, _ = map(list, zip(*batch, strict=True))
            yield pieces.folders[-1], sources, targets, link_lines, settings

    faulty: list[LeftOut] = []
    for cut in build.map(cut_pairs, tasks()):
        pairs = waiting.popleft()
        pieces.batches.append(cut)
        for index, reason in sorted(cut.reasons.items()):
            pair = pairs[index]
            left_out = LeftOut(
                pair.file, pair.line, "untranslated" if isinstance(pair, Untranslated) else reason
            )
            pieces.left_out.append(left_out)
            # Blank lines, and entries that await translation, are not held against the input.
            if (pair.source + pair.target).strip():
                faulty.append(left_out)
    kept = sum(int(np.count_nonzero(batch.piece_counts)) for batch in pieces.batches)
    _refuse_if_mostly_faulty(faulty, kept, inputs.name)
    return pieces


def _batches(inputs: BitextInputs, most: int) -> Iterator[tuple[list[Pair], LinkLines | None]]:
    pairs = inputs.pairs()
    link_lines = inputs.link_lines()
    done = 0
    for batch in _growing(pairs, min(most, _MOST_CHARACTERS)):
        lines = None
        if inputs.links is not None:
            lines = LinkLines(inputs.links.name, done + 1, list(islice(link_lines, len(batch))))
            if len(lines.lines) < len(batch):
                total = done + len(batch) + sum(1 for _ in pairs)
                raise _unequal(inputs.links.name, done + len(lines.lines), total)
        done += len(batch)
        yield batch, lines
    extra = [bool(line.strip()) for line in link_lines]
    if inputs.links is not None and done and any(extra):
        raise _unequal(inputs.links.name, done + len(extra), done)


def _growing(pairs: Iterator[Pair], most: int) -> Iterator[list[Pair]]:
    batch, read, full_at = [], 0, _LEAST_CHARACTERS
    for pair in pairs:
        batch.append(pair)
        read += len(pair.source) + len(pair.target) + _CHARACTERS_A_PAIR
        if read >= full_at:
            yield batch
            batch = []
            full_at = read + max(min(read // _SHARE_OF_TEXT_READ, most), _LEAST_CHARACTERS)
    if batch:
        yield batch


def _unequal(file: str, lines: int, pairs: int) -> DataError:
    return DataError(f"{file} has {lines:,} lines of links, but there are {pairs:,} pairs")


def _refuse_if_mostly_faulty(faulty: list[LeftOut], kept: int, name: str) -> None:
    lost, read = len(faulty), len(faulty) + kept
    if read == 0:
        raise DataError(f"{name} is empty: it has no sentence pairs")
    if lost > kept:
        [(reason, count)] = Counter(pair.reason for pair in faulty).most_common(1)
        first = next(pair for pair in faulty if pair.reason == reason)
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
    pieces.left_out[:0] = read_left_out(tokens)


def _merge(
    build: Build, folder: Path, pieces: _Pieces, base: Bitext | None, deduplicate: bool
) -> Facts:
    """Store each distinct piece once, as a segment, and record each pair's segments."""
    batches = pieces.batches
    build.require(_BYTES_A_PIECE * sum(len(batch.pieces) for batch in batches))
    fingerprints = np.concatenate([batch.fingerprints for batch in batches])
    originals = _first_occurrences(fingerprints) if deduplicate else np.arange(len(fingerprints))
    is_original = originals == np.arange(len(originals))
    segment_numbers = (np.cumsum(is_original) - 1)[originals]
    if base is not None:
        segment_numbers = np.concatenate([base.segments.values, segment_numbers[len(base) :]])
    piece_counts = np.concatenate([batch.piece_counts for batch in batches])
    segments = Ragged(segment_numbers, offsets_of(piece_counts))
    save(folder, segments=segments, fingerprints=fingerprints[is_original])
    save_left_out(folder, pieces.left_out)

    ends = np.cumsum([len(batch.pieces) for batch in batches])
    stored = [np.flatnonzero(flags) for flags in np.split(is_original, ends[:-1])]
    count = int(is_original.sum())
    for side in ("source", "target"):
        shards = [
            Shard(path / side, batch.pieces[rows])
            for path, batch, rows in zip(pieces.folders, batches, stored, strict=True)
        ]
        write_token_store(build, folder / side, shards)
        save(folder / side, document_offsets=np.arange(count + 1), document_names=pack_strings([]))
    if batches[-1].links is not None:
        with RaggedWriter(folder, "links", np.uint16, (2,)) as writer:
            for batch, rows in zip(batches, stored, strict=True):
                assert batch.links is not None
                writer.append(batch.links.take(rows))
    return {
        "pairs": int(np.count_nonzero(piece_counts)),
        "skipped": dict(Counter(pair.reason for pair in pieces.left_out).most_common()),
        "split": int(np.count_nonzero(piece_counts > 1)),
        "duplicates": len(segment_numbers) - count,
        "segments": count,
    }


def _first_occurrences(values: Array) -> Array:
    _, firsts, groups = np.unique(values, return_index=True, return_inverse=True)
    return np.asarray(firsts[groups])
