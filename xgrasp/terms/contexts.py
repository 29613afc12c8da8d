"""Counts many phrases at once, and the words that stand beside each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, offsets_of
from xgrasp.index.counting import runs
from xgrasp.index.equivalents import pair_keys, split_keys
from xgrasp.index.restricted import text_blocks
from xgrasp.store.tokens import BOUNDARY, TokenStore

Lemmas = tuple[int, ...]

_KEYS_AT_ONCE = 1 << 18
_SPARE_BITS = 3
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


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
    counts = np.zeros(len(phrases), np.int64)
    keys: list[list[Array]] = [[np.arange(0)], [np.arange(0)]]
    for words, numbers, starts, width in _uses(store, phrases):
        np.add.at(counts, numbers, 1)
        for side, places in zip(keys, (starts - 1, starts + width), strict=True):
            # A block ends with a boundary, which is thus also found before its first word.
            lemmas = neighbours.take(words.take(places))
            side.append(pair_keys(numbers, lemmas).compress(lemmas != 0))
    before, after = (_edge(side, counts) for side in keys)
    return counts, before, after


def _edge(blocks: list[Array], uses: Array) -> Edge:
    """Count the keys of phrases with their content neighbours. This empties `blocks`."""
    keys = np.concatenate(blocks)
    blocks.clear()
    keys.sort()
    edge = Edge(uses.copy(), np.zeros_like(uses), np.zeros_like(uses))
    cuts = keys.searchsorted(keys[_KEYS_AT_ONCE::_KEYS_AT_ONCE])
    for block in np.split(keys, cuts):
        starts, counts = runs(block)
        numbers, _ = split_keys(block.take(starts))
        np.subtract.at(edge.free, numbers, counts)
        np.maximum.at(edge.commonest, numbers, counts)
        np.add.at(edge.variety, numbers, 1)
    return edge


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
    steps = _Steps(pair_keys(*np.array(list(nodes), np.int64).reshape(-1, 2).T))
    firsts = steps.nodes(np.arange(len(store.lemmas))).astype(np.int32).take(store.word_lemmas)
    firsts[BOUNDARY] = 0
    for block in text_blocks(store):
        reached, starts, width = firsts.take(block.words), np.arange(len(block.words)), 1
        while len(going := (reached != 0).nonzero()[0]):
            reached, starts = reached.take(going), starts.take(going)
            own = numbers.take(reached)
            whole = (own >= 0).nonzero()[0]
            yield block.words, own.take(whole), starts.take(whole), width
            following = store.word_lemmas.take(block.words.take(starts + width))
            reached = steps.nodes(pair_keys(reached, following)) * (following != BOUNDARY)
            width += 1


class _Steps:
    """A trie's steps, each the key of a node and a lemma. Step `n` leads to node `n + 1`."""

    def __init__(self, keys: Array) -> None:
        hashes = _hashes(keys)
        order = hashes.argsort()
        # A last hash that is the greatest ends every search.
        self._hashes = np.append(hashes[order], np.uint64(2**64 - 1))
        self._nodes = np.append(order + 1, 0)
        # Most steps that are asked for lead nowhere, which the first bits of a hash tell.
        bits = len(keys).bit_length() + _SPARE_BITS
        self._shift = 64 - bits
        buckets = self._buckets(hashes[order])
        self._may_exist = np.zeros(1 << bits, np.bool_)
        self._may_exist[buckets] = True
        self._firsts = offsets_of(np.bincount(buckets >> _SPARE_BITS))

    def nodes(self, keys: Array) -> Array:
        """Return the node that each step leads to, or 0."""
        found, hashes = np.zeros(len(keys), np.int64), _hashes(keys)
        likely = self._may_exist.take(self._buckets(hashes)).nonzero()[0]
        hashes = hashes.take(likely)
        rows = self._firsts.take(self._buckets(hashes) >> _SPARE_BITS)
        early = (self._hashes.take(rows) < hashes).nonzero()[0]
        while len(early):
            rows[early] += 1
            early = early.compress(self._hashes.take(rows.take(early)) < hashes.take(early))
        found[likely] = self._nodes.take(rows) * (self._hashes.take(rows) == hashes)
        return found

    def _buckets(self, hashes: Array) -> Array:
        return np.asarray(hashes >> self._shift).view(np.int64)


def _hashes(keys: Array) -> Array:
    """Spread keys evenly. The factor is odd, so no two share a hash."""
    return np.asarray(keys.view(np.uint64) * _GOLDEN_RATIO)
