"""How likely the two sides of a pair are to translate each other.

Mismatched sides get confident links too, so the links are judged by what the rest of the bitext
says of them. Each token has a likelihood ratio: the chance that its translation is the word that
it is linked to, over the chance that any sentence of that length has the word. A token that lacks
its usual partners counts against the pair, and an unknown one counts for nothing.
"""

from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.index.counting import group
from xgrasp.index.equivalents import Lexicon, frequencies, lemmas_at, pair_keys
from xgrasp.index.hashing import scramble
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore

DOUBTFUL = 0.5
"""Under this score, the words speak against a translation."""

_SMOOTHING = 2.0
_MOST_EXPECTED = 0.9
"""However faithfully a word was translated so far, it may be left out this time."""
_DECIMALS = 4


class PairScores:
    """Scores from 0 to 1: the logistic of the mean log ratio, so that 0.5 is no evidence."""

    def __init__(self, bitext: Bitext) -> None:
        self._bitext = bitext

    def of_segments(self, segments: Array) -> Array:
        """Score stored segments, each without what its own links taught the model."""
        return self.of_records(Ragged(segments, np.arange(len(segments) + 1)))

    def of_records(self, segments: Ragged) -> Array:
        """Score rows of stored segments, each as one pair. An empty row scores 0."""
        bitext, rows = self._bitext, segments.row_numbers()
        sides = [segment_lemmas(store, segments.values) for store in (bitext.source, bitext.target)]
        found = self._evidence(sides, bitext.links.take(segments.values), is_stored=True)
        return _scores(*(np.bincount(rows, each, len(segments)) for each in found))

    def of_new(self, source: Ragged, target: Ragged, links: Ragged) -> Array:
        """Score other pairs, given their lemmas, with 0 for an unknown one."""
        return _scores(*self._evidence([source, target], links, is_stored=False))

    @cached_property
    def _lexicons(self) -> list[Lexicon]:
        return [Lexicon(self._bitext, side.tokens) for side in self._bitext.sides]

    def _evidence(self, sides: list[Ragged], links: Ragged, is_stored: bool) -> tuple[Array, Array]:
        """Return the sum of each pair's log ratios, and its number of tokens."""
        pairs = links.row_numbers()
        tokens = [side.offsets.take(pairs) + links.values[:, at] for at, side in enumerate(sides)]
        lemmas = [side.values.take(own) for side, own in zip(sides, tokens, strict=True)]
        counts = self._lexicons[0].link_counts(*lemmas)
        if is_stored:
            same = group(scramble(pair_keys(*lemmas).astype(np.uint64)) + pairs.astype(np.uint64))
            counts[same.order] -= same.counts.repeat(same.counts)
        evidence = np.zeros(len(links))
        for at, (side, lexicon) in enumerate(zip(sides, self._lexicons, strict=True)):
            shares = frequencies(lexicon.other, lemmas[1 - at]) / lexicon.other.token_count
            by_chance = -np.expm1(-sides[1 - at].lengths.take(pairs) * shares)
            uses = frequencies(lexicon.side, lemmas[at]) - is_stored + _SMOOTHING
            ratios = np.zeros(len(side.values))
            np.maximum.at(ratios, tokens[at], counts / np.maximum(uses * by_chance, 1e-12))
            expected = lexicon.repeated_links(side.values) / (
                frequencies(lexicon.side, side.values) + _SMOOTHING
            )
            ratios += 1 - _MOST_EXPECTED * np.minimum(expected, 1)
            evidence += np.bincount(side.row_numbers(), np.log(ratios), len(side))
        return evidence, sides[0].lengths + sides[1].lengths


def segment_lemmas(store: TokenStore, segments: Array) -> Ragged:
    """Return the lemmas of some sentences."""
    starts = store.sentence_offsets.take(segments)
    lengths = store.sentence_offsets.take(segments + 1) - starts - 1
    return Ragged(lemmas_at(store, ranges(starts, lengths)), offsets_of(lengths))


def _scores(evidence: Array, tokens: Array) -> Array:
    odds_against = np.exp(-evidence / np.maximum(tokens, 1))
    return np.asarray(np.round((tokens > 0) / (1 + odds_against), _DECIMALS))
