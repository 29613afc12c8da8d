"""The stage that builds PMI vectors and those of latent semantic analysis."""

from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.budget import costs
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.vectors.matrices import MAX_ROWS, document_matrix, neighbour_matrix
from xgrasp.build.vectors.svd import principal_axes, project
from xgrasp.build.word_filter import is_word
from xgrasp.index.counting import largest
from xgrasp.languages.tagset import PARTS_OF_SPEECH
from xgrasp.store.folder import Stage
from xgrasp.store.tokens import TokenStore
from xgrasp.store.vectors import LSA, save_space

PMI_RANK = 512
LSA_RANK = 300

_AXIS_WORDS = 20_000
"""The axes of PMI vectors come from this many of the commonest words; the rest only add noise."""
_FLATTENING = 0.75
"""Dividing by this power of the singular values lets the finer axes count."""
_MIN_COUNT = 5
_TOKENS_PER_COUNT = 200_000
_MAX_SAMPLE = 100_000_000
_MAX_THREADS = 8


def vector_stage(build: Build, tokens: Stage, language: str) -> Stage:
    """Write a `VectorSpace` for each part of speech of a store, and one for LSA."""
    store = TokenStore(tokens, language)
    build.afford(costs.DISTINCT_WORDS.of(len(store.word_tags)))
    # No workers run beside this stage, so its result does not depend on their number.
    room = build.memory.room(1)
    sample = min(costs.VECTOR_TOKENS.fitting(room), _MAX_SAMPLE, store.token_count)
    rank = min(costs.VECTOR_AXES.fitting(room), PMI_RANK)

    def run(folder: Path) -> Facts:
        build.workers.release()
        wanted = is_word(store.lemmas)[store.word_lemmas]
        with ThreadPoolExecutor(min(build.jobs, _MAX_THREADS)) as threads:
            return {
                "pmi_vectors": _write_pmi(folder, store, wanted, sample, rank, threads),
                "lsa_vectors": _write_lsa(folder, store, wanted, sample, rank, threads),
            }

    return build.stage("vectors", [tokens, sample, rank], run)


def _write_pmi(
    folder: Path, store: TokenStore, wanted: Array, sample: int, rank: int, threads: Executor
) -> int:
    part_count = len(PARTS_OF_SPEECH)
    tagset = store.language.tagset
    tag_parts = np.full(len(tagset.names), -1, np.int8)
    for part, name in enumerate(PARTS_OF_SPEECH):
        tag_parts[tagset.mask(name)] = part
    word_parts = tag_parts[store.word_tags]
    chosen, counts, word_rows = _commonest(
        store, store.word_lemmas * part_count + word_parts, wanted & (word_parts >= 0)
    )
    matrix = neighbour_matrix(store, word_rows, counts, sample, threads)
    store.folder.release()
    axes, values = principal_axes(matrix[:_AXIS_WORDS], rank, threads)
    axes /= values**_FLATTENING
    vectors = project(matrix, axes, threads)
    del matrix, axes
    for part, name in enumerate(PARTS_OF_SPEECH):
        rows = chosen % part_count == part
        save_space(folder / name, chosen[rows] // part_count, counts[rows], vectors[rows])
    return len(chosen)


def _write_lsa(
    folder: Path, store: TokenStore, wanted: Array, sample: int, rank: int, threads: Executor
) -> int:
    lemmas, counts, word_rows = _commonest(store, store.word_lemmas, wanted)
    matrix = document_matrix(store, word_rows, len(lemmas), sample, threads)
    store.folder.release()
    axes, values = principal_axes(matrix, min(rank, LSA_RANK), threads)
    del matrix
    axes *= values
    save_space(folder / LSA, lemmas, counts, axes)
    return len(lemmas)


def _commonest(store: TokenStore, keys: Array, wanted: Array) -> tuple[Array, Array, Array]:
    """Return the wanted words' commonest keys, their counts, and each word's row there or -1."""
    keys = np.where(wanted, keys, 0)
    counts = np.bincount(keys, store.word_counts * wanted)
    # A small corpus cannot spare its rare words.
    common = np.flatnonzero(counts >= min(_MIN_COUNT, 1 + store.token_count // _TOKENS_PER_COUNT))
    chosen = common[largest(counts[common], MAX_ROWS)]
    rows = np.full(len(counts), -1, np.int32)
    rows[chosen] = np.arange(len(chosen))
    store.folder.release()
    return chosen, counts[chosen].astype(np.int64), rows[keys]
