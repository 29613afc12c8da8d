"""The stage that builds PMI vectors and those of latent semantic analysis."""

from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from alignment.ragged import Array
from xgrasp.build.stages import Build, Facts
from xgrasp.build.svd import principal_axes, project
from xgrasp.build.vector_matrices import MAX_ROWS, document_matrix, neighbour_matrix
from xgrasp.build.word_pairs import is_word
from xgrasp.index.counting import largest
from xgrasp.store.folder import Stage
from xgrasp.store.tokens import TokenStore
from xgrasp.store.vectors import LSA, save_space
from xgrasp.text.tagset import PARTS_OF_SPEECH, TAGS, tag_mask

PMI_RANK = 512
LSA_RANK = 300

_AXIS_WORDS = 20_000
"""The axes of PMI vectors come from this many of the commonest words; the rest only add noise."""
_FLATTENING = 0.75
"""Dividing by this power of the singular values lets the finer axes count."""
_MIN_COUNT = 5
_TOKENS_A_COUNT = 200_000
_BYTES_A_SAMPLE = 100
_BYTES_AN_AXIS = 2 << 20
_MAX_SAMPLE = 100_000_000
_MAX_THREADS = 8


def vector_stage(build: Build, tokens: Stage) -> Stage:
    """Write a `VectorSpace` for each part of speech of an English store, and one for LSA."""
    store = TokenStore(tokens, "en")
    sample = min(build.memory.total // _BYTES_A_SAMPLE, _MAX_SAMPLE, store.token_count)
    rank = min(build.memory.total // _BYTES_AN_AXIS, PMI_RANK)

    def run(folder: Path) -> Facts:
        build.workers.release()
        counts = store.word_counts * is_word(store.lemmas)[store.word_lemmas]
        with ThreadPoolExecutor(min(build.jobs, _MAX_THREADS)) as threads:
            return {
                "pmi_vectors": _write_pmi(folder, store, counts, sample, rank, threads),
                "lsa_vectors": _write_lsa(folder, store, counts, sample, threads),
            }

    return build.stage("vectors", [tokens, sample, rank], run)


def _write_pmi(
    folder: Path, store: TokenStore, word_counts: Array, sample: int, rank: int, threads: Executor
) -> int:
    part_count = len(PARTS_OF_SPEECH)
    tag_parts = np.full(len(TAGS), -1)
    for part, tags in enumerate(PARTS_OF_SPEECH.values()):
        tag_parts[tag_mask(*tags)] = part
    word_parts = tag_parts[store.word_tags]
    keys = np.where(word_parts >= 0, store.word_lemmas * part_count + word_parts, 0)
    chosen, counts, word_rows = _commonest(store, keys, word_counts * (word_parts >= 0))
    matrix = neighbour_matrix(store, word_rows, counts, sample, threads)
    axes, values = principal_axes(matrix[:_AXIS_WORDS], rank, threads)
    axes /= values**_FLATTENING
    vectors = project(matrix, axes, threads)
    del matrix, axes
    for part, name in enumerate(PARTS_OF_SPEECH):
        rows = chosen % part_count == part
        save_space(folder / name, chosen[rows] // part_count, counts[rows], vectors[rows])
    return len(chosen)


def _write_lsa(
    folder: Path, store: TokenStore, word_counts: Array, sample: int, threads: Executor
) -> int:
    lemmas, counts, word_rows = _commonest(store, store.word_lemmas, word_counts)
    matrix = document_matrix(store, word_rows, len(lemmas), sample, threads)
    axes, values = principal_axes(matrix, LSA_RANK, threads)
    del matrix
    axes *= values
    save_space(folder / LSA, lemmas, counts, axes)
    return len(lemmas)


def _commonest(store: TokenStore, keys: Array, word_counts: Array) -> tuple[Array, Array, Array]:
    """Return the words' commonest keys, their counts, and each word's row among them or -1."""
    counts = np.bincount(keys, word_counts).astype(np.int64)
    # A small corpus cannot spare its rare words.
    least = min(_MIN_COUNT, 1 + store.token_count // _TOKENS_A_COUNT)
    chosen = largest(counts, MAX_ROWS)
    chosen = chosen[counts[chosen] >= least]
    rows = np.full(len(counts), -1, np.int32)
    rows[chosen] = np.arange(len(chosen))
    return chosen, counts[chosen], rows[keys]
