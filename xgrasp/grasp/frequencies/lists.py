"""The commonest items of a text, and those most typical of it."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.budget import costs
from xgrasp.errors import QueryError
from xgrasp.grasp.frequencies.grams import Grams, grams_of
from xgrasp.grasp.frequencies.keyness import keyness
from xgrasp.grasp.frequencies.shapes import Shape
from xgrasp.grasp.results import Frequencies, Frequency, Keyword, Keywords, per_million
from xgrasp.index.counting import largest
from xgrasp.index.restricted import whole_of
from xgrasp.store.snapshot import Corpus
from xgrasp.store.sorted_keys import values_of
from xgrasp.store.tokens import TokenStore

MAX_ITEMS = 1_000_000

_LEAST_CANDIDATES = 1000
"""At least so many keywords have their documents counted, and are ranked again by them."""

Columns = tuple[Array, ...]


def find_frequencies(
    corpus: Corpus, shape: Shape, top: int, min_count: int, room: int
) -> Frequencies:
    """Return the `top` commonest items, or all for 0, using `room` bytes."""
    store = corpus.tokens
    grams, shares = grams_of(store, shape), _shares(shape, room, store)
    distinct = 0

    def frequent() -> Iterator[Columns]:
        nonlocal distinct
        for share in range(shares):
            for keys, counts in grams.counted(share, shares):
                distinct += len(keys)
                yield (
                    _where(counts >= min_count, (counts, keys)) if min_count > 1 else (counts, keys)
                )

    counts, keys = _best(frequent(), top, room, 2)
    documents, texts = _described(grams, keys)
    items = [
        Frequency(text, count, per_million(count, store.token_count), spread)
        for text, count, spread in zip(texts, counts.tolist(), documents.tolist(), strict=True)
    ]
    items.sort(key=lambda item: (-item.count, item.text.lower()))
    return Frequencies(corpus.label, shape.n, store.token_count, distinct, tuple(items))


def find_keywords(
    corpus: Corpus, reference: TokenStore, shape: Shape, top: int, min_count: int, room: int
) -> Keywords:
    """Return the `top` items that are most typical of a text, or for 0 all that are."""
    store = corpus.tokens
    portable = whole_of(store) is not whole_of(reference)
    shape = replace(shape, is_trimmed=True)
    own, other = (grams_of(each, shape, portable) for each in (store, reference))
    shares = _shares(shape, room, store, reference)

    def scores_of(counts: Array, others: Array) -> Array:
        return keyness(counts, store.token_count, others, reference.token_count)

    def typical() -> Iterator[Columns]:
        for share in range(shares):
            chunks = (_where(each[1] >= min_count, each) for each in own.counted(share, shares))
            keys, counts = _joined([(np.zeros(0, np.uint64), np.arange(0)), *chunks])
            others = np.zeros(len(keys), np.int64)
            for their_keys, their_counts in other.counted(share, shares):
                if len(their_keys):
                    low, high = keys.searchsorted(their_keys[[0, -1]]).tolist()
                    span = slice(low, high + 1)
                    others[span] += values_of(their_keys, their_counts, keys[span])
            scores = scores_of(counts, others)
            yield _where(scores > 0, (scores, keys, counts, others))

    _, keys, counts, others = _best(typical(), top and max(_LEAST_CANDIDATES, 2 * top), room, 4)
    documents, texts = _described(own, keys)
    scores = scores_of(counts * _evidence(documents) / _evidence(store.document_count), others)
    columns = (each.tolist() for each in (counts, others, scores.round(3), documents))
    items = [
        Keyword(
            *(text, count, theirs, score, spread),
            per_million(count, store.token_count),
            per_million(theirs, reference.token_count),
        )
        for text, count, theirs, score, spread in zip(texts, *columns, strict=True)
        if score > 0
    ]
    items.sort(key=lambda item: (-item.score, item.text.lower()))
    totals = store.token_count, reference.token_count
    return Keywords(corpus.label, shape.n, *totals, tuple(items[: top or None]))


def _evidence(documents: Array | int) -> Array:
    """Return how far the uses in so many documents speak for a text of many, from 0 to 1.

    A hero's name is typical of one novel, and not of fiction.
    """
    return np.asarray((1 - 1 / np.sqrt(documents + 1)) ** 2)


def _shares(shape: Shape, room: int, *stores: TokenStore) -> int:
    """Return in how many passes the items are counted, so that each fits in the room."""
    tokens = sum(store.token_count for store in stores)
    return math.ceil(costs.COUNTED_GRAMS.of(tokens) / room) if shape.n > 1 or shape.tags else 1


def _best(chunks: Iterable[Columns], top: int, room: int, width: int) -> Columns:
    """Return the rows with the greatest first column, ordered by the second, which has the keys."""
    limit = min(MAX_ITEMS, costs.LISTED_ITEMS.fitting(room))
    best: Columns = tuple(np.zeros(0, np.uint64 if at == 1 else np.int64) for at in range(width))
    for chunk in chunks:
        if top:
            chunk = _where(np.sort(largest(chunk[0], top)), chunk)
        best = _joined([best, chunk])
        # With the keys in order, ties are settled alike however many passes there were.
        best = _where(best[1].argsort(kind="stable"), best)
        if top:
            best = _where(np.sort(largest(best[0], top)), best)
        if len(best[0]) > limit:
            raise QueryError(
                "many-items",
                "the list has over {limit:,} items; ask for the top ones, or raise the least count",
                limit=limit,
            )
    return best


def _described(grams: Grams, keys: Array) -> tuple[Array, list[str]]:
    documents, words = grams.located(keys)
    return documents, list(map(grams.text, words.tolist()))


def _where(rows: Array, columns: Columns) -> Columns:
    return tuple(column[rows] for column in columns)


def _joined(chunks: Iterable[Columns]) -> Columns:
    return tuple(map(np.concatenate, zip(*chunks, strict=True)))
