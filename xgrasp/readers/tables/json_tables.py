"""JSON records as tables whose columns are the records' keys."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from xgrasp.readers.files.json_parsing import encodable, has_json_lines
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.headers import OTHER, SOURCE, TARGET, meaning_of
from xgrasp.readers.tables.json_records import UNREADABLE, Document, Record, line_records
from xgrasp.readers.tables.table import Row, Table

_MAX_KEYS = 1000
_MAX_KEY_DEPTH = 4
_MAX_ITEMS_AS_COLUMNS = 8
"""A longer array within a record is one cell, as tokens and links are."""


def json_tables(file: InputFile, languages: tuple[str, str], names: list[str]) -> Iterator[Table]:
    """Yield a table for each run of records that have their two sides under the same keys.

    A nested key is written as in `translation.zh`. A table's labels grow as its rows are read.
    """
    is_document = not has_json_lines(file)
    records = Document(file, languages, names).records() if is_document else line_records(file)
    layout = _Layout(languages)
    for labels, rows in groupby(map(layout.row, records), lambda _: layout.current):
        # Arrays have no keys, but the first of them may be a header.
        keys = None if layout.is_array else labels.keys
        yield Table(file.name, rows, keys, has_records=is_document)


class _Labels:
    """The keys of one table so far, and those among them that name a side."""

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.known: set[str] = set()
        self.sides: set[str] = set()


class _Layout:
    """Turns records into rows, and starts a new table where the sides' keys change."""

    def __init__(self, languages: tuple[str, str]) -> None:
        self._languages = languages
        self._sides = {*languages, SOURCE, TARGET}
        self.current = _Labels()
        self.is_array = False
        """Whether the latest record is an array."""

    def row(self, record: Record) -> Row:
        line, value = record
        self.is_array = isinstance(value, list)
        if value is UNREADABLE:
            return line, ["(not JSON)"]
        cells = self._cells(value, "", _MAX_KEY_DEPTH) if isinstance(value, dict | list) else {}
        if not self.current.known.issuperset(cells):
            self._add_keys(cells)
        return line, [cells.get(key, "") for key in self.current.keys]

    def _add_keys(self, cells: dict[str, str]) -> None:
        sides = {key for key in cells if self._meaning(key.rpartition(".")[2]) in self._sides}
        old = self.current.sides
        if len(sides) > 1 and len(old) > 1 and len(sides & old) < 2:
            self.current = _Labels()
        labels = self.current
        new = [key for key in cells if key not in labels.known][: _MAX_KEYS - len(labels.keys)]
        labels.keys += new
        labels.known.update(new)
        labels.sides |= sides

    def _cells(self, value: dict[str, Any] | list[Any], prefix: str, depth: int) -> dict[str, str]:
        cells = {}
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(member, str):
                cells[f"{prefix}{key}"] = encodable(member)
            elif isinstance(member, list) and self._is_one_cell(str(key), member):
                is_text = all(isinstance(item, str) for item in member)
                text = " ".join(member) if is_text else json.dumps(member, default=float)
                cells[f"{prefix}{key}"] = encodable(text)
            elif isinstance(member, dict | list):
                cells |= self._cells(member, f"{prefix}{key}.", depth - 1) if depth else {}
            elif member is not None:
                cells[f"{prefix}{key}"] = str(member)
        return cells

    def _is_one_cell(self, key: str, items: list[Any]) -> bool:
        """Say whether an array is one value, such as a text's sentences, and not some columns."""
        if not 1 < len(items) <= _MAX_ITEMS_AS_COLUMNS:
            return not (items and isinstance(items[0], dict))
        if isinstance(items[0], str):
            return self._meaning(key) not in (None, OTHER, TARGET) or key in ("target", "tgt")
        return not isinstance(items[0], dict)

    def _meaning(self, key: str) -> str | None:
        return meaning_of(key, self._languages)
