"""jieba's segmentation without its HMM, compiled: the likeliest path through jieba's dictionary.

The tests hold it equal to jieba's own cut. The dictionary is a trie in a hash table, where a node
is a slot. It takes less time to build than a cache would take to check.
"""

import importlib.util
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.key_set import FREE, empty_slots, slot_of
from alignment.arrays.ragged import Array
from xgrasp.errors import BuildError
from xgrasp.languages.characters import code_points, translated
from xgrasp.languages.chinese.folding import fold

ROOT = -1
"""The node of the empty string."""

_SPACE, _NEWLINE, _ZERO = map(ord, " \n0")
_ASPECT_PARTICLES = tuple(map(ord, "着了过"))
_RARE_COUNT = 100


@dataclass(frozen=True)
class _Dictionary:
    trie: Array
    counts: Array
    tags: Array
    log_total: float


def dictionary_file() -> Path:
    """Return jieba's word list without importing jieba, which is slow and prints warnings."""
    package = importlib.util.find_spec("jieba")
    if package is None or package.origin is None:
        raise BuildError("no-jieba", "cutting Chinese needs jieba; run `pip install jieba`")
    return Path(package.origin).with_name("dict.txt")


def word_starts(folded: Array, starts: Array, stops: Array, split: bool = True) -> Array:
    """Cut runs of folded code points, and return a flag for each place where a word starts.

    With `split`, compounds are cut into their parts, and aspect particles are detached.
    """
    words = _dictionary()
    flags = np.zeros(len(folded), np.bool_)
    longest = int((stops - starts).max(initial=0))
    scores, ends = np.zeros(longest + 1), np.zeros(longest, np.int64)
    _cut(words.trie, words.counts, words.log_total, folded, starts, stops, scores, ends, flags)
    if split:
        _split_compounds(words.trie, words.counts, folded, starts, stops, flags)
    return flags


def listed_tags(folded: Array, starts: Array, stops: Array) -> Array:
    """Return a number for the word class that jieba's dictionary gives each span; 0 for none."""
    words, found = _dictionary(), np.zeros(len(starts), np.int64)
    _look_up(words.trie, words.tags, folded, starts, stops, found)
    return found


@kernel
def edge(node: int, character: int) -> int:
    """Return the key of a node's child in a trie."""
    return (node + 1) << 21 | character


@cache
def _dictionary() -> _Dictionary:
    lines = code_points(dictionary_file().read_text(encoding="utf-8"))
    # Words share prefixes, so that there are under two nodes a word.
    trie = empty_slots(int(np.count_nonzero(lines == _NEWLINE)))
    counts = np.zeros(len(trie), np.int32)
    tags = np.zeros(len(trie), np.int32)
    total = _insert_lines(trie, counts, tags, translated(lines, lambda each: ord(fold(each))))
    return _Dictionary(trie, counts, tags, math.log(total))


@kernel
def _insert_lines(trie: Array, counts: Array, tags: Array, lines: Array) -> int:
    """Read lines of a word, its count and a tag. Words that fold alike keep the highest count."""
    node, count, tag, field, total = ROOT, 0, 0, 0, 0
    for character in lines:
        if character == _NEWLINE:
            if count > counts[node]:
                counts[node], tags[node] = count, tag
            total += count
            node, count, tag, field = ROOT, 0, 0, 0
        elif character == _SPACE:
            field += 1
        elif field == 0:
            key = edge(node, character)
            node = slot_of(trie, key)
            trie[node] = key
        elif field == 1:
            count = 10 * count + character - _ZERO
        elif character > _SPACE:
            tag = tag << 7 | character
    return total


@kernel
def _cut(
    trie: Array,
    counts: Array,
    log_total: float,
    text: Array,
    starts: Array,
    stops: Array,
    scores: Array,
    ends: Array,
    flags: Array,
) -> None:
    for run in range(len(starts)):
        start, length = starts[run], stops[run] - starts[run]
        scores[length] = 0.0
        for first in range(length - 1, -1, -1):
            # A character that starts no word is a word seen once.
            best, ends[first], found = scores[first + 1] - log_total, first + 1, False
            node = ROOT
            for last in range(first, length):
                node = slot_of(trie, edge(node, text[start + last]))
                if trie[node] == FREE:
                    break
                if counts[node]:
                    score = math.log(counts[node]) - log_total + scores[last + 1]
                    if score >= best or not found:
                        best, ends[first], found = score, last + 1, True
            scores[first] = best
        first = 0
        while first < length:
            flags[start + first] = True
            first = ends[first]


@kernel
def _split_compounds(
    trie: Array, counts: Array, text: Array, starts: Array, stops: Array, flags: Array
) -> None:
    """Cut each word in two, again and again, while `_best_cut` finds a place."""
    for run in range(len(starts)):
        start = starts[run]
        while start < stops[run]:
            stop = start + 1
            while stop < stops[run] and not flags[stop]:
                stop += 1
            cut = _best_cut(trie, counts, text, start, stop) if stop - start > 2 else start
            flags[cut] = True
            if cut == start:
                start = stop


@kernel
def _best_cut(trie: Array, counts: Array, text: Array, start: int, stop: int) -> int:
    """Return where a word falls into two commoner words, or else its start.

    One character is cut off only if it is a final aspect particle, or from a rare word of three.
    Idioms and names mostly stay whole, since their pieces are rare or are no words.
    """
    place, best = start, _value(trie, counts, text, start, stop)
    is_rare_triple = stop - start == 3 and best <= _RARE_COUNT
    for cut in range(start + 1, stop):
        leaves_particle = cut == stop - 1 and text[cut] in _ASPECT_PARTICLES
        if start + 1 < cut < stop - 1 or leaves_particle or is_rare_triple:
            head = _value(trie, counts, text, start, cut)
            rarer = min(head, _value(trie, counts, text, cut, stop))
            if rarer > best:
                place, best = cut, rarer
    return place


@kernel
def _look_up(
    trie: Array, values: Array, text: Array, starts: Array, stops: Array, found: Array
) -> None:
    for span in range(len(starts)):
        found[span] = _value(trie, values, text, starts[span], stops[span])


@kernel
def _value(trie: Array, values: Array, text: Array, start: int, stop: int) -> int:
    node = ROOT
    for place in range(start, stop):
        node = slot_of(trie, edge(node, text[place]))
        if trie[node] == FREE:
            return 0
    value: int = values[node]
    return value
