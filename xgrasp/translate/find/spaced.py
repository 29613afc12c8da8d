"""Finds a query in a language that puts spaces between its words."""

from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import Placement, Step, any_order, hit_count, in_order
from xgrasp.index.slots import any_slot
from xgrasp.index.words import headwords, query_words, word_slots
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.characters import GAP
from xgrasp.translate.find.occurrences import (
    CONTIGUOUS,
    GAPPED,
    REORDERED,
    Hits,
    Occurrences,
    gather,
    words_between,
)
from xgrasp.translate.roles import ARTICLE, BREAK, OTHER, POSSESSIVE, VERB, is_content

_MOST_MOVABLE_WORDS = 4
_WRITTEN_GAP = 8
# With this many hits, inflected words are taken as typed: "developing country".
ENOUGH = 20
# With this many as it stands, only a verb and its object are also taken apart.
FEW = 3


def find_spaced(direction: Direction, query: str, proximity: int) -> Occurrences:
    """Return the occurrences of a query's words, in any form."""
    store, fold = direction.source, direction.source.language.fold
    text = " ".join(fold(query).split())
    pieces = [words for piece in GAP.split(query) if (words := _words(direction, piece))]
    typed = [fold(word) for piece in pieces for word in piece]
    if not any(map(str.isalnum, "".join(typed))):
        return gather(direction, [], text, [])
    spans_clauses = any(mark in query.strip(",.;!? ") for mark in ",;")
    for names in [typed, headwords(store, typed, proximity)] if len(pieces) > 1 else ():
        hits = _with_written_gaps(direction, names, list(map(len, pieces)))
        if len(found := gather(direction, hits, "…".join(map(" ".join, pieces)), names, True)):
            return found
    names = typed
    placements = _match(direction, names, proximity)
    if hit_count(placements) < ENOUGH and (lemmas := headwords(store, typed, proximity)) != typed:
        others = _match(direction, lemmas, proximity)
        if hit_count(others) > hit_count(placements):
            names, placements = lemmas, others
    has_article = len(typed) < len(query.split()) and fold(query.split()[0]) == typed[0]
    hits = _by_kind(direction, placements, spans_clauses, has_article)
    # The text may write the phrase as one word: "state-of-the-art", "waterproof".
    for joint in ("-", "")[: 2 - bool(hits)] if len(typed) > 1 else ():
        compound = store.postings[store.lemma_id(joint.join(text.split()))]
        hits.insert(0, Hits(compound[:, None], CONTIGUOUS))
    return gather(direction, hits, text, names, spans_clauses)


def _words(direction: Direction, text: str) -> list[str]:
    """Return the words of a query. As in a dictionary, an article stands for any, or none."""
    language, words = direction.source.language, query_words(direction.source, text)
    return [word for word in words if language.fold(word) not in language.usage.articles] or words


def _match(direction: Direction, names: Sequence[str], proximity: int) -> list[Placement]:
    store = direction.source
    slots = word_slots(store, names)
    if len(slots) <= 2:
        return any_order(store, slots, proximity)
    most = proximity - 1 if len(slots) <= _MOST_MOVABLE_WORDS else 1
    gap = Step(any_slot(store), 0, most)
    found = in_order(store, [step for slot in slots for step in (gap, Step(slot))][1:])
    return [each._replace(offsets=each.offsets[::2]) for each in found]


def _with_written_gaps(direction: Direction, names: list[str], sizes: list[int]) -> list[Hits]:
    store, slots = direction.source, word_slots(direction.source, names)
    steps: list[Step] = []
    for size in sizes:
        steps.append(Step(any_slot(store), 1, _WRITTEN_GAP))
        steps += [step for slot in slots[:size] for step in (Step(slot), Step(any_slot(store), 0))]
        steps, slots = steps[:-1], slots[size:]
    written = [index for index, step in enumerate(steps[1:]) if step.least == step.most]
    return [Hits(_rows(each)[:, written], GAPPED) for each in in_order(store, steps[1:])]


def _by_kind(
    direction: Direction, placements: list[Placement], spans_clauses: bool, has_article: bool
) -> list[Hits]:
    """Sort hits by how their words stand. An article makes no gap where the query has one."""
    if not placements:
        return []
    rows = np.concatenate([_rows(each) for each in sorted(placements, key=lambda one: one.width)])
    if rows.shape[1] == 1:
        return [Hits(rows, CONTIGUOUS)]
    roles = direction.source_roles.take(words_between(direction, rows))
    usable = (roles != BREAK).all(axis=1) | spans_clauses
    spare = np.ptp(rows, axis=1) + 1 - rows.shape[1]
    articles = ((roles == ARTICLE) | (roles == POSSESSIVE)).sum(axis=1)
    is_swapped = rows[:, 0] > rows[:, -1]
    kinds = np.where((spare <= articles) & ((articles > 0) == has_article), CONTIGUOUS, GAPPED)
    kinds[is_swapped] = REORDERED
    # "role play" is another phrase than "play role"; "a role was played" is not.
    own = direction.source_roles.take(direction.source.words.take(rows))
    is_collocation = np.isin(own[:, 0], (VERB, OTHER)) & is_content(own[:, -1])
    usable &= ~is_swapped | (spare > 0) & is_collocation
    if np.count_nonzero(usable & (kinds == CONTIGUOUS)) >= FEW:
        usable &= (kinds == CONTIGUOUS) | is_collocation
    return [Hits(rows[usable & (kinds == kind)], kind) for kind in (CONTIGUOUS, GAPPED, REORDERED)]


def _rows(placement: Placement) -> Array:
    return np.asarray(placement.starts[:, None] + np.array(placement.offsets))
