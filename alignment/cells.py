"""One number for each source token and target token of each sentence pair, in one flat array."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alignment.kernels import kernel
from alignment.ragged import Array, Ragged, offsets_of


class Table(NamedTuple):
    """A sparse matrix by rows, with int64 offsets, int32 columns and float32 values."""

    offsets: Array
    columns: Array
    values: Array


class Items(NamedTuple):
    """The rows or columns of a table that stand for tokens, in the order of the tokens."""

    ids: Array
    tokens: Array
    weights: Array


@dataclass(frozen=True)
class Grid:
    """Sentence pairs whose cells are laid out in rows, one row for each source token.

    Here a *token* is an index into the `values` of one side.
    """

    source: Ragged
    target: Ragged

    @cached_property
    def sentences(self) -> Array:
        """The sentence pair of each source token."""
        return self.source.row_numbers()

    @cached_property
    def rows(self) -> Array:
        """The first cell of each source token, then the number of cells."""
        return offsets_of(self.target.lengths[self.sentences])

    @cached_property
    def _bases(self) -> Array:
        bases: Array = self.rows[:-1] - self.target.offsets[self.sentences]
        return bases

    def zeros(self) -> Array:
        """Return a float32 zero for each cell."""
        return np.zeros(self.rows[-1], np.float32)

    def cells(self, sources: Array, targets: Array) -> Array:
        """Return the cells of source tokens and target tokens."""
        cells: Array = self._bases[sources] + targets
        return cells

    def tokens(self, cells: Array) -> tuple[Array, Array]:
        """Return the source token and the target token of ascending cells."""
        row_lengths = np.diff(np.searchsorted(cells, self.rows))
        sources = np.repeat(np.arange(len(row_lengths)), row_lengths)
        return sources, cells - self._bases[sources]

    def add(self, cells: Array, table: Table, source: Items, target: Items) -> None:
        """Add to each cell the weighted entries of a table for its two tokens' items.

        The work goes row by row of the table, each spread out once, so that no entry is searched
        for: that is several times faster than hashing each pair.
        """
        width = max(table.columns.max(initial=0), target.ids.max(initial=0)) + 1
        _add(
            cells,
            table,
            source,
            target,
            _grouped(source.ids, offsets_of(np.bincount(source.ids)), np.empty_like(source.tokens)),
            (self.sentences, self._bases, np.searchsorted(target.tokens, self.target.offsets)),
            np.zeros(width, np.float32),
        )


@kernel
def _grouped(ids: Array, next_places: Array, order: Array) -> Array:
    for item, group in enumerate(ids):
        order[next_places[group]] = item
        next_places[group] += 1
    return order


@kernel
def _add(
    cells: Array,
    table: Table,
    source: Items,
    target: Items,
    order: Array,
    layout: tuple[Array, Array, Array],
    dense_row: Array,
) -> None:
    sentences, bases, target_offsets = layout
    row, first, stop = -1, 0, 0
    for item in order:
        if source.ids[item] != row:
            for entry in range(first, stop):
                dense_row[table.columns[entry]] = 0
            row = source.ids[item]
            first, stop = table.offsets[row], table.offsets[row + 1]
            for entry in range(first, stop):
                dense_row[table.columns[entry]] = table.values[entry]
        token, weight = source.tokens[item], source.weights[item]
        base, sentence = bases[token], sentences[token]
        for other in range(target_offsets[sentence], target_offsets[sentence + 1]):
            value = dense_row[target.ids[other]] * target.weights[other]
            cells[base + target.tokens[other]] += weight * value
