"""A token's arc: which token it depends on, and how, in the terms of Universal Dependencies.

An arc is a uint16. Its low byte is the head's position less the token's own, signed, and its high
byte is an index in `LABELS`. The arc 0 says nothing: it is that of a boundary or an unparsed token.
"""

from enum import IntFlag, auto

import numpy as np

from alignment.arrays.ragged import Array

_LABELS = """
    root dep punct nsubj nsubj:pass obj iobj obl obl:agent obl:patient obl:unmarked csubj ccomp
    xcomp advcl acl acl:relcl advmod amod nmod nmod:poss nummod appos compound compound:prt
    case det clf mark aux aux:pass cop cc conj expl fixed flat list parataxis discourse vocative
    dislocated orphan goeswith reparandum mark:adv
"""
LABELS = ("", *_LABELS.split())
"""Models store the indices, so the list only grows at the end."""
LABEL_IDS = {label: index for index, label in enumerate(LABELS)}

MAX_DISTANCE = 127
"""A token that is further from its head keeps its label, but has no head."""

# The names of earlier versions of Universal Dependencies.
_RENAMED = {
    "dobj": "obj",
    "nsubjpass": "nsubj:pass",
    "auxpass": "aux:pass",
    "neg": "advmod",
    "obl:tmod": "obl:unmarked",
    "obl:npmod": "obl:unmarked",
}


class Role(IntFlag):
    """What a word can be in a relation. The first seven are the parts that relations name."""

    VERB = auto()
    NOUN = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    PREPOSITION = auto()
    PARTICLE = auto()
    MEASURE = auto()
    INFINITIVE_MARKER = auto()
    AMOUNT = auto()
    """Only measures another noun: "a range of services"."""
    PARTITIVE = auto()
    """Joins an amount to that noun."""
    INDEFINITE = auto()
    """Is tagged as a noun, but says too little to be listed as a collocate."""
    HOLDS_OBJECT = auto()
    """Is a verb and its object in one token."""
    HOLDS_MEASURE = auto()
    """Is a measure word and its noun in one token."""


def label_id(deprel: str) -> int:
    """Return the label for CoNLL-U's DEPREL, without a subtype that we lack; 0 if it is unknown."""
    name = _RENAMED.get(deprel.lower(), deprel.lower())
    return LABEL_IDS.get(name) or LABEL_IDS.get(name.partition(":")[0], 0)


def pack_arcs(distances: Array, labels: Array) -> Array:
    """Return arcs, given each head's position less its token's (0 for none) and each label's id."""
    near = np.where(np.abs(distances) <= MAX_DISTANCE, distances, 0)
    return np.asarray(labels.astype(np.uint16) << 8 | near.astype(np.uint8))


def distances_in(arcs: Array) -> Array:
    """Return each head's position less its token's, or 0 where there is no head."""
    return arcs.astype(np.int8)


def labels_in(arcs: Array) -> Array:
    """Return the index in `LABELS` of each arc's label."""
    return (arcs >> 8).astype(np.uint8)
