"""Tells a word's senses apart by how a bitext translates it in sentences like the user's."""

import math

import numpy as np

from xgrasp.pmi.terms import Term, occurrences
from xgrasp.thesaurus.context import Context
from xgrasp.thesaurus.pivoting import Pivot
from xgrasp.thesaurus.profiles import Profile, pooled

_SAMPLE = 1500
_MOST_RESEMBLANCE = 6
"""No single sentence, however alike, outweighs more than e to this power of the others."""
_SMOOTHING = 0.002


class Sense:
    """A term's translations, in general and with more weight for the sentences like a context."""

    def __init__(self, pivot: Pivot, context: Context, term: Term) -> None:
        starts = occurrences(pivot.side, term, _SAMPLE)
        resemblance = context.resemblance(pivot.side, term, starts)
        weights = np.exp(np.minimum(resemblance, _MOST_RESEMBLANCE))
        rows, positions = pivot.links(term, starts)
        lemmas = pivot.foreign_lemmas(positions)
        self._usual, self._here = (
            pooled([Profile(lemmas, (each / each.sum()).take(rows))])
            for each in (np.ones(len(starts)), weights)
        )

    def fit(self, translations: Profile) -> float:
        """Return the log of how much likelier the context makes another word's translations."""
        here, usual = (each.projection(translations) for each in (self._here, self._usual))
        return math.log((here + _SMOOTHING) / (usual + _SMOOTHING))
