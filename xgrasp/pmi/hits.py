"""Counts the documents that satisfy an expression."""

from collections import defaultdict
from itertools import product

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.documents import document_finder, document_starts
from xgrasp.index.matcher import in_order
from xgrasp.index.phrases import phrase_readings
from xgrasp.index.remembering import per_item, per_store
from xgrasp.index.restricted import documents_of
from xgrasp.index.slots import Slot, lemma_slot, typed_slot, word_slot
from xgrasp.pmi.expressions import And, Expression, Near, Not, Or, Words
from xgrasp.pmi.nearness import Nearness, Occurrences
from xgrasp.pmi.terms import possible_lemmas
from xgrasp.store.tokens import TokenStore

_DOCUMENTS_PER_HIT = 1.4
"""How many documents are tried at first for each hit that would be enough."""
_MOST_UNPOOLED = 4
"""A side of NEAR with more phrases is merged, so that the work is not their product."""


class HitCounter:
    """Evaluates the expressions of one question, remembering where their phrases are."""

    def __init__(self, store: TokenStore, near: int, exact: bool) -> None:
        self._store = store
        self._near = near
        self._exact = exact
        self._nearness = Nearness(store, near)
        self.negation = Words(next(iter(store.language.negations), ""))
        """The word whose nearness scores 3 and 4 avoid."""
        self._found: dict[Words, list[Occurrences]] = {}

    def hits(self, expression: Expression) -> int:
        """Return the number of documents that satisfy an expression."""
        return self._count(expression, documents_of(self._store))

    def hits_up_to(self, expression: Expression, phrase: Words, enough: int) -> int:
        """Count as `hits` does, for an expression that needs `phrase`, or stop once past `enough`.

        The documents that have the phrase least often are the quickest to judge, and come first.
        """
        documents, counts = self._occurrences(phrase)[0].by_document
        tried = int(_DOCUMENTS_PER_HIT * enough) + 1
        if tried >= len(documents):
            return self.hits(expression)
        everywhere = documents_of(self._store)
        among = np.zeros_like(everywhere)
        most = np.bincount(counts).cumsum().searchsorted(tried)
        among[documents.compress(counts <= most)[:tried]] = True
        hits = self._count(expression, among)
        return hits if hits > enough else hits + self._count(expression, everywhere & ~among)

    def frequency(self, phrase: Words) -> int:
        """Return how often a phrase occurs."""
        return sum(len(each.starts) for each in self._occurrences(phrase))

    def _count(self, expression: Expression, among: Array) -> int:
        return int(np.count_nonzero(self._documents(expression, among)))

    def _documents(self, expression: Expression, among: Array) -> Array:
        """Say of each document whether it is one of `among` and satisfies the expression."""
        found = np.zeros_like(among)
        if not among.any():
            return found
        match expression:
            case Words():
                for each in self._occurrences(expression):
                    found[each.by_document[0]] = True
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
        sides = [
            [each for phrase in set(side) for each in self._occurrences(phrase)]
            for side in (near.left, near.right)
        ]
        undecided = among.copy()
        for first, second in product(*map(_pooled, sides)):
            self._nearness.strike(first, second, undecided)
        return undecided

    def _occurrences(self, phrase: Words) -> list[Occurrences]:
        if phrase == self.negation:
            return _negation_occurrences(self._store, phrase, self._near, self._exact)
        if phrase not in self._found:
            self._found[phrase] = _find(self._store, phrase, self._exact)
        return self._found[phrase]


def _find(store: TokenStore, phrase: Words, exact: bool) -> list[Occurrences]:
    """Return a phrase's occurrences of each shape; at least one list, which may be empty."""
    found, documents = [], (document_starts(store), document_finder(store))
    for steps in phrase_readings(store, phrase.text, typed_slot if exact else _any_form):
        slots = [step.slot for step in steps if isinstance(step.slot, Slot)]
        words = frozenset(word for slot in slots for word in slot.words.tolist())
        if len(steps) == 1 and (positions := slots[0].positions()) is not None:
            found.append(Occurrences(positions.astype(np.int64), 1, words, *documents))
        elif steps:
            known = None if any(slot.tags for slot in slots) else words
            found += [
                Occurrences(at, width, known, *documents) for _, width, at in in_order(store, steps)
            ]
    return found or [Occurrences(np.arange(0), 1, frozenset(), *documents)]


@per_store
def _negation_occurrences(
    store: TokenStore, phrase: Words, near: int, exact: bool
) -> list[Occurrences]:
    """Keep the negation, with its reach at `near`, since scores 3 and 4 always need it."""
    return _find(store, phrase, exact)


def _any_form(store: TokenStore, token: str) -> Slot:
    return Slot(store, _all_readings(store, token))


@per_item
def _all_readings(store: TokenStore, token: str) -> Array:
    return (lemma_slot(store, possible_lemmas(store, token)) | word_slot(store, token)).words


def _pooled(phrases: list[Occurrences]) -> list[Occurrences]:
    """Merge the occurrences of the phrases that are equally long."""
    if len(phrases) <= _MOST_UNPOOLED:
        return phrases
    by_width = defaultdict(list)
    for phrase in phrases:
        by_width[phrase.width].append(phrase)
    return [
        Occurrences(
            np.sort(np.concatenate([each.starts for each in alike])),
            width,
            None,
            alike[0].edges,
            alike[0].documents_at,
        )
        for width, alike in by_width.items()
    ]
