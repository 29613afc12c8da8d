"""Finds a query in a language that puts spaces between its words."""

import re
from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import Placement, Step, any_order, hit_count, in_order
from xgrasp.index.slots import any_slot
from xgrasp.index.words import headwords, query_words, word_slots
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.chinese import GAP
from xgrasp.translate.direction import Direction
from xgrasp.translate.occurrences import (
    CONTIGUOUS,
    GAPPED,
    REORDERED,
    Hits,
    Occurrences,
    between,
    gather,
)
from xgrasp.translate.roles import ARTICLE, BREAK, POSSESSIVE

# What a dictionary writes in place of any article or possessive.
_PLACEHOLDERS = frozenset(["a", "an", "the", "one's", "someone's"])
_ELISION = re.compile(r"\b\w+'(?=\w)")
_MOST_MOVABLE_WORDS = 4
_WRITTEN_GAP = 8
# With this many hits, inflected words are taken as typed: "developing country".
_ENOUGH = 20


def find_spaced(direction: Direction, query: str, proximity: int) -> Occurrences:
    """Return the occurrences of a query's words, in any form."""
    store = direction.source
    pieces = [words for piece in GAP.split(query) if (words := _words(direction, piece))]
    typed = [word.lower() for piece in pieces for word in piece]
    if not any(map(str.isalnum, "".join(typed))):
        return gather(direction, [], [])
    if len(pieces) > 1:
        return gather(direction, _with_written_gaps(direction, pieces), typed, spans_clauses=True)
    names = typed
    placements = _match(direction, names, proximity)
    if hit_count(placements) < _ENOUGH and len(typed) <= _MOST_MOVABLE_WORDS:
        names = headwords(store, typed, proximity)
        if names != typed:
            placements = _match(direction, names, proximity)
    spans_clauses = any(mark in query.strip(",.;!? ") for mark in ",;")
    return gather(direction, _by_kind(direction, placements, spans_clauses), names, spans_clauses)


def _words(direction: Direction, text: str) -> list[str]:
    if direction.source.language.code == "en":
        typed = text.replace("’", "'").split()
        text = " ".join([word for word in typed if word.lower() not in _PLACEHOLDERS] or typed)
    else:
        text = _ELISION.sub(lambda match: _elided(direction.source, match), text.replace("’", "'"))
    return query_words(direction.source, text)


def _elided(store: TokenStore, match: re.Match[str]) -> str:
    """Cut "l'homme" after its apostrophe, if the corpus was cut so."""
    return f"{match[0]} " if store.spellings.find(match[0].lower()) else match[0]


def _match(direction: Direction, names: Sequence[str], proximity: int) -> list[Placement]:
    store = direction.source
    slots = word_slots(store, names)
    if len(slots) <= 2:
        return any_order(store, slots, proximity)
    most = proximity - 1 if len(slots) <= _MOST_MOVABLE_WORDS else 1
    gap = Step(any_slot(store), 0, most)
    found = in_order(store, [step for slot in slots for step in (gap, Step(slot))][1:])
    return [each._replace(offsets=each.offsets[::2]) for each in found]


def _with_written_gaps(direction: Direction, pieces: Sequence[Sequence[str]]) -> list[Hits]:
    store = direction.source
    steps: list[Step] = []
    for piece in pieces:
        steps += [Step(any_slot(store), 1, _WRITTEN_GAP), *map(Step, word_slots(store, piece))]
    written = [index for index, step in enumerate(steps[1:]) if step.most == 1]
    return [Hits(_rows(each)[:, written], GAPPED) for each in in_order(store, steps[1:])]


def _by_kind(direction: Direction, placements: list[Placement], spans_clauses: bool) -> list[Hits]:
    """Sort hits by how their words stand; articles and possessives make no gap."""
    if not placements:
        return []
    rows = np.concatenate([_rows(each) for each in sorted(placements, key=lambda one: one.width)])
    if rows.shape[1] == 1:
        return [Hits(rows, CONTIGUOUS)]
    roles = between(direction, rows)[1]
    usable = (roles != BREAK).all(axis=1) | spans_clauses
    widths = np.ptp(rows, axis=1) + 1
    light = ((roles == ARTICLE) | (roles == POSSESSIVE)).sum(axis=1)
    is_swapped = rows[:, 0] > rows[:, -1]
    kinds = np.where(widths - light <= rows.shape[1], CONTIGUOUS, GAPPED)
    kinds[is_swapped] = REORDERED
    # "role play" is another phrase than "play role"; "a role was played" is not.
    usable &= ~is_swapped | (widths > rows.shape[1])
    return [Hits(rows[usable & (kinds == kind)], kind) for kind in (CONTIGUOUS, GAPPED, REORDERED)]


def _rows(placement: Placement) -> Array:
    return np.asarray(placement.starts[:, None] + np.array(placement.offsets))
