"""A greedy left-to-right tagger for any language: a linear model over hashed features, in 8 bits.

A feature's weights for all the tags lie side by side, from the place that its hash names. Most are
zero, so features can overlap, and the whole model is one array with no keys.
"""

from dataclasses import dataclass, fields
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from xgrasp.languages.generic.known_words import KnownWords
from xgrasp.languages.generic.scoring import row_adder

ROW = 64
"""The weights read for one feature: the tags, rounded up to what the processor adds at once."""

# Besides the traits of five neighbouring words, a feature can use these facts about the sentence.
_HISTORY = (
    "casing",  # whether the sentence is written with capitals, with none, or as a title
    "last_token",
    "tag-1",
    "tag-2",
    "tag-3",
    "verb_tag",  # of the latest verb
    "verb",
    "anchor_tag",  # of the latest token that is no adverb
    "anchor",
    "opener",  # the latest token that cannot be inside a noun phrase
    "quotes",
    "verb_ahead",  # the likeliest tag of the next word that is usually a verb
)
_WINDOW = 5
TRAITS = 11
"""A language describes a word by so many numbers: its hash first, and its `KnownWords` row last."""
WORD, BEST_TAG, CANDIDATES = 0, 8, 10
FACTS = len(_HISTORY) + _WINDOW * TRAITS + 1
(_CASING, _LAST_TOKEN, _TAG_1, _TAG_2, _TAG_3, _VERB_TAG, _VERB) = range(7)
(_ANCHOR_TAG, _ANCHOR, _OPENER, _QUOTES, _VERB_AHEAD, _NEIGHBOURS) = range(7, 13)

_LOOKAHEAD = 12
_sum_rows = row_adder(ROW)


class Landmarks(NamedTuple):
    """Sets of tags, as bits, by which the tagger follows its way through a sentence."""

    verbs: int
    adverbs: int
    noun_phrase: int
    opening_quote: int = 0
    closing_quote: int = 0


def templates(features: str, traits: type[IntEnum]) -> Array:
    """Return the three facts that each feature combines; the last fact is always 0."""
    names = list(_HISTORY)
    for distance in ("-2", "-1", "", "+1", "+2"):
        names += [trait.name.lower() + distance for trait in traits]
    rows = [[names.index(name) for name in feature.split()] for feature in features.split(",")]
    return np.array([[*row, FACTS - 1, FACTS - 1][:3] for row in rows], np.uint8)


@dataclass(frozen=True)
class Tagger:
    """A trained model."""

    lexicon: KnownWords
    templates: Array
    weights: Array
    """A power of two of them, and one `ROW` more."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `save` wrote."""
        with np.load(folder / "tagger.npz") as arrays:
            lexicon = KnownWords(*(arrays[field.name] for field in fields(KnownWords)))
            return cls(lexicon, arrays["templates"], arrays["weights"])

    def save(self, folder: Path) -> None:
        """Write the model as plain arrays, uncompressed so that it loads at once."""
        lexicon = vars(self.lexicon)
        np.savez(folder / "tagger.npz", templates=self.templates, weights=self.weights, **lexicon)

    def tag(self, sentences: Ragged, traits: Array, casings: Array, landmarks: Landmarks) -> Array:
        """Return the tag of each token, given its row of `traits`, whose last row is of zeros."""
        tags = np.zeros(len(sentences.values), np.uint8)
        _tag_sentences(
            np.array(sentences.values, np.int32),
            np.array(sentences.offsets, np.int64),
            casings,
            traits,
            landmarks,
            self.templates,
            self.weights,
            tags,
            np.zeros(FACTS, np.int64),
            np.zeros(len(self.templates), np.uint64),
            np.zeros(ROW, np.int16),
        )
        return tags


@kernel
def _tag_sentences(
    words: Array,
    offsets: Array,
    casing: Array,
    traits: Array,
    landmarks: Landmarks,
    templates: Array,
    weights: Array,
    tags: Array,
    facts: Array,
    rows: Array,
    scores: Array,
) -> None:
    for sentence in range(len(casing)):
        start, stop = offsets[sentence], offsets[sentence + 1]
        if start < stop:
            begin_sentence(facts, casing[sentence], traits[words[stop - 1], WORD])
        for token in range(start, stop):
            candidates = traits[words[token], CANDIDATES]
            tag = traits[words[token], BEST_TAG]
            if candidates != 1 << tag:
                look_around(facts, traits, words, start, token, stop, landmarks.verbs)
                score_tags(facts, templates, weights, rows, scores)
                tag = best_tag(scores, candidates)
            tags[token] = tag
            remember(facts, traits[words[token], WORD], tag, landmarks)


@kernel
def begin_sentence(facts: Array, casing: int, last_token: int) -> None:
    """Forget the sentence before."""
    for fact in range(_NEIGHBOURS):
        facts[fact] = 0
    facts[_CASING] = casing
    facts[_LAST_TOKEN] = last_token


@kernel
def look_around(
    facts: Array, traits: Array, words: Array, start: int, token: int, stop: int, verbs: int
) -> None:
    """Fill in the facts about the words around a token."""
    for neighbour in range(_WINDOW):
        place = token + neighbour - _WINDOW // 2
        word = np.uint64(words[place] if start <= place < stop else len(traits) - 1)
        for trait in range(TRAITS):
            facts[_NEIGHBOURS + neighbour * TRAITS + trait] = traits[word, trait]
    facts[_VERB_AHEAD] = 0
    for place in range(token + 1, min(stop, token + _LOOKAHEAD)):
        tag = traits[words[place], BEST_TAG]
        if verbs >> tag & 1:
            facts[_VERB_AHEAD] = tag
            break


@kernel
def score_tags(facts: Array, templates: Array, weights: Array, rows: Array, scores: Array) -> None:
    """Find each feature's row of weights, and sum them."""
    mask = len(weights) - ROW - 1
    for feature in range(len(templates)):
        value = feature + 1
        for part in range(3):
            value = (value + facts[templates[feature, part]]) * 0x2545F4914F6CDD1D
            value ^= value >> 32
        rows[feature] = value & mask
    _sum_rows(weights, rows, scores)


@kernel
def best_tag(scores: Array, candidates: int) -> int:
    """Return the candidate with the highest score."""
    best, tag = 0, 0
    while candidates >> tag:
        if candidates >> tag & 1 and (best == 0 or scores[tag] > scores[best]):
            best = tag
        tag += 1
    return best


@kernel
def remember(facts: Array, word: int, tag: int, landmarks: Landmarks) -> None:
    """Add a tagged word to the facts about the sentence so far."""
    facts[_TAG_3] = facts[_TAG_2]
    facts[_TAG_2] = facts[_TAG_1]
    facts[_TAG_1] = tag
    if landmarks.verbs >> tag & 1:
        facts[_VERB_TAG] = tag
        facts[_VERB] = word
    if not landmarks.adverbs >> tag & 1:
        facts[_ANCHOR_TAG] = tag
        facts[_ANCHOR] = word
    if not landmarks.noun_phrase >> tag & 1:
        facts[_OPENER] = word
    if (landmarks.opening_quote | landmarks.closing_quote) >> tag & 1:
        facts[_QUOTES] = landmarks.opening_quote >> tag & 1
