"""Writes rows with named columns as TSV, JSON Lines or Parquet."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from xgrasp.export.strings import TEXT, joined, write_lines

# Some line readers, Python's splitlines among them, break at the last three.
_JSON_CONTROLS = "".join(map(chr, range(32))) + "\x85\u2028\u2029"


def write_records(batches: Iterable[pa.RecordBatch], format: str, file: BinaryIO) -> None:
    """Write one or more batches of strings and numbers. An empty batch still names the columns."""
    remaining = iter(batches)
    first = next(remaining)
    batches = chain([first], remaining)
    if format == "parquet":
        _write_parquet(batches, first.schema, file)
        return
    if format == "tsv":
        write_lines(pa.array(["\t".join(first.schema.names)], TEXT), file)
    for batch in batches:
        write_lines(_tsv_lines(batch) if format == "tsv" else _json_lines(batch), file)


def _write_parquet(batches: Iterator[pa.RecordBatch], schema: pa.Schema, file: BinaryIO) -> None:
    from pyarrow import parquet

    with parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch)


def _tsv_lines(batch: pa.RecordBatch) -> pa.Array:
    cells = [
        pc.replace_substring_regex(column, "[\t\r\n]", " ") if _is_text(column) else column
        for column in batch.columns
    ]
    return joined(*(column.cast(TEXT) for column in cells), separator="\t")


def _json_lines(batch: pa.RecordBatch) -> pa.Array:
    parts: list[pa.Array | str] = []
    opening = "{"
    for name, column in zip(batch.schema.names, batch.columns, strict=True):
        quote = '"' if _is_text(column) else ""
        values = _json_escaped(column) if quote else column
        parts += [f"{opening}{json.dumps(name)}:{quote}", values.cast(TEXT)]
        opening = f"{quote},"
    return joined(*parts, opening.replace(",", "}"), separator="")


def _json_escaped(strings: pa.Array) -> pa.Array:
    has_controls = pc.match_substring_regex(strings, f"[{_JSON_CONTROLS}]").true_count
    for character in '\\"' + (_JSON_CONTROLS if has_controls else ""):
        strings = pc.replace_substring(strings, character, json.dumps(character)[1:-1])
    return strings


def _is_text(column: pa.Array) -> bool:
    return column.type in (pa.string(), TEXT)
