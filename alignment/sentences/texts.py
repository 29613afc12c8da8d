"""What the sentence aligner is given, and the groups that it works with."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, Ragged

MOST_SENTENCES = 6
"""On one side of a group."""


@dataclass(frozen=True)
class Text:
    """One side's sentences. Sentence `i` is followed by boundary `i`."""

    layers: tuple[Ragged, ...]
    """The sentences as words, and as the parts of those words."""
    sizes: Array
    """Each sentence's length, in a unit that is about the same in both languages."""
    clauses: Array
    """How many stretches its punctuation cuts it into."""
    endings: Array
    """The kind of mark at each boundary, as a small number that means the same on both sides."""
    quotes: Array
    """Likewise, what the boundary does to a quotation."""
    breaks: Array
    """Likewise, the layout there: 0 inside a paragraph."""
    is_open: Array
    """Whether the sentence looks unfinished, as one does that ends in a colon."""
    is_noise: Array
    """Whether it has hardly any letters, as a page number has."""

    def __len__(self) -> int:
        return len(self.sizes)


class Groups(NamedTuple):
    """Runs of source sentences, each with a run of target sentences. One run may be empty."""

    source_starts: Array
    source_stops: Array
    target_starts: Array
    target_stops: Array

    @property
    def heights(self) -> Array:
        """How many source sentences each has."""
        return np.asarray(self.source_stops - self.source_starts)

    @property
    def widths(self) -> Array:
        """How many target sentences each has."""
        return np.asarray(self.target_stops - self.target_starts)

    @property
    def is_matched(self) -> Array:
        """Whether each has sentences on both sides."""
        return np.asarray((self.heights > 0) & (self.widths > 0))

    def take(self, rows: Array | slice) -> "Groups":
        """Return some of the groups."""
        return Groups(*(column[rows] for column in self))

    def sums(self, source: Array, target: Array) -> tuple[Array, Array]:
        """Return the totals on each side of each group, given `offsets_of` a sentence's value."""
        return (
            source[self.source_stops] - source[self.source_starts],
            target[self.target_stops] - target[self.target_starts],
        )
