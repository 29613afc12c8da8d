"""Fit the weights by which `xgrasp check` predicts a preposition from corpus counts.

    python scripts/train_filling.py MODEL SENTENCES

SENTENCES is English, one sentence a line, that is not in the model's corpora. No faults are
needed: the task is to guess the preposition that the writer chose.
The shipped weights were fitted on 570,000 words: the sentences of the English Web Treebank's
training part, and WMT news that `benchmarks/check.py` does not read.
"""

import argparse
from pathlib import Path

import numpy as np

import xgrasp
from alignment.arrays.ragged import Array
from xgrasp.check.filling import Weights, features, predict
from xgrasp.check.gap_counts import GapCounter
from xgrasp.check.gaps import Gaps
from xgrasp.check.passage import Passage
from xgrasp.check.reference import Reference
from xgrasp.languages import get_language
from xgrasp.readers.files.opening import read_lines
from xgrasp.store.snapshot import Snapshot

ENGLISH = get_language("en")
HIDDEN = 48
EPOCHS = 12
BATCH = 128
RATE = 0.006
DECAY = 1e-4
THINNED_SHARE = 0.1


def count_gaps(model: Path, texts: list[str]) -> tuple[Gaps, Array]:
    """Return the gaps of some texts, and their counts in all the model's English."""
    passage = Passage(texts, ENGLISH, xgrasp.open(model).settings.text)
    counts = []
    for corpus in Snapshot(model).corpora:
        counter = GapCounter(Reference(corpus))
        reader = counter.reader_of(passage)
        gaps = reader.describe(reader.after(np.arange(len(passage.words))))
        counts.append(counter.counts(gaps))
    return gaps, np.sum(counts, axis=0)


def thinned(counts: Array, random: np.random.Generator) -> Array:
    """Give some gaps the counts of a corpus up to 1,000 times smaller."""
    shares = 10 ** random.uniform(-3, 0, (len(counts), 1, 1))
    shares[random.random(len(counts)) > THINNED_SHARE] = 1
    return random.binomial(counts.astype(np.int64), shares).astype(np.float32)


def gradients(weights: Weights, rows: Array, left_sorts: Array, fillers: Array) -> Weights:
    """Return the gradient of the mean cross-entropy."""
    errors, hidden = predict(weights, rows, left_sorts)
    errors[np.arange(len(rows)), fillers] -= 1
    errors = errors.ravel() / len(rows)
    rows, hidden = rows.reshape(len(errors), -1), hidden.reshape(len(errors), -1)
    inner = np.outer(errors, weights.output) * (hidden > 0)
    return Weights(rows.T @ inner, inner.sum(axis=0), errors @ hidden, errors @ rows)


def fit(gaps: Gaps, counts: Array) -> Weights:
    """Descend with Adam."""
    random = np.random.default_rng(0)
    rows = features(thinned(counts, random), gaps)
    shapes = (rows.shape[2], HIDDEN), HIDDEN, HIDDEN, rows.shape[2]
    weights = Weights(*(random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes))
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in weights]
    for epoch in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(rows)), len(rows) // BATCH + 1):
            slopes = gradients(weights, rows[batch], gaps.left_sort[batch], gaps.filler[batch])
            for values, slope, (mean, square) in zip(weights, slopes, moments, strict=True):
                slope += DECAY * values
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                values -= RATE * (1 - epoch / EPOCHS) * mean / (np.sqrt(square) + 1e-6)
    return weights


def main() -> None:
    """Write the weights into the package."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("sentences")
    arguments = parser.parse_args()
    texts = list(read_lines(arguments.sentences))
    np.savez(
        ENGLISH.checking.preposition_weights, **fit(*count_gaps(arguments.model, texts))._asdict()
    )


if __name__ == "__main__":
    main()
