"""A greedy left-to-right tagger: a linear model over hashed features, with 8-bit weights.

A feature's weights for all the tags lie side by side, from the place that its hash names. Most are
zero, so features can overlap, and the whole model is one array with no keys.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.languages.english.features import KnownWords, Shape, Trait, describe, tag_set
from xgrasp.languages.english.lemmatizer import DATA
from xgrasp.languages.english.tagset import ADVERBS, TAG_IDS, VERBS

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
_TRAITS = len(Trait)
FACTS = len(_HISTORY) + _WINDOW * _TRAITS + 1
(_CASING, _LAST_TOKEN, _TAG_1, _TAG_2, _TAG_3, _VERB_TAG, _VERB) = range(7)
(_ANCHOR_TAG, _ANCHOR, _OPENER, _QUOTES, _VERB_AHEAD, _NEIGHBOURS) = range(7, 13)

_FEATURES = """
    word, word shape casing, suffix_1, suffix_2, suffix_3, suffix_4, prefix_3,
    dictionary_tags shape, usual_tags best_tag, shape casing shape-1, shape shape-1 shape+1,
    word-1, word+1, word-2, word+2, suffix_3-1, suffix_3+1,
    word word-1, word word+1, word tag-1, word best_tag+1, word best_tag+1 best_tag+2,
    tag-1 tag-2, tag-1 tag-2 tag-3, tag-1 usual_tags, tag-1 usual_tags+1, tag-1 suffix_2 shape,
    tag-1 best_tag best_tag+1, word-1 tag-2, word-1 usual_tags, usual_tags usual_tags+1,
    best_tag word+1, best_tag+1 best_tag+2 best_tag, usual_tags+2,
    verb_tag tag-1 verb_ahead, verb tag-1, anchor anchor_tag, opener tag-1, opener verb_ahead,
    word verb_tag, word quotes, last_token tag-1 verb_tag, shape+1 shape+2 shape,
    word word-1 best_tag+1, word verb, word tag-1 tag-2, tag-1 dictionary_tags shape,
    usual_tags tag-1 verb_tag, usual_tags opener verb_tag
"""
_VERBS = tag_set(*VERBS, "MD")
_ADVERBS = tag_set(*ADVERBS)
_NOUN_PHRASE = _ADVERBS | tag_set(
    "DT", "PDT", "PRP", "PRP$", "POS", "CD", "HYPH", "JJ", "JJR", "JJS", "NN", "NNS", "NNP", "NNPS"
)
_OPENING_QUOTE, _CLOSING_QUOTE = TAG_IDS["``"], TAG_IDS["''"]
_WORD, _BEST_TAG, _CANDIDATES = int(Trait.WORD), int(Trait.BEST_TAG), int(Trait.CANDIDATES)
_LOOKAHEAD = 12


def templates(features: str = _FEATURES) -> Array:
    """Return the three facts that each feature combines; the last fact is always 0."""
    names = list(_HISTORY)
    for distance in ("-2", "-1", "", "+1", "+2"):
        names += [trait.name.lower() + distance for trait in Trait]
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

    def tag(self, forms: Sequence[str], sentences: Ragged) -> Array:
        """Return the tag of each token, given its index in `forms`."""
        traits = describe(forms, self.lexicon)
        tags = np.zeros(len(sentences.values), np.uint8)
        _tag_sentences(
            np.array(sentences.values, np.int32),
            np.array(sentences.offsets, np.int64),
            casings(traits, sentences),
            traits,
            self.templates,
            self.weights,
            tags,
            np.zeros(FACTS, np.int64),
            np.zeros(len(self.templates), np.uint64),
            np.zeros(ROW, np.int16),
        )
        return tags


@cache
def builtin_tagger() -> Tagger:
    """Return the model that comes with xgrasp."""
    return Tagger.load(DATA)


def casings(traits: Array, sentences: Ragged) -> Array:
    """Return 0 for each sentence with no capitals, 2 if it is mostly capitalised, else 1."""

    def count(is_counted: Array) -> Array:
        return np.diff(offsets_of(is_counted[sentences.values])[sentences.offsets])

    shapes = traits[:, Trait.SHAPE]
    capitalised = count(shapes & Shape.FIRST_CAPITAL > 0)
    small = count(shapes & (Shape.FIRST_CAPITAL | Shape.SHORT | Shape.SMALL) == Shape.SMALL)
    return np.where(capitalised > 2 * small + 1, 2, capitalised > 0)


@kernel
def _tag_sentences(
    words: Array,
    offsets: Array,
    casing: Array,
    traits: Array,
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
            begin_sentence(facts, casing[sentence], traits[words[stop - 1], _WORD])
        for token in range(start, stop):
            candidates = traits[words[token], _CANDIDATES]
            tag = traits[words[token], _BEST_TAG]
            if candidates != 1 << tag:
                look_around(facts, traits, words, start, token, stop)
                score_tags(facts, templates, weights, rows, scores)
                tag = best_tag(scores, candidates)
            tags[token] = tag
            remember(facts, traits[words[token], _WORD], tag)


@kernel
def begin_sentence(facts: Array, casing: int, last_token: int) -> None:
    """Forget the sentence before."""
    for fact in range(_NEIGHBOURS):
        facts[fact] = 0
    facts[_CASING] = casing
    facts[_LAST_TOKEN] = last_token


@kernel
def look_around(
    facts: Array, traits: Array, words: Array, start: int, token: int, stop: int
) -> None:
    """Fill in the facts about the words around a token."""
    for neighbour in range(_WINDOW):
        place = token + neighbour - _WINDOW // 2
        word = np.uint64(words[place] if start <= place < stop else len(traits) - 1)
        for trait in range(_TRAITS):
            facts[_NEIGHBOURS + neighbour * _TRAITS + trait] = traits[word, trait]
    facts[_VERB_AHEAD] = 0
    for place in range(token + 1, min(stop, token + _LOOKAHEAD)):
        tag = traits[words[place], _BEST_TAG]
        if _VERBS >> tag & 1:
            facts[_VERB_AHEAD] = tag
            break


@kernel
def score_tags(facts: Array, templates: Array, weights: Array, rows: Array, scores: Array) -> None:
    """Find each feature's row of weights, and sum them. Unsigned indices let the sums vectorise."""
    mask = len(weights) - ROW - 1
    for feature in range(len(templates)):
        value = feature + 1
        for part in range(3):
            value = (value + facts[templates[feature, part]]) * 0x2545F4914F6CDD1D
            value ^= value >> 32
        rows[feature] = value & mask
    for tag in range(ROW):
        scores[tag] = 0
    for feature in range(len(templates)):
        row = rows[feature]
        for tag in range(ROW):
            scores[tag] += weights[row + np.uint64(tag)]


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
def remember(facts: Array, word: int, tag: int) -> None:
    """Add a tagged word to the facts about the sentence so far."""
    facts[_TAG_3] = facts[_TAG_2]
    facts[_TAG_2] = facts[_TAG_1]
    facts[_TAG_1] = tag
    if _VERBS >> tag & 1:
        facts[_VERB_TAG] = tag
        facts[_VERB] = word
    if not _ADVERBS >> tag & 1:
        facts[_ANCHOR_TAG] = tag
        facts[_ANCHOR] = word
    if not _NOUN_PHRASE >> tag & 1:
        facts[_OPENER] = word
    if tag in (_OPENING_QUOTE, _CLOSING_QUOTE):
        facts[_QUOTES] = tag == _OPENING_QUOTE
