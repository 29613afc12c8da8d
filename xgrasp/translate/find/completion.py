"""Completes what a user has begun to type, from the bitext's own words and phrases."""

from collections import Counter

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import largest, tally
from xgrasp.index.equivalents import frequencies, lemmas_at
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.sampling import evenly, scale_of
from xgrasp.index.slots import spelling_slot, word_slot
from xgrasp.index.words import in_script, query_words
from xgrasp.store.characters import CharacterIndex
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.direction import Direction
from xgrasp.translate.results import Counted
from xgrasp.translate.roles import (
    ARTICLE,
    BREAK,
    NOUN,
    PARTICLE,
    POSSESSIVE,
    PREPOSITION,
    is_content,
)

_LEAST_PHRASE_COUNT = 2
_LEAST_FINAL_SHARE = 0.1
"""How often a whole phrase ends its clause, at least."""
_LEAST_PREPOSITION_SHARE = 0.04
_LEAST_SHARE_OF_BEST = 0.01
"""A phrase that is much rarer than the commonest is likely to be a slip."""
_LONGEST_BEGUN = 3
_GAP = 4
_SHORTLIST = 4
_MOST_USES = 50_000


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
        following, scale = evenly(following, _MOST_USES), scale_of(len(following), _MOST_USES)
        lemmas = lemmas_at(store, following)
        fits = (lemmas >= begun.start) & (lemmas < begun.stop)
        later = _later_clause_ends(direction, following)
        for lemma, count in _recurring(direction, following[fits], lemmas[fits], _SHORTLIST * top):
            gapped = int(np.count_nonzero(later == lemma))
            counts[typed + _form(store, lemma)[len(folded) - cut :]] += round(
                scale * (count + gapped)
            )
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
    if not head.strip():
        found = _commonest_words(direction, begun.lower(), top)
        return Counter({begun + store.lemmas[lemma][len(begun) :]: count for lemma, count in found})
    counts = _continued(direction, head + space, begun, top)
    # The last word may be whole already, as in "take care".
    if begun:
        counts += _continued(direction, f"{typed} ", "", top)
    least = _LEAST_SHARE_OF_BEST * max(counts.values(), default=0)
    return Counter({text: count for text, count in counts.items() if count >= least})


def _continued(direction: Direction, head: str, begun: str, top: int) -> Counter[str]:
    """Count the phrases that go on from some whole words with one that is `begun`."""
    store, roles = direction.source, direction.source_roles
    if not (words := query_words(store, head)):
        return Counter()
    # Only a first word of substance may be inflected: "a" is not followed by what "an" is.
    slots = [spelling_slot(store, word) for word in words]
    if is_content(roles.take(slots[0].words)).all():
        slots[0] = word_slot(store, words[0])
    following = phrase_starts(store, slots) + len(words)
    wanted = store.spellings.starting_with(begun.lower())
    next_words = store.words.take(following)
    next_roles, nexts = roles.take(next_words), store.word_spellings.take(next_words)
    has_article = (next_roles == ARTICLE) | (next_roles == POSSESSIVE)
    last = following + has_article
    spellings = store.word_spellings.take(store.words.take(last)).astype(np.int64)
    fits = (spellings >= wanted.start) & (spellings < wanted.stop)
    keys = spellings * len(store.spellings) + nexts * has_article
    counts: Counter[str] = Counter()
    for key, count in _recurring(direction, last[fits], keys[fits], top):
        spelling, article = divmod(key, len(store.spellings))
        counts[head + f"{store.spellings[article]} {store.spellings[spelling]}".lstrip()] = count
    # A preposition never ends its clause, but it is part of the phrase if it often follows.
    is_governed = fits & ((next_roles == PREPOSITION) | (next_roles == PARTICLE))
    least = max(_LEAST_PHRASE_COUNT, _LEAST_PREPOSITION_SHARE * len(following))
    for spelling, count in zip(*map(np.ndarray.tolist, tally(nexts[is_governed])), strict=True):
        if count >= least:
            counts[head + store.spellings[spelling]] = count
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
    next_roles = roles.take(words.take(ends + 1, mode="clip"))
    # A noun's own preposition may follow a whole phrase: "pay attention to".
    is_governing = (roles.take(words.take(ends)) == NOUN) & (next_roles == PREPOSITION)
    is_whole &= (next_roles == BREAK) | (is_governing & direction.source.language.is_spaced)
    final_counts = np.bincount(distinct.searchsorted(keys[is_whole]), minlength=len(distinct))
    counts *= (counts >= _LEAST_PHRASE_COUNT) & (final_counts >= _LEAST_FINAL_SHARE * counts)
    return [
        (distinct.item(each), counts.item(each)) for each in largest(counts, top) if counts[each]
    ]


def _form(store: TokenStore, lemma: int) -> str:
    return store.forms[store.word_forms[store.lemma_words[lemma][0]]]
