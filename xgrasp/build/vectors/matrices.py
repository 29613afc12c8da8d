"""The sparse matrices behind word vectors: words by neighbours, and documents by words.

A cell's key is its row and its column in 16 bits each, so that counting is one quick sort.
"""

import math
from bisect import bisect_right
from concurrent.futures import Executor

import numpy as np
from scipy import sparse

from alignment.arrays import blocks
from alignment.arrays.ragged import Array, offsets_of, ranges
from xgrasp.index.counting import largest, runs, tally
from xgrasp.store.folder import release_pages
from xgrasp.store.paging import Pager
from xgrasp.store.tokens import TokenStore
from xgrasp.thesaurus.neighbours import PLACES, Neighbours, positive_pmi

MAX_ROWS = 61_000
"""As many words as Landauer and Dumais had."""
CHUNK_TOKENS = 1024
"""A longer document is cut into chunks, or a novel would tie all of its words together."""

_BITS = 16
_COLUMN_MASK = (1 << _BITS) - 1
_NEIGHBOUR_LEMMAS = (1 << _BITS) // PLACES
_OCCURRENCES_PER_WORD = 10_000
_BLOCK_TOKENS = 1 << 19
_MAX_CHUNKS = 250_000
_CHUNK_TOKENS_PER_SAMPLE = 2
_PAGER = Pager(16 << 20)


def neighbour_matrix(
    store: TokenStore, word_rows: Array, row_counts: Array, sample: int, threads: Executor
) -> sparse.csr_array:
    """Return the positive PMI of each row's words with their neighbours.

    The occurrences of common words are thinned out, so that about `sample` at most are read.
    """
    keys, column_totals = _neighbour_keys(store, word_rows, row_counts, sample, threads)
    if not len(keys):
        return sparse.csr_array((len(row_counts), 0), dtype=np.float32)
    keys.sort()
    offsets = keys.searchsorted(np.arange(len(row_counts) + 1, dtype=np.uint32) << _BITS)
    is_used = column_totals > 0
    shares, used_before = column_totals / len(keys), offsets_of(is_used)

    def weigh(rows: range) -> sparse.csr_array:
        block = keys[offsets[rows.start] : offsets[rows.stop]]
        firsts, counts = runs(block)
        cell_rows, columns = block[firsts] >> _BITS, block[firsts] & _COLUMN_MASK
        totals = offsets[cell_rows + 1] - offsets[cell_rows]
        weights = positive_pmi(counts, totals * shares[columns])
        shape = len(rows), int(is_used.sum())
        return _matrix(cell_rows - rows.start, used_before[columns], weights, shape)

    return sparse.vstack(list(threads.map(weigh, blocks.runs(offsets, _BLOCK_TOKENS))), "csr")


def document_matrix(
    store: TokenStore, word_columns: Array, width: int, sample: int, threads: Executor
) -> sparse.csr_array:
    """Return the TF-IDF of words in each document's chunks, or in an even sample of those."""
    starts, lengths = _chunks(store, _CHUNK_TOKENS_PER_SAMPLE * max(sample, 1))

    def count(chunks: range) -> sparse.csr_array:
        rows = slice(chunks.start, chunks.stop)
        columns = word_columns.take(_PAGER.take(store.words, ranges(starts[rows], lengths[rows])))
        keys = np.repeat(np.arange(len(chunks), dtype=np.uint32) << _BITS, lengths[rows])
        keys, counts = tally((keys | columns.astype(np.uint32)).compress(columns >= 0))
        return _matrix(keys >> _BITS, keys & _COLUMN_MASK, 1 + np.log(counts), (len(chunks), width))

    # A chunk has two positions or more, so the rows of such a block fit in a key.
    matrix = sparse.vstack(
        list(threads.map(count, blocks.runs(offsets_of(lengths), 1 << _BITS))), "csr"
    )
    holders = np.bincount(matrix.indices, minlength=width)
    matrix.data *= np.log((len(starts) + 1) / holders.clip(1), dtype=np.float32)[matrix.indices]
    return matrix


def _chunks(store: TokenStore, most_tokens: int) -> tuple[Array, Array]:
    """Return the first position and the length of each chunk in an even sample of them."""
    documents = np.arange(0, store.document_count, math.ceil(store.document_count / _MAX_CHUNKS))
    firsts, ends = (
        _PAGER.take(store.sentence_offsets, _PAGER.take(store.document_offsets, edges))
        for edges in (documents, documents + 1)
    )
    counts = (ends - firsts + CHUNK_TOKENS - 1) // CHUNK_TOKENS
    starts = np.repeat(firsts, counts) + CHUNK_TOKENS * ranges(np.zeros_like(counts), counts)
    lengths = np.minimum(np.repeat(ends, counts) - starts, CHUNK_TOKENS)
    # Lengths count boundaries too.
    tokens = store.token_count * int(lengths.sum()) / (len(store.words) - 1)
    stride = math.ceil(max(len(starts) / _MAX_CHUNKS, tokens / most_tokens))
    return starts[::stride].copy(), lengths[::stride].copy()


def _neighbour_keys(
    store: TokenStore, word_rows: Array, row_counts: Array, sample: int, threads: Executor
) -> tuple[Array, Array]:
    """Return a key for each sampled word and neighbour, and the number of keys in each column."""
    caps = range(1, _OCCURRENCES_PER_WORD + 1)
    cap = max(1, bisect_right(caps, sample, key=lambda each: row_counts.clip(max=each).sum()))
    chances = np.append(cap / row_counts, 0).astype(np.float32)[word_rows]
    common = largest(store.postings.lengths[1:], _NEIGHBOUR_LEMMAS - 1) + 1
    lemma_columns = np.zeros(len(store.lemmas), np.uint32)
    lemma_columns[common] = PLACES * np.arange(1, len(common) + 1)
    neighbours = Neighbours(store)

    def collect(first: int) -> Array:
        words = store.words[first : first + _BLOCK_TOKENS]
        draws = np.random.default_rng(first).random(len(words), np.float32)
        drawn = np.flatnonzero(draws < chances.take(words))
        rows = word_rows.take(words.take(drawn)).astype(np.uint32) << _BITS
        found = []
        for place, lemmas in enumerate(neighbours.around(drawn + first, drawn + first)):
            columns = lemma_columns.take(lemmas)
            found.append((rows + columns + place).compress(columns > 0))
        release_pages(store.words)
        return np.concatenate(found)

    parts = list(threads.map(collect, range(0, len(store.words), _BLOCK_TOKENS)))
    totals = sum(np.bincount(part & _COLUMN_MASK, minlength=1 << _BITS) for part in parts)
    return np.concatenate(parts), np.asarray(totals)


def _matrix(rows: Array, columns: Array, values: Array, shape: tuple[int, int]) -> sparse.csr_array:
    """Return the cells that are above 0. They come in order."""
    kept = values > 0
    offsets = offsets_of(np.bincount(rows[kept], minlength=shape[0])).astype(np.int32)
    cells = values[kept].astype(np.float32), columns[kept].astype(np.int32), offsets
    return sparse.csr_array(cells, shape=shape)
