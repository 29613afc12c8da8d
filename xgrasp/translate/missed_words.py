"""The words of a translation that an aligner tends to leave unlinked."""

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import tally
from xgrasp.index.equivalents import frequencies
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.roles import JOINER, NOUN, PARTICLE, PREPOSITION, VERB, is_content

# A word that nothing explains belongs to the translation if it is near in such a share of the rows.
_ENGLISH_SHARE = 0.2
# Without tags to tell grammar from substance it takes more, unless a query word has no link.
_UNTAGGED_SHARE, _LACKING_SHARE = 0.6, 0.08
_REACH = 3
_TIMES_CHANCE = 5
_SENTENCE_WORDS = 7
_LONG_IDIOM_WORDS = 3


def with_missed_words(
    store: TokenStore, lemmas: Array, roles: Array, kept: Array, free: Array, lacking: Array
) -> Array:
    """Add to each row's `kept` words.

    `free` words translate nothing outside the query. In `lacking` rows a query word has no link.
    """
    shares = np.where(lacking, _LACKING_SHARE, _UNTAGGED_SHARE)
    if store.language.code == "en":
        shares[:] = _ENGLISH_SHARE
    kept = kept | _companions(store, lemmas, kept, is_content(roles) & free, shares)
    # "crack down". A single sentence cannot show that an unlinked particle belongs.
    is_phrasal = (roles[:, :-1] >= VERB) & (roles[:, 1:] == PARTICLE) & free[:, :-1] & free[:, 1:]
    _keep_both(kept, is_phrasal & (kept[:, 1:] | (len(kept) > 1)), 1)
    # "more and more", "step by step"
    is_joined = (roles[:, 1:-1] == JOINER) | (roles[:, 1:-1] == PREPOSITION)
    is_doubled = is_joined & (lemmas[:, :-2] == lemmas[:, 2:]) & free[:, :-2] & free[:, 2:]
    _keep_both(kept, is_doubled, 2)
    # A whole sentence is quoted, not pieced together.
    if (rows := np.flatnonzero(kept.sum(axis=1) >= _SENTENCE_WORDS)).size:
        kept[rows] = _from_first_to_last(kept[rows])
    return np.asarray(kept)


def with_rest_of_idiom(roles: Array, kept: Array, free: Array) -> Array:
    """Add the words that a long idiom has too few tokens to be linked to.

    They are the verb of "add fuel to the fire", and the number of "kill two birds with one stone".
    """
    rows, first = np.arange(len(kept)), kept.argmax(axis=1)
    inside = _from_first_to_last(kept)
    is_long = kept.sum(axis=1, keepdims=True) >= _LONG_IDIOM_WORDS
    kept = kept | (inside & is_long & free & is_content(roles))
    verb = np.maximum(first - 1, 0)
    is_object = (roles[rows, first] == NOUN) & (inside & (roles == PREPOSITION)).any(axis=1)
    kept[rows, verb] |= is_object & (roles[rows, verb] >= VERB) & free[rows, verb]
    return np.asarray(kept)


def _from_first_to_last(kept: Array) -> Array:
    after_first = np.logical_or.accumulate(kept, axis=1)
    return np.asarray(after_first & np.logical_or.accumulate(kept[:, ::-1], axis=1)[:, ::-1])


def _keep_both(kept: Array, starts: Array, distance: int) -> None:
    """Where two words so far apart start a unit, keep both if either is kept."""
    starts = starts & (kept[:, :-distance] | kept[:, distance:])
    kept[:, :-distance] |= starts
    kept[:, distance:] |= starts


def _companions(
    store: TokenStore, lemmas: Array, kept: Array, available: Array, shares: Array
) -> Array:
    """Mark the words that keep coming beside the kept ones: "take" for 吃药."""
    near = kept.copy()
    for distance in range(1, _REACH + 1):
        near[:, distance:] |= kept[:, :-distance]
        near[:, :-distance] |= kept[:, distance:]
    cells = np.flatnonzero(near & available)
    seen = lemmas.take(cells)
    distinct, counts = tally(seen)
    by_chance = frequencies(store, distinct) * (2 * _REACH * len(kept) / store.token_count)
    is_recurring = counts >= np.maximum(2, 1 + _TIMES_CHANCE * by_chance)
    counts = (counts * is_recurring).take(distinct.searchsorted(seen))
    cells = cells[(counts >= len(kept) * shares.take(cells // kept.shape[1])) & ~kept.take(cells)]
    rows = cells // kept.shape[1]
    is_repeat = (kept[rows] & (lemmas[rows] == lemmas.take(cells)[:, None])).any(axis=1)
    companions = np.zeros_like(kept)
    companions.put(cells[~is_repeat], True)
    return companions
