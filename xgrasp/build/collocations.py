"""The stage that counts collocations, and rates sentences and classifies nouns for patterns."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from alignment.arrays.arrow import as_arrow
from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array
from xgrasp.build.runtime.sorted_runs import SortedRuns
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.tokens.vocabularies import BYTES_A_WORD
from xgrasp.grasp.kinds import word_kinds
from xgrasp.grasp.noun_classes import wordnet_nouns
from xgrasp.grasp.quality import sentence_quality, word_costs
from xgrasp.grasp.relations import MAX_DISTANCE, find_pairs
from xgrasp.index.counting import group
from xgrasp.index.words import WORD_CLASSES
from xgrasp.languages.english.tagset import tag_mask
from xgrasp.settings import Settings
from xgrasp.store.collocations import (
    FIRST,
    RELATIONS,
    SECOND,
    lemmas_in,
    margin_keys,
    pair_keys,
)
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.paging import mapped_runs
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import ArrayWriter, position_type, save

_SHARD_TOKENS = 4_000_000
_ROOM_A_TOKEN = 128
_LEAST_BYTES_A_SHARD = 96 << 20
_MAPPED_BYTES_A_WORD = 40
_BLOCK_TOKENS = 500_000
_TAGS = {**WORD_CLASSES, "particle": ("RP", "RB")}

# An example is one integer, so that the best is the greatest: quality, position, distance.
_QUALITY_SHIFT, _POSITION_SHIFT = 48, 8
# The closer two words are, the surer and the plainer is their relation.
_COST_A_TOKEN_APART = 4


class _Pairs(NamedTuple):
    keys: Array
    counts: Array
    examples: Array


def collocation_stage(build: Build, tokens: Stage, side: str, settings: Settings) -> Stage:
    """Count the relations in the English store `tokens / side`, or `tokens` if `side` is empty."""
    store = TokenStore(tokens / side if side else tokens, "en")
    least_listed = min(2, settings.collocations.min_count)

    def run(folder: Path) -> Facts:
        # Each job maps the tables of all the distinct words.
        words = len(store.word_tags)
        build.require(BYTES_A_WORD * words, _MAPPED_BYTES_A_WORD * words + _LEAST_BYTES_A_SHARD)
        save(folder, lemma_classes=_lemma_classes(store))
        with build.scratch() as scratch:
            found = _count(build, store, folder, scratch)
            listed = _write_table(folder, store, found, least_listed)
        tokens.release()
        return {"collocations": listed}

    return build.stage("collocations", [tokens, side, least_listed], run)


def _count(build: Build, store: TokenStore, folder: Path, scratch: Path) -> dict[str, SortedRuns]:
    """Write the sentences' quality, and return each relation's pairs in each shard."""
    save(scratch, kinds=word_kinds(store), costs=word_costs(store))
    store.folder.release()
    size = min(build.room_per_job // _ROOM_A_TOKEN, _SHARD_TOKENS)
    tasks = [(store, scratch, shard) for shard in mapped_runs(store.sentence_offsets, size)]
    found = {
        relation: SortedRuns(scratch / relation, counts=np.uint32, examples=np.int64)
        for relation in RELATIONS
    }
    with ArrayWriter(folder, "sentence_quality", np.uint8) as qualities:
        for quality, shard_pairs in build.map(_count_shard, tasks):
            qualities.append(quality)
            for relation, pairs in shard_pairs.items():
                found[relation].add(*pairs)
    return found


def _count_shard(
    store: TokenStore, tables: Path, sentences: range
) -> tuple[Array, dict[str, _Pairs]]:
    words = Folder(tables)
    qualities = []
    found: dict[str, list[_Pairs]] = {relation: [] for relation in RELATIONS}
    for run in runs(store.sentence_offsets[sentences.start : sentences.stop + 1], _BLOCK_TOKENS):
        block = sentences[run.start : run.stop]
        qualities.append(sentence_quality(store, words["costs"], block.start, block.stop))
        offsets = store.sentence_offsets[block.start : block.stop + 1]
        for relation, pairs in _pairs_in(store, words["kinds"], offsets, qualities[-1]):
            found[relation].append(pairs)
    store.folder.release()
    return np.concatenate(qualities), {
        relation: _pooled(*map(np.concatenate, zip(*parts, strict=True)))
        for relation, parts in found.items()
    }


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
        merit = quality_before.take(firsts - 1) - _COST_A_TOKEN_APART * abs(distances)
        examples = np.maximum(merit, 0) << _QUALITY_SHIFT
        examples |= (firsts + block.start) << _POSITION_SHIFT | (distances + MAX_DISTANCE)
        counts = np.ones(len(firsts), np.uint32)
        yield relation, _Pairs(pair_keys(relation, *lemmas), counts, examples)


def _pooled(keys: Array, counts: Array, examples: Array) -> _Pairs:
    """Return each distinct key, ascending, with its whole count and its best example."""
    groups = group(keys)
    return _Pairs(
        keys.take(groups.members),
        np.add.reduceat(counts.take(groups.order), groups.offsets, dtype=np.uint32),
        np.maximum.reduceat(examples.take(groups.order), groups.offsets),
    )


def _write_table(
    folder: Path, store: TokenStore, found: dict[str, SortedRuns], least_listed: int
) -> int:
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
            for pairs in starmap(_pooled, found[relation].merged()):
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
    files["examples"].append(examples % (1 << _QUALITY_SHIFT) >> _POSITION_SHIFT)
    files["example_distances"].append(examples % (1 << _POSITION_SHIFT) - MAX_DISTANCE)
    files["single_keys"].append(pairs.keys.compress(~listed))


def _frequencies(store: TokenStore, tags: tuple[str, ...]) -> Array:
    """Return how often each lemma has one of some tags."""
    counts = store.word_counts * tag_mask(*tags)[store.word_tags]
    return np.bincount(store.word_lemmas, counts, len(store.lemmas)).astype(np.uint32)


def _lemma_classes(store: TokenStore) -> Array:
    nouns, classes = wordnet_nouns()
    rows = pc.index_in(as_arrow(store.lemmas.rows), as_arrow(nouns.rows)).fill_null(len(nouns))
    return np.asarray(np.append(classes, np.uint32(0)).take(rows.to_numpy()))
