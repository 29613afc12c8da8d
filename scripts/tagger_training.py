"""Trains a tagger for any language: an averaged perceptron with a margin."""

from dataclasses import dataclass

import numba
import numpy as np
from perceptron import drop_features, quantized

from alignment.arrays.ragged import Array, Ragged
from xgrasp.languages.generic import tagger
from xgrasp.languages.generic.known_words import KnownWords

# A word met less often is treated as unknown, so that the tagger learns to tag unknown words.
KNOWN = 6
# A word met this often has shown its tags, apart from those of a dictionary's that it may yet have.
FAMILIAR = 30
# A word met this often has shown them all.
COMMON = 2000
# The shares of a word's uses above which a tag is usual for it, and possible.
USUAL, POSSIBLE = 0.08, 0.001
MARGIN = 40
"""How far the right tag must lead before a token teaches nothing more."""


@dataclass(frozen=True)
class Examples:
    """Sentences as indices of `forms`, with each token's tag; 0 is a tag that we lack."""

    forms: list[str]
    sentences: Ragged
    tags: Array


def known_words(examples: Examples, hashes: Array, allowed: list[int]) -> KnownWords:
    """Return the traits of every word that is known.

    `hashes` are those of the examples' forms, then of the words to which a dictionary `allowed`
    a set of tags.
    """
    words, numbers = np.unique(hashes, return_inverse=True)
    counts = np.zeros((len(words), examples.tags.max() + 1), np.int32)
    np.add.at(counts, (numbers[examples.sentences.values], examples.tags), 1)
    counts[:, 0] = 0
    counts[counts.sum(axis=1) < KNOWN] = 0
    totals = counts.sum(axis=1)
    in_dictionary = np.zeros(len(words), np.int64)
    np.bitwise_or.at(in_dictionary, numbers[len(examples.forms) :], np.array(allowed, np.int64))

    usual = _tag_sets(counts > USUAL * totals[:, None])
    candidates = _tag_sets(counts > POSSIBLE * totals[:, None]) | in_dictionary * (totals < COMMON)
    candidates[totals < FAMILIAR] = 0
    traits = np.column_stack([usual, counts.argmax(axis=1), in_dictionary, candidates])
    kept = traits.any(axis=1)
    with_unknown = np.vstack([np.zeros_like(traits[0]), traits[kept]])
    distinct, entries = np.unique(with_unknown, axis=0, return_inverse=True)
    return KnownWords(words[kept], entries[1:].astype(np.min_scalar_type(len(distinct))), distinct)


def _tag_sets(has_tag: Array) -> Array:
    sets: Array = has_tag @ (1 << np.arange(has_tag.shape[1]))
    return sets


@numba.njit
def learn(
    order: Array,
    text: tuple[Array, Array, Array, Array],
    traits: Array,
    landmarks: tagger.Landmarks,
    templates: Array,
    weights: Array,
    lateness: Array,
) -> None:
    """Pass over the sentences in `order`; `weights - lateness` is then the average model."""
    np.random.seed(0)
    words, offsets, casings, tags = text
    facts, rows = np.zeros(tagger.FACTS, np.int64), np.zeros(len(templates), np.uint64)
    scores = np.zeros(tagger.ROW, np.int32)
    for step, sentence in enumerate(order):
        start, stop = offsets[sentence], offsets[sentence + 1]
        tagger.begin_sentence(facts, casings[sentence], traits[words[stop - 1], tagger.WORD])
        for token in range(start, stop):
            word, right = traits[words[token]], np.int64(tags[token])
            candidates, guess = word[tagger.CANDIDATES], word[tagger.BEST_TAG]
            if candidates != 1 << guess:
                tagger.look_around(facts, traits, words, start, token, stop, landmarks.verbs)
                tagger.score_tags(facts, templates, weights, rows, scores)
                guess = tagger.best_tag(scores, candidates)
                kept = drop_features(rows, weights, scores)
                rival = tagger.best_tag(scores, candidates & ~(1 << right))
                if candidates >> right & 1 and scores[right] - scores[rival] < MARGIN:
                    for row in rows[:kept]:
                        for tag, change in ((right, 1), (rival, -1)):
                            weights[np.int64(row) + tag] += change
                            lateness[np.int64(row) + tag] += change * step / len(order)
            # The tagger goes on from its own guess, as it will have to in use.
            tagger.remember(facts, word[tagger.WORD], guess, landmarks)


def train(
    examples: Examples,
    traits: Array,
    casings: Array,
    landmarks: tagger.Landmarks,
    templates: Array,
    epochs: int,
    bits: int,
) -> Array:
    """Return the 2**bits weights of a model."""
    sentences = examples.sentences
    text = (sentences.values, sentences.offsets, casings, examples.tags)
    generator = np.random.default_rng(0)
    order = np.concatenate([generator.permutation(len(sentences)) for _ in range(epochs)])
    weights = np.zeros(2**bits + tagger.ROW, np.int16)
    lateness = np.zeros(len(weights), np.float32)
    learn(order, text, traits, landmarks, templates, weights, lateness)
    return quantized(weights - lateness, 0.999995)
