"""Wildcard search: the phrases that fit a pattern, with exact counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.notation import rounded
from xgrasp.grasp.noun_classes import class_shares, classes_of
from xgrasp.grasp.results import Phrase, Search
from xgrasp.grasp.search.groups import hits_by
from xgrasp.grasp.search.syntax import Item, Readings
from xgrasp.index.counting import group, largest, run_keys
from xgrasp.index.matcher import Placement, Step, in_order, words_at
from xgrasp.index.words import shown_form, shown_keys
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import TokenStore


class Stretches(NamedTuple):
    """The distinct stretches of one width that fit a pattern."""

    width: int
    starts: Array
    weights: Array
    """1, but for the share that a noun gives to the class that was asked for."""


def search_phrases(
    corpus: Corpus, query: str, readings: Readings, top: int, lines: int, by: str | None = None
) -> Search:
    """Return the `top` phrases of a parsed pattern, and its best sentences for a learner."""
    found = stretches_of(corpus, readings)
    hits = sum(float(each.weights.sum()) for each in found)
    counted = [phrase for each in found for phrase in _phrases(corpus.tokens, each, top)]
    phrases = tuple(
        Phrase(text, rounded(count), count / hits)
        for text, count in sorted(counted, key=lambda phrase: -phrase[1])[:top]
    )
    examples = Examples(corpus)
    firsts, lasts = extents(found)
    best = examples.best_lines(examples.sample(firsts, lines), examples.sample(lasts, lines), lines)
    groups = hits_by(corpus, [(each.starts, each.weights) for each in found], by) if by else ()
    return Search(query, corpus.label, rounded(hits), phrases, best, by, groups)


def stretches_of(corpus: Corpus, readings: Readings) -> list[Stretches]:
    """Count a stretch once, in however many ways the pattern fits it."""
    by_width: dict[int, list[tuple[Array, Array]]] = {}
    for items in readings:
        steps = [Step(item.slot, item.least, item.most) for item in items]
        for placement in in_order(corpus.tokens, steps):
            by_width.setdefault(placement.width, []).append(_weighed(corpus, items, placement))
    found = []
    for width, parts in sorted(by_width.items()):
        starts, weights = parts[0]
        if len(parts) > 1:
            starts, weights = map(np.concatenate, zip(*parts, strict=True))
            groups = group(starts)
            starts = starts[groups.members]
            weights = np.maximum.reduceat(weights[groups.order], groups.offsets)
        found.append(Stretches(width, starts, weights))
    return found


def extents(found: Sequence[Stretches] | Sequence[Placement]) -> tuple[Array, Array]:
    """Return the first and the last position of every hit."""
    none = np.arange(0)
    firsts = np.concatenate([none, *(each.starts for each in found)])
    return firsts, np.concatenate([none, *(each.starts + (each.width - 1) for each in found)])


def _weighed(corpus: Corpus, items: Sequence[Item], placement: Placement) -> tuple[Array, Array]:
    store, starts = corpus.tokens, placement.starts
    weights: Array = np.ones(len(starts), np.uint8)
    for item, offset in zip(items, placement.offsets, strict=True):
        if item.noun_class is not None:
            classes = classes_of(corpus, words_at(store.words, starts, offset))
            weights = weights * class_shares(classes, item.noun_class)
            starts, weights = starts[weights > 0], weights[weights > 0]
    return starts, weights


def _phrases(store: TokenStore, found: Stretches, top: int) -> list[tuple[str, float]]:
    width, starts, weights = found
    groups = group(run_keys(store.words, starts, range(width), *shown_keys(store)))
    counts = np.add.reduceat(weights.take(groups.order), groups.offsets, dtype=np.float64)
    best = largest(counts, top)
    rows = store.words[starts[groups.order[groups.offsets[best]], None] + np.arange(width)]
    texts = [" ".join(shown_form(store, word) for word in row) for row in rows.tolist()]
    return list(zip(texts, counts[best].tolist(), strict=True))
