"""Picks from the phrase table the phrases that may be terms."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from alignment.phrases.places import Phrases
from xgrasp.index.equivalents import Lexicon
from xgrasp.store.phrases import PhraseTable
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore
from xgrasp.terms.contexts import Lemmas
from xgrasp.translate import roles

_ROWS_AT_ONCE = 1 << 18
_LEAST_AGREEMENT = 0.1

Side = Literal["source", "target"]
_Segments = tuple[int, int, int]
"""How many have both phrases, the first, and the second."""
_Seen = tuple[int, _Segments]
"""How often a pair of phrases was extracted in any form, and the segments of the commonest."""


class TermCandidate(NamedTuple):
    """A phrase of the glossary's first language, with the table's likeliest translation."""

    source: Lemmas
    target: Lemmas
    extracted: int
    """How often the two were extracted together."""
    as_nouns: int
    """How often the source was extracted with any noun phrase."""
    agreement: float
    """Dice's coefficient of their segments."""


class Shapes:
    """Which words of a side may begin a term, stand within one, and end one."""

    def __init__(self, bitext: Bitext, store: TokenStore) -> None:
        self.store = store
        self.side: Side = "source" if store is bitext.source else "target"
        self.has_tags = roles.reads_tags(store)
        known = store.language.terminology
        word_roles = roles.word_roles(store, Lexicon(bitext, store).is_word)
        self.roles = word_roles
        is_content = roles.is_content(word_roles) & ~_has_code(store)
        is_content &= ~_spelled(store, known.pointers)
        if not self.has_tags:
            self.opens = self.closes = is_content & ~_spelled(store, known.joiners)
            self.continues = is_content | (word_roles == roles.JOINER)
            return
        tagset = store.language.tagset
        self.closes = is_content & tagset.mask("noun", "name")[store.word_tags]
        modifies = is_content & tagset.mask("adjective", "participle", "gerund")[store.word_tags]
        self.opens = self.closes | modifies
        self.continues = self.opens | _spelled(store, known.joiners)

    def fit(self, phrases: Phrases) -> Array:
        """Say which phrases are shaped like terms."""
        words = self._words(phrases)
        strays = np.bincount(words.row_numbers(), ~self.continues[words.values], len(words))
        firsts, lasts = words.values[words.offsets[:-1]], words.values[words.offsets[1:] - 1]
        return np.asarray(self.opens[firsts] & self.closes[lasts] & (strays == 0))

    def lemmas(self, phrases: Phrases) -> list[Lemmas]:
        """Return the lemmas of each phrase."""
        words = self._words(phrases)
        lemmas, offsets = self.store.word_lemmas[words.values].tolist(), words.offsets.tolist()
        return [tuple(lemmas[start:stop]) for start, stop in pairwise(offsets)]

    def _words(self, phrases: Phrases) -> Ragged:
        positions = phrases.positions()
        return Ragged(self.store.words[positions.values], positions.offsets)


def find_candidates(
    bitext: Bitext, shapes: tuple[Shapes, Shapes], least: int
) -> list[TermCandidate]:
    """Return the first side's phrases that a noun phrase translates at least `least` times."""
    seen: defaultdict[Lemmas, dict[Lemmas, _Seen]] = defaultdict(dict)
    for source, target, count, segments in _pairs(bitext, shapes):
        earlier, most = seen[source].get(target, (0, segments))
        seen[source][target] = earlier + count, max(most, segments)
    store = shapes[0].store
    # Names and code that are copied into a translation are not its terms.
    is_own = cache(lambda lemma: store.language.recognition.has_letters(store.lemmas[lemma]))
    candidates = []
    for source, targets in seen.items():
        best, (count, segments) = max(targets.items(), key=_merit)
        if count < least:
            continue
        agreement, total = dice(*segments), sum(each for each, _ in targets.values())
        # A term with a common word for its translation agrees poorly with it, but has it often.
        is_tied = len(source) == 1 or max(agreement, total / segments[1]) >= _LEAST_AGREEMENT
        if is_tied and any(map(is_own, source)):
            candidates.append(TermCandidate(source, best, count, total, agreement))
    return candidates


def _merit(translation: tuple[Lemmas, _Seen]) -> float:
    _, (count, segments) = translation
    return count * dice(*segments) ** 2


def _pairs(
    bitext: Bitext, shapes: tuple[Shapes, Shapes]
) -> Iterator[tuple[Lemmas, Lemmas, int, _Segments]]:
    table = PhraseTable(bitext)
    both_first_second = [0, 1, 2] if shapes[0].side == "source" else [0, 2, 1]
    for start in range(0, len(table), _ROWS_AT_ONCE):
        rows = start + (table.counts[start : start + _ROWS_AT_ONCE, 0] > 1).nonzero()[0]
        for shape in shapes:
            rows = rows[shape.fit(table.phrases(shape.side, rows))]
        yield from zip(
            shapes[0].lemmas(table.phrases(shapes[0].side, rows)),
            shapes[1].lemmas(table.phrases(shapes[1].side, rows)),
            table.counts[rows, 0].tolist(),
            zip(*table.sentence_counts[rows].T[both_first_second].tolist(), strict=True),
            strict=True,
        )
        table.release()


def dice(both: int, first: int, second: int) -> float:
    """Return how far two phrases keep to the same segments, from 0 to 1."""
    return 2 * both / (first + second)


def _spelled(store: TokenStore, spellings: tuple[str, ...]) -> Array:
    is_listed = np.zeros(len(store.word_tags), np.bool_)
    for spelling in spellings:
        is_listed[store.words_spelled(spelling)] = True
    return is_listed


def _has_code(store: TokenStore) -> Array:
    """Say which words have digits, or the signs of markup and placeholders."""
    lemmas = store.lemmas.rows
    is_code = np.isin(lemmas.values, list(b"0123456789<>{}[]%$=_|\\"))
    has_code = np.bincount(lemmas.row_numbers(), is_code, len(lemmas)) > 0
    return np.asarray(has_code[store.word_lemmas])
