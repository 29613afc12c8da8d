"""The difference between two words, as the collocates that prefer one of them."""

from collections.abc import Iterator

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.collocations import (
    SKETCH_TOP,
    Partners,
    allowed_parts,
    frequency_as,
    ranked,
    read_word,
    roles,
)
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
    parts = [read_word(store, word, allowed)[1] for word in words]
    shared = (parts[FIRST] & parts[SECOND]).most_common() + sum(parts[1:], parts[0]).most_common()
    pos = next((part for part, _ in shared if part in allowed), pos)
    lemmas = [read_word(store, word, [pos] if pos else allowed)[0] for word in words]
    counts = frequency_as(store, lemmas[FIRST], pos), frequency_as(store, lemmas[SECOND], pos)
    if not all(counts):
        return Comparison(words, pos, corpus.label, counts)
    top = SKETCH_TOP if top is None else top
    lists: list[list[Contrast]] = [[], [], []]
    for name in [relation] if relation else RELATIONS:
        found: list[list[Contrast]] = [[], [], []]
        for _, side in roles(pos, [name]):
            pair = [Partners(corpus, name, side, lemma, settings, not relation) for lemma in lemmas]
            for word in (FIRST, SECOND):
                preferring, both = _divide(pair, word)
                found[word] += _contrasts(pair, word, pair[word].best(top, preferring))
                found[-1] += _contrasts(pair, word, pair[word].best(top, both))
        for whole, part in zip(lists, found, strict=True):
            whole += ranked(part, settings)[:top]
    return Comparison(words, pos, corpus.label, counts, *(ranked(each, settings) for each in lists))


def _divide(pair: list[Partners], word: int) -> tuple[Array, Array]:
    """Mark a word's collocates that prefer it, and the shared ones for which it is the weaker."""
    own, other = pair[word], pair[1 - word]
    # Half a count each keeps a collocate that was never seen with a rare word from proving much.
    ratios = (own.counts + 0.5) / (other.counts_with(own.lemmas) + 0.5)
    ratios *= max(other.total, 1) / max(own.total, 1) if other.total else PREFERENCE
    _, mine, theirs = np.intersect1d(own.lemmas, other.lemmas, True, True)
    weaker = np.less_equal if word == FIRST else np.less
    both = np.zeros(len(ratios), np.bool_)
    both[mine] = other.reliable[theirs] & weaker(own.merits[mine], other.merits[theirs])
    return ratios >= PREFERENCE, both & (ratios < PREFERENCE) & (ratios * PREFERENCE > 1)


def _contrasts(pair: list[Partners], word: int, indices: Array) -> Iterator[Contrast]:
    firsts, seconds = (each.counts_with(pair[word].lemmas[indices]).tolist() for each in pair)
    for found, first, second in zip(pair[word].describe(indices), firsts, seconds, strict=True):
        yield Contrast(**vars(found), first_count=first, second_count=second)
