"""Finds the words that fit a pattern of letters, such as `un*able`."""

import re
from fnmatch import translate

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.remembering import per_store
from xgrasp.index.restricted import whole_of
from xgrasp.index.slots import Slot
from xgrasp.store.strings import Vocabulary
from xgrasp.store.tokens import TokenStore


def glob_slot(store: TokenStore, glob: str) -> Slot:
    """Return the slot for the forms that fit, in any case. `*` is any letters, and `?` one."""
    return Slot(store, _fitting_words(whole_of(store), glob))


@per_store
def _fitting_words(store: TokenStore, glob: str) -> Array:
    # A language that is found by its characters has them in one script in its lemmas.
    if store.language.is_found_by_characters:
        strings, numbers, glob = store.lemmas, store.word_lemmas, store.language.fold(glob)
    else:
        strings, numbers, glob = store.spellings, store.word_spellings, glob.lower()
    candidates = _candidates(strings, re.split(r"[*?]", glob))
    fits = re.compile(translate(glob.replace("[", "[[]"))).match
    is_wanted = np.zeros(len(strings), np.bool_)
    is_wanted[candidates] = list(map(bool, map(fits, strings.take(candidates))))
    return is_wanted.take(numbers).nonzero()[0]


def _candidates(strings: Vocabulary, pieces: list[str]) -> Array:
    """Return the strings that begin with the first piece, and have the longest of the others."""
    span = strings.starting_with(pieces[0])
    rows = strings.rows.slice(span.start, span.stop)
    if not (piece := max(pieces[1:], key=len).encode()):
        return np.arange(span.start, span.stop)
    places = (rows.values == piece[0]).nonzero()[0]
    for offset, byte in enumerate(piece[1:], 1):
        places = places.compress(rows.values.take(places + offset, mode="clip") == byte)
    return np.unique(rows.offsets.searchsorted(places, "right") - 1 + span.start)
