"""The difference between two words, as the collocates that prefer one of them."""

from collections.abc import Iterable, Iterator
from itertools import chain, compress, groupby, product
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.errors import QueryError
from xgrasp.grasp.collocations.headword import Headword, allowed_parts, check_relation, readings
from xgrasp.grasp.collocations.partners import Partners, ranked, sides_for
from xgrasp.grasp.collocations.sketch import SKETCH_TOP
from xgrasp.grasp.confusables import (
    PREFERENCE,
    Contrasting,
    Pairing,
    as_modifiers,
    classes_of,
    disentangled,
    modified,
    preferences,
    shared_spellings,
)
from xgrasp.grasp.results import Comparison, Contrast
from xgrasp.settings import CollocationSettings
from xgrasp.store.collocations import FIRST, SECOND
from xgrasp.store.snapshot import Corpus

_RARE_COUNT, _RARE_SHARE = 20, 0.05
"""A word is very rare if it has fewer uses than this, and less than this share of the other's."""

Lists = list[list[Contrast]]
"""The collocates that prefer the first word, the second, and neither."""
Found = tuple[str, tuple[int, int], Lists]
"""Those of one side of a relation, after its name and each word's total in it."""


class Reading(NamedTuple):
    """What two words are compared as."""

    names: list[str]
    parts: list[str | None]
    usual_parts: list[str | None]
    counts: tuple[int, int]
    headwords: tuple[Headword, Headword]
    pairings: Iterable[Pairing] | None
    """Their uses, if the stored tables will not do."""
    keeps_forms: bool = False


def read_words(
    corpus: Corpus, words: tuple[str, str], pos: str | None, relation: str | None
) -> Reading:
    """Read two words as modifiers, or else as the part of speech that they share most."""
    store, allowed = corpus.tokens, allowed_parts(pos, relation)
    if slots := as_modifiers(store, words, pos):
        parts: list[str | None] = [classes_of(slot).most_common(1)[0][0] for slot in slots]
        names, counts = [word.lower() for word in words], (slots[FIRST].count, slots[SECOND].count)
        return Reading(names, parts, parts, counts, (Headword(), Headword()), modified(slots), True)
    pos = _shared_part(_two_headwords(corpus, words, allowed), allowed) or pos
    headwords = first, second = _two_headwords(corpus, words, [pos] if pos else allowed)
    counts = first.frequency(store, pos), second.frequency(store, pos)
    usual = [max(each.parts, key=each.parts.__getitem__, default=None) for each in headwords]
    lemmas, pairings = [each.lemma for each in headwords if not each.particle], None
    is_plain = len(lemmas) == 2 and store.arcs is not None
    if pos and is_plain and len(shared_spellings(store, lemmas, pos)):
        pairings = disentangled(store, lemmas, pos)
    names = [each.name(store) for each in headwords]
    return Reading(names, [pos, pos], usual, counts, headwords, pairings)


def compare_words(
    corpus: Corpus,
    words: tuple[str, str],
    settings: CollocationSettings,
    pos: str | None = None,
    relation: str | None = None,
    top: int | None = None,
) -> Comparison:
    """Compare two words as the part of speech that they share most, `top` for each relation."""
    check_relation(corpus.tokens, relation)
    top = SKETCH_TOP if top is None else top
    read = read_words(corpus, words, pos, relation)
    names, parts, usual, counts = read.names, read.parts, read.usual_parts, read.counts
    found: Iterable[Found] = ()
    if all(counts) and read.pairings is None:
        found = _from_tables(corpus, read.headwords, parts[FIRST], relation, settings, top)
    elif all(counts) and read.pairings:
        both_words = Contrasting(corpus, names, counts, settings.min_count, top, read.keeps_forms)
        found = (
            (name, (len(one.own), len(two.own)), both_words.lists((name, (one, two))))
            for name, (one, two) in read.pairings
            if relation in (None, name)
        )
    lists, totals = _gathered(found, settings, top)
    first, second, both = (ranked(each, settings) for each in lists)
    is_rare = (count < min(_RARE_COUNT, _RARE_SHARE * max(counts)) for count in counts)
    return Comparison(
        words,
        parts[FIRST],
        corpus.label,
        counts,
        first,
        second,
        both,
        lemmas=tuple(n if count else None for n, count in zip(names, counts, strict=True)),
        parts_of_speech=tuple(parts),
        usual_parts=tuple(usual),
        totals=totals,
        rare=tuple(compress(words, is_rare)),
    )


def _shared_part(headwords: tuple[Headword, Headword], allowed: list[str]) -> str | None:
    first, second = (word.parts for word in headwords)
    shared = (first & second).most_common() + (first + second).most_common()
    return next((part for part, _ in shared if part in allowed), None)


def _gathered(
    found: Iterable[Found], settings: CollocationSettings, top: int
) -> tuple[Lists, dict[str, tuple[int, int]]]:
    """Join the two sides of each relation, and then all the relations."""
    lists: Lists = [[], [], []]
    totals = {}
    for name, alike in groupby(found, itemgetter(0)):
        _, sums, sides = zip(*alike, strict=True)
        first, second = map(sum, zip(*sums, strict=True))
        if first or second:
            totals[name] = first, second
        for whole, *parts in zip(lists, *sides, strict=True):
            whole += ranked(chain(*parts), settings)[:top]
    return lists, totals


def _from_tables(
    corpus: Corpus,
    headwords: tuple[Headword, Headword],
    pos: str | None,
    relation: str | None,
    settings: CollocationSettings,
    top: int,
) -> Iterator[Found]:
    for name in [relation] if relation else corpus.tokens.language.grammar.relations:
        for side in min((sides_for(each, pos, name) for each in headwords), key=len):
            pair = [
                Partners(corpus, name, side, each, settings, not relation, exact=True)
                for each in headwords
            ]
            lists: Lists = [[], [], []]
            for word in (FIRST, SECOND):
                preferring, both = _divide(pair, word)
                lists[word] += _contrasts(pair, word, pair[word].best(top, preferring))
                lists[-1] += _contrasts(pair, word, pair[word].best(top, both))
            yield name, (pair[FIRST].total, pair[SECOND].total), lists


def _two_headwords(
    corpus: Corpus, words: tuple[str, str], allowed: list[str]
) -> tuple[Headword, Headword]:
    """Return the likeliest readings that differ: beside "find", "found" is the other verb."""
    firsts, seconds = (readings(corpus, word, allowed) for word in words)
    for first, second in product(firsts, seconds):
        if first != second or not first.lemma:
            return first, second
    raise QueryError(
        "same-word",
        "`{first}` and `{second}` are both forms of `{lemma}`; give two different words",
        first=words[FIRST],
        second=words[SECOND],
        lemma=firsts[0].name(corpus.tokens),
    )


def _divide(pair: list[Partners], word: int) -> tuple[Array, Array]:
    """Mark a word's collocates that prefer it, and the shared ones for which it is the weaker."""
    own, other = pair[word], pair[1 - word]
    ratios = preferences(own.counts, other.counts_in(own.uses), own.total, other.total)
    _, mine, theirs = np.intersect1d(own.collocates, other.collocates, True, True)
    weaker = np.less_equal if word == FIRST else np.less
    both = np.zeros(len(ratios), np.bool_)
    both[mine] = other.reliable[theirs] & weaker(own.merits[mine], other.merits[theirs])
    return ratios >= PREFERENCE, both & (ratios < PREFERENCE) & (ratios * PREFERENCE > 1)


def _contrasts(pair: list[Partners], word: int, indices: Array) -> Iterator[Contrast]:
    firsts, seconds = (each.counts_in(pair[word].uses.take(indices)).tolist() for each in pair)
    for found, first, second in zip(pair[word].describe(indices), firsts, seconds, strict=True):
        yield Contrast(**vars(found), first_count=first, second_count=second)
