"""Counts and quotes a wording, as evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xgrasp.check.reference import Reference
from xgrasp.check.results import Usage
from xgrasp.grasp.examples import Examples
from xgrasp.index.matcher import Step, hit_count, in_order
from xgrasp.index.slots import tag_slot, word_slot
from xgrasp.languages.tagset import WordClass


@dataclass(frozen=True)
class Verb:
    """A word that is counted only as a verb, since "contact with" is right for the noun."""

    lemma: str

    def __str__(self) -> str:
        return self.lemma


Item = str | Verb | int | tuple[WordClass, ...]
Wording = Sequence[Item]
"""Words in order. A number is up to so many determiners and adjectives; a tuple, some classes."""

_MODIFIERS: tuple[WordClass, ...] = ("determiner", "possessive", "number", "adjective")


def usage_of(references: Sequence[Reference], wording: Wording) -> Usage:
    """Return a wording's hits in all the corpora, and an example from the first that has one."""
    count, example = 0, None
    for reference in references:
        placements = in_order(reference.store, [_step(reference, item) for item in wording])
        count += hit_count(placements)
        if placements and example is None:
            commonest = max(placements, key=lambda each: len(each.starts))
            firsts = Examples.sample(np.asarray(commonest.starts), 1)
            example = Examples(reference.corpus).best(firsts, firsts + commonest.width - 1, 1)[0]
    shown = (
        "…" if isinstance(item, tuple) else str(item)
        for item in wording
        if not isinstance(item, int)
    )
    return Usage(" ".join(shown), count, example)


def _step(reference: Reference, item: Item) -> Step:
    store = reference.store
    if isinstance(item, str):
        return Step(word_slot(store, item))
    if isinstance(item, Verb):
        return Step(word_slot(store, item.lemma).tagged(store.language.tagset.tags("verb")))
    if isinstance(item, int):
        return Step(tag_slot(store, *store.language.tagset.tags(*_MODIFIERS)), 0, item)
    return Step(tag_slot(store, *store.language.tagset.tags(*item)))
