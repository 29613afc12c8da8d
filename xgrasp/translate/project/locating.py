"""Finds a wording in the windows, however its words are linked there."""

from functools import cache

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.translate.cite.citation import head_of
from xgrasp.translate.cite.text import GAP, Text, Word, Wording
from xgrasp.translate.project.spans import NO_USES, UNLINKED_WEIGHT, Uses, joined
from xgrasp.translate.project.windows import Windows
from xgrasp.translate.roles import COPULA, PARTICLE, PREPOSITION, reads_tags

_MODIFIERS = 4
"""How many tokens may stand between two words, such as a verb and its object."""


class Locator:
    """Works on a number for each window, which has a bit for each of its columns."""

    def __init__(self, text: Text, windows: Windows) -> None:
        self._text, self._windows = text, windows
        self._columns = 1 << np.arange(windows.words.shape[1])
        self._inside, self._free = (
            each @ self._columns for each in (windows.inside, windows.inside & ~windows.taken)
        )
        is_light = text.is_optional.take(windows.words) | (windows.roles <= COPULA)
        self._light = is_light @ self._columns & self._inside
        self._modifiers = (windows.roles != PREPOSITION) @ self._columns & self._inside
        self._places = cache(self._find)

    def uses(self, words: Wording) -> Uses:
        """Return the rows that have a wording, with any articles and endings."""
        is_separable = head_of(words) is not None or self._text.language.morphology.is_untagged
        modifiers = self._modifiers * (self._windows.is_apart | is_separable)
        places, gaps = [], []
        for before, word in zip((None, *words), words, strict=False):
            if word.role > COPULA and not word.is_optional:
                places.append(self._places(word))
                gaps.append(None if before is GAP else modifiers * (word.role >= PARTICLE))
        found = [self._in_order(places or [self._places(words[0])], gaps[1:])]
        if is_separable and len(places) == 2 and words[-1].role > PARTICLE:
            found.append(self._in_order(places[::-1], gaps[1:]))
        return joined(found)

    def _find(self, word: Word) -> Array:
        """Function words and participles are found as written: "I" is no use of "me"."""
        store, windows = self._text.store, self._windows
        is_fixed = word.role < PARTICLE if word.inflection is None else word.is_participle
        if is_fixed and reads_tags(store):
            spelling = store.spellings.find(word.text.lower())
            is_it = store.word_spellings.take(windows.words) == spelling
        else:
            is_it = windows.lemmas == store.lemma_id(word.lemma)
        return np.asarray(is_it @ self._columns & self._inside)

    def _in_order(self, places: list[Array], gaps: list[Array | None]) -> Uses:
        """Each gap has the tokens that may stand before a word, or is None for any at all."""
        ends = places[:1]
        for place, gap in zip(places[1:], gaps, strict=True):
            after = ends[-1] << 1
            if gap is None:
                after |= -after
            else:
                passable = gap | self._light
                for _ in range(_MODIFIERS):
                    after |= (after & passable) << 1
            ends.append(after & place)
        if not len(rows := ends[-1].nonzero()[0]):
            return NO_USES
        # The surest link is in the middle, so the first use that reaches it is the likeliest.
        last = ends[-1].take(rows)
        reaching = last & -self._columns[len(self._columns) // 2]
        bits = last = np.where(reaching, reaching & -reaching, _highest(last))
        for earlier in ends[-2::-1]:
            last = _highest(earlier.take(rows) & last - 1)
            bits = bits | last
        uses = Uses(rows, bits[:, None] & self._columns > 0, self._windows.trust.take(rows))
        return uses._replace(weights=UNLINKED_WEIGHT * uses.weights).take(
            bits & self._free.take(rows) > 0
        )


def _highest(bits: Array) -> Array:
    return np.asarray(np.int64(1) << np.frexp(bits)[1] >> 1)
