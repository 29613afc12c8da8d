"""One number for each source token and target token of each sentence pair, in one flat array."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alignment.arrays.kernels import kernel, read_only
from alignment.arrays.prefetch import CACHE_LINE, ROWS_AHEAD, prefetch
from alignment.arrays.ragged import Array, Ragged, offsets_of

_COLUMN = np.dtype([("id", np.uint32), ("token", np.uint32), ("weight", np.float32)])
_VISIT = np.dtype(
    [("base", np.uint32), ("first", np.uint32), ("stop", np.uint32), ("weight", np.float32)]
)
_LINES_AHEAD = 5


class Table(NamedTuple):
    """A sparse matrix by rows, with int64 offsets, int32 columns and float32 values."""

    offsets: Array
    columns: Array
    values: Array


def diagonal(values: Array) -> Table:
    """Return the table that has these values on its diagonal, and no others."""
    return Table(np.arange(len(values) + 1), np.arange(len(values), dtype=np.int32), values)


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

    def add(self, cells: Array, table: Table, source: Table, target: Table) -> None:
        """Add to each cell its two words' entry in the product `source @ table @ target.T`.

        So the rows of `source` and `target` list the weighted *items* that stand for each word.
        The work goes row by row of `table`, each spread out once, so that no entry is searched
        for: that is several times faster than hashing each pair.
        """
        table, source, target = (Table(*map(read_only, each)) for each in (table, source, target))
        words = [each.values.astype(np.int32) for each in (self.source, self.target)]
        # Each side's items are packed, and the source's sorted, to spare the processor's cache.
        # NumPy makes the arrays, as it gives large ones huge pages and a kernel does not.
        firsts = offsets_of(np.diff(target.offsets).take(words[1]))
        columns = np.empty(firsts[-1], _COLUMN)
        _list_columns(target, words[1], columns)
        uses = np.bincount(words[0], minlength=len(source.offsets) - 1)
        sizes = np.bincount(source.columns, uses.repeat(np.diff(source.offsets)))
        cursors = offsets_of(sizes.astype(np.int64))
        visits, first_columns = np.empty(cursors[-1], _VISIT), firsts.take(self.target.offsets)
        _plan_visits(source, words[0], self.sentences, self._bases, first_columns, cursors, visits)
        width = max(table.columns.max(initial=0), target.columns.max(initial=0)) + 1
        _add(cells, table, cursors[:-1], visits, columns, np.zeros(width, np.float32))


@kernel
def _list_columns(items: Table, words: Array, columns: Array) -> None:
    """Write the items of all tokens."""
    count = 0
    for token, word in enumerate(words):
        for item in range(items.offsets[word], items.offsets[word + 1]):
            column = columns[count]
            column["id"], column["weight"] = items.columns[item], items.values[item]
            column["token"] = token
            count += 1


@kernel
def _plan_visits(
    items: Table,
    words: Array,
    sentences: Array,
    bases: Array,
    first_columns: Array,
    cursors: Array,
    visits: Array,
) -> None:
    """Write the items of all tokens by their row of the table, moving its cursor to its end."""
    for token, word in enumerate(words):
        for item in range(items.offsets[word], items.offsets[word + 1]):
            visit = visits[cursors[items.columns[item]]]
            visit["base"], visit["weight"] = bases[token], items.values[item]
            visit["first"] = first_columns[sentences[token]]
            visit["stop"] = first_columns[sentences[token] + 1]
            cursors[items.columns[item]] += 1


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
            _look_ahead(cells, visits, columns, number)
            visit = visits[number]
            base, weight = visit["base"], visit["weight"]
            for place in range(visit["first"], visit["stop"]):
                column = columns[place]
                cells[base + column["token"]] += weight * column["weight"] * dense_row[column["id"]]
        for entry in range(offsets[row], offsets[row + 1]):
            dense_row[entry_columns[entry]] = 0
        done = end


@kernel
def _look_ahead(cells: Array, visits: Array, columns: Array, number: int) -> None:
    far = visits[min(number + ROWS_AHEAD, len(visits) - 1)]
    near = visits[min(number + ROWS_AHEAD // 2, len(visits) - 1)]
    for line in range(_LINES_AHEAD):
        prefetch(columns, far["first"] + line * CACHE_LINE // 3)
    if near["first"] < near["stop"]:
        cell = np.uint32(near["base"] + columns[near["first"]]["token"])
        prefetch(cells, cell)
        prefetch(cells, cell + CACHE_LINE)
