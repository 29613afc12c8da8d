"""Proposes stretches of each window as the translation, and pools those that have the same words.

Links miss words and add strays, so each use proposes several stretches: its linked words, with up
to three more tokens or one word less at either end. The costs here only choose which pools are
worth ranking.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import group, largest, tally
from xgrasp.index.equivalents import frequencies
from xgrasp.index.hashing import scramble
from xgrasp.store.sorted_keys import values_of
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.project.windows import Windows, between
from xgrasp.translate.roles import DETERMINER, is_content

_EXTENSIONS = np.arange(4)
_SHORTEST_RUN = 3
# In nats: for a word that is added, by what it is linked to, and for one that is left out.
_FUNCTION_COST, _FREE_COST, _TAKEN_COST, _DROPPED_COST, _INNER_COST = 1.3, 0.9, 2.2, 1.0, 0.3
_FIRMNESS_COST = 2.0
_MOST_COST = 4.0
_KIND_WEIGHTS = np.array([1.0, 0.4, 0.6, 0.4])
UNLINKED_WEIGHT = 0.11
_TIMES_CHANCE = 4
_LEAST_SHARE, _LEAST_RUN_SHARE = 0.1, 0.05
"""Of the heaviest pool's weight, and of the uses. What has less is hardly ever listed."""


class Uses(NamedTuple):
    """Where a translation stands in the windows."""

    rows: Array
    kept: Array
    """For each row, the columns of its content words and of any function words at its ends."""
    weights: Array
    """How well the links support it in each row, up to 1."""

    def take(self, chosen: Array) -> "Uses":
        """Return some of the uses."""
        return Uses(*(field[chosen] for field in self))


NO_USES = Uses(np.arange(0), np.zeros((0, 1), np.bool_), np.zeros(0))


def pooled_spans(windows: Windows, kinds: Array, most: int) -> list[Uses]:
    """Return the heaviest pools. A pool has the same kept lemmas in each row, in any order."""
    content, width = is_content(windows.roles), windows.roles.shape[1]
    core = windows.core.copy()
    # With no link at all, the translation is likely to be what nothing else explains.
    unlinked = ~(core.any(axis=1) | windows.own.any(axis=1))
    core[unlinked] = (content & ~windows.taken)[unlinked] & (abs(np.arange(width) - width // 2) < 3)
    rows, starts, ends = _stretches(windows, core)

    def sums(values: Array) -> tuple[Array, Array]:
        """Return each stretch's sum of some values, and that of its whole row."""
        totals = np.zeros((len(values), width + 1), values.dtype)
        np.cumsum(values, axis=1, out=totals[:, 1:])
        places = rows * (width + 1)
        return totals.take(places + ends + 1) - totals.take(places + starts), totals[rows, -1]

    added = np.where(content, _FREE_COST, _FUNCTION_COST * (windows.roles >= DETERMINER))
    added[windows.taken & content] = _TAKEN_COST
    recurrence = _recurrence(windows, core)
    added *= 1 - recurrence**0.5
    dropped = (
        np.where(content, _DROPPED_COST, _FUNCTION_COST / 2) + _FIRMNESS_COST * windows.own**0.5
    )
    held, whole = sums(core * dropped)
    costs = whole - held + sums(added * ~between(core))[0]

    # An unexplained word inside is part of the wording, or stands in its gap: each is proposed.
    hashes = scramble(windows.lemmas.astype(np.uint64))
    is_usual = ~windows.taken & (recurrence + 1 / max(len(core), 1) >= _LEAST_RUN_SHARE)
    members = np.stack([content & core, content & (core | is_usual)])
    firsts, lasts = rows * width + starts, rows * width + ends
    keys = []
    for member in members:
        others = hashes * ~member
        edges = others.take(firsts) + others.take(lasts) * (starts != ends)
        keys.append(sums(hashes * member)[0] + edges)
    differs = keys[0] != keys[1]
    stretches = np.concatenate([np.arange(len(rows)), differs.nonzero()[0]])
    weights = np.exp(-costs - _INNER_COST * differs) * (_KIND_WEIGHTS[kinds] * windows.trust)[rows]
    weights = (weights * (costs <= _MOST_COST) * np.where(unlinked, 0.2, 1).take(rows))[stretches]

    pools = group(np.concatenate([keys[0], keys[1][differs]]))
    totals = np.add.reduceat(weights.take(pools.order), pools.offsets) if len(rows) else weights
    found, columns = [], np.arange(width)
    for pool in largest(totals, most).tolist():
        if totals[pool] > _LEAST_SHARE * totals.max():
            start = pools.offsets.item(pool)
            entries = pools.order[start : start + pools.counts.item(pool)]
            own = stretches.take(entries)
            first, last = starts.take(own)[:, None], ends.take(own)[:, None]
            kept = members[(entries >= len(rows)).astype(np.intp), rows.take(own)]
            kept = (
                kept & (columns > first) & (columns < last) | (columns == first) | (columns == last)
            )
            found.append(_best_of_each_row(Uses(rows.take(own), kept, weights.take(entries))))
    return found


def recurring_runs(windows: Windows, is_clause: Array, most: int) -> list[Uses]:
    """Return long runs of words that recur, or are a clause for a clause, whatever their links.

    An idiom or a set phrase is seldom linked word for word.
    """
    middle, inside = windows.roles.shape[1] // 2, windows.inside
    can_end = (windows.roles >= DETERMINER) & ~windows.taken
    can_start = (can_end & windows.opens)[:, : middle + 1]
    rows, starts, ends = (can_start[:, :, None] & can_end[:, None, middle:]).nonzero()
    ends += middle
    is_whole = is_clause.take(rows) & (ends - starts + 1 == inside.sum(axis=1).take(rows))
    chosen = ((ends - starts + 1 >= _SHORTEST_RUN) | is_whole).nonzero()[0]
    rows, starts, ends, is_whole = (each.take(chosen) for each in (rows, starts, ends, is_whole))
    hashes = scramble(windows.lemmas.astype(np.uint64))
    totals = hashes.cumsum(axis=1)
    pools = group(totals[rows, ends] - totals[rows, starts] + hashes[rows, starts])
    if not len(rows):
        return []
    firsts = pools.order.take(pools.offsets)
    counts = pools.counts - 1 + np.add.reduceat(is_whole.take(pools.order) * 1.0, pools.offsets)
    scores = (counts >= _LEAST_RUN_SHARE * len(inside)) * counts * (ends - starts + 1)[firsts] ** 2
    found, columns = [], np.arange(inside.shape[1])
    for pool in largest(scores, most).tolist():
        own = pools.order[pools.offsets[pool] :][: pools.counts[pool]]
        kept = (columns >= starts[own, None]) & (columns <= ends[own, None])
        uses = Uses(rows[own], kept, np.full(len(own), UNLINKED_WEIGHT))
        found += [_best_of_each_row(uses)] if scores[pool] else []
    return found


def recurring_frames(windows: Windows, store: TokenStore, most: int) -> list[Uses]:
    """Return the commonest sets of words that stand in the windows far more often than by chance.

    The parts of "not only … but also" are far apart, and are linked to little. The "and" of
    "both … and" is common anyway, so the sets are also tried with their linked words.
    """
    lemmas, counts = tally(windows.lemmas[windows.roles >= DETERMINER])
    by_chance = frequencies(store, lemmas) * windows.inside.sum() / store.token_count
    is_telling = counts > np.maximum(_TIMES_CHANCE * by_chance, 1 + len(windows.own) / 10)
    telling = values_of(lemmas, is_telling * 1, windows.lemmas * windows.inside) > 0
    linked = (windows.own > 0) & (windows.roles >= DETERMINER) & ~telling
    rows = np.concatenate([np.arange(len(linked)), np.flatnonzero(linked.any(axis=1))])
    kept = np.concatenate([telling, (telling | linked)[rows[len(linked) :]]])
    rows, kept = rows[kept.sum(axis=1) > 1], kept[kept.sum(axis=1) > 1]
    pools = group((scramble(windows.lemmas[rows].astype(np.uint64)) * kept).sum(axis=1))
    chosen = largest(pools.counts, most).tolist()
    members = (pools.order[pools.offsets[each] :][: pools.counts[each]] for each in chosen)
    found = (Uses(rows[own], kept[own], np.full(len(own), UNLINKED_WEIGHT)) for own in members)
    return list(map(_best_of_each_row, found))


def joined(pools: Sequence[Uses]) -> Uses:
    """Return the uses of some pools, with only the best supported one of each row."""
    pools = [each for each in pools if len(each.rows)] or [NO_USES]
    if len(pools) == 1:
        return pools[0]
    return _best_of_each_row(Uses(*map(np.concatenate, zip(*pools, strict=True))))


def _best_of_each_row(uses: Uses) -> Uses:
    order = np.lexsort((-uses.weights, uses.rows))
    rows = uses.rows.take(order)
    return uses.take(order[np.append(True, rows[1:] != rows[:-1])])


def _recurrence(windows: Windows, core: Array) -> Array:
    """Return the share of other rows that have each token's lemma next to their linked words."""
    near = core.copy()
    for distance in (1, 2):
        near[:, distance:] |= core[:, :-distance]
        near[:, :-distance] |= core[:, distance:]
    lemmas, counts = tally(windows.lemmas[near & windows.inside])
    others = np.maximum(values_of(lemmas, counts, windows.lemmas) - 1, 0)
    return np.asarray(np.minimum(others / len(core), 1) * near * ~windows.taken)


def _stretches(windows: Windows, core: Array) -> tuple[Array, Array, Array]:
    """Return the row, first column and last column of each stretch."""
    width = core.shape[1]
    can_end = (windows.roles >= DETERMINER) | core
    flat = np.arange(len(core))[:, None] * width
    edges = []
    for flags, step in ((core, 1), (core[:, ::-1], -1)):
        counts = flags.cumsum(axis=1)
        outer, inner = (counts >= 1).argmax(axis=1), (counts >= 2).argmax(axis=1)
        places = np.column_stack([outer[:, None] - _EXTENSIONS, np.where(inner, inner, -1)])
        is_valid = (places >= 0) & (counts[:, -1:] > 0)
        places = places if step > 0 else width - 1 - places
        edges.append((places, is_valid & can_end.take(flat + places, mode="clip")))
    (starts, can_start), (ends, can_stop) = edges
    can_start &= windows.opens.take(flat + starts, mode="clip") | (starts == ends[:, :1])
    is_valid = can_start[:, :, None] & can_stop[:, None] & (starts[:, :, None] <= ends[:, None])
    rows, first, last = is_valid.nonzero()
    return rows, starts[rows, first], ends[rows, last]
