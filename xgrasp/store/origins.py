"""Where each record came from. A *record* is a corpus's document or a bitext's input pair."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import translate
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.errors import QueryError
from xgrasp.store.folder import Folder
from xgrasp.store.strings import Vocabulary

Origin = dict[str, str | int]
"""`input`, `line` or `record` where it is known, and the fields."""
Where = Mapping[str, str] | Sequence[str] | str
"""Conditions that must all hold, each `KEY=VALUE`."""

INPUT, LINE, RECORD = "input", "line", "record"
RESERVED_KEYS = (INPUT, LINE, RECORD)
SEPARATOR = "\0"
"""Stands between key and value. It sorts first, so that the values of a key lie together."""

_NUMBER = r"-?\d+(?:\.\d+)?"
_DATE = r"\d{4}[-/]\d\d\b|\d{8}T\d{6}"
"""As 2004-05-31, or as TMX writes it: 20040531T120000Z."""
_VALUES_SHOWN = 20
_FIELDS_CACHED = 1024


class Origins:
    """The origins of a half's records.

    `entries` has each distinct key and value once, and `fields` lists each record's entries, its
    input first. `places` has a record's line, or minus its number in the file, or 0.
    """

    def __init__(self, folder: Folder) -> None:
        self.places = folder["places"]
        self.fields = folder.ragged("fields")
        self.entries = entries = Vocabulary(folder.ragged("entries"))
        self._field = lru_cache(_FIELDS_CACHED)(
            lambda entry: entries[entry].partition(SEPARATOR)[::2]
        )
        # Single items come several times faster from a memoryview than from an array.
        self._entries, self._offsets = self.fields.values.data, self.fields.offsets.data

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, record: int) -> Origin:
        """Return a record's origin. Several values of one key are joined by `|`."""
        fields: dict[str, str] = {}
        entries = self._entries[self._offsets[record] : self._offsets[record + 1]]
        for key, value in map(self._field, entries):
            fields[key] = f"{fields[key]}|{value}" if key in fields else value
        origin: Origin = {INPUT: fields[INPUT]}
        if place := self.places.item(record):
            origin[LINE if place > 0 else RECORD] = abs(place)
        return origin | fields

    @cached_property
    def keys(self) -> dict[str, range]:
        """Each key, with the entries that hold its values."""
        keys, entry = {}, 0
        while entry < len(self.entries):
            key = self.entries[entry].partition(SEPARATOR)[0]
            keys[key] = self.entries.starting_with(key + SEPARATOR)
            entry = keys[key].stop
        return keys

    def input_ranges(self) -> dict[str, range]:
        """Return the records of each input that has any."""
        inputs = self.fields.values[self.fields.offsets[:-1]]
        ranges: dict[str, range] = {}
        for start, stop in pairwise([*np.flatnonzero(np.diff(inputs, prepend=-1)), len(inputs)]):
            name = self.value(inputs[start])
            ranges[name] = range(ranges[name].start if name in ranges else start, stop)
        return ranges

    def value(self, entry: int) -> str:
        """Return an entry's value."""
        return self.entries[entry].partition(SEPARATOR)[2]

    def values(self, key: str) -> Iterator[str]:
        """Yield the values of a key, in order."""
        return map(self.value, self.entries_of(key))

    def column(self, key: str) -> Array:
        """Return each record's first entry for a key, or -1 if it has none."""
        entries, all_entries = self.entries_of(key), self.fields.values
        found = np.flatnonzero((all_entries >= entries.start) & (all_entries < entries.stop))[::-1]
        column = np.full(len(self), -1, np.int32)
        column[self.fields.offsets.searchsorted(found, "right") - 1] = all_entries[found]
        return column

    def select(self, where: Where) -> Array:
        """Return whether each record meets all the conditions.

        A value is one that records have, a range (`2000..2010`, open at either end), a glob, or
        several of those joined by `|`.
        """
        selected = np.ones(len(self), np.bool_)
        for key, wanted in conditions(where):
            is_wanted = np.zeros(len(self.entries), np.bool_)
            whole = self.entries.find(key + SEPARATOR + wanted)
            for choice in wanted.split("|") if whole is None else [wanted]:
                is_wanted[self._matching(key, choice.strip())] = True
            # No row is empty, as every record has an input.
            selected &= np.logical_or.reduceat(
                is_wanted.take(self.fields.values), self.fields.offsets[:-1]
            )
        return selected

    def entries_of(self, key: str) -> range:
        """Return the entries of a key, or say which keys there are."""
        if key not in self.keys:
            raise QueryError(
                "unknown-field",
                "no record has the field `{key}`; the fields are {keys}",
                key=key,
                keys=", ".join(self.keys),
            )
        return self.keys[key]

    def _matching(self, key: str, wanted: str) -> list[int]:
        entries = self.entries_of(key)
        if (exact := self.entries.find(key + SEPARATOR + wanted)) is not None:
            return [exact]
        low, is_range, high = wanted.partition("..")
        glob = re.compile(translate(wanted))
        found = [
            entry
            for entry, value in zip(entries, self.values(key), strict=True)
            if (_is_between(value, low, high) if is_range else glob.match(value))
        ]
        if not found:
            shown = [self.value(entry) for entry in entries[:_VALUES_SHOWN]]
            raise QueryError(
                "unknown-field-value",
                "no record has {key}={value}; the values are {values}",
                key=key,
                value=wanted,
                values=", ".join(shown + ["…"] * (len(entries) > len(shown))),
            )
        return found


def has_origins(tokens: Folder) -> bool:
    """Say whether a half's `tokens` has origins, as it does unless it is of format 1."""
    return "origins/places" in tokens


def conditions(where: Where) -> list[tuple[str, str]]:
    """Return the key and the value of each `KEY=VALUE`."""
    if isinstance(where, Mapping):
        return [(key, str(value)) for key, value in where.items()]
    pairs = []
    for text in [where] if isinstance(where, str) else where:
        key, sign, value = text.replace("＝", "=").partition("=")
        if not (sign and key.strip()):
            raise QueryError(
                "not-key-value", "expected KEY=VALUE, as in genre=news, not `{text}`", text=text
            )
        pairs.append((key.strip(), value.strip()))
    return pairs


def _is_between(value: str, low: str, high: str) -> bool:
    """Compare numbers as numbers, and dates and other text by their start: 2010 covers its days."""
    if re.match(_DATE, value):
        value, low, high = (re.sub(r"\D", "", text) for text in (value, low, high))
    elif all(re.fullmatch(_NUMBER, bound) for bound in (low, high) if bound):
        is_number = bool(re.fullmatch(_NUMBER, value))
        return is_number and float(low or "-inf") <= float(value) <= float(high or "inf")
    return low <= value and value[: len(high)] <= high
