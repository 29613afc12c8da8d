"""Fit the checker's guess at a preposition from the words around it.

    python scripts/train_gap_guesses.py MODEL TATOEBA

MODEL has the English of ../shared/data/english, and TATOEBA has Tatoeba as its bitext. The weights
keep words, so only the inputs whose terms allow any use are read.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.sparse import csc_array

from alignment.arrays.ragged import Array
from xgrasp.check.gap_counts import GapCounter
from xgrasp.check.gap_guesses import Guesser, key_of
from xgrasp.check.gaps import FILLER_COUNT
from xgrasp.check.reference import Reference
from xgrasp.index.documents import document_starts
from xgrasp.languages import get_language
from xgrasp.store.snapshot import Corpus, Snapshot

OPEN_INPUTS = "au-pm-transcripts", "eltec-fiction", "onestop-news", "openstax", "us-speeches"
TATOEBA_REPEATS = 3
"""Its sentences are few, and the likest to a learner's."""
LEMMAS, WIDTH, HIDDEN = 12_000, 48, 256
EPOCHS, BATCH, RATE, DECAY = 4, 1024, 0.003, 0.1
HIDDEN_LEMMAS, HIDDEN_UNITS = 0.1, 0.15
"""The shares that are dropped at each step, so that no guess rests on one of them."""
HELD_OUT = 20_000
LARGEST = 127


def examples_of(corpus: Corpus, is_read: Array) -> tuple[Array, Array, Array]:
    """Return the keys of the lemmas around each gap, their tags, and what fills the gap."""
    store, reader = corpus.tokens, GapCounter(Reference(corpus)).corpus
    gaps = reader.after(is_read.nonzero()[0])
    words = np.concatenate([reader.surroundings(each) for each in np.array_split(gaps, 20)])
    keys = np.array([key_of(lemma) for lemma in store.lemmas.tolist()])
    return keys[store.word_lemmas[words]], store.word_tags[words], reader.fillers(gaps)


def open_positions(corpus: Corpus) -> Array:
    """Say of each position whether it is in one of `OPEN_INPUTS`."""
    documents = corpus.select({"input": "|".join(f"{name}.*" for name in OPEN_INPUTS)})
    starts = document_starts(corpus.tokens)
    return np.concatenate([np.zeros(starts[0], bool), documents.repeat(np.diff(starts))])


def summed(rows: Array, slopes: Array, size: int) -> Array:
    """Add up the slopes that belong to each row of a table."""
    ones = np.ones(rows.size, np.float32)
    which = csc_array((ones, rows.ravel(), np.arange(rows.size + 1)), shape=(size, rows.size))
    return which @ slopes.reshape(rows.size, -1)


def fit(lemmas: Array, examples: list[Array], tag_count: int) -> Guesser:
    """Make the filler of each gap likely, with Adam."""
    random = np.random.default_rng(0)
    shapes = (
        (len(lemmas), WIDTH), (tag_count, WIDTH), (examples[0].shape[1] * WIDTH, HIDDEN), HIDDEN,
        (HIDDEN, FILLER_COUNT), FILLER_COUNT,
    )  # fmt: skip
    guesser = Guesser(lemmas, *(random.normal(0, 0.04, each).astype(np.float32) for each in shapes))
    rows, tags, fillers = examples
    moments = [np.zeros((2, *each.shape), np.float32) for each in guesser[1:]]
    orders = (random.permutation(len(fillers)) for _ in range(EPOCHS))
    batches = [each for order in orders for each in np.array_split(order, len(order) // BATCH)]
    for step, batch in enumerate(batches):
        own = rows[batch] * (random.random(rows[batch].shape, np.float32) > HIDDEN_LEMMAS)
        inputs = guesser.inputs(own, tags[batch])
        hidden = inputs @ guesser.hidden + guesser.hidden_bias
        kept = (hidden > 0) & (random.random(hidden.shape, np.float32) > HIDDEN_UNITS)
        kept = kept * np.float32(1 / (1 - HIDDEN_UNITS))
        hidden *= kept
        errors = np.exp(guesser.log_chances(hidden))
        errors[np.arange(len(batch)), fillers[batch]] -= 1
        inner = errors @ guesser.output.T * kept
        outer = inner @ guesser.hidden.T
        slopes = (
            summed(own, outer, len(lemmas)), summed(tags[batch], outer, tag_count),
            inputs.T @ inner, inner.sum(axis=0), hidden.T @ errors, errors.sum(axis=0),
        )  # fmt: skip
        rate = RATE * min((step + 1) / 200, 1 - step / len(batches))
        for values, slope, (mean, square) in zip(guesser[1:], slopes, moments, strict=True):
            # The tiny addition keeps the moments of unseen lemmas from becoming slow subnormals.
            slope += 1e-10
            mean += 0.1 * (slope - mean)
            square += 0.002 * (slope**2 - square)
            values -= rate * (mean / (np.sqrt(square) + 1e-3) + DECAY * values)
    return guesser


def rounded(guesser: Guesser) -> Guesser:
    """Store the lemmas' vectors in bytes, and move their scale into the hidden layer."""
    scale = np.quantile(abs(guesser.lemma_vectors), 0.9999) / LARGEST
    vectors = (guesser.lemma_vectors / scale).round().clip(-LARGEST, LARGEST).astype(np.int8)
    return guesser._replace(
        lemma_vectors=vectors,
        tag_vectors=(guesser.tag_vectors / scale).astype(np.float32),
        hidden=(guesser.hidden * scale).astype(np.float16),
    )


def main() -> None:
    """Write the weights into the package."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("tatoeba", type=Path)
    arguments = parser.parse_args()
    general = Snapshot(arguments.model).require_english()
    tatoeba = Snapshot(arguments.tatoeba).require_bitext().english
    short = examples_of(tatoeba, tatoeba.tokens.words > 0)
    parts = [examples_of(general, open_positions(general)), *[short] * TATOEBA_REPEATS]
    keys, tags, fillers = map(np.concatenate, zip(*parts, strict=True))
    counts = Counter(keys[::3].ravel().tolist())
    lemmas = np.array(sorted({b"", *(key for key, _ in counts.most_common(LEMMAS))}))
    rows = lemmas.searchsorted(keys)
    rows *= lemmas.take(rows, mode="clip") == keys
    language = get_language("en")
    examples = [each[HELD_OUT:] for each in (rows, tags, fillers)]
    guesser = rounded(fit(lemmas, examples, len(language.tagset.names)))
    inputs = guesser.inputs(rows[:HELD_OUT], tags[:HELD_OUT])
    guesses = guesser.log_chances(np.maximum(inputs @ guesser.hidden + guesser.hidden_bias, 0))
    right = np.mean(guesses.argmax(axis=1) == fillers[:HELD_OUT])
    print(f"{len(fillers):,} gaps; {right:.1%} of those held out are guessed")
    np.savez(language.checking.gap_guesses, **guesser._asdict())


if __name__ == "__main__":
    main()
