"""Reads grammatical relations off dependency trees. This is the one definition of each."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.languages.arcs import LABEL_IDS, MAX_DISTANCE, Role, distances_in, labels_in
from xgrasp.store.collocations import MEASURE_NOUN, PHRASAL_VERB, RELATIONS, VERB_OBJECT
from xgrasp.store.sorted_keys import values_of

Pairs = tuple[Array, Array]
"""The positions of the first words of some pairs, and those of their second words."""

_MOST_BETWEEN = 2
_IN_ONE_TOKEN = {VERB_OBJECT: Role.HOLDS_OBJECT, MEASURE_NOUN: Role.HOLDS_MEASURE}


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
        keys = np.sort(firsts[fits] * len(self.labels) + seconds[fits])
        return np.divmod(keys, len(self.labels))

    def collocations(self, relation: str) -> Pairs:
        """Return the pairs that are counted as collocations.

        A token that holds both words is paired with itself.
        """
        firsts, seconds = self.pairs(relation)
        if role := _IN_ONE_TOKEN.get(relation):
            whole = (self.roles & role.value != 0).nonzero()[0]
            places = firsts.searchsorted(whole)
            firsts, seconds = np.insert(firsts, places, whole), np.insert(seconds, places, whole)
        kept = ~(self.have(firsts, Role.INDEFINITE) | self.have(seconds, Role.INDEFINITE))
        return firsts[kept], seconds[kept]

    def arcs(self, *labels: str) -> Pairs:
        """Return the heads and the dependents of the arcs that have one of some labels."""
        dependents = self.labelled(*labels)
        return self.heads(dependents), dependents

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

    def are(self, positions: Array, *labels: str) -> Array:
        """Say of each token whether it has one of some labels."""
        own = self.labels.take(positions)
        return np.asarray(np.logical_or.reduce([own == LABEL_IDS[label] for label in labels]))

    def have(self, positions: Array, role: Role) -> Array:
        """Say of each token whether its word has a role."""
        return np.asarray(self.roles.take(positions) & role.value != 0)

    def dependent(self, heads: Array, *labels: str) -> Array:
        """Return the first dependent of each token that has one of some labels, or 0."""
        own, dependents = self.arcs(*labels)
        order = np.lexsort((dependents, own))
        return np.asarray(values_of(own.take(order), dependents.take(order), heads) * (heads != 0))

    @cached_property
    def particles(self) -> Array:
        """The position of the particle of the verb at each position, or 0."""
        verbs, particles = self.pairs(PHRASAL_VERB)
        table = np.zeros(len(self.labels), np.int64)
        table[verbs[::-1]] = particles[::-1]
        return table


def _objects(trees: Trees) -> Pairs:
    """Return verbs and their objects, which a passive makes subjects."""
    verbs, objects = trees.arcs("obj", "nsubj:pass", "obl:patient")
    # In 把书放在桌上, the verb has taken in the 在 of another object, and 放在 书 is no phrase.
    moved = trees.are(objects, "obl:patient").nonzero()[0]
    if len(moved):
        doubled = moved[trees.dependent(verbs[moved], "obj") != 0]
        return np.delete(verbs, doubled), np.delete(objects, doubled)
    return verbs, objects


def _subjects(trees: Trees) -> Pairs:
    verbs, subjects = trees.arcs("nsubj", "obl:agent")
    return subjects, verbs


def _prepositions(trees: Trees) -> Pairs:
    """Return the prepositions that follow, but for adverbs, the word that their phrase modifies.

    After an object, a phrase that modifies the verb counts for the noun: "pay attention to".
    """
    phrases, prepositions = trees.arcs("case", "mark")
    is_clause = trees.have(prepositions, Role.INFINITIVE_MARKER)
    is_clause |= trees.dependent(phrases, "nsubj", "nsubj:pass") != 0
    kept = ~(is_clause & trees.are(prepositions, "mark") | trees.are(phrases, "obl:agent", "conj"))
    governors, prepositions = trees.heads(phrases[kept]), prepositions[kept]
    previous = prepositions - 1
    is_object = trees.are(previous, "obj") & (trees.heads(previous) == governors)
    governors = np.where(is_object, previous, governors)
    kept = _adjoin(trees, governors, prepositions, "advmod", "compound:prt")
    return governors[kept], prepositions[kept]


def _adjoin(trees: Trees, lefts: Array, rights: Array, *labels: str) -> Array:
    """Say whether two tokens are in order, with at most a few of some labels between them."""
    previous = rights - 1
    for _ in range(_MOST_BETWEEN):
        previous -= (previous > lefts) & trees.are(previous, *labels)
    return np.asarray(previous == lefts)


def _particles(trees: Trees) -> Pairs:
    verbs, particles = trees.arcs("compound:prt", "advmod")
    return verbs[particles > verbs], particles[particles > verbs]


def _modifiers(label: str, trees: Trees) -> Pairs:
    """Return the modifiers that come before their heads, and those heads."""
    heads, modifiers = trees.arcs(label)
    return modifiers[modifiers < heads], heads[modifiers < heads]


def _adverbs(trees: Trees) -> Pairs:
    verbs, adverbs = trees.arcs("advmod")
    # An adverb that stands further before its verb is about the whole sentence.
    kept = (adverbs > verbs) | _adjoin(trees, adverbs, verbs, "aux", "aux:pass", "mark:adv")
    return adverbs[kept], verbs[kept]


def _measures(trees: Trees) -> Pairs:
    """Return measure words and the nouns after them, whether or not a number links the two."""
    nouns, measures = trees.arcs("clf", "nummod", "det")
    is_number = trees.are(nouns, "nummod", "det")
    nouns = np.where(is_number, trees.heads(nouns), nouns)
    return measures[measures < nouns], nouns[measures < nouns]


def _coverbs(trees: Trees) -> Pairs:
    """Return the prepositions whose phrase comes before the word that it modifies: 对 … 负责."""
    phrases, coverbs = trees.arcs("case")
    governors = trees.heads(phrases)
    kept = trees.are(phrases, "obl", "obl:patient") & (coverbs < phrases) & (phrases < governors)
    return coverbs[kept], governors[kept]


_FINDERS: dict[str, Callable[[Trees], Pairs]] = {
    "verb-object": _objects,
    "subject-verb": _subjects,
    "verb-preposition": _prepositions,
    "phrasal-verb": _particles,
    "adjective-noun": partial(_modifiers, "amod"),
    "noun-noun": partial(_modifiers, "compound"),
    "noun-preposition": _prepositions,
    "adjective-preposition": _prepositions,
    "adverb-verb": _adverbs,
    "adverb-adjective": partial(_modifiers, "advmod"),
    "measure-noun": _measures,
    "coverb-verb": _coverbs,
    "coverb-adjective": _coverbs,
    "subject-adjective": _subjects,
}
