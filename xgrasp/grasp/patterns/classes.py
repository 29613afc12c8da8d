"""The commonest noun classes of patterns, as in NNS[PERSON], and the fillings of each."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, offsets_of, ranges
from xgrasp.grasp.noun_classes import CLASS_BITS, CLEAR_SHARE, classes_of
from xgrasp.grasp.patterns.fillings import Fillings
from xgrasp.index.counting import first_within, group, largest_within
from xgrasp.store.snapshot import Corpus

_FINENESS = CLASS_BITS**2
"""Shares of counts that differ do so by over 1 in this."""


class NounHole(NamedTuple):
    """A hole of a pattern that takes a noun."""

    pattern: int
    hole: int
    words: Array


class Classes(NamedTuple):
    """Noun classes, pattern after pattern and commonest first."""

    holes: Array
    """Each one's index among the noun holes."""
    numbers: Array
    totals: Array
    clear_hits: Array
    fillings: Array
    """The fillings that give most to each class, class after class."""
    shares: Array
    """What each of those gives."""
    first_fillings: Array
    """Where each class's begin."""


def commonest_classes(
    corpus: Corpus, fillings: Fillings, holes: Sequence[NounHole], top: int, top_fillings: int
) -> Classes:
    """Return the `top` classes of each pattern, whichever of its holes they are in."""
    patterns = np.array([each.pattern for each in holes])
    firsts = fillings.first_fillings.take(patterns)
    sizes = fillings.first_fillings.take(patterns + 1) - firsts
    # From here on there is an item for each filling of each hole.
    hole_fillings, offsets = ranges(firsts, sizes), offsets_of(sizes)
    columns = fillings.members.take(hole_fillings)
    columns -= fillings.first_rows.take(patterns).repeat(sizes)
    nouns = [
        each.words.take(columns[start:stop])
        for each, (start, stop) in zip(holes, pairwise(offsets.tolist()), strict=True)
    ]
    bits, uses = classes_of(corpus, np.concatenate(nouns)), fillings.counts.take(hole_fillings)
    totals = _totals(np.arange(len(holes)).repeat(sizes), bits, uses)

    present = totals.nonzero()[0]
    owners = patterns.take(present // CLASS_BITS)
    best = present.take(np.lexsort((-totals.take(present), owners))[first_within(owners, top)])
    own_holes, numbers = np.divmod(best, CLASS_BITS)

    members = [
        start + (bits[start:stop] & 1 << number != 0).nonzero()[0]
        for start, stop, number in zip(
            offsets.take(own_holes).tolist(),
            offsets.take(own_holes + 1).tolist(),
            numbers.tolist(),
            strict=True,
        )
    ]
    items = np.concatenate([own_holes[:0], *members])
    classes = np.arange(len(best)).repeat([*map(len, members)])
    listed, counts = hole_fillings.take(items), uses.take(items)
    shares = 1 / np.bitwise_count(bits.take(items))
    clear_hits = np.bincount(classes, counts * (shares >= CLEAR_SHARE), len(best))
    shares *= counts
    leading = largest_within(classes, np.rint(shares * _FINENESS).astype(np.int64), top_fillings)
    return Classes(
        own_holes,
        numbers,
        totals.take(best),
        clear_hits.astype(np.int64),
        listed.take(leading),
        shares.take(leading),
        classes.take(leading).searchsorted(np.arange(len(best) + 1)),
    )


def _totals(holes: Array, bits: Array, uses: Array) -> Array:
    """Return what each class gets of each hole's nouns, at `hole * CLASS_BITS + class`."""
    keys = holes << CLASS_BITS | bits
    order, offsets, _ = group(keys)
    distinct, counts = keys.take(order.take(offsets)), np.add.reduceat(uses.take(order), offsets)
    bits = distinct.astype("<u4")
    has_class = np.unpackbits(bits.view(np.uint8), bitorder="little").view(np.bool_)
    nouns, numbers = np.divmod(has_class.nonzero()[0], CLASS_BITS)
    shares = counts.take(nouns) / np.bitwise_count(bits).take(nouns)
    return np.bincount((distinct >> CLASS_BITS).take(nouns) * CLASS_BITS + numbers, shares)
