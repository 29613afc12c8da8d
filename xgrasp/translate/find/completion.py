"""Completes what a user has begun to type, from the bitext's own words and phrases."""

from collections import Counter

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import largest, tally
from xgrasp.index.equivalents import frequencies, lemmas_at
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.words import in_script, query_words, word_slots
from xgrasp.store.characters import CharacterIndex
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.direction import Direction
from xgrasp.translate.results import Counted
from xgrasp.translate.roles import ARTICLE, BREAK, is_content

_LEAST_PHRASE_COUNT = 2
_LEAST_FINAL_SHARE = 0.1
"""How often a whole phrase ends its clause, at least."""
_LONGEST_BEGUN = 3
_GAP = 4
_SHORTLIST = 4


def complete(direction: Direction, prefix: str, top: int, script: str = "") -> tuple[Counted, ...]:
    """Return the commonest queries that begin with `prefix`, which is kept as it was typed."""
    if not prefix.strip():
        return ()
    if direction.characters:
        typed, spelling = "".join(prefix.split()), direction.source.language.spelling
        wanted, counts = spelling.script_of(typed) or spelling.script_named(script), Counter[str]()
        for text, count in _unspaced(direction, direction.characters, typed, top).items():
            counts[typed + in_script(direction.source, wanted, text)[len(typed) :]] += count
    else:
        counts = _spaced(direction, prefix.lstrip(), top)
    return tuple(Counted(*each) for each in counts.most_common(top))


def _unspaced(direction: Direction, index: CharacterIndex, typed: str, top: int) -> Counter[str]:
    store, folded = direction.source, direction.source.language.fold(typed)
    counts: Counter[str] = Counter()
    for lemma, count in _commonest_words(direction, folded, top):
        counts[typed + _form(store, lemma)[len(typed) :]] += count
    # The last word may be still to come, or unfinished: 扮演角.
    for cut in range(max(1, len(folded) - _LONGEST_BEGUN), len(folded) + 1):
        begun = store.lemmas.starting_with(folded[cut:])
        found = index.find(folded[:cut])
        following = found.last[found.whole] + 1
        lemmas = lemmas_at(store, following)
        fits = (lemmas >= begun.start) & (lemmas < begun.stop)
        later = _later_clause_ends(direction, following)
        for lemma, count in _recurring(direction, following[fits], lemmas[fits], _SHORTLIST * top):
            gapped = int(np.count_nonzero(later == lemma))
            counts[typed + _form(store, lemma)[len(folded) - cut :]] += count + gapped
    return counts


def _later_clause_ends(direction: Direction, starts: Array) -> Array:
    """Return the lemmas that end a clause a little after each start: the 角色 of 扮演重要角色."""
    store = direction.source
    ends = []
    for _ in range(_GAP):
        starts = starts[direction.source_roles.take(store.words.take(starts)) != BREAK] + 1
        following = direction.source_roles.take(store.words.take(starts + 1, mode="clip"))
        ends.append(starts[following == BREAK])
    return lemmas_at(store, np.concatenate(ends))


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
    last = following + has_article
    spellings = store.word_spellings.take(store.words.take(last)).astype(np.int64)
    fits = (spellings >= wanted.start) & (spellings < wanted.stop)
    articles = store.word_spellings.take(store.words.take(following)) * has_article
    keys = spellings * len(store.spellings) + articles
    for key, count in _recurring(direction, last[fits], keys[fits], top):
        spelling, article = divmod(key, len(store.spellings))
        rest = f"{store.spellings[article]} {store.spellings[spelling]}".lstrip()
        counts[head + space + rest] += count
    return counts


def _commonest_words(direction: Direction, begun: str, top: int) -> list[tuple[int, int]]:
    ids = direction.source.lemmas.starting_with(begun)
    lemmas = np.arange(ids.start, ids.stop)
    counts = frequencies(direction.source, lemmas) * direction.lexicon.is_word[lemmas]
    return [(lemmas.item(each), counts.item(each)) for each in largest(counts, top) if counts[each]]


def _recurring(direction: Direction, ends: Array, keys: Array, top: int) -> list[tuple[int, int]]:
    """Count phrases by key, given where they end. "play an important" is no whole phrase."""
    words, roles = direction.source.words, direction.source_roles
    is_whole = is_content(roles.take(words.take(ends)))
    distinct, counts = tally(keys[is_whole])
    is_whole &= roles.take(words.take(ends + 1, mode="clip")) == BREAK
    final_counts = np.bincount(distinct.searchsorted(keys[is_whole]), minlength=len(distinct))
    counts *= (counts >= _LEAST_PHRASE_COUNT) & (final_counts >= _LEAST_FINAL_SHARE * counts)
    return [
        (distinct.item(each), counts.item(each)) for each in largest(counts, top) if counts[each]
    ]


def _form(store: TokenStore, lemma: int) -> str:
    return store.forms[store.word_forms[store.lemma_words[lemma][0]]]
