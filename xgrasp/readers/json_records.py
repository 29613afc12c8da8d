"""JSON and JSON Lines as a table whose columns are the records' keys."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import ijson

from xgrasp.errors import DataError
from xgrasp.readers.bitext import ReadOptions, Row, Table
from xgrasp.readers.headers import meaning_of
from xgrasp.readers.opening import InputFile

MAX_JSON_DEPTH = 64

Record = tuple[int, Any]
"""A value and its line; in a JSON document, its place among the records."""

_LINES_TO_TELL = 10
_PIECE_CHARACTERS = 4096
_SAMPLE_RECORDS = 100
_MAX_KEYS = 1000
_OPENING = ("start_map", "start_array")
_CLOSING = ("end_map", "end_array")
_PLACES: dict[tuple[str, ...], str] = {
    (): "document",
    ("start_array",): "record",
    ("start_map", "start_array"): "record",
}
"""What an object or array is, by the containers around it."""
_UNREADABLE = object()
# Python writes NaN for a missing value, and people type tabs within strings.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)


def json_table(file: InputFile, options: ReadOptions) -> Table:
    """Return a file's records as rows. A nested key is written as in `translation.zh`."""
    records = _line_records(file) if has_json_lines(file) else _document_records(file, options)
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
    if not isinstance(value, dict | list):
        return {}
    fields = {}
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(member, str | int | float):
            # JSON can spell half a surrogate pair.
            fields[f"{prefix}{key}"] = str(member).encode(errors="replace").decode()
        elif depth:
            fields |= _fields(member, f"{prefix}{key}.", depth - 1)
    return fields


def has_json_lines(file: InputFile) -> bool:
    """Say whether a file has a record on each line, and is not one JSON document."""
    first, *others = file.preview.strip().split(file.line_end, _LINES_TO_TELL)[:_LINES_TO_TELL]
    if not others:
        return first.startswith("{") and file.suffix in (".jsonl", ".ndjson")
    whole = [line[:1] + line.rstrip()[-1:] in ("{}", "[]") for line in (first, *others)]
    return whole[0] or sum(whole) > 1


def json_stream(file: InputFile) -> Any:
    """Return a file for ijson, in small pieces, as it parses each whole before it yields."""
    return ijson.from_iter(
        block[start : start + _PIECE_CHARACTERS].encode(errors="replace")
        for block in file.text_blocks()
        for start in range(0, len(block), _PIECE_CHARACTERS)
    )


def parse_line(line: str) -> Any:
    """Return the value on a line. One that is not JSON raises `ValueError`."""
    try:
        return _DECODER.decode(line)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error


def _parse(line: str) -> Any:
    try:
        return parse_line(line)
    except ValueError:
        return _UNREADABLE if line.strip() else None


def _line_records(file: InputFile) -> Iterator[Record]:
    return enumerate(map(_parse, file.lines()), 1)


def _document_records(file: InputFile, options: ReadOptions) -> Iterator[Record]:
    """Stream the records in a document's arrays. A document with none is taken whole."""
    count = 0
    try:
        for count, record in enumerate(ijson.items(_events(file), "record"), 1):
            yield count, record
        if not count:
            documents = ijson.items(_events(file), "document")
            records = (_records_in(file.name, document, options) for document in documents)
            yield from enumerate(chain.from_iterable(records), 1)
    except (ijson.JSONError, UnicodeError) as error:
        cause = str(error).split("\n")[0]
        raise DataError(f"{file.name} is not valid JSON after record {count}: {cause}") from error


def _events(file: InputFile) -> Iterator[tuple[str, str, Any]]:
    """Yield ijson's events, each marked as a whole "document", a "record" or a "part" of one."""
    around: list[str] = []
    for event, value in ijson.basic_parse(json_stream(file), multiple_values=True):
        if event in _CLOSING:
            around.pop()
        if event in _OPENING or event in _CLOSING:
            yield _PLACES.get(tuple(around), "part"), event, value
        else:
            yield "part", event, value
        if event in _OPENING:
            around.append(event)
            if len(around) > MAX_JSON_DEPTH:
                raise DataError(f"{file.name} is nested past the limit of {MAX_JSON_DEPTH} levels")


def _records_in(name: str, document: Any, options: ReadOptions) -> Iterator[Any]:
    """Yield the records of an object: its columns' rows, itself, or its members."""
    if not isinstance(document, dict):
        yield document
        return
    columns = {
        key: value
        for key, value in document.items()
        if meaning_of(key, options.languages) or key in options.named_columns
    }
    kinds = set(map(type, columns.values()))
    if len(columns) > 1 and kinds == {list}:
        if len(set(map(len, columns.values()))) > 1:
            counts = ", ".join(f"{key} has {len(column)}" for key, column in columns.items())
            raise DataError(f"{name}: its arrays differ in length ({counts})")
        for row in zip(*columns.values(), strict=True):
            yield dict(zip(columns, row, strict=True))
    elif len(columns) > 1 and kinds == {dict} and _share_keys(*columns.values()):
        for index in next(iter(columns.values())):
            yield {key: column.get(index) for key, column in columns.items()}
    elif len(columns) * 5 >= len(document) and (len(columns) > 1 or kinds == {dict}):
        yield document
    else:
        for key, value in document.items():
            yield value if isinstance(value, dict | list) else [key, value]


def _share_keys(first: dict[str, Any], *others: dict[str, Any]) -> bool:
    return all(first.keys() == other.keys() for other in others)
