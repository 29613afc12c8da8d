"""Counts the sentences that contain phrases, whatever the links: what Fisher's test is run on."""

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.key_set import FREE, empty_slots, slot_of
from alignment.arrays.prefetch import prefetch_rows
from alignment.arrays.ragged import Array, Ragged, offsets_of
from alignment.phrases.places import Phrases
from alignment.phrases.sources import Grammar

# What a node of the trie records: its count, and the sentence and the start that last reached it.
_COUNT, _LATEST, _VISITED, _HAS_CHILD = range(4)
_LONGEST_SENTENCE = 1 << 16
"""Links number a sentence's tokens in 16 bits."""


def sentences_by_key(keys: Array, key_count: int, sentences: Array) -> Ragged:
    """Return each int32 key's distinct sentences, which must come in order for each key."""
    cursors, values = np.zeros(key_count, np.int64), np.zeros(0, np.int32)
    _file_sentences(keys, sentences, cursors, values)
    offsets = offsets_of(cursors)
    values = np.empty(offsets[-1], np.int32)
    _file_sentences(keys, sentences, offsets.copy(), values)
    return Ragged(values, offsets)


def count_containing(
    grammar: Grammar, offsets: Array, phrases: Phrases, groups: Ragged, sentences: Ragged
) -> Array:
    """Return, for each target phrase, how many of its group's sentences contain it.

    Row `i` of `groups` lists phrases, and row `i` of `sentences` the distinct sentences to look
    for them in. A gapped phrase is contained if its symbols come in order within the limit.
    """
    is_wanted = groups.lengths > 0
    groups, sentences = groups.compress(is_wanted), sentences.compress(is_wanted)
    sizes = np.diff(offsets_of(phrases.lengths[groups.values])[groups.offsets])
    trie = empty_slots(sizes.max(initial=0))
    roots = np.zeros(grammar.targets[phrases.starts].max(initial=0) + 2, np.int32)
    counts = np.zeros(len(phrases.starts), np.int64)
    _count(
        grammar, offsets, phrases, groups.values, groups.offsets, sizes,
        sentences.values, sentences.offsets, trie, roots, counts,
    )  # fmt: skip
    return counts


@kernel
def _file_sentences(keys: Array, sentences: Array, cursors: Array, values: Array) -> None:
    latest = np.full(len(cursors), -1, np.int32)
    for row in range(len(keys)):
        key = keys[row]
        if latest[key] != sentences[row]:
            latest[key] = sentences[row]
            if len(values):
                values[cursors[key]] = sentences[row]
            cursors[key] += 1


@kernel
def _count(
    grammar: Grammar,
    offsets: Array,
    phrases: Phrases,
    members: Array,
    member_offsets: Array,
    sizes: Array,
    sentences: Array,
    sentence_offsets: Array,
    slots: Array,
    roots: Array,
    counts: Array,
) -> None:
    """Put each group's phrases in a trie, whose nodes are slots plus one, and scan its sentences.

    `roots` has the node of each first symbol, so that most tokens cost one look in an array.
    """
    symbols = grammar.targets
    nodes = np.empty((len(slots) + 1, 4), np.int64)
    active, starts = np.empty(len(slots), np.int64), np.empty(_LONGEST_SENTENCE, np.int64)
    for group in range(len(sizes)):
        size = 4
        while size < 2 * sizes[group]:
            size *= 2
        trie = slots[:size]
        for slot in range(size):
            trie[slot] = FREE
        for member in range(member_offsets[group], member_offsets[group + 1]):
            row = members[member]
            counts[row] = _insert(
                symbols, phrases.starts[row], phrases.masks[row], trie, nodes, roots
            )
        for index in range(sentence_offsets[group], sentence_offsets[group + 1]):
            prefetch_rows(symbols, offsets, sentences, index)
            first, stop = offsets[sentences[index]], offsets[sentences[index] + 1] - 1
            for hit in range(_find_roots(symbols, first, stop, roots, starts)):
                start = starts[hit]
                root, end = roots[symbols[start]], min(stop, start + grammar.limit)
                _visit(symbols, start, end, first, grammar.gapped, root, trie, nodes, active)
        for member in range(member_offsets[group], member_offsets[group + 1]):
            row = members[member]
            counts[row] = nodes[counts[row], _COUNT]
            roots[symbols[phrases.starts[row]]] = 0


@kernel
def _find_roots(symbols: Array, first: int, stop: int, roots: Array, starts: Array) -> int:
    """List the positions at which some phrase may start, with no branch to guess wrong."""
    found = 0
    for start in range(np.uint64(first), np.uint64(stop)):
        starts[found] = start
        found += roots[np.uint64(min(symbols[start], len(roots) - 1))] != 0
    return found


@kernel
def _insert(symbols: Array, start: int, mask: int, trie: Array, nodes: Array, roots: Array) -> int:
    node = 0
    while mask:
        if mask & 1:
            key = node << 32 | symbols[start]
            child = slot_of(trie, key) + 1
            if trie[child - 1] == FREE:
                trie[child - 1] = key
                for field in range(4):
                    nodes[child, field] = 0
            if not node:
                roots[symbols[start]] = child
            nodes[node, _HAS_CHILD] = 1
            node = child
        start, mask = start + 1, mask >> 1
    return node


@kernel
def _visit(
    symbols: Array,
    start: int,
    end: int,
    sentence: int,
    gapped: bool,
    root: int,
    trie: Array,
    nodes: Array,
    active: Array,
) -> None:
    """Count, once a sentence, each node that the symbols from `start` to `end` lead to."""
    nodes[root, _COUNT] += nodes[root, _LATEST] != sentence
    nodes[root, _LATEST] = sentence
    active[0], oldest, newest = root, 0, nodes[root, _HAS_CHILD]
    for position in range(start + 1, end):
        waiting = newest
        if oldest == waiting:
            break
        for index in range(oldest, waiting if symbols[position] else 0):
            child = slot_of(trie, active[index] << 32 | symbols[position]) + 1
            if trie[child - 1] != FREE and nodes[child, _VISITED] != start:
                nodes[child, _COUNT] += nodes[child, _LATEST] != sentence
                nodes[child, _LATEST], nodes[child, _VISITED] = sentence, start
                active[newest] = child
                newest += nodes[child, _HAS_CHILD]
        if not gapped:
            oldest = waiting
