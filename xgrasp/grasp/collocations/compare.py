"""The difference between two words, as the collocates that prefer one of them."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.errors import QueryError
from xgrasp.grasp.collocations.headword import Headword, allowed_parts, readings
from xgrasp.grasp.collocations.partners import Partners, ranked, sides_for
from xgrasp.grasp.collocations.sketch import SKETCH_TOP
from xgrasp.grasp.results import Comparison, Contrast
from xgrasp.settings import CollocationSettings
from xgrasp.store.collocations import FIRST, RELATIONS, SECOND
from xgrasp.store.snapshot import Corpus

PREFERENCE = 3
"""A collocate prefers the word with which its share of the relation is this many times larger."""


def compare_words(
    corpus: Corpus,
    words: tuple[str, str],
    settings: CollocationSettings,
    pos: str | None = None,
    relation: str | None = None,
    top: int | None = None,
) -> Comparison:
    """Compare two words as the part of speech that they share most, `top` for each relation."""
    store, allowed = corpus.tokens, allowed_parts(pos, relation)
    parts = [word.parts for word in _two_headwords(corpus, words, allowed)]
    shared = (parts[FIRST] & parts[SECOND]).most_common() + sum(parts[1:], parts[0]).most_common()
    pos = next((part for part, _ in shared if part in allowed), pos)
    headwords = _two_headwords(corpus, words, [pos] if pos else allowed)
    counts = headwords[FIRST].frequency(store, pos), headwords[SECOND].frequency(store, pos)
    if not all(counts):
        return Comparison(words, pos, corpus.label, counts)
    top = SKETCH_TOP if top is None else top
    lists: list[list[Contrast]] = [[], [], []]
    for name in [relation] if relation else RELATIONS:
        found: list[list[Contrast]] = [[], [], []]
        for side in min((sides_for(each, pos, name) for each in headwords), key=len):
            pair = [
                Partners(corpus, name, side, each, settings, not relation, exact=True)
                for each in headwords
            ]
            for word in (FIRST, SECOND):
                preferring, both = _divide(pair, word)
                found[word] += _contrasts(pair, word, pair[word].best(top, preferring))
                found[-1] += _contrasts(pair, word, pair[word].best(top, both))
        for whole, part in zip(lists, found, strict=True):
            whole += ranked(part, settings)[:top]
    return Comparison(words, pos, corpus.label, counts, *(ranked(each, settings) for each in lists))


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
    # Half a count each keeps a collocate that was never seen with a rare word from proving much.
    ratios = (own.counts + 0.5) / (other.counts_in(own.uses) + 0.5)
    ratios *= max(other.total, 1) / max(own.total, 1) if other.total else PREFERENCE
    _, mine, theirs = np.intersect1d(own.collocates, other.collocates, True, True)
    weaker = np.less_equal if word == FIRST else np.less
    both = np.zeros(len(ratios), np.bool_)
    both[mine] = other.reliable[theirs] & weaker(own.merits[mine], other.merits[theirs])
    return ratios >= PREFERENCE, both & (ratios < PREFERENCE) & (ratios * PREFERENCE > 1)


def _contrasts(pair: list[Partners], word: int, indices: Array) -> Iterator[Contrast]:
    firsts, seconds = (each.counts_in(pair[word].uses.take(indices)).tolist() for each in pair)
    for found, first, second in zip(pair[word].describe(indices), firsts, seconds, strict=True):
        yield Contrast(**vars(found), first_count=first, second_count=second)
