"""The matcher of every query.

It starts from each token of the rarest slot and looks outwards, for all of them at once. Every way
to place the slots is a hit, even one that overlaps another; no hit crosses a sentence end.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple, Protocol

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.errors import QueryError
from xgrasp.index.common_pairs import MAX_REACH, close_pairs
from xgrasp.index.restricted import Restricted
from xgrasp.index.sentence_ends import in_one_sentence
from xgrasp.store.tokens import BOUNDARY, TokenStore

MAX_HITS = 10_000_000
"""The limit, unless the query's rarest word alone has half as many tokens."""
MAX_SHAPES = 20_000
"""The most arrangements of a query's words, whole or begun, that are followed up."""

_ANCHORS_AT_ONCE = 1 << 14
"""The text around so many stays in the processor's cache."""
_TOKENS_PER_ANCHOR = 16
"""How many tokens a scan reads for each anchor that is wanted."""
_LOOK_AHEAD_TOKENS = 1 << 18
_LEAST_SIFTED = 500
_PARTNERS_PER_ANCHOR = 8
"""Sorting so many positions costs what reading the text around one anchor does."""
_SIFTED_SHARE = 0.25
"""Sifting saves too little if more of the text is within the partners' reach."""
_COMMON_SHARE = 1 / 300
"""Around the tokens of a commoner word, `close_pairs` is quicker than reading the text."""


class Fillable(Protocol):
    """What the matcher asks of a slot; see `slots.Slot`."""

    @property
    def count(self) -> int: ...

    def accepts(self, words: Array) -> Array: ...

    def positions(self) -> Array | None: ...

    def lemma_positions(self) -> list[Array] | None: ...


class Step(NamedTuple):
    """A slot that is filled from `least` to `most` times running."""

    slot: Fillable
    least: int = 1
    most: int = 1


class Placement(NamedTuple):
    """The hits that have one shape."""

    offsets: tuple[int, ...]
    """Where each slot or step begins, counted from the hit's first token."""
    width: int
    starts: Array
    """The position of each hit's first token, ascending."""


# A shape found around some anchors: each slot's offset from them, and the offset past the end.
_Found = tuple[tuple[int, ...], int, Array]


def in_order(store: TokenStore, steps: Sequence[Step]) -> list[Placement]:
    """Match steps that follow one another. At least one of them is not optional."""
    required = [index for index, step in enumerate(steps) if step.least]
    anchor, *others = sorted(required, key=lambda index: steps[index].slot.count)
    find = partial(_follow, store.words, steps, anchor)
    if not others:
        return _collect(store, steps[anchor].slot, find)
    first, last = sorted([anchor, others[0]])
    reach = sum(step.most for step in steps[first:last])
    return _collect(store, steps[anchor].slot, find, steps[others[0]].slot, reach)


def any_order(store: TokenStore, slots: Sequence[Fillable], proximity: int) -> list[Placement]:
    """Match slots in any order, each at most `proximity` positions from the next in the text.

    A word that is wanted twice is given as the same slot object twice.
    """
    chains = _Chains(store.words, slots, proximity)
    common = max(_LEAST_SIFTED, _COMMON_SHARE * len(store.words))
    if len(slots) == 2 and slots[chains.anchor].count > common and proximity <= MAX_REACH:
        anchors, partners = (slots[index].positions() for index in chains.rarest_first)
        if anchors is not None and partners is not None and len(anchors) > common:
            found = (
                ((0, gap) if chains.anchor == 0 else (gap, 0), max(gap, 0) + 1, some)
                for gap, some in close_pairs(anchors, partners, store.sentence_offsets, proximity)
                if gap > 0 or slots[0] is not slots[1]
            )
            return _placements(store, found, len(anchors))
    partner = slots[chains.rarest_first[1]] if len(slots) > 1 else None
    reach = (len(slots) - 1) * proximity
    return _collect(store, slots[chains.anchor], chains.around, partner, reach)


def phrase_starts(store: TokenStore, slots: Sequence[Fillable]) -> Array:
    """Return, ascending, where the slots are filled one straight after another."""
    if len(slots) == 1 and (positions := slots[0].positions()) is not None:
        return positions.astype(np.int64)
    placements = in_order(store, [Step(slot) for slot in slots])
    return placements[0].starts if placements else np.arange(0)


def hit_count(placements: Iterable[Placement]) -> int:
    """Return the number of hits of all shapes."""
    return sum(len(placement.starts) for placement in placements)


def words_at(words: Array, positions: Array, offset: int) -> Array:
    """Return the word at an offset from each position; beyond either end, the boundary."""
    return words.take(positions + offset, mode="clip")


def _collect(
    store: TokenStore,
    anchor: Fillable,
    find: Callable[[Array], Iterator[_Found]],
    partner: Fillable | None = None,
    reach: int = 0,
) -> list[Placement]:
    """`partner` is a slot that every hit fills within `reach` of its anchor."""
    positions = anchor.positions()
    count = 0 if positions is None else len(positions)
    if partner and positions is not None and count >= _LEAST_SIFTED:
        positions = _sifted(store, positions, partner, reach)
    blocks = _anchor_blocks(store, anchor, positions)
    return _placements(store, chain.from_iterable(map(find, blocks)), count)


def _placements(store: TokenStore, found: Iterable[_Found], anchor_count: int) -> list[Placement]:
    shapes: dict[tuple[tuple[int, ...], int], list[Array]] = {}
    hits, limit = 0, max(MAX_HITS, 2 * anchor_count)
    for offsets, end, anchors in found:
        first = min(offsets)
        shape = tuple(offset - first for offset in offsets), end - first
        shapes.setdefault(shape, []).append(anchors + first if first else anchors)
        hits += len(anchors)
        if hits > limit:
            raise QueryError(
                "many-hits",
                "the query has over {limit:,} hits; add a word to narrow it",
                limit=limit,
            )
    placements = []
    for offsets, width in sorted(shapes):
        starts = np.concatenate(shapes.pop((offsets, width)))
        whole = in_one_sentence(store, starts, width)
        if len(starts := starts if whole is None else starts.compress(whole)):
            placements.append(Placement(offsets, width, starts))
    return placements


def _sifted(store: TokenStore, anchors: Array, partner: Fillable, reach: int) -> Array:
    """Drop most anchors that have no partner within reach, by merging the two lists of positions.

    Reading the text around an anchor waits for memory, and sorting does not.
    """
    lists, size = partner.lemma_positions(), len(store.words)
    most = min(_PARTNERS_PER_ANCHOR * len(anchors), _SIFTED_SHARE * size / (2 * reach))
    if lists is None or sum(map(len, lists)) > most:
        return anchors
    # The lowest bit marks an anchor.
    kind = np.uint32 if size < 2**31 else np.uint64
    merged: Array = np.concatenate([anchors, *lists], dtype=kind, casting="unsafe")
    merged <<= 1
    merged[: len(anchors)] |= 1
    merged.sort()
    is_close = np.zeros(len(merged) + 1, np.bool_)
    np.less_equal(merged[1:] - merged[:-1], 2 * reach + 1, out=is_close[1:-1])
    near = merged.compress(is_close[1:] | is_close[:-1])
    return np.asarray(near.compress((near & 1).astype(np.bool_)) >> 1)


def _check_shapes(count: int) -> None:
    if count > MAX_SHAPES:
        raise QueryError(
            "many-shapes",
            "the query's words combine in too many ways; lower the proximity or add a rarer word",
        )


def _anchor_blocks(store: TokenStore, anchor: Fillable, positions: Array | None) -> Iterator[Array]:
    if positions is not None:
        for first in range(0, len(positions), _ANCHORS_AT_ONCE):
            yield positions[first : first + _ANCHORS_AT_ONCE].astype(np.int64, copy=False)
        return
    stride = _TOKENS_PER_ANCHOR * _ANCHORS_AT_ONCE
    for first in range(0, len(store.words), stride):
        found = anchor.accepts(store.words[first : first + stride]).nonzero()[0] + first
        yield found.compress(store.holds(found)) if isinstance(store, Restricted) else found


def _follow(words: Array, steps: Sequence[Step], anchor: int, anchors: Array) -> Iterator[_Found]:
    """Fill the steps from the anchor's to the last, then those before it, backwards."""
    order = [*range(anchor, len(steps)), *range(anchor - 1, -1, -1)]
    pending: list[_Found] = [((), 0, anchors)]
    shapes = 0
    while pending:
        offsets, end, kept = pending.pop()
        shapes += 1
        _check_shapes(shapes)
        if len(offsets) == len(steps):
            yield offsets, end, kept
            continue
        index = order[len(offsets)]
        slot, least, most = steps[index]
        forwards = index >= anchor
        for length in range(most + 1):
            offset = end + length - 1 if forwards else offsets[0] - length
            if length and offset:
                kept = kept.compress(slot.accepts(words_at(words, kept, offset)))
            if not len(kept):
                break
            if length >= least and forwards:
                pending.append(((*offsets, end), end + length, kept))
            elif length >= least:
                pending.append(((offset, *offsets), end, kept))


class _Chains:
    """Grows each hit rightwards from its anchor and then leftwards, so that it is found once."""

    def __init__(self, words: Array, slots: Sequence[Fillable], proximity: int) -> None:
        self.words = words
        self.slots = slots
        self.proximity = proximity
        self.rarest_first = sorted(range(len(slots)), key=lambda index: slots[index].count)
        self.anchor = self.rarest_first[0]
        self.shapes: set[tuple[tuple[int, int], ...]] = set()

    def around(self, anchors: Array) -> Iterator[_Found]:
        """Yield each shape that the slots take around some of `anchors`."""
        pending = [({self.anchor: 0}, anchors)]
        while pending:
            placed, kept = pending.pop()
            self.shapes.add(tuple(placed.items()))
            _check_shapes(len(self.shapes))
            if len(placed) == len(self.slots):
                offsets = tuple(placed[index] for index in range(len(placed)))
                yield offsets, max(offsets) + 1, kept
            else:
                pending.extend(self._longer(placed, kept))

    def _longer(self, placed: dict[int, int], kept: Array) -> list[tuple[dict[int, int], Array]]:
        """Return the chains that have one more slot."""
        waiting: dict[Fillable, list[int]] = {}
        for index in self.rarest_first:
            if index not in placed:
                waiting.setdefault(self.slots[index], []).append(index)
        left, right = min(placed.values()), max(placed.values())
        kept = self._promising(kept, waiting, left, right)
        if not len(kept):
            return []
        longer = []
        for edge, direction in [(left, -1)] if left else [(right, 1), (left, -1)]:
            if direction < 0 and self.slots[self.anchor] in waiting:
                continue  # Of a repeated word, only the first token anchors.
            offsets = edge + direction * np.arange(1, self.proximity + 1)
            words = self.words.take(kept + offsets[:, None], mode="clip")
            inside = words != BOUNDARY
            for nearer, further in pairwise(inside):
                further &= nearer
            for slot, indices in waiting.items():
                fits = slot.accepts(words) & inside
                for row in fits.any(axis=1).nonzero()[0].tolist():
                    grown = {**placed, indices[0]: offsets.item(row)}
                    longer.append((grown, kept.compress(fits[row])))
        return longer

    def _promising(
        self, kept: Array, waiting: dict[Fillable, list[int]], left: int, right: int
    ) -> Array:
        """Drop the chains that have stepped over a word which they need and cannot find again.

        Without this, a query of n words would follow up about 2^n dead ends.
        """
        missing = sum(map(len, waiting.values()))
        if missing < 3 or 2 * missing * self.proximity * len(kept) > _LOOK_AHEAD_TOKENS:
            return kept
        reach = np.arange(1, missing * self.proximity + 1)
        sides = np.array([left - reach] if left else [left - reach, right + reach])
        words = self.words.take(kept[:, None, None] + sides, mode="clip")
        words *= np.logical_and.accumulate(words != BOUNDARY, axis=2)
        for slot, indices in waiting.items():
            enough = slot.accepts(words).sum(axis=(1, 2)) >= len(indices)
            kept, words = kept[enough], words[enough]
            if not len(kept):
                break
        return kept
