"""The rows of a Parquet file, each as an object. It runs in a process of its own."""

from collections.abc import Iterator
from typing import IO, Any

import pyarrow as pa
from pyarrow.parquet import ParquetFile

_ROWS_AT_ONCE = 256


def records(content: IO[bytes]) -> Iterator[dict[str, Any]]:
    """Yield the rows without the columns of pictures, sound and the like."""
    file = ParquetFile(content, buffer_size=1 << 20, pre_buffer=False)
    names = [field.name for field in file.schema_arrow if not _nests_bytes(field.type)]
    try:
        for batch in file.iter_batches(_ROWS_AT_ONCE, columns=names, use_threads=False):
            columns = zip(batch.schema.names, map(_values, batch.columns), strict=True)
            kept = {name: values for name, values in columns if values is not None}
            rows = zip(*kept.values(), strict=True)
            yield from (dict(zip(kept, row, strict=True)) for row in rows)
    except OSError as error:  # PyArrow's class for damaged data
        raise ValueError(str(error)) from error


def _nests_bytes(kind: Any) -> bool:
    inner = (kind.field(place).type for place in range(kind.num_fields))
    return any(_is_bytes(each) or _nests_bytes(each) for each in inner)


def _is_bytes(kind: Any) -> bool:
    return bool(pa.types.is_binary(kind) or pa.types.is_large_binary(kind))


def _values(column: Any) -> Any:
    """Return a column's values; None for bytes, unless they are text, as old writers left it."""
    if _is_bytes(column.type) or pa.types.is_timestamp(column.type):
        try:
            column = column.cast(pa.large_string())
        except pa.ArrowInvalid:
            return None
    return column.to_pylist()
