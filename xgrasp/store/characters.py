"""Finds text by its folded characters, however the text was cut into tokens."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.languages.characters import code_points
from xgrasp.store.folder import Folder
from xgrasp.store.tokens import TokenStore

SEPARATOR = 0
"""Stands before and after each lemma in `text`."""


@dataclass(frozen=True)
class Found:
    """The occurrences of a string, in no particular order."""

    first: Array
    """The position of the token that has the string's first character."""
    last: Array
    whole: Array
    """Whether the string starts and ends where tokens do."""


class CharacterIndex:
    """The lemmas that hold each character. The token store's postings lead on to the text.

    `text` has the lemmas' code points, lemma `i` from `lemma_starts[i]`. A *place* indexes `text`.
    """

    def __init__(self, folder: Folder, tokens: TokenStore) -> None:
        self._tokens = tokens
        self._text = folder["text"]
        self._lemma_starts = folder["lemma_starts"]
        self._characters = folder["characters"]
        self._counts = folder["character_counts"]
        self._places = folder.ragged("places")

    def find(self, folded: str) -> Found:
        """Return every occurrence of a folded string that lies within one sentence."""
        wanted = code_points(folded)
        rows = np.searchsorted(self._characters, wanted)
        known = len(wanted) and rows.max() < len(self._characters)
        if not known or (self._characters[rows] != wanted).any():
            return Found(np.arange(0), np.arange(0), np.zeros(0, np.bool_))
        anchor = int(self._counts[rows].argmin())
        before, after = wanted[:anchor][::-1], wanted[anchor + 1 :]
        places = self._places[rows[anchor]]
        for step, neighbours in ((-1, before), (1, after)):
            if len(neighbours):
                beside = self._text[places + step]
                places = places[(beside == SEPARATOR) | (beside == neighbours[0])]
        positions, places = self._occurrences(places)
        kept, last, last_places = self._walk(positions, places, after, 1)
        inner, first, first_places = self._walk(positions[kept], places[kept], before, -1)
        outside = self._text[first_places - 1] | self._text[last_places[inner] + 1]
        return Found(first, last[inner], outside == SEPARATOR)

    def lemmas_with(self, character: str) -> Array:
        """Return the lemmas that have a folded character, ascending."""
        rows = np.flatnonzero(self._characters == ord(character))
        places = self._places.take(rows).values
        return np.unique(np.searchsorted(self._lemma_starts, places, side="right") - 1)

    def lemma_lengths(self, lemmas: Array) -> Array:
        """Return the number of characters in each lemma."""
        return np.asarray(self._lemma_starts.take(lemmas + 1) - self._lemma_starts.take(lemmas) - 1)

    @cached_property
    def characters_per_token(self) -> float:
        """The mean length of a token."""
        return float(self._counts.sum() / max(self._tokens.token_count, 1))

    def _occurrences(self, places: Array) -> tuple[Array, Array]:
        """Return the position and the place of each token that has one of `places`."""
        postings = self._tokens.postings
        lemmas = np.searchsorted(self._lemma_starts, places, side="right") - 1
        starts = postings.offsets[lemmas]
        counts = postings.offsets[lemmas + 1] - starts
        return postings.values[ranges(starts, counts)].astype(np.int64), np.repeat(places, counts)

    def _walk(
        self, positions: Array, places: Array, characters: Array, step: int
    ) -> tuple[Array, Array, Array]:
        """Read on from each place; return which ones spell `characters`, and where they end."""
        kept = np.arange(len(positions))
        for character in characters:
            if not len(kept):
                break
            places = places + step
            crossing = self._text[places] == SEPARATOR
            positions = positions + crossing * step
            lemmas = self._tokens.word_lemmas[self._tokens.words[positions[crossing]]]
            # A boundary's lemma is empty, so entering it lands on a separator and fails.
            starts = self._lemma_starts
            places[crossing] = starts[lemmas] if step > 0 else starts[lemmas + 1] - 2
            agree = np.flatnonzero(self._text[places] == character)
            kept, positions, places = kept[agree], positions[agree], places[agree]
        return kept, positions, places
