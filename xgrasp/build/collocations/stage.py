"""The stage that counts collocations, and rates sentences and classifies nouns for patterns."""

from collections import defaultdict
from contextlib import ExitStack
from itertools import starmap
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from alignment.arrays.arrow import as_arrow
from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array
from xgrasp.budget import costs
from xgrasp.build.collocations.pairs import Pairs, pairs_of
from xgrasp.build.collocations.tables import write_tables
from xgrasp.build.runtime.sorted_runs import SortedRuns
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.grasp.noun_classes import classified_nouns
from xgrasp.grasp.quality import sentence_quality, word_costs
from xgrasp.index.recounting import Sightings, sightings_in
from xgrasp.index.relations import word_roles
from xgrasp.settings import Settings
from xgrasp.store.collocations import RELATIONS
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.paging import mapped_runs
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, collocations_part
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import ArrayWriter, position_type, save

_SHARD_TOKENS = 4_000_000
_BLOCK_TOKENS = 250_000


def collocation_stage(
    build: Build, tokens: Stage, side: str, settings: Settings, language: str = DEFAULT_LANGUAGE
) -> Stage:
    """Count the relations in the store `tokens / side`, or in `tokens` if `side` is empty."""
    store = TokenStore(tokens / side if side else tokens, language)
    least_listed = min(2, settings.collocations.min_count)

    def run(folder: Path) -> Facts:
        words = len(store.word_tags)
        build.require(costs.DISTINCT_WORDS.of(words), costs.COLLOCATION_WORDS.of(words))
        save(folder, lemma_classes=_lemma_classes(store))
        with build.scratch() as scratch:
            found = _count(build, store, folder, scratch)
            merged = {relation: starmap(Pairs, each.merged()) for relation, each in found.items()}
            listed = write_tables(folder, store, merged, least_listed)
        tokens.release()
        return {"collocations": listed, "least_listed": least_listed}

    name = collocations_part(language)
    return build.stage(name, [tokens, side, language, least_listed], run)


def _count(build: Build, store: TokenStore, folder: Path, scratch: Path) -> dict[str, SortedRuns]:
    """Write the sentences' quality and the sightings; return each relation's pairs by shard."""
    save(scratch, roles=word_roles(store), costs=word_costs(store))
    store.folder.release()
    size = min(costs.COLLOCATION_TOKENS.fitting(build.room_per_job), _SHARD_TOKENS)
    tasks = [(store, scratch, shard) for shard in mapped_runs(store.sentence_offsets, size)]
    found = {
        name: SortedRuns(scratch / name, particles=np.int32, counts=np.uint32, examples=np.int64)
        for name in RELATIONS
    }
    types = position_type(len(store.words)), np.int8, np.int8
    with ExitStack() as stack:
        files = {"sentence_quality": np.uint8} | {
            name: kind
            for relation in RELATIONS
            for name, kind in zip(Sightings.files(relation), types, strict=True)
        }
        writers = {n: stack.enter_context(ArrayWriter(folder, n, t)) for n, t in files.items()}
        for columns, shard_pairs in build.map(_count_shard, tasks):
            for name, column in columns.items():
                writers[name].append(column)
            for relation, pairs in shard_pairs.items():
                found[relation].add(*pairs)
    return found


def _count_shard(
    store: TokenStore, tables: Path, sentences: range
) -> tuple[dict[str, Array], dict[str, Pairs]]:
    words = Folder(tables)
    columns: defaultdict[str, list[Array]] = defaultdict(list)
    found: dict[str, list[Pairs]] = {relation: [] for relation in RELATIONS}
    for run in runs(store.sentence_offsets[sentences.start : sentences.stop + 1], _BLOCK_TOKENS):
        block = sentences[run.start : run.stop]
        quality = sentence_quality(store, words["costs"], block.start, block.stop)
        columns["sentence_quality"].append(quality)
        offsets = store.sentence_offsets[block.start : block.stop + 1]
        by_token = quality.repeat(np.diff(offsets))
        for relation, seen in sightings_in(store, words["roles"], offsets):
            qualities = by_token.take(seen.positions - offsets[0])
            found[relation].append(pairs_of(store, relation, seen, qualities))
            for name, column in zip(Sightings.files(relation), seen, strict=True):
                columns[name].append(column)
    store.folder.release()
    pooled = {relation: Pairs.concatenate(parts).pooled() for relation, parts in found.items()}
    return {name: np.concatenate(parts) for name, parts in columns.items()}, pooled


def _lemma_classes(store: TokenStore) -> Array:
    nouns, classes = classified_nouns(store)
    rows = pc.index_in(as_arrow(store.lemmas.rows), as_arrow(nouns.rows)).fill_null(len(nouns))
    return np.asarray(np.append(classes, np.uint32(0)).take(rows.to_numpy()))
