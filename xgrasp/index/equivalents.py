"""What each word of a bitext is linked to, in either direction."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, offsets_of, ranges
from xgrasp.index.counting import tally
from xgrasp.store.snapshot import Bitext
from xgrasp.store.sorted_keys import values_of
from xgrasp.store.tokens import TokenStore

_LEMMA_BITS = 32


def pair_keys(lemmas: Array, others: Array) -> Array:
    """Return one number for each pair of lemmas, ordered by the first."""
    keys: Array = lemmas.astype(np.int64) << _LEMMA_BITS | others
    return keys


def split_keys(keys: Array) -> tuple[Array, Array]:
    """Undo `pair_keys`."""
    return keys >> _LEMMA_BITS, keys & ((1 << _LEMMA_BITS) - 1)


def frequencies(tokens: TokenStore, lemmas: Array) -> Array:
    """Return how often each lemma occurs."""
    offsets = tokens.postings.offsets
    counts: Array = offsets[lemmas + 1] - offsets[lemmas]
    return counts


def lemmas_at(tokens: TokenStore, positions: Array) -> Array:
    """Return the lemma at each position; beyond either end, the boundary's."""
    return tokens.word_lemmas.take(tokens.words.take(positions, mode="clip"))


class Links(NamedTuple):
    """The links of some segments."""

    rows: Array
    """The index of each link's segment, among those that were asked for."""
    own: Array
    """The position of its token in `Lexicon.side`."""
    other: Array
    """The position of its token in `Lexicon.other`."""


@dataclass(frozen=True)
class Equivalents:
    """One word's translations, most often linked first."""

    lemmas: Array
    """Ids in the other side's `lemmas`."""
    counts: Array
    forward: Array
    """The probability that an occurrence of the word is linked to this translation."""
    backward: Array
    """The probability that an occurrence of this translation is linked to the word."""


class Lexicon:
    """The translations of the lemmas of `side`, which is `bitext.source` or `bitext.target`."""

    def __init__(self, bitext: Bitext, side: TokenStore) -> None:
        names = ("source", "target") if side is bitext.source else ("target", "source")
        self.side, self._bitext = side, bitext
        self.other = bitext.target if side is bitext.source else bitext.source
        stage = bitext.parts["equivalents"]
        self._keys, self._counts = stage[f"{names[0]}/keys"], stage[f"{names[0]}/counts"]
        self.is_word, self.other_is_word = (stage[f"{name}/is_word"] for name in names)

    def links_of(self, segments: Array) -> Links:
        """Return the links of some segments."""
        links, column = self._bitext.links, int(self.side is not self._bitext.source)
        starts = links.offsets.take(segments)
        counts = links.offsets.take(segments + 1) - starts
        pairs = links.values.take(ranges(starts, counts), axis=0)
        own = self.side.sentence_offsets.take(segments).repeat(counts) + pairs[:, column]
        other = self.other.sentence_offsets.take(segments).repeat(counts) + pairs[:, 1 - column]
        return Links(np.arange(len(segments)).repeat(counts), own, other)

    def equivalents(self, lemma: int, top: int | None = None) -> Equivalents:
        """Return the words that a lemma is linked to, without punctuation."""
        start, stop = np.searchsorted(self._keys, [lemma << _LEMMA_BITS, lemma + 1 << _LEMMA_BITS])
        others = split_keys(self._keys[start:stop])[1]
        words = self.other_is_word[others]
        others, counts = others[words], self._counts[start:stop][words].astype(np.int64)
        order = np.argsort(-counts, kind="stable")[:top]
        others, counts = others[order], counts[order]
        forward = counts / len(self.side.postings[lemma])
        backward = counts / frequencies(self.other, others)
        return Equivalents(others, counts, np.minimum(forward, 1), np.minimum(backward, 1))

    def translations(self, lemma: str, top: int | None = None) -> dict[str, float]:
        """Return the `forward` probability of each translation; Chinese is folded, in and out."""
        known = self.side.lemmas.find(lemma)
        if not known:
            return {}
        found = self.equivalents(known, top)
        return dict(zip(self.other.lemmas.take(found.lemmas), found.forward.tolist(), strict=True))

    def strengths(self, lemmas: Array, others: Array) -> Array:
        """Return the geometric mean of `forward` and `backward` for each pair of lemmas."""
        products = frequencies(self.side, lemmas) * frequencies(self.other, others)
        return np.asarray(self.link_counts(lemmas, others) / np.sqrt(np.maximum(products, 1)))

    def repeated_links(self, lemmas: Array) -> Array:
        """Return how many of each lemma's links are to a word that it meets more than once."""
        known = self._repeated_links
        # Summing the whole table would take a large part of a cold query's time.
        if len(new := tally(lemmas[known.take(lemmas) == 0].astype(np.int64))[0]):
            starts, stops = (
                self._keys.searchsorted(each << _LEMMA_BITS) for each in (new, new + 1)
            )
            counts = self._counts.take(ranges(starts, stops - starts))
            sums = offsets_of(counts * (counts > 1)).take(offsets_of(stops - starts))
            known[new] = np.diff(sums) + 1
        return np.asarray(known.take(lemmas) - 1)

    @cached_property
    def _repeated_links(self) -> Array:
        """For each lemma, one more than its number, or 0 until that is asked for."""
        return np.zeros(len(self.side.lemmas), np.int64)

    def link_counts(self, lemmas: Array, others: Array) -> Array:
        """Return how often each lemma is linked to its counterpart in `others`."""
        keys = pair_keys(lemmas, others)
        # Keys are found faster in their order.
        order, counts = keys.argsort(axis=None), np.empty(keys.size, np.int64)
        counts[order] = values_of(self._keys, self._counts, keys.take(order))
        return counts.reshape(keys.shape)
