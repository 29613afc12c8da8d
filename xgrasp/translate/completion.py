"""Completes what a user has begun to type, from the bitext's own words and phrases."""

from collections import Counter

import numpy as np

from alignment.ragged import Array
from xgrasp.index.counting import largest, tally
from xgrasp.index.equivalents import frequencies
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.words import query_words, word_slots
from xgrasp.store.characters import CharacterIndex
from xgrasp.store.tokens import TokenStore
from xgrasp.text.folding import fold
from xgrasp.translate.direction import Direction, lemmas_at
from xgrasp.translate.results import Phrase
from xgrasp.translate.roles import ARTICLE, is_content

_LEAST_PHRASE_COUNT = 2


def complete(direction: Direction, prefix: str, top: int) -> tuple[Phrase, ...]:
    """Return the commonest queries that begin with `prefix`, which is kept as it was typed."""
    if not prefix.strip():
        return ()
    if direction.characters:
        counts = _chinese(direction, direction.characters, "".join(prefix.split()), top)
    else:
        counts = _spaced(direction, prefix.lstrip(), top)
    return tuple(Phrase(*each) for each in counts.most_common(top))


def _chinese(direction: Direction, index: CharacterIndex, typed: str, top: int) -> Counter[str]:
    store, folded = direction.source, fold(typed)
    counts: Counter[str] = Counter()
    for lemma, count in _commonest_words(direction, folded, top):
        counts[typed + _form(store, lemma)[len(typed) :]] += count
    found = index.find(folded)
    following = found.last[found.whole] + 1
    following = following[is_content(direction.source_roles.take(store.words.take(following)))]
    for lemma, count in _recurring(lemmas_at(store, following), 4 * top):
        # A lone character after a word is mostly grammar.
        if len(form := _form(store, lemma)) > 1:
            counts[typed + form] += count
    # The last word may be unfinished: 扮演角.
    for cut in range(max(1, len(folded) - 3), len(folded)):
        begun = store.lemmas.starting_with(folded[cut:])
        found = index.find(folded[:cut])
        lemmas = lemmas_at(store, found.last[found.whole] + 1)
        for lemma, count in _recurring(
            lemmas[(lemmas >= begun.start) & (lemmas < begun.stop)], top
        ):
            counts[typed + _form(store, lemma)[len(folded) - cut :]] += count
    return counts


def _spaced(direction: Direction, typed: str, top: int) -> Counter[str]:
    store = direction.source
    head, space, begun = typed.rpartition(" ")
    words = query_words(store, head)
    if not words:
        found = _commonest_words(direction, begun.lower(), top)
        return Counter({begun + store.lemmas[lemma][len(begun) :]: count for lemma, count in found})
    following = phrase_starts(store, word_slots(store, words)) + len(words)
    counts: Counter[str] = Counter()
    has_article = direction.source_roles.take(store.words.take(following)) == ARTICLE
    wanted = store.spellings.starting_with(begun.lower())
    next_words = store.words.take(following + has_article)
    spellings = store.word_spellings.take(next_words).astype(np.int64)
    fits = is_content(direction.source_roles.take(next_words))
    fits &= (spellings >= wanted.start) & (spellings < wanted.stop)
    articles = store.word_spellings.take(store.words.take(following)) * has_article
    for key, count in _recurring((spellings * len(store.spellings) + articles)[fits], top):
        spelling, article = divmod(key, len(store.spellings))
        rest = f"{store.spellings[article]} {store.spellings[spelling]}".lstrip()
        counts[head + space + rest] += count
    return counts


def _commonest_words(direction: Direction, begun: str, top: int) -> list[tuple[int, int]]:
    ids = direction.source.lemmas.starting_with(begun)
    lemmas = np.arange(ids.start, ids.stop)
    counts = frequencies(direction.source, lemmas) * direction.lexicon.is_word[lemmas]
    return [(lemmas.item(each), counts.item(each)) for each in largest(counts, top) if counts[each]]


def _recurring(keys: Array, top: int) -> list[tuple[int, int]]:
    distinct, counts = tally(keys)
    best = largest(counts, top)
    best = best[counts[best] >= _LEAST_PHRASE_COUNT]
    return list(zip(distinct[best].tolist(), counts[best].tolist(), strict=True))


def _form(store: TokenStore, lemma: int) -> str:
    return store.forms[store.word_forms[store.lemma_words[lemma][0]]]
