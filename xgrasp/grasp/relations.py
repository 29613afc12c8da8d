"""Finds the pairs of tokens that stand in each relation, from tags and base chunks."""

from collections.abc import Collection, Iterator
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.kinds import (
    AND,
    ANY_ADVERB,
    ANY_VERB,
    COMMA,
    KIND_COUNT,
    NOMINAL,
    PARTICLE,
    Kind,
    form,
    listed,
    with_form,
)
from xgrasp.grasp.rules import TOKEN_RULES, UNIT_RULES, Rule
from xgrasp.index.counting import tally
from xgrasp.index.matcher import Step, in_order
from xgrasp.languages.english.tagset import CHUNK_IDS
from xgrasp.store.collocations import FIRST, RELATIONS, SECOND

MAX_DISTANCE = 127
"""Heads that are further apart, in tokens, are not paired."""
_DISTANCE_BITS = (2 * MAX_DISTANCE).bit_length()

_POSSESSIVE = form("POS")
_SEPARATOR = AND | COMMA
_SKIPPED = (ANY_ADVERB - PARTICLE) | form("``", "''")
_FINITE_TAG = form("MD", "VBD", "VBP", "VBZ")
_BE, _HAVE, _DO = (ANY_VERB & listed(name) for name in ("be", "have", "do"))
# An auxiliary, and the verb that it is followed by.
_AUXILIARIES = [
    (form("MD", "TO"), form("VB")),
    (_DO, form("VB")),
    (_HAVE, form("VBN", "VBD")),
    (_BE, form("VBN", "VBD", "VBG")),
]


def find_pairs(
    kinds: Array, chunks: Array, relations: Collection[str] = RELATIONS
) -> Iterator[tuple[str, Array, Array]]:
    """Yield each of some relations with the positions of its first and second words.

    `kinds` and `chunks` describe whole sentences, with a boundary before and after each.
    """
    layers = [(_units(kinds, chunks), UNIT_RULES), (_Layer(kinds, None), TOKEN_RULES)]
    for layer, rules_of in layers:
        for relation, rules in rules_of.items():
            if relation not in relations:
                continue
            found = [np.arange(0), *(keys for rule in rules for keys in layer.match(rule))]
            # Two rules may find the same pair.
            keys, _ = tally(np.concatenate(found))
            firsts, distances = keys >> _DISTANCE_BITS, keys & (1 << _DISTANCE_BITS) - 1
            yield relation, firsts, firsts + distances - MAX_DISTANCE


class _Layer:
    """Tokens or units, for the matcher."""

    def __init__(self, kinds: Array, places: Array | None) -> None:
        self.words = kinds
        self.counts = np.bincount(kinds, minlength=KIND_COUNT)
        self._places = places
        self._slots: dict[bytes, _KindSlot] = {}

    def match(self, rule: Rule) -> Iterator[Array]:
        """Yield keys for pairs: the first word's position, and the distance in the low bits."""
        steps = [Step(self._slot(kind), kind.least, kind.most) for kind in rule]
        if any(step.least and not step.slot.count for step in steps):
            return
        sides = [kind.side for kind in rule]
        for offsets, _, starts in in_order(self, steps):
            first, second = (starts + offsets[sides.index(side)] for side in (FIRST, SECOND))
            if self._places is not None:
                first, second = self._places.take(first), self._places.take(second)
            distances = second - first
            keys = (first << _DISTANCE_BITS) + distances + MAX_DISTANCE
            yield keys[abs(distances) <= MAX_DISTANCE]

    def _slot(self, kind: Kind) -> "_KindSlot":
        key = kind.table.tobytes()
        if key not in self._slots:
            self._slots[key] = _KindSlot(self, kind)
        return self._slots[key]


class _KindSlot:
    def __init__(self, layer: _Layer, kind: Kind) -> None:
        self.count = int(layer.counts[kind.table].sum())
        self._words = layer.words
        self._kind = kind

    def accepts(self, words: Array) -> Array:
        return self._kind.among(words)

    def positions(self) -> Array:
        return self._positions

    @cached_property
    def _positions(self) -> Array:
        return self.accepts(self._words).nonzero()[0]


def _units(kinds: Array, chunks: Array) -> _Layer:
    """Reduce each noun phrase and each verb group to its head, and drop adverbs and quotes."""
    places = (~(_before_head(kinds, chunks) | _SKIPPED.among(kinds))).nonzero()[0]
    kinds = kinds.take(places)
    verbs = (ANY_VERB | form("MD", "TO")).among(kinds).nonzero()[0]
    own, following = kinds.take(verbs), kinds.take(verbs + 1)
    helps = np.zeros(len(verbs), np.bool_)
    for auxiliary, verb in _AUXILIARIES:
        helps |= auxiliary.among(own) & verb.among(following)
    heads = (~helps).nonzero()[0]
    leaders = np.concatenate([[0], heads + 1])[:-1]
    kinds[verbs[heads]] = _group_forms(own[leaders], kinds.take(verbs[heads] - 1), own[heads])
    kept = np.ones(len(kinds), np.bool_)
    kept[verbs[helps]] = False
    return _Layer(kinds.compress(kept), places.compress(kept))


def _before_head(kinds: Array, chunks: Array) -> Array:
    """Mark the tokens of noun phrases but their last; "the boy's book" is one, "A and B" two."""
    inside = np.zeros(len(kinds), np.bool_)
    inside[:-1] = chunks[1:] == CHUNK_IDS["I-NP"]
    possessives = _POSSESSIVE.among(kinds).nonzero()[0]
    inside[possessives - 1] = kinds.take(possessives - 1) != 0
    inside[possessives] |= chunks.take(possessives + 1) == CHUNK_IDS["B-NP"]
    separators = _SEPARATOR.among(kinds).nonzero()[0]
    separators = separators[NOMINAL.among(kinds.take(separators - 1))]
    inside[separators] = inside[separators - 1] = False
    inside &= kinds != 0
    return inside


def _group_forms(leaders: Array, previous: Array, heads: Array) -> Array:
    """Return each verb group's kind, given its first word, its head and the word before that."""
    is_verb = ANY_VERB.among(heads)
    finite = _FINITE_TAG.among(leaders) & is_verb
    infinitive = form("TO").among(leaders) & is_verb
    passive = _BE.among(previous) & form("VBN", "VBD").among(heads)
    forms = {
        "passive": finite & passive,
        "passive infinitive": infinitive & passive,
        "finite": finite,
        "infinitive": infinitive,
        "VBN": passive,
        "VBG": form("VBG").among(leaders),
    }
    return np.select(list(forms.values()), [with_form(heads, name) for name in forms], heads)
