"""Finding the records of a JSON or JSON Lines file, whatever holds them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import ijson

from xgrasp.errors import DataError
from xgrasp.readers.files.json_parsing import (
    CLOSING,
    JSON_ERRORS,
    MAX_DEPTH,
    OPENING,
    JsonStream,
    cause_of,
    parse_line,
)
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.headers import OTHER, meaning_of

UNREADABLE = object()
"""Stands for a line that is not JSON."""

Event = tuple[str, str, Any]
"""Where in a document it is, its kind and its value."""
Record = tuple[int, Any]
"""A value and its line; in a JSON document, its place among the records."""

_SAMPLE_RECORDS = 100
_KEYS_OF_A_MAPPING = 100
"""An object with more keys is a collection of records, and not one record or some columns."""
_PLACES: dict[tuple[str, ...], str] = {
    (): "document",
    ("start_array",): "record",
    ("start_map", "start_array"): "record",
}
"""What an object or array is, by the containers around it."""


def line_records(file: InputFile) -> Iterator[Record]:
    """Yield the value on each line; None for a blank one."""
    for number, line in enumerate(file.lines(), 1):
        try:
            yield number, parse_line(line)
        except ValueError:
            yield number, UNREADABLE if line.strip() else None


@dataclass
class Document:
    """A JSON document. Keys that name one of the `languages`, or are among `names`, are columns."""

    file: InputFile
    languages: tuple[str, ...]
    names: Sequence[str]
    _has_deep_objects: bool = False
    """Whether an object has been seen that is a document's member and holds more containers."""

    def records(self) -> Iterator[Record]:
        """Yield the records, however deep they lie."""
        count = 0
        try:
            for count, record in enumerate(self._streamed(), 1):
                yield count, record
        except JSON_ERRORS as error:
            raise DataError(
                "bad-json",
                "{file} is not valid JSON after record {record}: {cause}",
                file=self.file.name,
                record=count,
                cause=cause_of(error),
            ) from error

    def _streamed(self) -> Iterator[Any]:
        """Stream the records in arrays, or else a long object's members, or else documents."""
        match self._place_of_records():
            case "record":
                for item in ijson.items(self._events(), "record"):
                    yield from self._in_item(item)
                if self._has_deep_objects:
                    for value in ijson.items(self._events(), "object"):
                        if self._holds_records(value):
                            yield from self._in_object(value)
            case "member":
                for key, value in ijson.kvitems(self._events(), "member"):
                    yield from self._in_member(key, value)
            case _:
                for value in ijson.items(self._events(), "document"):
                    yield from self._in_object(value) if isinstance(value, dict) else [value]

    def _place_of_records(self) -> str:
        """Read as far as the first record in an array, or as shows an object to be a mapping."""
        keys: list[str] = []
        for place, _, key in self._events():
            if place == "record":
                return place
            if place == "document":
                keys.clear()
            elif place == "member" and len(keys) <= _KEYS_OF_A_MAPPING:
                keys.append(key)
                if len(keys) > _KEYS_OF_A_MAPPING and not any(map(self._is_side, keys)):
                    return place
        return "document"

    def _events(self) -> Iterator[Event]:
        """Yield ijson's events, each marked with what it opens, closes or is part of."""
        stream, is_in_record = JsonStream(self.file), False
        around: list[str] = []
        for event, value in stream.events():
            if event in CLOSING:
                around.pop()
            if event in OPENING or event in CLOSING:
                place = _PLACES.get(tuple(around), "part")
                is_in_record ^= place == "record"
                if around == ["start_map"] and event.endswith("map"):
                    place = "object"
                self._has_deep_objects |= around == ["start_map", "start_map"]
            else:
                place = "member" if event == "map_key" and len(around) == 1 else "part"
            if not is_in_record:
                stream.let_go()
            yield place, event, value
            if event in OPENING:
                around.append(event)
                if len(around) > MAX_DEPTH:
                    raise stream.too_deep()

    def _in_item(self, item: Any) -> Iterator[Any]:
        """Yield an item of an array, or the records in it if it is a chapter or the like."""
        if isinstance(item, list) and self._are_records(item):
            for inner in item:
                yield from self._in_item(inner)
        elif isinstance(item, dict) and self._holds_records(item, beside_texts=True):
            arrays = {key: value for key, value in item.items() if self._are_records(value, True)}
            own = {key: value for key, value in item.items() if key not in arrays}
            if self._has_sides(own):
                yield own
                own = {}
            notes = {key: value for key, value in own.items() if not self._is_side(key)}
            for array in arrays.values():
                for inner in self._in_item(array):
                    yield notes | inner if isinstance(inner, dict) else inner
        else:
            yield item

    def _in_object(self, value: dict[str, Any]) -> Iterator[Any]:
        """Yield the records of an object: its columns' rows, itself, or its members."""
        columns = self._columns_of(value)
        kinds = set(map(type, columns.values()))
        if len(columns) > 1 and kinds == {list}:
            if len(set(map(len, columns.values()))) > 1:
                raise DataError(
                    "unequal-arrays",
                    "{file}: its arrays differ in length ({lengths})",
                    file=self.file.name,
                    lengths=", ".join(f"{key} has {len(each)}" for key, each in columns.items()),
                )
            length = len(next(iter(columns.values())))
            columns |= {
                key: each
                for key, each in value.items()
                if isinstance(each, list) and len(each) == length
            }
            for row in zip(*columns.values(), strict=True):
                yield dict(zip(columns, row, strict=True))
        elif len(columns) > 1 and kinds == {dict} and _share_keys(*columns.values()):
            indexes = dict.fromkeys(index for column in columns.values() for index in column)
            columns |= {key: each for key, each in value.items() if isinstance(each, dict)}
            for index in indexes:
                yield {key: column.get(index) for key, column in columns.items()}
        elif len(columns) * 5 >= len(value) and (len(columns) > 1 or kinds == {dict}):
            yield value
        else:
            is_wrapper = self._holds_records(value)
            for key, member in value.items():
                if not is_wrapper or (_has_texts(member) and not isinstance(member, str)):
                    yield from self._in_member(key, member)

    def _in_member(self, key: str, value: Any) -> Iterator[Any]:
        """Yield the records that a member holds, or else the record or translation that it is."""
        if _is_array_of_containers(value):
            for item in value:
                yield from self._in_item(item)
        elif isinstance(value, dict) and self._holds_records(value):
            yield from self._in_object(value)
        else:
            yield value if isinstance(value, dict | list) else [key, value]

    def _holds_records(self, value: dict[str, Any], beside_texts: bool = False) -> bool:
        """Say whether an object holds records, and is not one itself."""
        containers = [each for each in value.values() if isinstance(each, dict | list)]
        if not containers:
            return False
        if any(isinstance(each, list) and self._are_records(each, True) for each in containers):
            return True
        if beside_texts:
            return False
        if sum(isinstance(each, list) for key, each in value.items() if self._is_side(key)) > 1:
            return True
        inner = [
            each
            for each in containers
            if (self._holds_records(each) if isinstance(each, dict) else self._are_records(each))
        ]
        own = [each for each in value.values() if not any(each is other for other in inner)]
        return bool(inner) and _count_texts(own) < 2

    def _are_records(self, value: Any, named: bool = False) -> bool:
        """Say whether an array's items have two texts each. If `named`, keys must say so."""
        if not _is_array_of_containers(value):
            return False
        first = value[0]
        if isinstance(first, dict):
            if self._has_sides(first):
                return True
            return self._holds_records(first, named) or (not named and _count_texts(first) > 1)
        return not named and _count_texts(first) > 1

    def _has_sides(self, record: dict[str, Any]) -> bool:
        nested = (key for each in record.values() if isinstance(each, dict) for key in each)
        return sum(map(self._is_side, [*record, *nested])) > 1

    def _is_side(self, key: str) -> bool:
        return key in self.names or meaning_of(key, self.languages) not in (None, OTHER)

    def _columns_of(self, value: dict[str, Any]) -> dict[str, Any]:
        """Return the members with a column's label. Beside both languages a vague one is a note."""
        meanings = {key: meaning_of(key, self.languages) for key in value}
        ignored = (None, OTHER) if set(self.languages) <= set(meanings.values()) else (None,)
        return {
            key: each
            for key, each in value.items()
            if meanings[key] not in ignored or key in self.names
        }


def _is_array_of_containers(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict | list)


def _has_texts(value: Any) -> bool:
    """Tell records with text from those of numbers, such as links."""
    return _count_texts(value[:_SAMPLE_RECORDS] if isinstance(value, list) else value) > 0


def _count_texts(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_count_texts, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str)


def _share_keys(first: dict[str, Any], *others: dict[str, Any]) -> bool:
    """Say whether objects are columns with one index, though some cells may be missing."""
    return all(2 * len(first.keys() & other.keys()) >= len(first) for other in others)
