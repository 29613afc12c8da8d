"""Every hit of a query, a pattern or one instance of it, a page at a time."""

import math

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.errors import QueryError
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.quality import stored_quality
from xgrasp.grasp.results import Concordance
from xgrasp.grasp.search.syntax import Readings
from xgrasp.index.counting import largest, stretch_keys, stretches_in
from xgrasp.index.matcher import words_at
from xgrasp.index.slots import spelling_slot
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import TokenStore

SORTS = ("corpus", "left", "right", "learner")


def narrowed(store: TokenStore, readings: Readings, instance: str) -> Readings:
    """Return a pattern with the words of one of its instances in place of its tags."""
    words = instance.split()
    if not (fitting := [items for items in readings if len(items) == len(words)]):
        raise QueryError(
            "not-an-instance",
            "`{instance}` does not have one word for each item of the pattern",
            instance=instance,
        )
    return [
        [
            item._replace(slot=spelling_slot(store, word) & item.slot) if item.open else item
            for item, word in zip(items, words, strict=True)
        ]
        for items in fitting
    ]


def concordance_page(
    corpus: Corpus, query: str, extents: tuple[Array, Array], sort: str, page: int, size: int
) -> Concordance:
    """Return one page of the hits with these first and last positions; ties keep corpus order."""
    store = corpus.tokens
    firsts, lasts = stretches_in(np.sort(stretch_keys(*extents)))
    start, stop = (min(len(firsts), pages * size) for pages in (page - 1, page))
    if sort == "corpus":
        rows = np.arange(start, stop)
    elif sort == "learner":
        rows = largest(stored_quality(corpus, store.sentence_of(firsts)).astype(np.int16), stop)[
            start:
        ]
    else:
        keys = (
            _alphabetical(store, firsts, -1) if sort == "left" else _alphabetical(store, lasts, 1)
        )
        rows = largest(-keys, stop)[start:]
    lines = Examples(corpus).lines(firsts[rows], lasts[rows])
    pages = math.ceil(len(firsts) / size)
    return Concordance(query, corpus.label, len(firsts), sort, page, pages, lines)


def _alphabetical(store: TokenStore, edges: Array, direction: int) -> Array:
    """Return keys in the order of the nearest words on one side: as many as fit, up to three."""
    bits = len(store.spellings).bit_length()
    keys = np.zeros(len(edges), np.int64)
    inside = np.ones(len(edges), np.bool_)
    for distance in range(1, min(3, 63 // bits) + 1):
        spellings = store.word_spellings.take(words_at(store.words, edges, direction * distance))
        inside &= spellings != 0
        keys = keys << bits | spellings * inside
    return keys
