"""A phrase's occurrences in one side of a bitext."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import tally
from xgrasp.index.matcher import phrase_starts, words_at
from xgrasp.index.sampling import evenly
from xgrasp.index.slots import Slot, lemma_slot, spelling_slot
from xgrasp.store.tokens import TokenStore
from xgrasp.terms.candidates import Lemmas, Shapes

_SAMPLE = 40
_BOUND_SHARE = 0.6
_MODIFIED_SHARE = 0.9
"""Like "Protection Act", a phrase that nearly always has a modifier is the end of a term."""
_PLAIN_SHARE = 0.2


def starts_of(store: TokenStore, names: Sequence[str]) -> Array:
    """Return where some lemmas follow one another."""
    return phrase_starts(store, [_slot(store, name) for name in names])


def _slot(store: TokenStore, name: str) -> Slot:
    """Take a lemma's spellings under any lemma: in a title, "Parks" is not a plural of "park"."""
    slot = lemma_slot(store, [store.lemma_id(name)])
    if numbers := store.language.terminology.numbers(name):
        for spelling in numbers.union(store.spellings.take(store.word_spellings[slot.words])):
            slot |= spelling_slot(store, spelling)
    return slot


class Uses:
    """Where a phrase is, in any of its forms."""

    def __init__(self, shapes: Shapes, lemmas: Lemmas) -> None:
        self._shapes, self._store, self._width = shapes, shapes.store, len(lemmas)
        self._starts = starts_of(self._store, [self._store.lemmas[each] for each in lemmas])
        self._segments = self._store.sentence_of(self._starts)
        self.segments = tally(self._segments)[0]

    def is_fragment(self, segments: Array) -> bool:
        """Say whether, in some segments, the phrase is mostly part of a longer one."""
        starts, shapes, words = self._within(segments), self._shapes, self._store.words
        before, after = words_at(words, starts, -1), words_at(words, starts, self._width)
        if max(self._commonest(before, -1), self._commonest(after, 0)) > _BOUND_SHARE * len(starts):
            return True
        if not self._store.language.is_analysed:
            return False
        if shapes.opens[before].mean() > _MODIFIED_SHARE:
            return True
        is_head = shapes.closes[words_at(words, starts, self._width - 1)] & ~shapes.closes[after]
        return bool(is_head.mean() < 1 - _BOUND_SHARE)

    def written(self, segments: Array) -> str:
        """Return how some segments write the phrase: in small letters and singular, if often so."""
        starts = evenly(self._within(segments), _SAMPLE).tolist()
        texts = Counter(map(self._text_at, starts))
        usual = [text for text in texts if texts[text] >= _PLAIN_SHARE * len(starts)]
        plainest = min(
            usual, key=lambda text: (len(text), text != text.lower(), -texts[text]), default=None
        )
        return plainest or texts.most_common(1)[0][0]

    def _commonest(self, neighbours: Array, edge: int) -> int:
        """Count the commonest neighbour: a character, where words are often cut amiss."""
        store = self._store
        by_character = store.language.is_found_by_characters
        joins = self._shapes.continues if by_character else self._shapes.opens
        lemmas, counts = tally(store.word_lemmas[neighbours[joins[neighbours]]])
        totals: Counter[str] = Counter()
        for text, count in zip(store.lemmas.take(lemmas), counts.tolist(), strict=True):
            if text not in store.language.terminology.joiners:
                totals[text[edge] if by_character else text] += count
        return max(totals.values(), default=0)

    def _within(self, segments: Array) -> Array:
        return self._starts[np.isin(self._segments, segments)]

    def _text_at(self, start: int) -> str:
        store = self._store
        sentence = int(store.sentence_of(np.array([start]))[0])
        text, stop = store.texts[sentence], start + self._width
        end = store.starts[stop] if store.words[stop] else len(text)
        return " ".join(text[store.starts[start] : end].split())
