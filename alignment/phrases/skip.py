"""The shapes of source phrases: contiguous ones, and skip-phrases of two pieces around a gap."""

from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array


class Shapes(NamedTuple):
    """The ways to take a source phrase from a position, shortest first."""

    masks: Array
    widths: Array
    """The distance from the first token to just past the last."""
    heads: Array
    """The number of tokens in the first piece, which tells `a b … c` from `a … b c`."""
    tails: Array
    """The number of tokens in the second piece."""
    seconds: Array
    """The distance to the second token; 0 if there is none."""


def contiguous_shapes(limit: int) -> Shapes:
    """Return the shapes of one piece with up to `limit` tokens."""
    return _shapes([(head, 0, 0) for head in range(1, limit + 1)])


def skip_shapes(limit: int, longest_piece: int) -> Shapes:
    """Return the shapes of two pieces within `limit` tokens.

    The gap may be empty: nothing is extracted there, but the sentence has both pieces in order.
    """
    pieces = range(1, longest_piece + 1)
    sizes = [(head, gap, tail) for head in pieces for gap in range(limit) for tail in pieces]
    return _shapes(sorted((size for size in sizes if sum(size) <= limit), key=sum))


def _shapes(sizes: list[tuple[int, int, int]]) -> Shapes:
    heads, gaps, tails = np.array(sizes, np.int32).reshape(-1, 3).T.copy()
    masks = (1 << heads) - 1 | (1 << tails) - 1 << heads + gaps
    seconds = np.where(heads > 1, 1, (1 + gaps) * (tails > 0))
    return Shapes(masks, heads + gaps + tails, heads, tails, seconds)
