"""The stage that counts collocations, and rates sentences and classifies nouns for patterns."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from alignment.ragged import Array
from xgrasp.build.stages import Build, Facts
from xgrasp.grasp.kinds import word_kinds
from xgrasp.grasp.noun_classes import wordnet_nouns
from xgrasp.grasp.quality import sentence_quality, word_costs
from xgrasp.grasp.relations import MAX_DISTANCE, find_pairs
from xgrasp.index.counting import group
from xgrasp.index.words import WORD_CLASSES
from xgrasp.settings import Settings
from xgrasp.store.arrow import as_arrow
from xgrasp.store.collocations import (
    FIRST,
    RELATIONS,
    SECOND,
    key_range,
    lemmas_in,
    margin_keys,
    pair_keys,
)
from xgrasp.store.folder import Folder, Stage, release_pages
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import ArrayWriter, position_type, save
from xgrasp.text.tagset import tag_mask

_SHARD_TOKENS = 4_000_000
_BLOCK_TOKENS = 500_000
_MERGED_AT_ONCE = 1_000_000
_TAGS = {**WORD_CLASSES, "particle": ("RP", "RB")}

# An example is one integer, so that the best is the greatest: quality, position, distance.
_QUALITY_SHIFT = 48
_POSITION_MASK = (1 << _QUALITY_SHIFT) - 1


class _Pairs(NamedTuple):
    keys: Array
    counts: Array
    examples: Array


def collocation_stage(build: Build, tokens: Stage, side: str, settings: Settings) -> Stage:
    """Count the relations in the English store `tokens / side`, or `tokens` if `side` is empty."""
    store = TokenStore(tokens / side if side else tokens, "en")
    least_listed = min(2, settings.collocations.min_count)

    def run(folder: Path) -> Facts:
        with build.scratch() as scratch:
            save(scratch / "words", kinds=word_kinds(store), costs=word_costs(store))
            tasks = [
                (store, scratch / "words", start, stop, scratch / str(start))
                for start, stop in _runs(store, 0, store.sentence_count, _SHARD_TOKENS)
            ]
            shards = [Folder(path) for path in build.map(_count_shard, tasks)]
            with ArrayWriter(folder, "sentence_quality", np.uint8) as quality:
                for shard in shards:
                    quality.append(shard["quality"])
            save(folder, lemma_classes=_lemma_classes(store))
            return {"collocations": _write_table(folder, store, shards, least_listed)}

    return build.stage("collocations", [tokens, side, least_listed], run)


def _runs(store: TokenStore, start: int, stop: int, tokens: int) -> list[tuple[int, int]]:
    """Cut a run of sentences into runs of about so many tokens."""
    offsets = store.sentence_offsets
    cuts = offsets.searchsorted(np.arange(offsets[start], offsets[stop], tokens))
    return list(pairwise(sorted({*cuts.tolist(), stop})))


def _count_shard(store: TokenStore, tables: Path, start: int, stop: int, folder: Path) -> Path:
    words = Folder(tables)
    qualities = []
    found: dict[str, list[_Pairs]] = {relation: [] for relation in RELATIONS}
    for first, last in _runs(store, start, stop, _BLOCK_TOKENS):
        qualities.append(sentence_quality(store, words["costs"], first, last))
        offsets = store.sentence_offsets[first : last + 1]
        for relation, pairs in _pairs_in(store, words["kinds"], offsets, qualities[-1]):
            found[relation].append(pairs)
    pooled = _joined([_pooled(parts) for parts in found.values()])
    save(folder, quality=np.concatenate(qualities), **pooled._asdict())
    release_pages(store.words, store.chunks)
    return folder


def _pairs_in(
    store: TokenStore, kinds: Array, offsets: Array, quality: Array
) -> Iterator[tuple[str, _Pairs]]:
    """Yield each relation's every pair in the sentences at `offsets`."""
    block = slice(offsets[0] - 1, offsets[-1])
    words = store.words[block]
    # The block begins one position early, at a boundary.
    quality_before = np.repeat(quality, np.diff(offsets))
    for relation, firsts, seconds in find_pairs(kinds.take(words), store.chunks[block]):
        lemmas = (store.word_lemmas.take(words.take(side)) for side in (firsts, seconds))
        distances = seconds - firsts
        # The closer the two words are, the surer and the plainer is their relation.
        merit = np.maximum(quality_before.take(firsts - 1) - 4 * abs(distances), 0)
        examples = merit << _QUALITY_SHIFT | (firsts + block.start) << 8 | distances + MAX_DISTANCE
        counts = np.ones(len(firsts), np.uint32)
        yield relation, _Pairs(pair_keys(relation, *lemmas), counts, examples)


def _joined(parts: list[_Pairs]) -> _Pairs:
    return _Pairs(*map(np.concatenate, zip(*parts, strict=True)))


def _pooled(parts: list[_Pairs]) -> _Pairs:
    """Return each distinct key, ascending, with its whole count and its best example."""
    keys, counts, examples = _joined(parts)
    groups = group(keys)
    return _Pairs(
        keys.take(groups.members),
        np.add.reduceat(counts.take(groups.order), groups.offsets, dtype=np.uint32),
        np.maximum.reduceat(examples.take(groups.order), groups.offsets),
    )


def _merged(shards: list[Folder], relation: str) -> Iterator[_Pairs]:
    """Yield a relation's pairs in order, a range of keys at a time."""
    low, high = key_range(relation)
    stride = 1000
    samples = [np.arange(0)]
    for shard in shards:
        start, stop = shard["keys"].searchsorted([low, high])
        samples.append(shard["keys"][start:stop:stride])
    cuts = np.sort(np.concatenate(samples))[:: max(1, _MERGED_AT_ONCE // stride)]
    for bounds in pairwise([*cuts.tolist(), high]):
        parts = []
        for shard in shards:
            rows = slice(*shard["keys"].searchsorted(bounds))
            parts.append(_Pairs(*(shard[name][rows] for name in _Pairs._fields)))
        yield _pooled(parts)
        release_pages(*chain.from_iterable(parts))


def _write_table(folder: Path, store: TokenStore, shards: list[Folder], least_listed: int) -> int:
    """Write what `CollocationTable` reads, and return the number of listed pairs."""
    types = {
        "keys": np.int64,
        "counts": np.uint32,
        "examples": position_type(len(store.words)),
        "example_distances": np.int8,
        "single_keys": np.int64,
        "margin_keys": np.int64,
        "totals": np.uint32,
        "frequencies": np.uint32,
        "relation_totals": np.int64,
    }
    frequencies = {part: _frequencies(store, tags) for part, tags in _TAGS.items()}
    with ExitStack() as stack:
        files = {
            name: stack.enter_context(ArrayWriter(folder, name, dtype))
            for name, dtype in types.items()
        }
        for relation, parts_of_speech in RELATIONS.items():
            totals = np.zeros((2, len(store.lemmas)), np.uint32)
            for pairs in _merged(shards, relation):
                _write_pairs(files, pairs, least_listed)
                for side in (FIRST, SECOND):
                    np.add.at(totals[side], lemmas_in(pairs.keys, side), pairs.counts)
            for side, part in enumerate(parts_of_speech):
                lemmas = totals[side].nonzero()[0]
                files["margin_keys"].append(margin_keys(relation, side, lemmas))
                files["totals"].append(totals[side, lemmas])
                files["frequencies"].append(frequencies[part][lemmas])
            files["relation_totals"].append(np.array([totals[FIRST].sum()]))
        return files["keys"].rows


def _write_pairs(files: dict[str, ArrayWriter], pairs: _Pairs, least_listed: int) -> None:
    listed = pairs.counts >= least_listed
    keys, counts, examples = (column.compress(listed) for column in pairs)
    files["keys"].append(keys)
    files["counts"].append(counts)
    files["examples"].append((examples & _POSITION_MASK) >> 8)
    files["example_distances"].append((examples & 255) - MAX_DISTANCE)
    files["single_keys"].append(pairs.keys.compress(~listed))


def _frequencies(store: TokenStore, tags: tuple[str, ...]) -> Array:
    """Return how often each lemma has one of some tags."""
    counts = store.word_counts * tag_mask(*tags)[store.word_tags]
    return np.bincount(store.word_lemmas, counts, len(store.lemmas)).astype(np.uint32)


def _lemma_classes(store: TokenStore) -> Array:
    nouns, classes = wordnet_nouns()
    rows = pc.index_in(as_arrow(store.lemmas.rows), as_arrow(nouns.rows)).fill_null(len(nouns))
    return np.asarray(np.append(classes, np.uint32(0)).take(rows.to_numpy()))
