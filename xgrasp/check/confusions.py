"""Which words learners tend to put for which, from a language's list of typical faults."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.languages.typical_faults import Entry, Listed


class Confusions:
    """Counts the listed faults that are like a user's pair: "do a choice" for "do a promise"."""

    def __init__(self, listed: Listed) -> None:
        self._listed = listed
        self.is_blind = False
        """Whether a pair's own entry is overlooked, to learn and to measure what else is found."""
        mends = [(*pair, right) for pair, entry in listed.items() for right in entry.rights]
        self._misused = Counter(word for word, _ in listed)
        self._missed = Counter(right for _, _, right in mends)
        self._missed_with = Counter((partner, right) for _, partner, right in mends)
        self._partners: dict[tuple[str, str], list[str]] = defaultdict(list)
        for word, partner, right in mends:
            self._partners[word, right].append(partner)

    def rights(self, word: str, partner: str) -> tuple[str, ...]:
        """Return what the list would put for a word beside its partner."""
        return () if self.is_blind else self._listed.get((word, partner), Entry()).rights

    def other_partners(self, word: str, right: str, partner: str) -> list[str]:
        """Return the other words beside which `word` is listed as put for `right`."""
        return [each for each in self._partners.get((word, right), ()) if each != partner]

    def counts(self, options: Sequence[str], partner: str) -> Array:
        """Return six counts for each option, of which the first is what is written.

        The first is the grade of this very remedy in the list. The rest are of its other faults:
        where the written word is put for the option, where the option is missed with this partner,
        where it is missed at all, where it is put for the written word, and where it is misused.
        """
        word, partners = options[0], self._partners.get
        (own, grade), known = self._listed.get((word, partner), Entry()), self.rights(word, partner)
        return np.array(
            [
                (
                    grade * (each in known or (each == word and bool(known))),
                    len(partners((word, each), ())) - (each in own),
                    self._missed_with.get((partner, each), 0) - (each in own),
                    self._missed.get(each, 0) - (each in own),
                    len(partners((each, word), ())),
                    self._misused.get(each, 0) - (each == word and bool(own)),
                )
                for each in options
            ]
        )
