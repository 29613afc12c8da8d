"""One number for each source token and target token of each sentence pair, in one flat array."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged, offsets_of

_COLUMN = np.dtype([("id", np.uint32), ("token", np.uint32), ("weight", np.float32)])
_VISIT = np.dtype(
    [("base", np.uint32), ("first", np.uint32), ("stop", np.uint32), ("weight", np.float32)]
)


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

    Here a *token* is an index into the `values` of one side. No sentence may be empty, and there
    must be fewer than 2**32 cells.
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

    def places(self, sources: Array, targets: Array) -> tuple[Array, Array]:
        """Return the places of source tokens and target tokens within their sentences."""
        pairs = self.sentences[sources]
        return sources - self.source.offsets[pairs], targets - self.target.offsets[pairs]

    def linked_tokens(self, links: Ragged) -> tuple[Array, Array]:
        """Return the source token and the target token of each of the pairs' links."""
        pairs = links.row_numbers()
        return (
            self.source.offsets[pairs] + links.values[:, 0],
            self.target.offsets[pairs] + links.values[:, 1],
        )

    def add(self, cells: Array, table: Table, source: Items, target: Items) -> None:
        """Add to each cell the weighted entries of a table for its two tokens' items.

        The work goes row by row of the table, each spread out once, so that no entry is searched
        for: that is several times faster than hashing each pair.
        """
        width = max(table.columns.max(initial=0), target.ids.max(initial=0)) + 1
        # Each side's items are packed, and the source's sorted, to spare the processor's cache.
        columns = np.empty(len(target.ids), _COLUMN)
        columns["id"], columns["token"], columns["weight"] = target
        first_columns = np.searchsorted(target.tokens, self.target.offsets)
        visits = np.empty(len(source.ids), _VISIT)
        visit_ends = offsets_of(np.bincount(source.ids))[:-1]
        _plan_visits(source, self.sentences, self._bases, first_columns, visit_ends, visits)
        _add(cells, table, visit_ends, visits, columns, np.zeros(width, np.float32))


@kernel
def _plan_visits(
    source: Items, sentences: Array, bases: Array, first_columns: Array, ends: Array, visits: Array
) -> None:
    """Sort the items by their row of the table. `ends` is given as the start of each row's."""
    rows, tokens, weights = source
    for item, row in enumerate(rows):
        visit, token = visits[ends[row]], tokens[item]
        visit["base"], visit["weight"] = bases[token], weights[item]
        visit["first"] = first_columns[sentences[token]]
        visit["stop"] = first_columns[sentences[token] + 1]
        ends[row] += 1


@kernel
def _add(
    cells: Array, table: Table, visit_ends: Array, visits: Array, columns: Array, dense_row: Array
) -> None:
    offsets, entry_columns, values = table
    done = 0
    for row, end in enumerate(visit_ends):
        if end == done:
            continue
        for entry in range(offsets[row], offsets[row + 1]):
            dense_row[entry_columns[entry]] = values[entry]
        for number in range(done, end):
            visit = visits[number]
            base, weight = visit["base"], visit["weight"]
            for place in range(visit["first"], visit["stop"]):
                column = columns[place]
                cells[base + column["token"]] += weight * column["weight"] * dense_row[column["id"]]
        for entry in range(offsets[row], offsets[row + 1]):
            dense_row[entry_columns[entry]] = 0
        done = end
