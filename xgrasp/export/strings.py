"""Builds text a column at a time, with Arrow."""

from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.ragged import Array

TEXT = pa.large_string()


def joined(*columns: pa.Array | str, separator: str = " ") -> pa.Array:
    """Join columns, and constant strings, row by row."""
    parts = [pa.scalar(part, TEXT) if isinstance(part, str) else part for part in columns]
    return pc.binary_join_element_wise(*parts, pa.scalar(separator, TEXT))


def spaced(strings: pa.Array, offsets: Array) -> pa.Array:
    """Join each run of strings with spaces."""
    return pc.binary_join(pa.LargeListArray.from_arrays(offsets, strings), pa.scalar(" ", TEXT))


def formatted(numbers: Array, pattern: str) -> pa.Array:
    """Format numbers as printf does, each distinct one once."""
    encoded = pa.array(np.ascontiguousarray(numbers)).dictionary_encode()
    distinct = tuple(encoded.dictionary.to_numpy().tolist())
    # One call formats them all, with no Python string for each.
    template = f"{pattern} " * len(distinct)
    text = pa.array([template % distinct], TEXT)
    return pc.split_pattern(text, " ").flatten().take(encoded.indices)


def link_text(sources: Array, targets: Array, offsets: Array) -> pa.Array:
    """Write each run of links as `0-0 2-1`."""
    encoded = pa.array(sources.astype(np.int64) << 32 | targets).dictionary_encode()
    distinct = encoded.dictionary.to_numpy()
    ends = (pa.array(end).cast(TEXT) for end in (distinct >> 32, distinct & 0xFFFFFFFF))
    return spaced(joined(*ends, separator="-").take(encoded.indices), offsets)


def write_lines(lines: pa.Array, file: BinaryIO) -> None:
    """Write each string and a line feed."""
    if len(lines):
        _, offsets, text = joined(lines, "", separator="\n").buffers()
        remaining = memoryview(text)[: np.frombuffer(offsets, np.int64)[len(lines)]].cast("B")
        # An unbuffered stream may take only part of what it is given.
        while remaining:
            remaining = remaining[file.write(remaining) :]
