"""JSON and JSON Lines as a table whose columns are the records' keys."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import ijson

from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.files.json_parsing import (
    JSON_ERRORS,
    Event,
    JsonStream,
    cause_of,
    has_json_lines,
    parse_line,
)
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.headers import OTHER, meaning_of
from xgrasp.readers.tables.table import Row, Table

MAX_JSON_DEPTH = 64

Record = tuple[int, Any]
"""A value and its line; in a JSON document, its place among the records."""

_SAMPLE_RECORDS = 100
_MAX_KEYS = 1000
_KEYS_OF_A_MAPPING = 100
"""An object with more keys is a collection of records, and not one record or some columns."""
_OPENING = ("start_map", "start_array")
_CLOSING = ("end_map", "end_array")
_PLACES: dict[tuple[str, ...], str] = {
    (): "document",
    ("start_array",): "record",
    ("start_map", "start_array"): "record",
}
"""What an object or array is, by the containers around it."""
_UNREADABLE = object()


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


def _parse(line: str) -> Any:
    try:
        return parse_line(line)
    except ValueError:
        return _UNREADABLE if line.strip() else None


def _line_records(file: InputFile) -> Iterator[Record]:
    return enumerate(map(_parse, file.lines()), 1)


def _document_records(file: InputFile, options: ReadOptions) -> Iterator[Record]:
    count = 0
    try:
        for count, record in enumerate(_streamed_records(file, options), 1):
            yield count, record
    except JSON_ERRORS as error:
        raise DataError(
            f"{file.name} is not valid JSON after record {count}: {cause_of(error)}"
        ) from error


def _streamed_records(file: InputFile, options: ReadOptions) -> Iterator[Any]:
    """Stream the records in arrays, or else a long object's members, or else whole documents."""
    match _place_of_records(file, options):
        case "record":
            yield from ijson.items(_events(file), "record")
        case "member":
            for key, value in ijson.kvitems(_events(file), "member"):
                yield from _records_of_member(key, value)
        case _:
            for document in ijson.items(_events(file), "document"):
                yield from _records_in(file.name, document, options)


def _place_of_records(file: InputFile, options: ReadOptions) -> str:
    """Read as far as the first record in an array, or as shows an object to be a long mapping."""
    keys: list[str] = []
    for place, _, key in _events(file):
        if place == "record":
            return place
        if place == "document":
            keys.clear()
        elif place == "member" and len(keys) <= _KEYS_OF_A_MAPPING:
            keys.append(key)
            if len(keys) > _KEYS_OF_A_MAPPING and not _names_a_side(keys, options):
                return place
    return "document"


def _names_a_side(keys: list[str], options: ReadOptions) -> bool:
    return any(
        meaning_of(key, options.languages) in options.languages or key in options.named_columns
        for key in keys
    )


def _events(file: InputFile) -> Iterator[Event]:
    """Yield ijson's events, marked as a "document", its "member", a "record" or a "part"."""
    stream, is_in_record = JsonStream(file), False
    around: list[str] = []
    for event, value in ijson.basic_parse(stream.open(), multiple_values=True):
        if event in _CLOSING:
            around.pop()
        if event in _OPENING or event in _CLOSING:
            place = _PLACES.get(tuple(around), "part")
            is_in_record ^= place == "record"
        else:
            place = "member" if event == "map_key" and len(around) == 1 else "part"
        if not is_in_record:
            stream.let_go()
        yield place, event, value
        if event in _OPENING:
            around.append(event)
            if len(around) > MAX_JSON_DEPTH:
                raise DataError(f"{file.name} is nested past the limit of {MAX_JSON_DEPTH} levels")


def _records_in(name: str, document: Any, options: ReadOptions) -> Iterator[Any]:
    """Yield the records of an object: its columns' rows, itself, or its members."""
    if not isinstance(document, dict):
        yield document
        return
    columns = _columns_of(document, options)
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
            yield from _records_of_member(key, value)


def _columns_of(document: dict[str, Any], options: ReadOptions) -> dict[str, Any]:
    """Return the members with a column's label. Beside both languages, a vague one is a note."""
    meanings = {key: meaning_of(key, options.languages) for key in document}
    ignored = (None, OTHER) if set(options.languages) <= set(meanings.values()) else (None,)
    return {
        key: value
        for key, value in document.items()
        if meanings[key] not in ignored or key in options.named_columns
    }


def _records_of_member(key: str, value: Any) -> Iterator[Any]:
    """Yield a member's arrays of records, or else the record or translation that it is."""
    if _is_array_of_records(value):
        yield from value
    elif isinstance(value, dict) and _is_wrapper(value):
        yield from chain.from_iterable(filter(_is_array_of_texts, value.values()))
    else:
        yield value if isinstance(value, dict | list) else [key, value]


def _is_array_of_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict | list)


def _is_array_of_texts(value: Any) -> bool:
    """Tell records with text from those of numbers, such as links."""
    return _is_array_of_records(value) and _count_texts(value[:_SAMPLE_RECORDS]) > 0


def _is_wrapper(value: dict[str, Any]) -> bool:
    """Say whether an object has arrays of records, and not the two texts of a record itself."""
    own = [member for member in value.values() if not _is_array_of_records(member)]
    return any(map(_is_array_of_texts, value.values())) and _count_texts(own) < 2


def _count_texts(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_count_texts, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str)


def _share_keys(first: dict[str, Any], *others: dict[str, Any]) -> bool:
    return all(first.keys() == other.keys() for other in others)
