"""Any tabular file as rows of cells: bitexts, glossaries and evaluation sets."""

from collections.abc import Iterator
from itertools import chain

from xgrasp.readers.bitext.pairs import Row
from xgrasp.readers.files.formats import format_of
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.delimited import delimited_rows, find_dialect


def read_rows(file: InputFile) -> Iterator[Row]:
    """Yield the line number and stripped cells of each row of a TSV, CSV, `|||` or Excel file.

    Blank rows are passed over. A header is a row like any other; see `headers.find_header`.
    """
    rows: Iterator[Row]
    if format_of(file) == "xlsx":
        from xgrasp.readers.tables.workbooks import sheets

        rows = chain.from_iterable(sheet.rows for sheet in sheets(file))
    else:
        rows = delimited_rows(file, find_dialect(file, None))
    for line, cells in rows:
        stripped = [cell.strip() for cell in cells]
        if any(stripped):
            yield line, stripped
