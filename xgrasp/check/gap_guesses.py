"""Guesses what fills a gap from the words around it, whatever corpora the model has.

Counts know only the words that they were asked about. This reads the whole neighbourhood, and so
knows that "it is hard _ me to" wants "for". `scripts/train_gap_guesses.py` fits it.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.gaps import GapReader
from xgrasp.languages import Language

_DIGIT = re.compile(r"\d")


class Guesser(NamedTuple):
    """A vector for each common lemma and each tag, and one hidden layer over a row of them."""

    lemmas: Array
    """In sorted order. The first is empty, and stands for all the others."""
    lemma_vectors: Array
    tag_vectors: Array
    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def rows_of(self, lemmas: Sequence[str]) -> Array:
        """Return each lemma's row in `lemma_vectors`."""
        keys = np.array([key_of(lemma) for lemma in lemmas])
        rows = self.lemmas.searchsorted(keys)
        return np.asarray(rows * (self.lemmas.take(rows, mode="clip") == keys))

    def inputs(self, rows: Array, tags: Array) -> Array:
        """Return the vectors of each gap's surroundings, side by side."""
        return np.asarray(self.lemma_vectors[rows] + self.tag_vectors[tags]).reshape(len(rows), -1)

    def log_chances(self, hidden: Array) -> Array:
        """Return the log of each filler's probability, given the hidden layer's values."""
        scores = hidden @ self.output + self.output_bias
        scores -= scores.max(axis=1, keepdims=True)
        return np.asarray(scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)))

    def guesses(self, reader: GapReader, word_rows: Array, gaps: Array) -> Array:
        """Return the log of each filler's probability in each gap."""
        words = reader.surroundings(gaps)
        inputs = self.inputs(word_rows[words], reader.word_tags[words])
        return self.log_chances(np.maximum(inputs @ self.hidden + self.hidden_bias, 0))


def key_of(lemma: str) -> bytes:
    """Return what a lemma is looked up as. All years are one word, and so are all hours."""
    return _DIGIT.sub("0", lemma.lower()).encode(errors="replace")[:16]


@cache
def shipped_guesser(language: Language) -> Guesser:
    """Return what was fitted for a language."""
    assert language.checking.gap_guesses
    with np.load(language.checking.gap_guesses) as arrays:
        guesser = Guesser(*(arrays[field] for field in Guesser._fields))
    return guesser._replace(hidden=guesser.hidden.astype(np.float32))
