"""A tagger's lexicon, which lists words by their hashes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, offsets_of
from xgrasp.languages.characters import code_points


@dataclass(frozen=True)
class KnownWords:
    """The last four of the tagger's traits, for the words of its training text or dictionary."""

    words: Array
    """Hashes, ascending."""
    entries: Array
    """Each word's row of `traits`, which many words share. Row 0 is for unknown words."""
    traits: Array

    def look_up(self, words: Array) -> Array:
        """Return the traits of hashed words."""
        # In ascending order, each search follows the last one's path, which is far quicker.
        order, places = words.argsort(), np.empty(len(words), np.intp)
        places[order] = np.searchsorted(self.words[:-1], words[order])
        found: Array = self.traits[np.where(self.words[places] == words, self.entries[places], 0)]
        return found


def laid_out(forms: Sequence[str]) -> tuple[Array, Array, Array]:
    """Return the code points of some forms, each followed by a space, and the span of each."""
    offsets = offsets_of(np.fromiter(map(len, forms), np.int64, len(forms)) + 1)
    return code_points(" ".join([*forms, ""])), offsets[:-1], offsets[1:] - 1


def span_hashes(letters: Array, starts: Array, stops: Array) -> Array:
    """Return a hash of each span of some code points."""
    hashes = np.empty(len(starts), np.int64)
    _hash_spans(letters, starts, stops, hashes)
    return hashes


@kernel
def _hash_spans(letters: Array, starts: Array, stops: Array, hashes: Array) -> None:
    for span in range(len(starts)):
        value = 1
        for place in range(starts[span], stops[span]):
            value = (value ^ letters[place]) * 0x2545F4914F6CDD1D
        hashes[span] = value
