"""A greedy dependency parser for any language: a linear model over hashed features, in 8 bits.

It is an arc-hybrid parser (Kuhlmann, Gómez-Rodríguez and Satta 2011). Words move from a buffer to a
stack, and the top of the stack is attached either to the buffer's first word or to the word below.
Punctuation is not parsed; it is a feature of the phrase that follows it. As in the tagger, one
feature's weights for all the actions lie side by side, from the place that its hash names.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.prefetch import prefetch
from alignment.arrays.ragged import Array, Ragged
from xgrasp.languages.arcs import LABEL_IDS, MAX_DISTANCE
from xgrasp.languages.generic.scoring import row_adder

ROW = 48
"""The number of actions: the shift, then attachments with a direction and a label each."""
SHIFT, LEFT, RIGHT = range(3)
"""`LEFT` makes the top of the stack a dependent of the next word; `RIGHT`, of the one below it."""
PUNCTUATION, VERB = range(2)
"""The two coarse classes that the parser knows. A language numbers its others as it likes."""

# What is known of a word and of the phrase that it heads so far.
_TRAITS = (
    "word",
    "tag",
    "class",
    "mark",  # the punctuation before the phrase
    "left",  # the set of its left dependents' labels
    "right",
    "first_tag",  # of its leftmost dependent
    "last_tag",
    "marker",  # its preposition, subordinator or conjunction
    "particle",
    "verb_ahead",  # the tag of the next verb
    "position",
)
(_WORD, _TAG, _CLASS, _MARK, _LEFT, _RIGHT, _FIRST_TAG, _LAST_TAG) = range(8)
(_MARKER, _PARTICLE, _VERB_AHEAD, POSITION, TRAITS) = range(8, 13)
# The stack from its third word to its top, then the buffer.
_PLACES = ("s2", "s1", "s0", "b0", "b1", "b2")
_GAPS = len(_PLACES) * TRAITS
FACTS = _GAPS + 3
EDGE = 3
"""The empty rows before and after a sentence's words. The first one after them is the root."""

_MARKERS = sum(1 << LABEL_IDS[label] for label in ("case", "mark", "cc"))
_PARTICLE_LABEL, _PUNCT, _ROOT = (LABEL_IDS[name] for name in ("compound:prt", "punct", "root"))
_TAGS = 64
"""No language's tagset may be larger."""
CONTEXTS = 4 * _TAGS**3
_LOOKAHEAD = 12
_LONG_GAP = 5
_PARTS_PER_FEATURE = 4
_sum_rows = row_adder(ROW)


def templates(features: str) -> Array:
    """Return the facts that each of some features combines, as in "s0.word b0.tag, s0.tag gap0"."""
    names = [f"{place}.{trait}" for place in _PLACES for trait in _TRAITS] + ["gap0", "gap1"]
    rows = [[names.index(name) for name in feature.split()] for feature in features.split(",")]
    return np.array([row + [FACTS - 1] * (_PARTS_PER_FEATURE - len(row)) for row in rows], np.uint8)


def describe_words(lemmas: Sequence[str], tags: Array, classes: Array) -> Array:
    """Return the row that the parser reads for each word."""
    assert tags.max(initial=0) < _TAGS
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, map(str.lower, lemmas))), np.int64)
    return np.column_stack([hashes, tags, classes])


@dataclass(frozen=True)
class Parser:
    """A trained model."""

    templates: Array
    actions: Array
    """The move and the label of each action."""
    weights: Array
    """A power of two of them, and one `ROW` more."""
    shortcuts: Array
    """For each `context`, the action that is all but certain there, or `ROW` if there is none."""

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        """Write the model as plain arrays, uncompressed so that it loads at once."""
        np.savez(path, **vars(self))

    def parse(self, sentences: Ragged, words: Array) -> Array:
        """Return each token's arc, given its row in what `describe_words` returned."""
        arcs = np.full(len(sentences.values), _PUNCT << 8, np.uint16)
        rows = sentences.lengths.max(initial=0) + 2 * EDGE
        _parse_sentences(
            np.array(sentences.values, np.int32),
            np.array(sentences.offsets, np.int64),
            words,
            self.templates,
            self.actions,
            allowed_actions(self.actions),
            self.weights,
            self.shortcuts,
            arcs,
            np.zeros((rows, TRAITS), np.int64),
            np.zeros(rows, np.int64),
            np.zeros(FACTS, np.int64),
            np.zeros(len(self.templates), np.uint64),
            np.zeros(ROW, np.int16),
        )
        return arcs


@kernel
def _parse_sentences(
    tokens: Array,
    offsets: Array,
    words: Array,
    templates: Array,
    actions: Array,
    allowed: Array,
    weights: Array,
    shortcuts: Array,
    arcs: Array,
    nodes: Array,
    stack: Array,
    facts: Array,
    rows: Array,
    scores: Array,
) -> None:
    for sentence in range(len(offsets) - 1):
        root = begin_sentence(nodes, words, tokens, offsets[sentence], offsets[sentence + 1])
        top, front = EDGE - 1, EDGE
        while top >= EDGE or front < root:
            action = shortcuts[context(nodes, stack, top, front)] if top >= EDGE else 0
            if action == ROW:
                look_around(facts, nodes, stack, top, front)
                score_actions(facts, templates, weights, rows, scores)
                action = best_action(scores, allowed[int(top > EDGE), int(front == root)])
            move, label = actions[action, 0], int(actions[action, 1])
            if move == SHIFT:
                top += 1
                stack[top] = front
                front += 1
                continue
            node, head = stack[top], front if move == LEFT else stack[top - 1]
            top -= 1
            attach(nodes, node, head, label)
            distance = nodes[head, POSITION] - nodes[node, POSITION]
            if head == root or abs(distance) > MAX_DISTANCE:
                distance = 0
            arcs[nodes[node, POSITION]] = label << 8 | distance & 0xFF


@kernel
def begin_sentence(nodes: Array, words: Array, tokens: Array, start: int, stop: int) -> int:
    """Give each of a sentence's words a row of `nodes`, and return the root's row."""
    node, mark = EDGE, 0
    for position in range(start, stop):
        word = tokens[position]
        if words[word, _CLASS] == PUNCTUATION:
            mark = mark * _TAGS + words[word, _TAG]
            continue
        for trait in range(TRAITS):
            nodes[node, trait] = words[word, trait] if trait < _MARK else 0
        nodes[node, _MARK], nodes[node, POSITION] = mark, position
        node, mark = node + 1, 0
    for row in range(node, node + EDGE):
        for trait in range(TRAITS):
            nodes[row, trait] = 0
    nodes[node, _MARK] = mark
    verb = node
    for row in range(node - 1, EDGE - 1, -1):
        nodes[row, _VERB_AHEAD] = nodes[verb, _TAG] if verb - row < _LOOKAHEAD else 0
        if nodes[row, _CLASS] == VERB:
            verb = row
    return node


@kernel
def context(nodes: Array, stack: Array, top: int, front: int) -> int:
    """Return a number below `CONTEXTS` for the few facts that settle about half of all steps."""
    value = nodes[stack[top], _TAG] << 1 | (top > EDGE)
    value = (value * _TAGS + nodes[front, _TAG]) * _TAGS + nodes[front + 1, _TAG]
    return int(value << 1 | (nodes[front, _MARK] != 0))


@kernel
def look_around(facts: Array, nodes: Array, stack: Array, top: int, front: int) -> None:
    """Fill in the facts about the top of the stack and the front of the buffer."""
    for place in range(EDGE):
        stacked, waiting = np.uint64(stack[top - EDGE + 1 + place]), np.uint64(front + place)
        for trait in range(TRAITS):
            facts[place * TRAITS + trait] = nodes[stacked, trait]
            facts[(EDGE + place) * TRAITS + trait] = nodes[waiting, trait]
    facts[_GAPS] = min(front - stack[top], _LONG_GAP)
    facts[_GAPS + 1] = min(stack[top] - stack[top - 1], _LONG_GAP)


@kernel
def score_actions(
    facts: Array, templates: Array, weights: Array, rows: Array, scores: Array
) -> None:
    """Find each feature's row of weights, and sum them."""
    mask = len(weights) - ROW - 1
    for feature in range(len(templates)):
        value = feature + 1
        for part in range(_PARTS_PER_FEATURE):
            value = (value + facts[templates[feature, part]]) * 0x2545F4914F6CDD1D
        rows[feature] = row = value >> 40 & mask
        prefetch(weights, row)
    _sum_rows(weights, rows, scores)


def allowed_actions(actions: Array) -> Array:
    """Return sets of actions, by whether the stack has two words and whether the root is next."""
    moves, labels = actions.T
    allowed = [
        [np.where(moves == RIGHT, has_two, (labels == _ROOT) == at_root) for at_root in (0, 1)]
        for has_two in (0, 1)
    ]
    return np.asarray(np.array(allowed) @ (1 << np.arange(ROW)))


@kernel
def best_action(scores: Array, allowed: int) -> int:
    """Return the allowed action with the highest score."""
    best = -(1 << 30)
    for action in range(ROW):
        best = max(best, scores[action] * 64 + action if allowed >> action & 1 else best)
    return best & 63


@kernel
def attach(nodes: Array, node: int, head: int, label: int) -> None:
    """Add a dependent to what is known of its head."""
    if label == _ROOT:
        return
    if node < head:
        nodes[head, _LEFT] |= 1 << label
        nodes[head, _FIRST_TAG] = nodes[node, _TAG]
        nodes[head, _MARK] = nodes[node, _MARK]
        if _MARKERS >> label & 1:
            nodes[head, _MARKER] = nodes[node, _WORD]
    else:
        nodes[head, _RIGHT] |= 1 << label
        nodes[head, _LAST_TAG] = nodes[node, _TAG]
        if label == _PARTICLE_LABEL:
            nodes[head, _PARTICLE] = nodes[node, _WORD]
