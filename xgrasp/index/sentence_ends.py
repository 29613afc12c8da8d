"""The sentence ends inside a bitext's segments, which no boundary token marks."""

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.index.counting import tally
from xgrasp.index.remembering import per_store
from xgrasp.index.restricted import Restricted
from xgrasp.store.tokens import BOUNDARY, TokenStore

_STOPS = ".!?。！？"
_CLOSERS = "\"')]”’」』）"


def in_one_sentence(store: TokenStore, firsts: Array, width: int) -> Array | None:
    """Say of the `width` tokens from each position whether no sentence starts after the first.

    None stands for "true of all", which it always is in a general corpus.
    """
    starts = _inner_starts(store) if width > 1 else ()
    if not len(starts):
        return None
    if len(firsts) <= len(starts) or (firsts[1:] < firsts[:-1]).any():
        following = np.take(starts, np.searchsorted(starts, firsts, "right"), mode="clip")
        return np.asarray((following <= firsts) | (following >= firsts + width))
    # Each start rules out a run of the ascending positions, and there are fewer starts to look up.
    lows, highs = (firsts.searchsorted(np.subtract(starts, back)) for back in (width - 1, 0))
    whole = np.ones(len(firsts), np.bool_)
    whole[ranges(lows, highs - lows)] = False
    return whole


@per_store
def _inner_starts(store: TokenStore) -> Array:
    if isinstance(store, Restricted):
        return _inner_starts(store.whole)
    if store.inner_starts is not None:
        return store.inner_starts.astype(np.int64, copy=False)
    return np.arange(0) if len(store.document_names) else _after_stops(store)


def _after_stops(store: TokenStore) -> Array:
    """Tell the starts of a format-1 bitext from its tokens: past a stop, and not in lower case."""
    stops, marks = (store.lemma_ids(signs) for signs in (_STOPS, _STOPS + _CLOSERS))
    found = [store.postings[lemma] for lemma in set(stops.tolist())]
    inner = [each.compress(store.words[1:].take(each) != BOUNDARY) for each in found]
    places = np.concatenate(inner).astype(np.int64) + 1
    is_mark = np.zeros(len(store.lemmas), np.bool_)
    is_mark[marks[marks != BOUNDARY]] = True
    moving = np.arange(len(places))
    while len(moving):
        at = places[moving]
        # A quotation mark that touches the stop closes its sentence; after a space, it opens one.
        touches = store.starts[at] == store.starts[at - 1] + 1
        moving = moving[touches & is_mark[store.word_lemmas[store.words[at]]]]
        places[moving] += 1
    words, forms = store.words[places], store.forms.rows
    initials = forms.values.take(forms.offsets[store.word_forms[words]], mode="clip")
    is_lower = (initials >= ord("a")) & (initials <= ord("z"))
    return tally(places[(words != BOUNDARY) & ~is_lower])[0]
