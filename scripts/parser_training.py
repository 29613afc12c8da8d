"""Trains a parser for any language: an averaged perceptron with a margin and a dynamic oracle.

The oracle is that of Goldberg and Nivre (2013): after a wrong action it still knows the best one.
"""

from collections import Counter
from dataclasses import dataclass

import numba
import numpy as np
from perceptron import drop_features, quantized

from alignment.arrays.ragged import Array, Ragged
from xgrasp.languages.arcs import LABEL_IDS
from xgrasp.languages.generic import parser
from xgrasp.languages.generic.parser import EDGE, LEFT, POSITION, RIGHT, ROW, SHIFT

FEATURES = """
    s0.word s0.tag, s0.tag s0.left s0.mark, b0.word b0.tag, s1.word s1.tag, b1.word b0.tag,
    s0.word b0.word, s0.word b0.tag, s0.tag b0.word, s0.tag b0.tag b0.mark gap0,
    s1.word s0.word, s1.word s0.class s0.marker, s1.tag s0.word, s1.tag s0.tag s0.mark gap1,
    s1.tag s0.tag b0.tag b0.mark, s0.tag b0.tag b1.tag b1.mark, s2.class s1.class s0.class b0.class,
    b0.tag b1.tag b2.tag s0.class, s2.tag s1.tag s0.tag s1.marker,
    s0.class b0.tag b0.left b0.mark, s0.class s0.left b0.class b0.left,
    s1.class s1.right s0.class s0.left, s1.word s1.right s0.class s0.first_tag,
    s1.class s0.tag s0.marker s0.mark, s0.marker s0.word s1.class,
    s0.word s0.right b0.class b0.marker, s0.marker s0.class b0.tag b0.marker,
    s0.tag s0.right s0.last_tag b0.tag, s1.tag s1.left s0.tag,
    s0.class b0.class b0.verb_ahead b0.mark, s0.class b0.word b1.tag, s0.class b0.word b1.word,
    s1.word s0.class b0.tag b0.left,
    s1.word s1.particle s0.tag s0.right, s2.word s1.class s0.marker s0.class,
    s1.class s0.class b0.word b0.verb_ahead, s0.tag s0.first_tag b0.tag b0.first_tag,
    s1.word s0.class b0.class b0.mark, s1.word s0.class b1.class b0.class,
    s0.word s1.class s0.marker s0.left, s1.class s1.right s0.class b0.tag,
    s2.class s1.class s1.left s0.class, s1.tag s1.marker s0.class s0.marker,
    s0.class s0.left s0.marker b0.tag, s1.class s1.left s0.class b0.left,
    s0.tag b0.tag b1.class b1.verb_ahead, b0.word b0.left s0.class, s1.word b0.word s0.class
"""
MARGIN = 30
"""How far the best right action must lead before a step teaches nothing more."""
EXPLORATION = 0.7
"""How often the parser goes on from a wrong action, as it will have to in use."""
CERTAINTY = 0.97
"""An action that is right this often in a context is taken there without scoring."""

_DEP, _ROOT = LABEL_IDS["dep"], LABEL_IDS["root"]


@dataclass(frozen=True)
class Treebank:
    """Parsed sentences, whose tokens index `words`, which `parser.describe_words` made."""

    sentences: Ragged
    words: Array
    heads: Array
    """Each head's index among all the tokens; -1 for a root."""
    labels: Array


def train(
    treebank: Treebank, order: Array, bits: int, certainty: float = CERTAINTY
) -> parser.Parser:
    """Return a model with 2**bits weights, which has seen the sentences numbered in `order`."""
    actions, templates = _commonest_actions(treebank), parser.templates(FEATURES)
    weights = np.zeros(2**bits + ROW, np.int16)
    lateness = np.zeros(len(weights), np.float32)
    sentences = treebank.sentences
    text = (sentences.values, sentences.offsets, treebank.words, treebank.heads, treebank.labels)
    rights = np.zeros((parser.CONTEXTS, ROW + 1), np.int32)
    choices = parser.allowed_actions(actions)
    _learn(order, text, templates, actions, choices, weights, lateness, rights)
    likeliest = rights[:, :ROW].argmax(axis=1)
    is_certain = rights[:, :ROW].max(axis=1) >= certainty * (rights[:, ROW] + 1)
    shortcuts = np.where(is_certain, likeliest, ROW).astype(np.uint8)
    return parser.Parser(templates, actions, quantized(weights - lateness, 0.99999), shortcuts)


def _commonest_actions(treebank: Treebank) -> Array:
    """Choose the attachments to tell apart. Any other is made with the label `dep`."""
    moves = np.where(treebank.heads > np.arange(len(treebank.heads)), LEFT, RIGHT)
    counts = Counter(zip(moves.tolist(), treebank.labels.tolist(), strict=True))
    actions = [(SHIFT, 0), (LEFT, _DEP), (RIGHT, _DEP), (LEFT, _ROOT)]
    unparsed = (0, _DEP, _ROOT, LABEL_IDS["punct"])
    actions += [action for action, _ in counts.most_common() if action[1] not in unparsed]
    return np.array((actions + [(RIGHT, _DEP)] * ROW)[:ROW], np.uint8)


@numba.njit
def _right_actions(
    actions: Array, allowed: int, gold: Array, stack: Array, top: int, front: int, root: int
) -> int:
    """Return the set of the allowed actions that lose the fewest of the right arcs."""
    node, head, label = stack[top], gold[stack[top], 0], gold[stack[top], 1]
    orphans = 0
    for waiting in range(front, root):
        orphans += gold[waiting, 0] == node
    shift = 0
    for place in range(EDGE, top + 1):
        shift += gold[stack[place], 0] == front
        shift += place < top and gold[front, 0] == stack[place]
    costs = (
        shift,
        orphans + (head > front or head == stack[top - 1]),
        orphans + (head >= front),
    )
    least = 1 << 30
    for action in range(ROW):
        if allowed >> action & 1:
            least = min(least, costs[actions[action, 0]])
    right = 0
    for move in (SHIFT, LEFT, RIGHT):
        cheapest, named = 0, 0
        for action in range(ROW):
            if allowed >> action & 1 and actions[action, 0] == move and costs[move] == least:
                cheapest |= 1 << action
                named |= np.int64(actions[action, 1] == label) << action
        if move != SHIFT and label and head == (front if move == LEFT else stack[top - 1]):
            # The first attachments are those labelled `dep`, in the order of the moves.
            cheapest = named or cheapest & 1 << move or cheapest
        right |= cheapest
    return right


@numba.njit
def _learn(
    order: Array,
    text: tuple[Array, Array, Array, Array, Array],
    templates: Array,
    actions: Array,
    choices: Array,
    weights: Array,
    lateness: Array,
    rights: Array,
) -> None:
    """Pass over the sentences in `order`; `weights - lateness` is then the average model.

    `rights` counts how often each action is right in each context, and last, how often that is met.
    """
    np.random.seed(0)
    tokens, offsets, words, heads, labels = text
    size = np.diff(offsets).max() + 2 * EDGE
    nodes, gold = np.zeros((size, parser.TRAITS), np.int64), np.zeros((size, 2), np.int64)
    stack, node_of = np.zeros(size, np.int64), np.zeros(size, np.int64)
    facts, rows = np.zeros(parser.FACTS, np.int64), np.zeros(len(templates), np.uint64)
    scores = np.zeros(ROW, np.int32)
    for step, sentence in enumerate(order):
        start = offsets[sentence]
        root = parser.begin_sentence(nodes, words, tokens, start, offsets[sentence + 1])
        node_of[: offsets[sentence + 1] - start] = -1
        for node in range(EDGE, root):
            node_of[nodes[node, POSITION] - start] = node
        for node in range(EDGE, root):
            token = nodes[node, POSITION]
            gold[node, 0] = root if heads[token] < 0 else node_of[heads[token] - start]
            gold[node, 1] = labels[token]
        gold[root, 0] = -1
        top, front = EDGE - 1, EDGE
        while top >= EDGE or front < root:
            action = 0
            if top >= EDGE:
                parser.look_around(facts, nodes, stack, top, front)
                parser.score_actions(facts, templates, weights, rows, scores)
                allowed = choices[int(top > EDGE), int(front == root)]
                right = _right_actions(actions, allowed, gold, stack, top, front, root)
                context = parser.context(nodes, stack, top, front)
                for each in range(ROW + 1):
                    rights[context, each] += (right | 1 << ROW) >> each & 1
                explores = np.random.random() < EXPLORATION
                action = parser.best_action(scores, allowed if explores else right)
                if allowed != right:
                    kept = drop_features(rows, weights, scores)
                    best = parser.best_action(scores, right)
                    rival = parser.best_action(scores, allowed & ~right)
                    if scores[best] - scores[rival] < MARGIN:
                        for row in rows[:kept]:
                            for changed, change in ((best, 1), (rival, -1)):
                                weights[np.int64(row) + changed] += change
                                lateness[np.int64(row) + changed] += change * step / len(order)
            if actions[action, 0] == SHIFT:
                top += 1
                stack[top] = front
                front += 1
            else:
                head = front if actions[action, 0] == LEFT else stack[top - 1]
                parser.attach(nodes, stack[top], head, np.int64(actions[action, 1]))
                top -= 1
