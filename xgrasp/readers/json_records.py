"""JSON and JSON Lines as a table whose columns are the records' keys."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import ijson
import msgspec

from xgrasp.errors import DataError
from xgrasp.readers.bitext import ReadOptions, Row, Table
from xgrasp.readers.headers import meaning_of
from xgrasp.readers.opening import InputFile

MAX_JSON_DEPTH = 64

Record = tuple[int, Any]
"""A value and its line; in a JSON document, its place among the records."""
Event = tuple[str, Any]

_SAMPLE_RECORDS = 100
_MAX_KEYS = 1000
_EVENTS_TO_FIND_RECORDS = 10_000
_OPENING = ("start_map", "start_array")
_CLOSING = ("end_map", "end_array")
_UNREADABLE = object()


def json_table(file: InputFile, options: ReadOptions) -> Table:
    """Return a file's records as rows. A nested key is written as in `translation.zh`."""
    records = _line_records(file) if _has_lines(file) else _document_records(file, options)
    sample = list(islice(records, _SAMPLE_RECORDS))
    keys = dict.fromkeys(key for _, record in sample for key in _fields(record))
    labels = list(keys)[:_MAX_KEYS]
    keyed = any(isinstance(record, dict) for _, record in sample)
    return Table(file.name, _rows(chain(sample, records), labels), labels if keyed else None)


def _rows(records: Iterator[Record], labels: list[str]) -> Iterator[Row]:
    for line, record in records:
        if record is _UNREADABLE:
            yield line, ["(not JSON)"]
        else:
            fields = _fields(record)
            yield line, [fields.get(label, "") for label in labels]


def _fields(value: Any, prefix: str = "", depth: int = 4) -> dict[str, str]:
    fields = {}
    members = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, member in members:
        if isinstance(member, str | int | float):
            fields[f"{prefix}{key}"] = str(member)
        elif depth:
            fields |= _fields(member, f"{prefix}{key}.", depth - 1)
    return fields


def _has_lines(file: InputFile) -> bool:
    """Say whether a file has a whole record on a line, and more lines after it."""
    lines = [line for line in file.preview.split(file.line_end, 10) if line.strip()]
    if file.suffix in (".jsonl", ".ndjson") and len(lines) < 2:
        return not file.preview.lstrip().startswith("[")
    readable = [isinstance(_parse(line), dict | list) for line in lines]
    return len(lines) > 1 and (readable[0] or sum(readable) > 1)


def _parse(line: str) -> Any:
    try:
        return msgspec.json.decode(line)
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        return _UNREADABLE if line.strip() else None


def _line_records(file: InputFile) -> Iterator[Record]:
    return enumerate(map(_parse, file.lines()), 1)


def _document_records(file: InputFile, options: ReadOptions) -> Iterator[Record]:
    try:
        prefix = _prefix_of_records(file)
        values = ijson.items(ijson.parse(_events(file)), prefix or "")
        if prefix is None:
            values = chain.from_iterable(_records_in(value, options) for value in values)
        yield from enumerate(values, 1)
    except (ijson.JSONError, UnicodeError) as error:
        cause = str(error).split("\n")[0]
        raise DataError(f"{file.name} is not valid JSON: {cause}") from error


def _events(file: InputFile) -> Iterator[Event]:
    blocks = (block.encode(errors="replace") for block in file.text_blocks() if block)
    depth = 0
    for event in ijson.basic_parse(ijson.from_iter(blocks), multiple_values=True, use_float=True):
        depth += (event[0] in _OPENING) - (event[0] in _CLOSING)
        if depth > MAX_JSON_DEPTH:
            raise DataError(f"{file.name} is nested past the limit of {MAX_JSON_DEPTH} levels")
        yield event


def _prefix_of_records(file: InputFile) -> str | None:
    """Return ijson's path to the items of the first array of objects or arrays, to stream them."""
    previous = None
    for prefix, event, _ in islice(ijson.parse(_events(file)), _EVENTS_TO_FIND_RECORDS):
        if previous == "start_array" and event in _OPENING:
            return str(prefix)
        previous = event
    return None


def _records_in(document: Any, options: ReadOptions) -> Iterator[Any]:
    """Yield the records of an object: its columns' rows, its members, or itself."""
    if not isinstance(document, dict):
        return
    names = [
        key
        for key in document
        if meaning_of(key, options.languages) or key in options.named_columns
    ]
    columns = {name: document[name] for name in names}
    if len(names) < 2 and "translation" not in names:
        for key, value in document.items():
            yield value if isinstance(value, dict | list) else [key, value]
    elif all(isinstance(column, list) for column in columns.values()):
        if len(set(map(len, columns.values()))) > 1:
            raise ijson.JSONError(f"the arrays {', '.join(names)} differ in length")
        for row in zip(*columns.values(), strict=True):
            yield dict(zip(names, row, strict=True))
    elif len(names) > 1 and all(isinstance(column, dict) for column in columns.values()):
        for index in columns[names[0]]:
            yield {name: column.get(index) for name, column in columns.items()}
    else:
        yield document
