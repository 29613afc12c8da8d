"""Reads grammatical relations off dependency trees. This is the one definition of each."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.index.counting import tally
from xgrasp.languages.arcs import LABEL_IDS, MAX_DISTANCE, Role, distances_in, labels_in
from xgrasp.store.collocations import PHRASAL_VERB, RELATIONS
from xgrasp.store.sorted_keys import values_of

Pairs = tuple[Array, Array]
"""The positions of the first words of some pairs, and those of their second words."""

_SUBJECTS = ("nsubj", "nsubj:pass")
_MOST_BETWEEN = 2


class Trees:
    """Whole sentences with a boundary before and after each, as in a token store.

    `arcs` and `roles` have an entry for each position. Position 0, a boundary, stands for none.
    """

    def __init__(self, arcs: Array, roles: Array) -> None:
        self.labels, self.roles = labels_in(arcs), roles
        self._distances = distances_in(arcs)
        self._labelled: dict[str, Array] = {}

    def pairs(self, relation: str, implied: bool = False) -> Pairs:
        """Return the pairs in one of `RELATIONS`, in the order of their first words.

        `implied` adds those that no single arc joins: "the role played", "gain skill and tact".
        They are less often right, and are not counted as collocations.
        """
        firsts, seconds = _FINDERS[relation](self, implied)
        first_role, second_role = (Role[part.upper()] for part in RELATIONS[relation])
        fits = self.have(firsts, first_role) & self.have(seconds, second_role)
        fits &= abs(seconds - firsts) <= MAX_DISTANCE
        # A pair may be implied in two ways.
        keys, _ = tally(firsts[fits] * len(self.labels) + seconds[fits])
        return np.divmod(keys, len(self.labels))

    def collocations(self, relation: str) -> Pairs:
        """Return the pairs that are counted as collocations."""
        firsts, seconds = self.pairs(relation)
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
        return _first_by_head(*self.arcs(*labels), heads)

    @cached_property
    def particles(self) -> Array:
        """The position of the particle of the verb at each position, or 0."""
        verbs, particles = self.pairs(PHRASAL_VERB)
        table = np.zeros(len(self.labels), np.int64)
        table[verbs[::-1]] = particles[::-1]
        return table


def _first_by_head(heads: Array, dependents: Array, wanted: Array) -> Array:
    order = np.lexsort((dependents, heads))
    return np.asarray(values_of(heads.take(order), dependents.take(order), wanted) * (wanted != 0))


def _objects(trees: Trees, implied: bool) -> Pairs:
    stated = trees.arcs("obj", "nsubj:pass", "obl:patient")
    if not implied:
        return stated
    pairs = _joined(stated, _shared_objects(trees), _modified_objects(trees))
    return _with_lists(trees, _with_referents(trees, pairs))


def _subjects(trees: Trees, implied: bool) -> Pairs:
    pairs = trees.arcs("nsubj", "obl:agent")
    verbs, subjects = _with_lists(trees, _with_referents(trees, pairs)) if implied else pairs
    return subjects, verbs


def _shared_objects(trees: Trees) -> Pairs:
    """Return the objects that depend on another verb than their own."""
    firsts, seconds = trees.arcs("conj")
    own, shared = trees.dependent(np.stack([seconds, firsts]), "obj")
    # collect and store data
    backward = (seconds - firsts == 2) & (shared == 0)
    forward = (own == 0) & (shared > seconds)
    # data were collected and stored
    passive = trees.have(seconds, Role.PARTICIPLE)
    passive &= trees.dependent(seconds, *_SUBJECTS, "obj", "aux") == 0
    # a decision has to be made
    governors, complements = trees.arcs("xcomp")
    raised = trees.dependent(complements, "aux:pass") != 0
    raised &= trees.dependent(governors, "obj") == 0
    return _joined(
        (firsts[backward], own[backward]),
        (seconds[forward], shared[forward]),
        (seconds[passive], trees.dependent(firsts[passive], "nsubj:pass")),
        (complements[raised], trees.dependent(governors[raised], *_SUBJECTS)),
    )


def _modified_objects(trees: Trees) -> Pairs:
    """Return the objects that their own verb modifies: the role played; the role they play."""
    nouns, verbs = trees.arcs("acl", "acl:relcl")
    is_passive = trees.have(verbs, Role.PARTICIPLE) & trees.are(verbs, "acl")
    is_passive &= trees.dependent(verbs, *_SUBJECTS, "aux") == 0
    subjects = trees.dependent(verbs, "nsubj")
    has_gap = (
        trees.are(verbs, "acl:relcl") & (subjects != 0) & ~trees.have(nouns, Role.CIRCUMSTANCE)
    )
    has_gap &= trees.dependent(verbs, "obj", "xcomp", "ccomp") == 0
    # A relative pronoun, or a preposition that is left without its noun, fills the gap.
    heads, others = trees.arcs("nsubj", "obl", "advmod", "case")
    fills = trees.have(others, Role.RELATIVE) | trees.have(others, Role.PREPOSITION) & (
        others > heads
    )
    has_gap &= _first_by_head(heads[fills], others[fills], verbs) == 0
    return verbs[is_passive | has_gap], nouns[is_passive | has_gap]


def _with_referents(trees: Trees, pairs: Pairs) -> Pairs:
    """Add the nouns that a verb's relative pronoun or amount stands for."""
    verbs, nouns = pairs
    is_relative = trees.have(nouns, Role.RELATIVE) & trees.are(verbs, "acl:relcl")
    nouns = np.where(is_relative, trees.heads(verbs), nouns)
    is_amount = trees.have(nouns, Role.AMOUNT)
    measured = trees.dependent(nouns[is_amount], "nmod")
    measured *= trees.have(trees.dependent(measured, "case"), Role.PARTITIVE)
    return _joined((verbs, nouns), (verbs[is_amount], measured))


def _with_lists(trees: Trees, pairs: Pairs) -> Pairs:
    """Pair each head with the rest of the list that its dependent begins."""
    heads, dependents = pairs
    firsts, others = trees.arcs("conj")
    # A word with a subject or a preposition of its own is no mere item of the list.
    is_item = (firsts != 0) & (trees.dependent(others, *_SUBJECTS, "cop", "case") == 0)
    order = firsts[is_item].argsort()
    firsts, others = firsts[is_item][order], others[is_item][order]
    starts = firsts.searchsorted(dependents)
    counts = firsts.searchsorted(dependents, "right") - starts
    return _joined(pairs, (heads.repeat(counts), others.take(ranges(starts, counts))))


def _prepositions(trees: Trees, implied: bool) -> Pairs:
    """Return the prepositions that follow, but for adverbs, the word that their phrase modifies.

    After an object, a phrase that modifies the verb counts for the noun: "pay attention to".
    """
    phrases, prepositions = trees.arcs("case", "mark")
    is_clause = trees.have(prepositions, Role.INFINITIVE_MARKER)
    is_clause |= trees.dependent(phrases, *_SUBJECTS) != 0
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


def _particles(trees: Trees, implied: bool) -> Pairs:
    verbs, particles = trees.arcs("compound:prt", "advmod")
    return verbs[particles > verbs], particles[particles > verbs]


def _modifiers(label: str, trees: Trees, implied: bool) -> Pairs:
    """Return the modifiers that come before their heads, and those heads."""
    heads, modifiers = _with_lists(trees, trees.arcs(label)) if implied else trees.arcs(label)
    return modifiers[modifiers < heads], heads[modifiers < heads]


def _adverbs(trees: Trees, implied: bool) -> Pairs:
    verbs, adverbs = _with_lists(trees, trees.arcs("advmod")) if implied else trees.arcs("advmod")
    # An adverb that stands further before its verb is about the whole sentence.
    kept = (adverbs > verbs) | _adjoin(trees, adverbs, verbs, "aux", "aux:pass")
    return adverbs[kept], verbs[kept]


def _joined(*parts: Pairs) -> Pairs:
    firsts, seconds = map(np.concatenate, zip(*parts, strict=True))
    return firsts, seconds


_FINDERS: dict[str, Callable[[Trees, bool], Pairs]] = {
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
}
