"""CSV and XLSX in which a spreadsheet takes text as text."""

import csv
import io
from collections.abc import Iterable, Mapping
from itertools import chain, count, islice
from typing import Any, BinaryIO

from xgrasp.errors import DataError, UsageError

Cell = str | int | float | bool | None

_FORMULA_SIGNS = ("=", "+", "-", "@")
# Excel's limits. The first row of each sheet is its header.
_ROWS_PER_SHEET = 1_048_575
_CHARACTERS_PER_CELL = 32_767
_MOST_COLUMNS = 16_384


class Highlighted(list[Cell]):
    """A row that a workbook shows in colour."""


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Return rows as CSV, with the byte order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def write_workbook(
    file: BinaryIO, title: str, widths: Mapping[str, int], rows: Iterable[Iterable[Cell]]
) -> None:
    """Stream rows into an XLSX file, under a header of the columns that `widths` names.

    Rows that one sheet cannot hold go on in the next.
    """
    from tempfile import TemporaryDirectory

    from xlsxwriter import Workbook

    if file.isatty():
        raise UsageError(
            "workbook-on-terminal", "a workbook cannot be shown on a terminal; name a file with -o"
        )
    if len(widths) > _MOST_COLUMNS:
        raise _past_excel(_MOST_COLUMNS, "columns")
    remaining = iter(rows)
    with TemporaryDirectory() as scratch:
        workbook = Workbook(file, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        first = list(islice(remaining, 1))
        for number in count(1):
            sheet = workbook.add_worksheet(title if number == 1 else f"{title} {number}")
            _fill(workbook, sheet, widths, islice(chain(first, remaining), _ROWS_PER_SHEET))
            if not (first := list(islice(remaining, 1))):
                break
        workbook.close()


def _fill(
    workbook: Any, sheet: Any, widths: Mapping[str, int], rows: Iterable[Iterable[Cell]]
) -> None:
    wrapped = {"text_wrap": True, "valign": "top"}
    plain, bold, coloured = map(
        workbook.add_format, (wrapped, {"bold": True}, wrapped | {"bg_color": "#FFF2CC"})
    )
    for column, (name, width) in enumerate(widths.items()):
        sheet.set_column(column, column, width)
        _write_cell(sheet, 0, column, name, bold)
    sheet.freeze_panes(1, 0)
    row = 0
    for row, cells in enumerate(rows, 1):
        style = coloured if isinstance(cells, Highlighted) else plain
        for column, cell in enumerate(cells):
            _write_cell(sheet, row, column, cell, style)
    sheet.autofilter(0, 0, row, len(widths) - 1)


def _write_cell(sheet: Any, row: int, column: int, cell: Cell, style: Any) -> None:
    if not (cell and isinstance(cell, str)):
        sheet.write(row, column, cell, style)
    elif len(cell) > _CHARACTERS_PER_CELL:
        raise _past_excel(_CHARACTERS_PER_CELL, "characters in a cell")
    elif cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter would copy such a string into the file as XML.
        sheet.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:], style)
    else:
        # The plain `write` would take some text for a formula or a link.
        sheet.write_string(row, column, cell, style)


def _past_excel(limit: int, what: str) -> DataError:
    return DataError(
        "past-workbook-limit",
        "a workbook holds at most {limit:,} {what}; choose another format",
        limit=limit,
        what=what,
    )


def _inert(cell: Cell) -> Cell:
    """Put an apostrophe before text that would be run as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{cell}" if is_formula else cell
