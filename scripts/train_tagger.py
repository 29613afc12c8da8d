"""Train the English tagger: an averaged perceptron with a margin. Run build_lemmas.py first."""

import argparse
import random
from itertools import chain
from pathlib import Path

import numba
import numpy as np
from tagger_examples import Examples, pack, read_gold, read_silver, varied
from tagger_lexicon import build_lexicon

from alignment.arrays.ragged import Array
from xgrasp.languages.english import tagger
from xgrasp.languages.english.features import KnownWords, Trait, describe
from xgrasp.languages.english.lemmatizer import DATA

GOLD_COPIES = 4
"""How many times the gold sentences count, each time varied anew."""
MARGIN = 40
"""How far the right tag must lead before a token teaches nothing more."""
DROPOUT = 0.1
"""The share of features hidden at each token, so that none is relied on alone."""


@numba.njit
def drop_features(rows: Array, weights: Array, scores: Array) -> int:
    """Take random features out of the scores and the rows; return how many rows are left."""
    kept = len(rows)
    for _ in range(int(DROPOUT * len(rows))):
        dropped = np.random.randint(kept)
        row, kept = rows[dropped], kept - 1
        for tag in range(tagger.ROW):
            scores[tag] -= weights[row + np.uint64(tag)]
        rows[dropped] = rows[kept]
    return kept


@numba.njit
def learn(
    order: Array,
    text: tuple[Array, Array, Array, Array],
    traits: Array,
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
        tagger.begin_sentence(facts, casings[sentence], traits[words[stop - 1], Trait.WORD.value])
        for token in range(start, stop):
            word, right = traits[words[token]], np.int64(tags[token])
            candidates, guess = word[Trait.CANDIDATES.value], word[Trait.BEST_TAG.value]
            if candidates != 1 << guess:
                tagger.look_around(facts, traits, words, start, token, stop)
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
            tagger.remember(facts, word[Trait.WORD.value], guess)


def train(examples: Examples, lexicon: KnownWords, epochs: int, bits: int) -> tagger.Tagger:
    """Return a model with 2**bits weights."""
    sentences, templates = examples.sentences, tagger.templates()
    traits = describe(examples.forms, lexicon)
    text = (sentences.values, sentences.offsets, tagger.casings(traits, sentences), examples.tags)
    generator = np.random.default_rng(0)
    order = np.concatenate([generator.permutation(len(sentences)) for _ in range(epochs)])
    weights = np.zeros(2**bits + tagger.ROW, np.int16)
    lateness = np.zeros(len(weights), np.float32)
    learn(order, text, traits, templates, weights, lateness)
    return tagger.Tagger(lexicon, templates, quantized(weights - lateness))


def quantized(weights: Array) -> Array:
    """Return weights in 8 bits, clipping the few largest."""
    scale = 127 / np.quantile(np.abs(weights), 0.999995)
    return np.clip(np.rint(weights * scale), -127, 127).astype(np.int8)


def main() -> None:
    """Write tagger.npz."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="CoNLL-U with Penn tags in XPOS")
    parser.add_argument("silver", type=Path, nargs="*", help="what label_silver.py wrote")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--bits", type=int, default=22)
    parser.add_argument("-o", "--output", type=Path, default=DATA)
    arguments = parser.parse_args()
    gold = list(read_gold(arguments.gold)) * GOLD_COPIES
    examples = pack(varied(chain(gold, *map(read_silver, arguments.silver)), random.Random(0)))
    model = train(examples, build_lexicon(examples), arguments.epochs, arguments.bits)
    model.save(arguments.output)


if __name__ == "__main__":
    main()
