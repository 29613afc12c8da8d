"""Counts many phrases at once, and the words that stand beside each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import tally
from xgrasp.index.equivalents import pair_keys, split_keys
from xgrasp.index.restricted import text_blocks
from xgrasp.store.sorted_keys import values_of
from xgrasp.store.tokens import TokenStore

Lemmas = tuple[int, ...]


class Edge(NamedTuple):
    """What stands on one side of each phrase."""

    free: Array
    """The uses in which it is no content word."""
    commonest: Array
    """The uses that have the commonest content word there."""
    variety: Array
    """The number of distinct content words."""


def contexts_of(
    store: TokenStore, is_content: Array, phrases: Sequence[Lemmas]
) -> tuple[Array, Edge, Edge]:
    """Return the count of each distinct phrase, and what stands before and after it."""
    neighbours = store.word_lemmas * is_content
    keys: list[list[Array]] = [[np.arange(0)], [np.arange(0)]]
    for words, numbers, starts, width in _uses(store, phrases):
        for side, places in zip(keys, (starts - 1, starts + width), strict=True):
            # A block ends with a boundary, which is thus also found before its first word.
            side.append(pair_keys(numbers, neighbours.take(words.take(places))))
    edges = []
    for side in keys:
        distinct, counts = tally(np.concatenate(side))
        numbers, lemmas = split_keys(distinct)
        commonest = np.zeros(len(phrases), np.int64)
        np.maximum.at(commonest, numbers, counts * (lemmas > 0))
        sums = [
            np.bincount(numbers, each, len(phrases))
            for each in (counts * (lemmas == 0), lemmas > 0, counts)
        ]
        edges.append(Edge(sums[0], commonest, sums[1]))
    return sums[2], edges[0], edges[1]


def count_phrases(store: TokenStore, phrases: Sequence[Lemmas]) -> Array:
    """Return the count of each distinct phrase."""
    counts = np.zeros(len(phrases), np.int64)
    for _, numbers, _, _ in _uses(store, phrases):
        np.add.at(counts, numbers, 1)
    return counts


def _uses(
    store: TokenStore, phrases: Sequence[Lemmas]
) -> Iterator[tuple[Array, Array, Array, int]]:
    """Walk a trie from every token. Yield a block's words, and its phrases of one width."""
    nodes: dict[tuple[int, int], int] = {}
    ends = []
    for phrase in phrases:
        node = 0
        for lemma in phrase:
            node = nodes.setdefault((node, lemma), len(nodes) + 1)
        ends.append(node)
    numbers = np.full(len(nodes) + 1, -1)
    numbers[ends] = np.arange(len(phrases))
    steps = pair_keys(*np.array(list(nodes), np.int64).reshape(-1, 2).T)
    order = steps.argsort()
    steps, children = steps[order], order + 1
    firsts = values_of(steps, children, np.arange(len(store.lemmas)))
    firsts[0] = 0
    for block in text_blocks(store):
        lemmas = store.word_lemmas.take(block.words)
        reached, starts, width = firsts.take(lemmas), np.arange(len(lemmas)), 1
        while len(going := np.flatnonzero(reached)):
            reached, starts = reached.take(going), starts.take(going)
            whole = np.flatnonzero(numbers.take(reached) >= 0)
            yield block.words, numbers.take(reached.take(whole)), starts.take(whole), width
            following = lemmas.take(starts + width)
            reached = values_of(steps, children, pair_keys(reached, following)) * (following > 0)
            width += 1
