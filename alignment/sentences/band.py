"""The part of the table of all sentence pairs that is searched, which keeps the work linear.

The *node* (i, j) is the point after i source and j target sentences.
"""

from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, offsets_of

_FREE_NODES, _NODES_PER_SENTENCE = 400_000, 20
"""How much may be searched between anchors that are far apart."""
_RADII = 2 ** np.arange(12, 2.9, -0.5)


class Band(NamedTuple):
    """Row `i` has the nodes from `lows[i]` to `highs[i]`, numbered from `offsets[i]`."""

    lows: Array
    highs: Array
    offsets: Array

    @classmethod
    def of(cls, lows: Array, highs: Array) -> "Band":
        """Number the nodes."""
        return cls(lows, highs, offsets_of(highs - lows + 1))

    def transposed(self) -> "Band":
        """Return the same nodes with a row for each column."""
        columns = np.arange(self.highs[-1] + 1)
        return Band.of(
            self.highs.searchsorted(columns), self.lows.searchsorted(columns, "right") - 1
        )


def band_through(rows: Array, columns: Array, height: int, width: int, margin: int) -> Band:
    """Return the rectangles between ascending anchor nodes, and a margin around them.

    If that is too much, only a corridor along the diagonal of the largest ones is kept.
    """
    inner = (rows > 0) & (rows < height) & (np.diff(rows, prepend=-1) > 0)
    rows = np.concatenate([[0], rows[inner], [height]]).astype(np.int64)
    columns = np.concatenate([[0], columns[inner], [width]]).astype(np.int64)
    heights, widths = np.diff(rows), np.diff(columns)
    longer, shorter = np.maximum(heights, widths), np.minimum(heights, widths)
    budget = _FREE_NODES + _NODES_PER_SENTENCE * (height + width)
    fitting = (radius for radius in _RADII if longer @ np.minimum(shorter, 2 * radius) <= budget)
    radius = next(fitting, _RADII[-1])

    row = np.arange(height + 1)
    part = np.minimum(rows.searchsorted(row, "right") - 1, len(heights) - 1)
    slopes = (widths / np.maximum(heights, 1))[part]
    centres = columns[part] + (row - rows[part]) * slopes
    reach = np.where(shorter[part] <= 2 * radius, np.inf, radius * np.maximum(slopes, 1))
    lows = np.maximum(centres - reach, columns[part]).astype(np.int64)
    highs = np.minimum(centres + reach, columns[part + 1]).astype(np.int64)
    lows, highs = lows[np.maximum(row - margin, 0)], highs[np.minimum(row + margin, height)]
    return Band.of(np.maximum(lows - margin, 0), np.minimum(highs + margin, width))
