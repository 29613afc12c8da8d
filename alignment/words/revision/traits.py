"""What is known of a token apart from its links. Nothing here tells one word from another."""

from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, Ragged

WORD_TRAITS = (
    "common",
    "rare",
    "punctuation",
    "unspaced",  # Its language is written without spaces.
    "wordy",  # Its side has more tokens than the other; negative if it has fewer.
    "opens",  # It avoids the end of a clause, as an article does.
    "closes",  # It avoids the start of one, as an ending does.
    "loner",  # The word is often left unlinked.
)
TOKEN_TRAITS = (
    "function",  # It is a determiner, adposition, auxiliary or the like of its head.
    "modifier",  # It is part of a compound or name, or an attribute.
)

_COMMON_SHARE = 0.003
_MOST_WORDINESS = 1.5


class Side(NamedTuple):
    """One side's tokens."""

    heads: Array
    """Each token's head's place less its own, or 0."""
    traits: Array
    """A row for each token: its `WORD_TRAITS`, then its `TOKEN_TRAITS`."""


def word_traits(
    counts: Array,
    nulls: Array,
    is_punctuation: Array,
    is_spaced: bool,
    sample: Ragged,
    other_tokens: int,
) -> Array:
    """Return a row of `WORD_TRAITS` for each word.

    `nulls` counts its unlinked tokens, and `sample` has some of the sentences.
    """
    shares = counts / counts.sum()
    marks = is_punctuation[sample.values]
    ends, starts = np.roll(marks, -1), np.roll(marks, 1)
    ends[sample.offsets[1:] - 1] = starts[sample.offsets[:-1]] = True
    traits = {
        "common": shares / (shares + _COMMON_SHARE),
        "rare": 1 / np.sqrt(np.maximum(counts, 1)),
        "punctuation": is_punctuation,
        "unspaced": not is_spaced,
        "wordy": np.clip(
            4 * np.log(counts.sum() / other_tokens), -_MOST_WORDINESS, _MOST_WORDINESS
        ),
        "opens": _avoidance(sample.values, ends, len(counts)),
        "closes": _avoidance(sample.values, starts, len(counts)),
        "loner": (np.minimum(nulls, counts) + 0.5) / (counts + 2),
    }
    columns = np.broadcast_arrays(*(traits[name] for name in WORD_TRAITS))
    return np.stack(columns, axis=1, dtype=np.float32)


def _avoidance(words: Array, is_at_place: Array, size: int) -> Array:
    """Return 0 for a word that is at some places as often as chance has it, and 1 if never."""
    expected = np.bincount(words, minlength=size) * is_at_place.mean()
    found = np.bincount(words[is_at_place], minlength=size)
    return np.asarray(np.maximum(0, 1 - (found + 1) / (expected + 1)))
