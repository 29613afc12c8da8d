"""Counts the documents that satisfy an expression."""

from collections import defaultdict

import numpy as np

from alignment.ragged import Array
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.slots import Slot, lemma_slot, spelling_slot
from xgrasp.index.words import query_tokens
from xgrasp.pmi.expressions import And, Expression, Near, Not, Or, Phrase
from xgrasp.pmi.nearness import Nearness, Occurrences
from xgrasp.pmi.terms import possible_lemmas
from xgrasp.store.tokens import TokenStore

_PORTIONS = 6


class HitCounter:
    """Evaluates the expressions of one question, remembering where their phrases are."""

    def __init__(self, store: TokenStore, near: int, exact: bool) -> None:
        self._store = store
        self._exact = exact
        self._nearness = Nearness(store, near)
        self._found: dict[Phrase, Occurrences] = {}

    def hits(self, expression: Expression) -> int:
        """Return the number of documents that satisfy an expression."""
        return self._count(expression, slice(None))

    def hits_up_to(self, expression: Expression, enough: float) -> int:
        """Count as `hits` does, but stop soon after passing `enough`."""
        hits = 0
        for portion in range(_PORTIONS):
            hits += self._count(expression, slice(portion, None, _PORTIONS))
            if hits > enough:
                break
        return hits

    def frequency(self, phrase: Phrase) -> int:
        """Return how often a phrase occurs."""
        return len(self._occurrences(phrase).starts)

    def _count(self, expression: Expression, documents: slice) -> int:
        among = np.zeros(self._store.document_count, np.bool_)
        among[documents] = True
        return int(np.count_nonzero(self._documents(expression, among)))

    def _documents(self, expression: Expression, among: Array) -> Array:
        """Say of each document whether it is one of `among` and satisfies the expression."""
        found = np.zeros_like(among)
        if not among.any():
            return found
        match expression:
            case Phrase():
                found[self._nearness.within(self._occurrences(expression).starts, among)[1]] = True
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
        for others in _by_width(common):
            for anchors in rare:
                self._nearness.strike(anchors, others, undecided)
        return undecided

    def _occurrences(self, phrase: Phrase) -> Occurrences:
        if phrase not in self._found:
            slots = [self._slot(token) for token in query_tokens(self._store, phrase.text)]
            starts = phrase_starts(self._store, slots) if slots else np.arange(0)
            self._found[phrase] = Occurrences(starts, len(slots))
        return self._found[phrase]

    def _slot(self, token: str) -> Slot:
        spelled = spelling_slot(self._store, token)
        if self._exact:
            return spelled
        return lemma_slot(self._store, possible_lemmas(self._store, token)) | spelled


def _by_width(phrases: list[Occurrences]) -> list[Occurrences]:
    """Pool the occurrences of the phrases that are equally long."""
    lists = defaultdict(list)
    for starts, width in phrases:
        lists[width].append(starts)
    return [
        Occurrences(np.sort(np.concatenate(each)) if len(each) > 1 else each[0], width)
        for width, each in lists.items()
    ]
