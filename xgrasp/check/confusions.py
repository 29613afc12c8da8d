"""Which words learners tend to put for which, from a language's list of typical faults."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array


def listed_faults(path: Path) -> Iterator[tuple[str, str, str, tuple[str, ...]]]:
    """Yield a list's faults: the heading, the line's word, an entry's first word and its others."""
    heading = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        word, colon, entries = line.partition(": ")
        if line.startswith("#"):
            continue
        if not colon:
            heading = line
            continue
        for first, *others in map(str.split, entries.split(", ")):
            yield heading, word, first, tuple(others)


class Confusions:
    """Counts the listed faults that are like a user's pair: "do a choice" for "do a promise"."""

    def __init__(self, path: Path, relation: str) -> None:
        self._rights = {
            (word, noun): rights
            for heading, word, noun, rights in listed_faults(path)
            if heading == relation
        }
        mends = [(*pair, right) for pair, rights in self._rights.items() for right in rights]
        self._misused = Counter(word for word, _ in self._rights)
        self._missed = Counter(right for _, _, right in mends)
        self._put_for = Counter((word, right) for word, _, right in mends)
        self._missed_with = Counter((noun, right) for _, noun, right in mends)

    def counts(self, options: Sequence[str], noun: str) -> Array:
        """Return five counts for each option, of which the first is what is written.

        They are of faults where the written word is put for the option, where the option is missed
        with this noun, where it is missed at all, where it is put for the written word, and where
        it is misused. The pair itself is left out, or fitting on the list would teach the model to
        find only what is listed.
        """
        word = options[0]
        own = self._rights.get((word, noun), ())
        return np.array(
            [
                (
                    self._put_for[word, each] - (each in own),
                    self._missed_with[noun, each] - (each in own),
                    self._missed[each] - (each in own),
                    self._put_for[each, word],
                    self._misused[each] - (each == word and bool(own)),
                )
                for each in options
            ]
        )
