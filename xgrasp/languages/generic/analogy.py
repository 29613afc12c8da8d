"""Finds the lemma of a form that a store lacks, from how the store's other words inflect.

"tomaríamos" is a form of "tomar" if the store has "hablaríamos" as a form of "hablar".
"""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_LONGEST_ENDING, _LONGEST_LEMMA_ENDING = 7, 3
_LEAST_STEM_BYTES = 3
_LEMMAS_COMPARED = 150
_LEAST_PRECEDENTS = 2


def lemma_by_analogy(store: "TokenStore", form: str) -> list[int]:
    """Return the lemma with the longest stem that other words bear out, or none."""
    for cut in range(len(form) - 1, max(len(form) - _LONGEST_ENDING, 1) - 1, -1):
        stem, ending = form[:cut], form[cut:]
        if len(stem.encode(errors="replace")) < _LEAST_STEM_BYTES:
            break
        ids = store.lemmas.starting_with(stem)
        sizes = np.diff(store.lemmas.rows.offsets[ids.start : ids.stop + 1])
        longest = len(stem.encode(errors="replace")) + 3 * _LONGEST_LEMMA_ENDING
        for lemma in (np.flatnonzero(sizes <= longest) + ids.start).tolist():
            own = store.lemmas[lemma][cut:]
            is_apt = len(own) <= _LONGEST_LEMMA_ENDING and len(store.lemma_words[lemma]) > 1
            if is_apt and _has_precedents(store, own, ending):
                return [lemma]
    return []


def _has_precedents(store: "TokenStore", own: str, ending: str) -> bool:
    """Say whether some of the lemmas with the most forms exchange one ending for another."""
    rows, wanted = store.lemmas.rows, np.frombuffer(own.encode(), np.uint8)
    lemmas = np.flatnonzero(store.lemma_words.lengths > 1)
    tails = rows.offsets[lemmas + 1].astype(np.int64)[:, None] - np.arange(len(wanted), 0, -1)
    lemmas = lemmas[(rows.values.take(tails, mode="clip") == wanted).all(axis=1)]
    richest = lemmas[
        np.argsort(-store.lemma_words.lengths[lemmas].astype(np.int64))[:_LEMMAS_COMPARED]
    ]
    precedents = 0
    for lemma in richest.tolist():
        words = store.words_spelled(store.lemmas[lemma].removesuffix(own) + ending)
        precedents += lemma in store.word_lemmas[words]
        if precedents >= _LEAST_PRECEDENTS:
            return True
    return False
