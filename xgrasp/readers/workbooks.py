"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from xgrasp.errors import DataError
from xgrasp.readers import archives
from xgrasp.readers.bitext import Row, Table
from xgrasp.readers.opening import InputFile

MAX_SHEET_CELLS = 25_000_000
"""calamine holds the whole rectangle around a sheet's filled cells, at 32 bytes a cell."""

_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]{0,200}+(?<!/)>""")
_BLOCK_BYTES = 1 << 20
_OVERLAP_BYTES = 256


def sheets(file: InputFile) -> Iterator[Table]:
    """Yield each visible sheet that has anything in it."""
    with file.binary() as stream:
        content = io.BytesIO(stream.read())
    if file.head.startswith(archives.ZIP_SIGNATURES):
        _check_size(archives.open_zip(content, file.name), file.name)
    content.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(content)
        visible = [
            s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible
        ]
        for title in visible:
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            if sheet.start is not None:
                name = file.name if len(visible) == 1 else f"{file.name} (sheet {title})"
                yield Table(name, _rows(sheet, first_column=sheet.start[1]))
    except CalamineError as error:
        raise DataError(f"{file.name} is not a readable workbook: {error}") from error


def _rows(sheet: CalamineSheet, first_column: int) -> Iterator[Row]:
    """Yield rows numbered, and with columns counted, as the spreadsheet shows them."""
    margin = [""] * first_column
    for number, values in enumerate(sheet.iter_rows(), 1):
        yield number, margin + [_text(value) for value in values]


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _check_size(archive: zipfile.ZipFile, name: str) -> None:
    for member in archives.members(archive):
        if "sheet" not in member.filename.lower():
            continue
        rows, columns, tail = 0, 0, b""
        with archives.Unpacked(archives.open_member(archive, member, name), name) as stream:
            while block := stream.read(_BLOCK_BYTES):
                if cells := _FILLED_CELL.findall(tail + block):
                    rows = max(rows, *(int(row) for _, row in cells))
                    columns = max(columns, *map(_column_number, {column for column, _ in cells}))
                tail = block[-_OVERLAP_BYTES:]
        if rows * columns > MAX_SHEET_CELLS:
            raise DataError(
                f"{name} has a sheet of {rows:,} rows and {columns:,} columns, past the limit of "
                f"{MAX_SHEET_CELLS:,} cells; delete stray cells, or save it as CSV"
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
