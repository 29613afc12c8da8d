"""A user's glossary: terms, their translations and, if the user likes, weights."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.bitext.rows import pairs_of_table
from xgrasp.readers.files.opening import Notice, single_file, unheard
from xgrasp.readers.tables.headers import find_header
from xgrasp.readers.tables.rows import read_rows
from xgrasp.readers.tables.table import Row, Table

MAX_WEIGHT = 1_000_000

_WEIGHT_LABELS = ("weight", "权重", "權重")


class Entry(NamedTuple):
    """A term, its translation, and how far to trust the pair."""

    source: str
    target: str
    weight: float


def read_glossary(path: Path, languages: tuple[str, str], notice: Notice) -> list[Entry]:
    """Read a table of source, target and optional weight, saying which lines were skipped.

    A header may name the columns, and the two languages may come in either order.
    """
    file = replace(single_file(path), languages=languages)
    rows = [row for row in read_rows(file) if len(row[1]) > 1 or not row[1][0].startswith("#")]
    if all(len(cells) < 2 for _, cells in rows):
        raise DataError(
            "empty-glossary",
            "the dictionary {file} has no line of the form term<TAB>translation",
            file=file.name,
        )
    table, weights = _without_weights(file.name, rows, languages)
    entries, faults = [], []
    for pair in pairs_of_table(table, file.input_name, ReadOptions(*languages), unheard):
        source, target, line = pair.source, pair.target, pair.line
        weight = _weight(weights.get(line) or "1")
        if not (source and target):
            faults.append(f"line {line}: a term or its translation is missing")
        elif weight is None:
            faults.append(
                f"line {line}: the weight {weights[line][:30]!r} is not a number "
                f"from 0 to {MAX_WEIGHT:,}"
            )
        else:
            entries.append(Entry(source, target, weight))
    if faults and not entries:
        raise DataError(
            "bad-glossary",
            "{file}, {fault}, and no other line can be used",
            file=file.name,
            fault=faults[0],
        )
    if faults:
        notice(f"{file.name}, {faults[0]}, so the line was skipped ({len(faults):,} in all).")
    return entries


def _without_weights(
    name: str, rows: list[Row], languages: tuple[str, str]
) -> tuple[Table, dict[int, str]]:
    """Return the table of terms, and the weight that is written on each line."""
    header = find_header(rows, languages, [])
    if header is not None:
        labels, rows = rows[header][1], rows[header + 1 :]
        places = (place for place, label in enumerate(labels) if label.lower() in _WEIGHT_LABELS)
        return Table(name, rows, labels), _column(rows, next(places, None))
    third = _column(rows, 2)
    # Translators' tools keep comments there.
    is_notes = len(third) > 1 and all(_weight(cell) is None for cell in third.values())
    terms = [(line, cells[:2]) for line, cells in rows]
    return Table(name, terms, []), {} if is_notes else third


def _column(rows: list[Row], place: int | None) -> dict[int, str]:
    if place is None:
        return {}
    return {line: cells[place] for line, cells in rows if len(cells) > place and cells[place]}


def _weight(cell: str) -> float | None:
    try:
        weight = float(cell)
    except ValueError:
        return None
    return weight if 0 <= weight <= MAX_WEIGHT else None
