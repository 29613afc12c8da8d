"""Any tabular file as rows of cells: bitexts, corpora, glossaries and evaluation sets."""

from collections.abc import Iterator

from xgrasp.readers.files.formats import format_of
from xgrasp.readers.files.opening import InputFile, Notice, unheard
from xgrasp.readers.tables.dialects import find_dialect
from xgrasp.readers.tables.table import Row, Table


def read_tables(file: InputFile, notice: Notice = unheard) -> Iterator[Table]:
    """Yield each visible sheet of a workbook, or the one table of a TSV, CSV or `|||` file.

    Use a table's rows before asking for the next table. Blank rows and the header are among them.
    """
    if format_of(file) == "xlsx":
        from xgrasp.readers.tables.workbooks import sheets

        yield from sheets(file, notice)
    else:
        yield delimited_table(file)


def delimited_table(file: InputFile, format: str | None = None, literal: bool = False) -> Table:
    """Return a file's rows. In `literal` TSV, a quotation mark is a token like any other."""
    dialect = find_dialect(file, format)
    rows = dialect.rows(file.name, enumerate(file.lines(), 1), literal)
    return Table(file.name, rows, delimiter=dialect.delimiter, width=dialect.width)


def filled_rows(table: Table) -> Iterator[Row]:
    """Yield the rows that are not blank, with their cells stripped."""
    for line, cells in table.rows:
        stripped = [cell.strip() for cell in cells]
        if any(stripped):
            yield line, stripped


def read_rows(file: InputFile) -> Iterator[Row]:
    """Yield the filled rows of all of a file's tables."""
    for table in read_tables(file):
        yield from filled_rows(table)
