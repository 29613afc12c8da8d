"""From positions and words to the documents that have them."""

from collections.abc import Callable

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.remembering import per_item, per_store
from xgrasp.index.restricted import documents_of, whole_of
from xgrasp.index.slots import Slot
from xgrasp.store.tokens import TokenStore


@per_store
def document_starts(store: TokenStore) -> Array:
    """Return the position of each document's first token, then the number of positions."""
    offsets = store.sentence_offsets
    return offsets.take(store.document_offsets) if len(store.document_names) else offsets


def document_finder(store: TokenStore) -> Callable[[Array], Array]:
    """Return a function from positions to their documents, which does not keep the store alive."""
    if not len(store.document_names):
        return store.sentence_of
    starts = document_starts(store)
    return lambda positions: starts.searchsorted(positions, "right") - 1


@per_item
def document_count(store: TokenStore, *words: int) -> int:
    """Return how many documents have one of some words."""
    whole, starts = whole_of(store), document_starts(store)
    slot, missing = Slot(whole, np.array(words)), documents_of(store).copy()
    for lemma in set(store.word_lemmas.take(slot.words).tolist()):
        postings = whole.postings[lemma]
        is_whole = slot.accepts(whole.lemma_words[lemma]).all()
        if len(postings) < len(starts):
            found = postings if is_whole else postings[slot.accepts(whole.words.take(postings))]
            missing[document_finder(store)(found)] = False
            continue
        bounds = postings.searchsorted(starts.astype(postings.dtype))
        documents = (missing & (bounds[1:] > bounds[:-1])).nonzero()[0]
        if not is_whole:
            documents = documents[_have(slot, postings, bounds[documents], bounds[documents + 1])]
        missing[documents] = False
    return store.document_count - int(np.count_nonzero(missing))


def _have(slot: Slot, postings: Array, starts: Array, stops: Array) -> Array:
    """Say of some runs of postings whether one fills a slot. Most are settled by their first."""
    have, open_runs, width = np.zeros(len(starts), np.bool_), np.arange(len(starts)), 1
    while len(open_runs):
        rows = np.minimum(starts + np.arange(width)[:, None], stops - 1)
        found = slot.accepts(slot.store.words.take(postings.take(rows))).any(axis=0)
        have[open_runs[found]] = True
        goes_on = ~found & (starts + width < stops)
        open_runs, starts, stops = open_runs[goes_on], starts[goes_on] + width, stops[goes_on]
        width *= 2
    return have
