"""The pairs of a noun that the segmenter cuts into several tokens, such as 电子邮件."""

from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.index.counting import tally
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.recounting import Sightings, best_sightings
from xgrasp.index.slots import lemma_slot
from xgrasp.languages.arcs import MAX_DISTANCE
from xgrasp.store.collocations import FIRST, SECOND, lemmas_in, pair_keys
from xgrasp.store.particles import ParticleTable, Uses
from xgrasp.store.snapshot import Corpus
from xgrasp.store.sorted_keys import is_among, values_of
from xgrasp.store.tokens import TokenStore


def compound_ends(store: TokenStore, lemmas: Sequence[int]) -> Array:
    """Return the position of the last token of each use of some lemmas in a row, as a noun."""
    slots = [lemma_slot(store, [lemma]) for lemma in lemmas]
    slots[-1] = slots[-1].tagged(store.language.tagset.tags("noun"))
    return np.sort(phrase_starts(store, slots)).astype(np.int64) + len(lemmas) - 1


def _with_word_at(seen: Sightings, side: int, places: Array) -> Sightings:
    """Return the pairs whose word on one side is at one of some ascending places."""
    reach, kind = MAX_DISTANCE * (side == SECOND), seen.positions.dtype
    bounds = np.add.outer([-reach, reach + 1], places).clip(0, min(np.iinfo(kind).max, 2**62))
    lows, highs = seen.positions.searchsorted(bounds.astype(kind))
    lows[1:] = np.maximum(lows[1:], highs[:-1])
    near = seen.take(ranges(lows, highs - lows))
    own = near.positions.astype(np.int64) + near.distances * (side == SECOND)
    return near.take(is_among(places, own))


class CompoundTable(ParticleTable):
    """One side of one relation, with only the pairs of one compound, under its last lemma."""

    def __init__(self, corpus: Corpus, relation: str, side: int, lemmas: Sequence[int]) -> None:
        store, stage = corpus.tokens, corpus.parts["collocations"]
        super().__init__(stage)
        ends = compound_ends(store, lemmas)
        seen = Sightings(*(stage[name] for name in Sightings.files(relation)))
        seen = _with_word_at(seen, side, ends)
        # The compound's own first words are no collocates of it.
        back = seen.distances * (1 if side == SECOND else -1)
        seen = seen.take((back < 0) | (back >= len(lemmas)))
        seen = seen._replace(positions=seen.positions.astype(np.int64))
        keys = seen.keys(store, relation)
        self._keys, self._counts = tally(keys)
        owners = self._keys.searchsorted(keys)
        self._best = best_sightings(store, self.whole.sentence_quality, seen, owners)
        self.own_margins = np.array([len(keys)]), np.array([len(ends)])
        """How often the compound is in the relation, and occurs at all."""

    def uses(self, relation: str, side: int, lemma: int) -> tuple[Uses, Array]:
        """Return the compound's pairs, and their counts."""
        firsts, seconds = (lemmas_in(self._keys, each) for each in (FIRST, SECOND))
        return Uses(firsts, seconds, np.zeros_like(firsts)), self._counts

    def counts(self, relation: str, uses: Uses) -> Array:
        """Return how often each pair was seen."""
        return values_of(self._keys, self._counts, pair_keys(relation, uses.firsts, uses.seconds))

    def examples(self, relation: str, uses: Uses) -> Array:
        """Return the positions of each pair's words in its best sentence; the compound's last."""
        best = self._best.take(self._keys.searchsorted(pair_keys(relation, *uses[:2])))
        return np.column_stack([best.positions, best.positions + best.distances])
