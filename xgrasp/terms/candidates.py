"""Picks from the phrase table the phrases that may be terms."""

from collections import Counter, defaultdict
from collections.abc import Iterator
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
    extracted: defaultdict[Lemmas, Counter[Lemmas]] = defaultdict(Counter)
    best_rows: dict[tuple[Lemmas, Lemmas], list[int]] = {}
    for source, target, count, segments in _pairs(bitext, shapes):
        extracted[source][target] += count
        best_rows[source, target] = max(best_rows.get((source, target), segments), segments)
    candidates = []
    for source, counts in extracted.items():
        agreements = {target: dice(*best_rows[source, target]) for target in counts}
        best = max(counts, key=lambda each: counts[each] * agreements[each] ** 2)
        uses = best_rows[source, best][1]
        # A term with a common word for its translation agrees poorly with it, but has it often.
        is_tied = (
            len(source) == 1 or max(agreements[best], counts.total() / uses) >= _LEAST_AGREEMENT
        )
        if is_tied and counts[best] >= least and _is_in_its_language(shapes[0].store, source):
            candidates.append(
                TermCandidate(source, best, counts[best], counts.total(), agreements[best])
            )
    return candidates


def _is_in_its_language(store: TokenStore, phrase: Lemmas) -> bool:
    """Names and code that are copied into a translation are not its terms."""
    return any(store.language.recognition.has_letters(store.lemmas[each]) for each in phrase)


def _pairs(
    bitext: Bitext, shapes: tuple[Shapes, Shapes]
) -> Iterator[tuple[Lemmas, Lemmas, int, list[int]]]:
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
            table.sentence_counts[rows][:, both_first_second].tolist(),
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
