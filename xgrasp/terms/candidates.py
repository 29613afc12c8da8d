"""Picks the phrase pairs that are shaped like terms, and groups them by source."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from alignment.phrases.places import Phrases
from alignment.phrases.significance import is_significant, threshold
from xgrasp.index.equivalents import Lexicon
from xgrasp.store.phrases import PhraseTable
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore
from xgrasp.translate import roles

Lemmas = tuple[int, ...]

LEAST_AGREEMENT = 0.3
VARIANT_SHARE = 0.1

_ROWS_AT_ONCE = 1 << 18
_EXTRACTED_SHARE = 0.3
_COMMON_SHARE, _COMMON_COUNT = 5e-4, 20
_ALIGNED_SHARE = 0.35


class Candidate(NamedTuple):
    """A source phrase, with its likeliest translation first."""

    source: Lemmas
    targets: list[Lemmas]
    shared: int
    """The segments that have both it and that translation."""
    agreement: float
    """Dice's coefficient of the two."""


class Shapes:
    """Which words of a side may begin a term, stand within one, and end one."""

    def __init__(self, bitext: Bitext, store: TokenStore) -> None:
        self.store = store
        word_roles = roles.word_roles(store, Lexicon(bitext, store).is_word)
        is_content = roles.is_content(word_roles) & ~_has_code(store)
        if not store.language.is_analysed:
            self.opens = self.closes = is_content & ~_translates_grammar(bitext, store)
            self.continues = is_content | (word_roles == roles.JOINER)
            return
        tagset, known = store.language.tagset, store.language.terminology
        is_content &= ~_spelled(store, known.pointers)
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


def find_candidates(bitext: Bitext, shapes: tuple[Shapes, Shapes], least: int) -> list[Candidate]:
    """Return the source phrases that have a translation in at least `least` segments."""
    extracted: defaultdict[Lemmas, Counter[Lemmas]] = defaultdict(Counter)
    best_rows: dict[tuple[Lemmas, Lemmas], list[int]] = {}
    for source, target, count, segments in _pairs(bitext, shapes, least):
        extracted[source][target] += count
        best_rows[source, target] = max(best_rows.get((source, target), segments), segments)
    candidates = {}
    for source, counts in extracted.items():
        agreements = {target: dice(*best_rows[source, target]) for target in counts}
        best, *others = sorted(counts, key=lambda each: -counts[each] * agreements[each] ** 2)
        both = best_rows[source, best][0]
        # A pair that is seldom extracted has words that are linked outside it.
        if agreements[best] >= LEAST_AGREEMENT and counts[best] >= _EXTRACTED_SHARE * both:
            others = [each for each in others if counts[each] >= VARIANT_SHARE * counts[best]]
            candidates[source] = Candidate(source, [best, *others], both, agreements[best])
    return [each for each in candidates.values() if not _has_spare_words(each, candidates)]


def _has_spare_words(candidate: Candidate, candidates: dict[Lemmas, Candidate]) -> bool:
    """Say whether a part of the source agrees better with the same translation."""
    source = candidate.source
    parts = (candidates.get(source[at:end]) for at, end in combinations(range(len(source) + 1), 2))
    return any(
        part and part.targets[0] == candidate.targets[0] and part.agreement > candidate.agreement
        for part in parts
    )


def _pairs(
    bitext: Bitext, shapes: tuple[Shapes, Shapes], least: int
) -> Iterator[tuple[Lemmas, Lemmas, int, list[int]]]:
    table = PhraseTable(bitext)
    bar = threshold("a+e", len(bitext))
    for start in range(0, len(table), _ROWS_AT_ONCE):
        rows = start + (table.counts[start : start + _ROWS_AT_ONCE, 0] >= least).nonzero()[0]
        for side, shape in zip(("source", "target"), shapes, strict=True):
            rows = rows[shape.fit(table.phrases(side, rows))]
        rows = rows[is_significant(table.significance(rows), bar)]
        yield from zip(
            shapes[0].lemmas(table.phrases("source", rows)),
            shapes[1].lemmas(table.phrases("target", rows)),
            table.counts[rows, 0].tolist(),
            table.sentence_counts[rows].tolist(),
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


def _translates_grammar(bitext: Bitext, store: TokenStore) -> Array:
    """Say which words of an untagged side are common, and seldom linked to a word of substance."""
    lexicon = Lexicon(bitext, store)
    other = lexicon.other
    is_content = roles.is_content(roles.word_roles(other, lexicon.other_is_word))
    uses = np.bincount(other.word_lemmas, other.word_counts * is_content, len(other.lemmas))
    content_shares = uses / np.maximum(other.postings.lengths, 1)
    is_grammar = np.zeros(len(store.lemmas), np.bool_)
    is_common = store.postings.lengths > max(_COMMON_SHARE * store.token_count, _COMMON_COUNT)
    for lemma in is_common.nonzero()[0].tolist():
        found = lexicon.equivalents(lemma)
        is_grammar[lemma] = found.forward @ content_shares[found.lemmas] < _ALIGNED_SHARE
    return is_grammar[store.word_lemmas]
