"""The commonest noun classes of patterns, as in NNS[PERSON], and the fillings of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, offsets_of, ranges
from xgrasp.grasp.noun_classes import CLASS_BITS, CLEAR_SHARE, class_shares, classes_of
from xgrasp.grasp.patterns.fillings import Fillings
from xgrasp.index.counting import first_within, largest_within, tally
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
    first_rows, sizes = fillings.first_rows.take(patterns), fillings.sizes.take(patterns)
    bits = classes_of(corpus, np.concatenate([each.words for each in holes]))
    totals = _totals(np.arange(len(holes)).repeat(sizes), bits)

    present = totals.nonzero()[0]
    owners = patterns.take(present // CLASS_BITS)
    best = present.take(np.lexsort((-totals.take(present), owners))[first_within(owners, top)])
    own_holes, numbers = np.divmod(best, CLASS_BITS)

    own_patterns = patterns.take(own_holes)
    firsts = fillings.first_fillings.take(own_patterns)
    lengths = fillings.first_fillings.take(own_patterns + 1) - firsts
    listed = ranges(firsts, lengths)
    row_to_bits = (offsets_of(sizes)[:-1] - first_rows).take(own_holes).repeat(lengths)
    own_bits = bits.take(fillings.members.take(listed) + row_to_bits)
    shares = class_shares(own_bits, numbers.astype(np.uint32).repeat(lengths))
    kept = (shares > 0).nonzero()[0]
    classes = np.arange(len(best)).repeat(lengths).take(kept)
    listed, shares = listed.take(kept), shares.take(kept)
    counts = fillings.counts.take(listed)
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


def _totals(holes: Array, bits: Array) -> Array:
    """Return what each class gets of each hole's nouns, at `hole * CLASS_BITS + class`."""
    distinct, counts = tally(holes << CLASS_BITS | bits)
    bits = distinct.astype("<u4")
    has_class = np.unpackbits(bits.view(np.uint8), bitorder="little").view(np.bool_)
    nouns, numbers = np.divmod(has_class.nonzero()[0], CLASS_BITS)
    shares = counts.take(nouns) / np.bitwise_count(bits).take(nouns)
    return np.bincount((distinct >> CLASS_BITS).take(nouns) * CLASS_BITS + numbers, shares)
