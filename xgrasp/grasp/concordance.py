"""Every hit of a query, a pattern or one instance of it, a page at a time."""

import math
import re
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.errors import QueryError
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.notation import ABBREVIATIONS, notation_of
from xgrasp.grasp.quality import stored_quality
from xgrasp.grasp.results import Concordance
from xgrasp.grasp.search.syntax import Readings
from xgrasp.index.counting import largest, runs, stretch_keys
from xgrasp.index.matcher import words_at
from xgrasp.index.phrases import match_phrase
from xgrasp.index.slots import Slot, words_shown_as
from xgrasp.index.words import is_placeholder, word_slots
from xgrasp.languages import Language
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import TokenStore

SORTS = ("corpus", "left", "right", "learner")
BY_RENDERING = "rendering"
"""A further order, for a bitext."""

_SYNTAX = re.compile(
    r"""[_~～] | .*[*＊].*          # a wildcard, alone or in a word
    | [?？].+ | [~～]\w.*           # optional, or similar
    | ["“].* | .*["”]               # quoted
    | .*[^\W\d][/／]\w.*            # either
    | [A-Z]+[(\[].+                 # a tag with its word or class""",
    re.VERBOSE,
)


class Page(NamedTuple):
    """Which lines are wanted."""

    sort: str
    number: int
    size: int


def has_syntax(language: Language, query: str) -> bool:
    """Say whether a query has a tag, a word class or a wildcard, and so is a search pattern."""
    tags = notation_of(language).tags
    return any(
        (item in ABBREVIATIONS and len(item) > 1)
        or (item in tags and item.isupper())
        or _SYNTAX.fullmatch(item)
        for item in query.split()
        if not is_placeholder(language, item)
    )


def uses_of_words(store: TokenStore, query: str, reach: int) -> Array:
    """Return a row of positions for each use of some words, as `patterns` finds them.

    A token of the rarest word makes one use, however many hits it is in. The use is its hit that
    has the words in the query's order, or else closest together.
    """
    names, placements = match_phrase(store, query, reach)
    if not placements:
        return np.zeros((0, 1), np.int64)
    placements.sort(key=lambda each: (each.offsets != tuple(sorted(each.offsets)), each.width))
    rows = np.concatenate([each.starts[:, None] + np.array(each.offsets) for each in placements])
    if len(placements) == 1:
        return rows
    rarest = int(np.argmin([slot.count for slot in word_slots(store, names)]))
    order = rows[:, rarest].argsort(kind="stable")
    return rows[order[runs(rows[order, rarest])[0]]]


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
            item._replace(slot=Slot(store, words_shown_as(store, word)) & item.slot)
            if item.open
            else item
            for item, word in zip(items, words, strict=True)
        ]
        for items in fitting
    ]


def concordance_page(
    corpus: Corpus, query: str, extents: tuple[Array, Array], sort: str, number: int, size: int
) -> Concordance:
    """Return one page of the hits with these first and last positions."""
    page, order = Page(sort, number, size), in_order_of_text(*extents)
    firsts, lasts = (edges.take(order) for edges in extents)
    rows = rows_on_page(corpus, firsts, lasts, page)
    lines = Examples(corpus).lines(firsts[rows], lasts[rows])
    pages = math.ceil(len(firsts) / size)
    return Concordance(query, corpus.label, len(firsts), sort, number, pages, lines)


def in_order_of_text(firsts: Array, lasts: Array) -> Array:
    """Return the order in which hits stand in the corpus."""
    return stretch_keys(firsts, lasts).argsort(kind="stable")


def rows_on_page(
    corpus: Corpus, firsts: Array, lasts: Array, page: Page, keys: Array | None = None
) -> Array:
    """Return the hits of a page, in its order or that of `keys`. Ties stay as they are."""
    store = corpus.tokens
    start, stop = (min(len(firsts), pages * page.size) for pages in (page.number - 1, page.number))
    if page.sort == "learner":
        keys = -stored_quality(corpus, store.sentence_of(firsts)).astype(np.int16)
    elif page.sort == "left":
        keys = _alphabetical(store, firsts, -1)
    elif page.sort == "right":
        keys = _alphabetical(store, lasts, 1)
    return np.arange(start, stop) if keys is None else largest(-keys, stop)[start:]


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
