"""Picks from the phrase table the phrases that may be terms."""

from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from alignment.phrases.places import Phrases
from xgrasp.index.counting import first_occurrences, first_within
from xgrasp.index.equivalents import Lexicon, pair_keys
from xgrasp.index.hashing import row_keys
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

    def lemmas(self, phrases: Phrases) -> Ragged:
        """Return the lemmas of each phrase."""
        words = self._words(phrases)
        return Ragged(self.store.word_lemmas[words.values], words.offsets)

    def _words(self, phrases: Phrases) -> Ragged:
        positions = phrases.positions()
        return Ragged(self.store.words[positions.values], positions.offsets)


def find_candidates(
    bitext: Bitext, shapes: tuple[Shapes, Shapes], least: int
) -> list[TermCandidate]:
    """Return the first side's phrases that a noun phrase translates at least `least` times."""
    if not len(table := PhraseTable(bitext)):
        return []
    sources, targets, counts, segments = _rows(table, shapes)
    source_of = _numbered(sources)
    pair_of = first_occurrences(pair_keys(source_of, _numbered(targets)))
    # A pair of lemmas has the counts of all its forms, and the segments of the commonest.
    extracted, totals = (
        np.bincount(each, counts).astype(np.int64) for each in (pair_of, source_of)
    )
    pairs = _best_of_each(pair_of, *segments.T)
    both, first, second = segments.take(pairs, axis=0).T
    extracted, owners = extracted.take(pair_of.take(pairs)), source_of.take(pairs)
    agreement = 2 * both / (first + second)
    best = _best_of_each(owners, extracted * agreement**2)
    pairs, totals = pairs.take(best), totals.take(owners.take(best))
    extracted, agreement, first = extracted.take(best), agreement.take(best), first.take(best)

    # A term with a common word for its translation agrees poorly with it, but has it often.
    is_tied = np.maximum(agreement, totals / first) >= _LEAST_AGREEMENT
    kept = (extracted >= least) & (is_tied | (sources.lengths.take(pairs) == 1))
    phrases = (_tuples(side.take(pairs[kept])) for side in (sources, targets))
    figures = (each[kept].tolist() for each in (extracted, totals, agreement))
    store = shapes[0].store
    # Names and code that are copied into a translation are not its terms.
    is_own = cache(lambda lemma: store.language.recognition.has_letters(store.lemmas[lemma]))
    candidates = map(TermCandidate, *phrases, *figures)
    return [each for each in candidates if any(map(is_own, each.source))]


def _rows(table: PhraseTable, shapes: tuple[Shapes, Shapes]) -> tuple[Ragged, Ragged, Array, Array]:
    """Return the lemmas, counts and segments of the rows that have two noun phrases.

    The segments are those with both phrases, with the first side's, and with the other's.
    """
    both_first_second = [0, 1, 2] if shapes[0].side == "source" else [0, 2, 1]
    sources, targets, counts, segments = [], [], [], []
    for start in range(0, len(table), _ROWS_AT_ONCE):
        rows = start + (table.counts[start : start + _ROWS_AT_ONCE, 0] > 1).nonzero()[0]
        for shape in shapes:
            rows = rows[shape.fit(table.phrases(shape.side, rows))]
        sources.append(shapes[0].lemmas(table.phrases(shapes[0].side, rows)))
        targets.append(shapes[1].lemmas(table.phrases(shapes[1].side, rows)))
        counts.append(table.counts[rows, 0])
        segments.append(table.sentence_counts[rows][:, both_first_second].astype(np.int64))
        table.release()
    lemmas = Ragged.concatenate(sources), Ragged.concatenate(targets)
    return *lemmas, np.concatenate(counts), np.concatenate(segments)


def _numbered(phrases: Ragged) -> Array:
    """Return, for each phrase, the first that has the same lemmas."""
    keys = row_keys(phrases.row_numbers(), phrases.values, len(phrases), ordered=True)
    return first_occurrences(keys)


def _best_of_each(owners: Array, *merits: Array) -> Array:
    """Return each owner's best row, by one merit and then by the next. Earlier rows win ties."""
    order = np.lexsort((*(-each for each in reversed(merits)), owners))
    return order.compress(first_within(owners.take(order), 1))


def _tuples(phrases: Ragged) -> list[Lemmas]:
    lemmas = tuple(phrases.values.tolist())
    return [lemmas[start:stop] for start, stop in pairwise(phrases.offsets.tolist())]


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
