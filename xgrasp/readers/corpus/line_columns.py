"""Some columns of each line of a block, with no Python object for each line."""

from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa

from alignment.arrays.arrow import as_arrow
from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from xgrasp.readers.corpus.blocks import Block

_TAB, _NEWLINE, _SPACE, _OPEN, _CLOSE = b"\t\n <>"


def cut_columns(block: Block, separator: str, columns: Collection[int], width: int) -> pa.Array:
    """Return each line's first `width` cells, all emptied but those of `columns`."""
    wanted = np.array([column in columns for column in range(width)])
    data = np.frombuffer(block.data + b"\n", np.uint8)
    line_ends = np.flatnonzero(data == _NEWLINE)
    kept = Ragged(np.empty(len(data), np.uint8), np.zeros(len(line_ends) + 1, np.int64))
    _keep_columns(data, line_ends, ord(separator), wanted, kept.values, kept.offsets)
    return as_arrow(kept)


def number_lines(blocks: Sequence[pa.Array]) -> tuple[list[Array], list[str]]:
    """Return the number of each line of each block, and the distinct lines that these count."""
    chunks = pa.chunked_array(blocks).dictionary_encode().chunks
    return [np.from_dlpack(chunk.indices) for chunk in chunks], chunks[-1].dictionary.to_pylist()


@kernel
def _keep_columns(
    data: Array, line_ends: Array, separator: int, wanted: Array, kept: Array, ends: Array
) -> None:
    """Copy each line's wanted columns. Copy markup with a line end, but `<s id="1">` as `<s`."""
    size = 0
    for line in range(len(line_ends)):
        first, stop = line_ends[line - 1] + 1 if line else 0, line_ends[line]
        while first < stop and data[first] == _SPACE:
            first += 1
        while first < stop and data[stop - 1] <= _SPACE:
            stop -= 1
        is_markup = first < stop and data[first] == _OPEN and data[stop - 1] == _CLOSE
        for position in range(first, stop if is_markup else first):
            is_markup &= data[position] != _TAB
        if is_markup and data[first + 2] == _SPACE:
            stop = first + 2
        column, is_kept = 0, is_markup or wanted[0]
        # Unsigned indices spare the compiled loop its checks for negative ones.
        for position in range(first, stop):
            byte = data[np.uint64(position)]
            kept[np.uint64(size)] = byte
            is_separator = byte == separator and not is_markup
            if is_separator:
                column += 1
                if column == len(wanted):
                    break
                is_kept = wanted[column]
            size += is_kept or is_separator
        if is_markup:
            kept[size] = _NEWLINE
            size += 1
        ends[line + 1] = size
