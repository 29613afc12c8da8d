"""Reads grammatical relations off dependency trees. This is the one definition of each."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import tally
from xgrasp.languages.arcs import LABEL_IDS, MAX_DISTANCE, distances_in, labels_in
from xgrasp.languages.generic.grammar import Role
from xgrasp.store.collocations import RELATIONS

Pairs = tuple[Array, Array]
"""The positions of the first words of some pairs, and those of their second words."""


class Trees:
    """Whole sentences with a boundary before and after each, as in a token store.

    `arcs` and `roles` have an entry for each position. Position 0, a boundary, stands for none.
    """

    def __init__(self, arcs: Array, roles: Array) -> None:
        self.labels, self.roles = labels_in(arcs), roles
        self._distances = distances_in(arcs)
        self._labelled: dict[str, Array] = {}

    def pairs(self, relation: str) -> Pairs:
        """Return the pairs in one of `RELATIONS`, in the order of their first words."""
        firsts, seconds = _FINDERS[relation](self)
        first_role, second_role = (Role[part.upper()] for part in RELATIONS[relation])
        fits = self.have(firsts, first_role) & self.have(seconds, second_role)
        fits &= abs(seconds - firsts) <= MAX_DISTANCE
        keys, _ = tally(firsts[fits] * len(self.labels) + seconds[fits])
        return np.divmod(keys, len(self.labels))

    def heads(self, positions: Array) -> Array:
        """Return the head of each token, or 0."""
        distances = self._distances.take(positions)
        return np.where(distances, positions + distances, 0)

    def labelled(self, *labels: str) -> Array:
        """Return the positions of the tokens that have one of some labels."""
        for label in labels:
            if label not in self._labelled:
                self._labelled[label] = (self.labels == LABEL_IDS[label]).nonzero()[0]
        return np.concatenate([self._labelled[label] for label in labels])

    def have(self, positions: Array, role: Role) -> Array:
        """Say of each token whether its word has a role."""
        return np.asarray(self.roles.take(positions) & role.value != 0)

    def dependent(self, heads: Array, *labels: str) -> Array:
        """Return the first dependent of each token that has one of some labels, or 0."""
        return self._by_head(self.labelled(*labels)).take(heads)

    @cached_property
    def particles(self) -> Array:
        """The position of the particle of the verb at each position, or 0."""
        return self._by_head(self.pairs("phrasal-verb")[1])

    def _by_head(self, dependents: Array) -> Array:
        table = np.zeros(len(self.labels), np.int64)
        table[self.heads(dependents[::-1])] = dependents[::-1]
        table[0] = 0
        return table

    def _arcs(self, *labels: str) -> Pairs:
        """Return the heads and the dependents of the arcs with some labels."""
        dependents = self.labelled(*labels)
        return self.heads(dependents), dependents

    def _objects(self) -> Pairs:
        return self._arcs("obj", "nsubj:pass", "obl:patient")

    def _subjects(self) -> Pairs:
        verbs, subjects = self._arcs("nsubj", "obl:agent")
        return subjects, verbs

    def _prepositions(self) -> Pairs:
        """Return each preposition that opens a dependent of the word before it, and that word."""
        nouns, prepositions = self._arcs("case", "mark")
        governors = self.heads(nouns)
        gaps = prepositions - governors
        is_next = (gaps == 1) | (gaps == 2) & (self.heads(prepositions - 1) == governors)
        return governors[is_next], prepositions[is_next]

    def _phrasal_verbs(self) -> Pairs:
        verbs, particles = self._arcs("compound:prt", "advmod")
        return verbs[particles > verbs], particles[particles > verbs]

    def _modifiers(self, label: str) -> Pairs:
        heads, modifiers = self._arcs(label)
        return modifiers, heads


_FINDERS: dict[str, Callable[[Trees], Pairs]] = {
    "verb-object": Trees._objects,
    "subject-verb": Trees._subjects,
    "verb-preposition": Trees._prepositions,
    "phrasal-verb": Trees._phrasal_verbs,
    "adjective-noun": lambda trees: trees._modifiers("amod"),
    "noun-noun": lambda trees: trees._modifiers("compound"),
    "noun-preposition": Trees._prepositions,
    "adjective-preposition": Trees._prepositions,
    "adverb-verb": lambda trees: trees._modifiers("advmod"),
    "adverb-adjective": lambda trees: trees._modifiers("advmod"),
}
