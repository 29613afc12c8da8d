"""CSV that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable

Cell = str | int | float | bool | None

_FORMULA_SIGNS = ("=", "+", "-", "@")


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Return rows as CSV, with the byte order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    """Put an apostrophe before text that would be run as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{cell}" if is_formula else cell
