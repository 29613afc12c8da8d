"""Stores each distinct piece of a bitext once, as a segment.

A *piece* is an input pair, or a part of a long one. Pieces with the same tokens share a segment,
which has the wording of the first. The pieces to choose from, those of the old half and of the new
shards, are numbered through as *candidates*.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.budget import costs
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.tables.stage import least_room
from xgrasp.build.tokens.bitext.shards import CutPairs
from xgrasp.build.tokens.bitext.variants import old_variants, save_variant_shard, write_variants
from xgrasp.build.tokens.inner_starts import write_inner_starts
from xgrasp.build.tokens.records import Run
from xgrasp.build.tokens.token_store import Shard, write_token_store
from xgrasp.index.counting import first_occurrences
from xgrasp.settings import TextSettings
from xgrasp.store.folder import Folder
from xgrasp.store.snapshot import Bitext
from xgrasp.store.strings import pack_strings
from xgrasp.store.tokens import SIDES
from xgrasp.store.writing import RaggedWriter, save

_LINKS_AT_ONCE = 1 << 20


def write_segments(
    build: Build,
    folder: Path,
    new: list[CutPairs],
    base: Bitext | None,
    records: Sequence[Run],
    settings: TextSettings,
    with_links: bool,
    scratch: Path,
) -> Facts:
    """Write the segments of the records, with each record's segments and the reverse."""
    old = [_old_segments(base, with_links), old_variants(base, with_links, scratch)] if base else []
    cuts = old + new
    _make_room(build, cuts)
    bounds = offsets_of([len(cut.pieces) for cut in cuts])
    pieces = _candidates_of_records(records, base, new, bounds[len(old)])
    fingerprints = np.concatenate([cut.fingerprints for cut in cuts])[pieces.values]
    numbers = np.arange(len(fingerprints))
    firsts = numbers if settings.tokens == "verbatim" else first_occurrences(fingerprints)
    is_first = firsts == numbers
    segments = Ragged((np.cumsum(is_first) - 1)[firsts], pieces.offsets)
    save(folder, segments=segments, fingerprints=fingerprints[is_first])
    save(folder, segment_records=segment_records(segments))
    stored = pieces.values[is_first]
    # A piece that was its segment's own wording in the old half, and still is, needs no comparing.
    others = np.flatnonzero(pieces.values != pieces.values[firsts])
    del fingerprints, numbers, firsts, is_first

    if base:
        promoted = stored[(stored >= bounds[1]) & (stored < bounds[2])] - bounds[1]
        cuts[1] = save_variant_shard(base, cuts[1], promoted)
    _write_stores(build, folder, _by_cut(stored, cuts, bounds), settings, with_links)
    write_variants(folder, others, pieces.values[others], cuts, bounds)
    return {
        "pairs": int(np.count_nonzero(pieces.lengths)),
        "split": int(np.count_nonzero(pieces.lengths > 1)),
        "duplicates": len(pieces.values) - len(stored),
        "segments": len(stored),
    }


def segment_records(segments: Ragged) -> Ragged:
    """Return the records of each segment, ascending, given the segments of each record."""
    records = segments.row_numbers().astype(np.int32)[np.argsort(segments.values, kind="stable")]
    return Ragged(records, offsets_of(np.bincount(segments.values)))


def _old_segments(base: Bitext, with_links: bool) -> CutPairs:
    tokens, links = base.parts["tokens"], base.links if with_links else None
    return CutPairs(
        tokens.path, base.segments.lengths, np.arange(len(base)), tokens["fingerprints"], links, {}
    )


def _candidates_of_records(
    records: Sequence[Run], base: Bitext | None, new: list[CutPairs], first_new: int
) -> Ragged:
    offsets = offsets_of(np.concatenate([np.arange(0), *(cut.piece_counts for cut in new)]))
    sources = {True: Ragged(first_new + np.arange(offsets[-1]), offsets)}
    if base:
        candidates, variants = base.segments.values.copy(), base.parts["tokens"]["variants/pieces"]
        candidates[variants] = len(base) + np.arange(len(variants))
        sources[False] = Ragged(candidates, base.segments.offsets)
    return Ragged.concatenate(sources[is_new].slice(start, stop) for is_new, start, stop in records)


def _by_cut(candidates: Array, cuts: list[CutPairs], bounds: Array) -> list[tuple[CutPairs, Array]]:
    """Return the runs of candidates that are of one cut, numbered within it."""
    owners = bounds.searchsorted(candidates, "right") - 1
    edges = [*np.flatnonzero(np.diff(owners, prepend=-1)), len(owners)]
    return [(cuts[owners[a]], candidates[a:b] - bounds[owners[a]]) for a, b in pairwise(edges)]


def _write_stores(
    build: Build,
    folder: Path,
    stored: list[tuple[CutPairs, Array]],
    settings: TextSettings,
    with_links: bool,
) -> None:
    count = sum(len(rows) for _, rows in stored)
    languages = dict(zip(SIDES, (settings.src_lang, settings.tgt_lang), strict=True))
    at_once = _sides_at_once(build, {cut.folder for cut, _ in stored})

    def merge(side: str) -> None:
        shards = [Shard(cut.folder / side, cut.pieces[rows]) for cut, rows in stored]
        write_token_store(build, folder / side, shards, languages[side], at_once)

    if at_once > 1:
        with ThreadPoolExecutor(at_once) as threads:
            list(threads.map(merge, SIDES))
    else:
        for side in SIDES:
            merge(side)
    for side, language in languages.items():
        save(folder / side, document_offsets=np.arange(count + 1), document_names=pack_strings([]))
        write_inner_starts(build, folder / side, language)
    if with_links:
        with RaggedWriter(folder, "links", np.uint16, (2,)) as writer:
            for cut, rows in stored:
                assert cut.links is not None
                lengths = cut.links.offsets[rows + 1] - cut.links.offsets[rows]
                for run in runs(offsets_of(lengths), _LINKS_AT_ONCE):
                    writer.append(cut.links.take(rows[run.start : run.stop]))


def _sides_at_once(build: Build, folders: set[Path]) -> int:
    """Merge both sides at once only if they would fit even with no word in two shards."""
    words = sum(len(Folder(folder / side)["word_tags"]) for folder in folders for side in SIDES)
    return min(build.jobs, len(SIDES)) if costs.DISTINCT_WORDS.of(words) <= build.room else 1


def _make_room(build: Build, cuts: list[CutPairs]) -> None:
    needed = costs.BITEXT_PAIRS.of(sum(len(cut.piece_counts) for cut in cuts))
    if needed > build.memory.room(1):
        # The tables will need far more, so one refusal names a size that does for both.
        build.afford(sum(least_room(Folder(cut.folder)) for cut in cuts if cut.folder.exists()))
    build.require(needed)
