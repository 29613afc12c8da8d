"""Counts the documents that satisfy an expression."""

import math
from collections import defaultdict

import numpy as np

from alignment.ragged import Array
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.remembering import per_store
from xgrasp.index.slots import Slot, lemma_slot, spelling_slot
from xgrasp.index.words import query_tokens
from xgrasp.pmi.expressions import And, Expression, Near, Not, Or, Phrase
from xgrasp.pmi.nearness import Nearness, Occurrences
from xgrasp.pmi.terms import possible_lemmas
from xgrasp.store.tokens import TokenStore

NEGATION = Phrase("not")

_STRIPES = 64


class HitCounter:
    """Evaluates the expressions of one question, remembering where their phrases are."""

    def __init__(self, store: TokenStore, near: int, exact: bool) -> None:
        self._store = store
        self._exact = exact
        self._nearness = Nearness(store, near)
        self._found: dict[Phrase, Occurrences] = {}

    def hits(self, expression: Expression) -> int:
        """Return the number of documents that satisfy an expression."""
        return self._count(expression, np.ones(self._store.document_count, np.bool_))

    def hits_up_to(self, expression: Expression, enough: int, share: float) -> int:
        """Count as `hits` does, unless a `share` of the documents has more than `enough`."""
        middle = math.ceil(share * _STRIPES)
        stripes = np.resize(np.arange(_STRIPES, dtype=np.uint8), self._store.document_count)
        hits = self._count(expression, stripes < middle)
        return hits if hits > enough else hits + self._count(expression, stripes >= middle)

    def frequency(self, phrase: Phrase) -> int:
        """Return how often a phrase occurs."""
        return len(self._occurrences(phrase).starts)

    def _count(self, expression: Expression, among: Array) -> int:
        return int(np.count_nonzero(self._documents(expression, among)))

    def _documents(self, expression: Expression, among: Array) -> Array:
        """Say of each document whether it is one of `among` and satisfies the expression."""
        found = np.zeros_like(among)
        if not among.any():
            return found
        match expression:
            case Phrase():
                found[self._occurrences(expression).documents] = True
                found &= among
            case Not(operand):
                found = among & ~self._documents(operand, among)
            case And(operands):
                found = among
                for operand in operands:
                    found = self._documents(operand, found)
            case Or(operands):
                for operand in operands:
                    found |= self._documents(operand, among & ~found)
            case Near():
                found = among & ~self._not_near(expression, among)
        return found

    def _not_near(self, near: Near, among: Array) -> Array:
        sides = [list(map(self._occurrences, set(side))) for side in (near.left, near.right)]
        rare, common = sorted(sides, key=lambda side: sum(len(each.starts) for each in side))
        undecided = among.copy()
        for others in _by_width(self._store, common):
            for anchors in rare:
                self._nearness.strike(anchors, others, undecided)
        return undecided

    def _occurrences(self, phrase: Phrase) -> Occurrences:
        if phrase not in self._found:
            store, exact = self._store, self._exact
            found = _negations(store, exact) if phrase == NEGATION else _find(store, phrase, exact)
            self._found[phrase] = found
        return self._found[phrase]


def _find(store: TokenStore, phrase: Phrase, exact: bool) -> Occurrences:
    slots = [_slot(store, token, exact) for token in query_tokens(store, phrase.text)]
    return Occurrences(store, phrase_starts(store, slots) if slots else np.arange(0), len(slots))


@per_store
def _negations(store: TokenStore, exact: bool) -> Occurrences:
    """Keep "not" for later questions, since scores 3 and 4 always need it."""
    return _find(store, NEGATION, exact)


def _slot(store: TokenStore, token: str, exact: bool) -> Slot:
    spelled = spelling_slot(store, token)
    return spelled if exact else lemma_slot(store, possible_lemmas(store, token)) | spelled


def _by_width(store: TokenStore, phrases: list[Occurrences]) -> list[Occurrences]:
    """Pool the occurrences of the phrases that are equally long."""
    lists = defaultdict(list)
    for phrase in phrases:
        lists[phrase.width].append(phrase)
    return [
        Occurrences(store, np.sort(np.concatenate([each.starts for each in alike])), width)
        if len(alike) > 1
        else alike[0]
        for width, alike in lists.items()
    ]
