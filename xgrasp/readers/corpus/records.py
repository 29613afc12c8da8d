"""Documents in JSON and JSON Lines."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import ijson

from xgrasp.errors import DataError
from xgrasp.readers.files.json_parsing import JSON_ERRORS, Event, JsonStream, cause_of, parse_line
from xgrasp.readers.files.opening import InputFile

MAX_PATH_CHARACTERS = 2000

_EVENTS_TO_FIND_RECORDS = 10_000
_TEXT_KEYS = ("text", "content", "body", "sentence")
_NAME_KEYS = ("id", "title", "name", "url")


class NotACorpusError(DataError):
    """A file is of a kind that holds no corpus. One found in a folder is passed over."""


def json_as_lines(file: InputFile, columns: str | None) -> Iterator[str]:
    """Yield a line of JSON for each record of a JSON document, which is never held whole."""
    try:
        path = _path_of_records(file, record_keys(columns)[0])
        for number, record in enumerate(_records(file, path), 1):
            text, name = _text_and_name(record, columns)
            yield record_line(text, name or f"{file.name}, record {number}")
    except JSON_ERRORS as error:
        raise DataError(
            f"{file.name} is not JSON ({cause_of(error)}); --format sets another"
        ) from error


def parse_record(line: str, columns: str | None) -> tuple[str | None, str | None]:
    """Return a record's text and name. A line that is not JSON raises `ValueError`."""
    return _text_and_name(parse_line(line), columns)


def record_line(text: str | None, name: str) -> str:
    """Return a document as a line of JSON Lines."""
    return json.dumps({"id": name, "text": text}) + "\n"


def _text_and_name(record: Any, columns: str | None) -> tuple[str | None, str | None]:
    if not isinstance(record, dict):
        return _as_text(record), None
    fields = {key.strip().lower(): value for key, value in record.items()}
    text_keys, name_keys = record_keys(columns)
    texts = (_as_text(fields.get(key)) for key in text_keys)
    names = map(fields.get, name_keys)
    name = next((str(name) for name in names if isinstance(name, str | int) and name != ""), None)
    return next((text for text in texts if text is not None), None), _as_text(name)


def record_keys(columns: str | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the keys that may hold the text and the name, best first."""
    text, _, name = (key.strip() for key in (columns or "").lower().partition(","))
    return (text,) if text else _TEXT_KEYS, (name,) if name else _NAME_KEYS


def _records(file: InputFile, path: str) -> Iterator[Any]:
    """Yield the items at a path, or the objects beside it, with their keys as names."""
    parent, _, last = path.rpartition(".")
    has_keys = last not in ("", "item")
    stream = JsonStream(file)
    events = _events(stream)
    previous: Event = ("", "", None)
    for event in events:
        place, kind, _ = event
        if has_keys and kind == "start_map" and previous[:2] == (parent, "map_key"):
            yield {"id": previous[2]} | _value(event, events)
        elif not has_keys and place == path:
            yield _value(event, events)
        stream.let_go()
        previous = event


def _value(first: Event, events: Iterator[Event]) -> Any:
    """Take the rest of the value that starts with an event."""
    return next(ijson.items(chain([first], events), first[0]))


def _events(stream: JsonStream) -> Iterator[Event]:
    for event in ijson.parse(stream.open(), multiple_values=True):
        if len(event[0]) > MAX_PATH_CHARACTERS:
            raise DataError(
                f"{stream.file.name} is nested past the limit of "
                f"{MAX_PATH_CHARACTERS:,} characters a path"
            )
        yield event


def _path_of_records(file: InputFile, text_keys: tuple[str, ...]) -> str:
    """Return ijson's path to the outermost objects that have a text."""
    stream, found = JsonStream(file), []
    for path, event, key in islice(_events(stream), _EVENTS_TO_FIND_RECORDS):
        stream.let_go()
        if event == "map_key" and key.lower() in text_keys:
            found.append((text_keys.index(key.lower()), len(path), str(path)))
    return min(found)[2] if found else "item" * file.preview.lstrip().startswith("[")


def _as_text(value: Any) -> str | None:
    """A list of strings is a text's paragraphs. JSON can spell half a surrogate pair."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n\n".join(value)
    return value.encode(errors="replace").decode() if isinstance(value, str) else None
