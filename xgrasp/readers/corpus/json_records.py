"""Documents in JSON and JSON Lines."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import Any

import ijson

from xgrasp.errors import DataError
from xgrasp.readers.corpus.blocks import Block
from xgrasp.readers.corpus.documents import Record, Start, name_among, record_keys
from xgrasp.readers.files.json_parsing import (
    CLOSING,
    JSON_ERRORS,
    MAX_DEPTH,
    OPENING,
    JsonStream,
    cause_of,
    encodable,
    parse_line,
)
from xgrasp.readers.files.opening import InputFile

_EVENTS_TO_FIND_RECORDS = 10_000
_FIELD_DEPTH = 4

Event = tuple[int, str, Any]
"""How many objects and arrays are around it, its kind and its value."""


def line_records(block: Block, columns: str | None) -> Iterator[Record]:
    """Yield the records of a block of JSON Lines."""
    for number, line in enumerate(block.text().split("\n"), block.line):
        # Files that were joined have their byte order marks at the starts of lines, and an array
        # that has a record on each line has commas and brackets too.
        record = line.strip().removeprefix("\ufeff").removesuffix(",")
        if record in ("", "[", "]"):
            continue
        try:
            value = parse_line(record)
        except ValueError:
            yield Start(line=number, fault="not_json"), ""
            continue
        for fields, text in list(_texts_in(value, record_keys(columns)[0])) or [({}, None)]:
            yield _record(fields, text, columns, line=number)


def document_records(file: InputFile, columns: str | None) -> Iterator[Record]:
    """Yield the records of all the arrays and mappings of a JSON document, never held whole."""
    try:
        for number, (fields, text, fault) in enumerate(_items(file, record_keys(columns)[0]), 1):
            yield _record(fields, text, columns, record=number, fault=fault)
    except JSON_ERRORS as error:
        raise DataError(
            "corpus-not-json",
            "{file} is not JSON ({cause}); --format sets another",
            file=file.name,
            cause=cause_of(error),
        ) from error


def _record(
    members: dict[str, Any],
    text: str | None,
    columns: str | None,
    line: int = 0,
    record: int = 0,
    fault: str = "no_text",
) -> Record:
    if text is None:
        return Start(line=line, record=record, fault=fault), ""
    fields = dict(_fields(members))
    return Start(name_among(fields, record_keys(columns)[1]), line, record, fields), text


def _items(
    file: InputFile, text_keys: tuple[str, ...]
) -> Iterator[tuple[dict[str, Any], str | None, str]]:
    """Yield each item's other members, and its text or else why it has none."""
    # Items that lack a text are faults only in an array or mapping where others have one.
    lacking, has_text = 0, False
    for item in _values(file, text_keys):
        if item is None:
            yield from repeat(({}, None, "no_text" if has_text else "other_data"), lacking)
            lacking, has_text = 0, False
        elif found := list(_texts_in(item[1], text_keys)):
            yield from repeat(({}, None, "no_text"), lacking)
            yield from ((item[0] | members, text, "no_text") for members, text in found)
            lacking, has_text = 0, True
        else:
            lacking += 1
    yield from repeat(({}, None, "no_text"), lacking)


def _values(
    file: InputFile, text_keys: tuple[str, ...]
) -> Iterator[tuple[dict[str, Any], Any] | None]:
    """Yield each value that may be a record, after the fields that its place gives it.

    None stands at either end of an array or mapping that holds them.
    """
    depth = _depth_of_records(file, text_keys)
    stream = JsonStream(file)
    events = _events(stream)
    keys: dict[int, str] = {}  # That of each object around the event, by the depth of its members
    for level, kind, value in events:
        key = keys.get(level)
        if kind == "map_key":
            keys[level] = value
        elif kind in CLOSING:
            keys.pop(level + 1, None)
            yield from [None] * bool(level)
        elif kind == "start_map" and depth is not None and level >= depth:
            yield _place(keys, level), _value((level, kind, value), events)
        elif kind in OPENING:
            yield None
        elif key is None:
            # Beside records, a list of strings is one of labels or the like.
            yield _place(keys, level), value if depth is None else None
        elif key.lower() in text_keys:
            yield {}, value
        stream.let_go()


def _place(keys: dict[int, str], level: int) -> dict[str, Any]:
    """Return the keys that lead to a record: its id, and the part of the file that it is in."""
    return {"part": ".".join(key for at, key in keys.items() if at < level), "id": keys.get(level)}


def _depth_of_records(file: InputFile, text_keys: tuple[str, ...]) -> int | None:
    """Return the depth of the outermost objects that have the best key for a text.

    It is None if the document has nothing but arrays of strings.
    """
    stream, found, previous, has_members = JsonStream(file), [], "", False
    for number, (level, kind, key) in enumerate(_events(stream)):
        stream.let_go()
        if kind == "map_key" and key.strip().lower() in text_keys:
            found.append((text_keys.index(key.strip().lower()), level - 1))
        if found and number > _EVENTS_TO_FIND_RECORDS:
            break
        has_members |= previous == "map_key" and kind not in OPENING
        previous = kind
    return min(found)[1] if found else 0 if has_members else None


def _events(stream: JsonStream) -> Iterator[Event]:
    level = 0
    for kind, value in stream.events():
        level -= kind in CLOSING
        yield level, kind, value
        level += kind in OPENING
        if level > MAX_DEPTH:
            raise stream.too_deep()


def _value(first: Event, events: Iterator[Event]) -> Any:
    """Take the rest of the object or array that starts with an event."""
    builder = ijson.ObjectBuilder()
    for level, kind, value in chain([first], events):
        builder.event(kind, value)
        if level == first[0] and kind in CLOSING:
            break
    return builder.value


def _texts_in(
    value: Any, text_keys: tuple[str, ...], depth: int = MAX_DEPTH
) -> Iterator[tuple[dict[str, Any], str | None]]:
    """Yield the other members and the text of a record, or of each of the records within it."""
    if (text := _as_text(value)) is not None:
        yield {}, text
        return
    if isinstance(value, dict):
        keys = {key.strip().lower(): key for key in value}
        present = [keys[key] for key in text_keys if key in keys]
        if present and (rows := _rows_of_columns(value, present[0])):
            for row in rows:
                yield from list(_texts_in(row, text_keys, 0)) or [({}, None)]
            return
        texts = {key: text for key in present if (text := _as_text(value[key])) is not None}
        if texts:
            chosen = next((key for key in texts if texts[key].strip()), next(iter(texts)))
            yield {key: member for key, member in value.items() if key != chosen}, texts[chosen]
            return
    if isinstance(value, dict | list) and depth:
        members = value.values() if isinstance(value, dict) else value
        outer = value if isinstance(value, dict) else {}
        outer = {key: own for key, own in outer.items() if not isinstance(own, dict | list)}
        for member in members:
            is_container = isinstance(member, dict) or _is_array_of_containers(member)
            for inner, text in _texts_in(member, text_keys, depth - 1) if is_container else ():
                yield outer | inner, text


def _is_array_of_containers(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict | list) for item in value)


def _rows_of_columns(table: dict[str, Any], text_key: str) -> list[dict[str, Any]]:
    """Return the rows of a table that is kept by columns, as pandas writes it; else none."""
    texts = table[text_key]
    if not isinstance(texts, dict | list):
        return []
    if any(type(each) is not type(texts) or len(each) != len(texts) for each in table.values()):
        return []
    if isinstance(texts, dict):
        return [{key: column.get(row) for key, column in table.items()} for row in texts]
    # A list of strings by itself is a text's paragraphs.
    rows = zip(*table.values(), strict=True) if len(table) > 1 else ()
    return [dict(zip(table, row, strict=True)) for row in rows]


def _fields(members: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Yield members as text. A nested key is written `meta.year`, and a list `a|b`."""
    for key, value in members.items():
        if not isinstance(value, dict):
            items = value if isinstance(value, list) else [value]
            if text := "|".join(filter(None, map(_field_text, items))):
                yield encodable(prefix + key.strip()), text
        elif prefix.count(".") < _FIELD_DEPTH:
            yield from _fields(value, f"{prefix}{key.strip()}.")


def _field_text(value: Any) -> str:
    if isinstance(value, str):
        return encodable(value.strip())
    return "" if value is None or isinstance(value, dict | list) else str(value).lower()


def _as_text(value: Any) -> str | None:
    """Return a string, or a list of strings as a text's paragraphs."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n\n".join(value)
    return encodable(value) if isinstance(value, str) else None
