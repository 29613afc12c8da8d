"""Guesses what was meant by a query that finds nothing."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from xgrasp.languages.parts import Part

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_LEAST_LIKENESS = 0.74
_CLOSEST, _COMMONEST = 3, 2
_TIMES_AS_COMMON = 20
"""A word that the text has is still a slip for one that is this much commoner."""
_MOST_WORDS = 6


class Slips(Part):
    """Mends the spelling of words in an alphabet."""

    def guesses(self, query: str, store: "TokenStore") -> Iterator[str]:
        """Yield queries that differ from `query` by a slip. The caller sees which ones occur."""
        words = query.lower().split()
        if not 0 < len(words) <= _MOST_WORDS:
            return
        counts = [int(store.word_counts[store.words_spelled(word)].sum()) for word in words]
        rarest = counts.index(min(counts))
        # A second unknown word gets its best guess only.
        for index, word in enumerate(words):
            if not counts[index] and index != rarest:
                words[index] = [*_alike(word, 0, store), word][0]
        for guess in _alike(words[rarest], _TIMES_AS_COMMON * counts[rarest], store):
            yield " ".join([*words[:rarest], guess, *words[rarest + 1 :]])

    def regional_wordings(self, query: str) -> list[str]:
        """Return a query in the vocabulary of the language's other regions."""
        return []


def _alike(word: str, least_count: int, store: "TokenStore") -> list[str]:
    """Return the store's closest spellings that have the same first letter."""
    from difflib import get_close_matches

    ids = store.spellings.starting_with(word[0])
    first, last = store.word_spellings.searchsorted([ids.start, ids.stop]).tolist()
    spellings = store.word_spellings[first:last] - ids.start
    counts = np.bincount(spellings, store.word_counts[first:last], len(ids))
    lengths = np.diff(store.spellings.rows.offsets[ids.start : ids.stop + 1])
    near = (counts > least_count) & (abs(lengths.astype(np.int64) - len(word.encode())) <= 2)
    spelled = store.spellings.take(np.flatnonzero(near) + ids.start)
    known = dict(zip(spelled, counts[near].tolist(), strict=True))
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    close = get_close_matches(word, known, len(known) + 1, _LEAST_LIKENESS)
    # A large text has many rare words that are closer than the common one that was meant.
    close = close[:_CLOSEST] + sorted(close, key=lambda each: -known[each])[:_COMMONEST]
    return [*(each for each in swaps if each in known), *close] if word.isalpha() else []
