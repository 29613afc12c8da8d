"""The rows of a workbook, each as [sheet, cells]. It runs in a process of its own.

calamine holds the whole rectangle around a sheet's cells, and aborts where that does not fit.
"""

from collections.abc import Iterator
from typing import IO

from python_calamine import CalamineWorkbook, SheetVisibleEnum


def records(content: IO[bytes], max_cells: int) -> Iterator[tuple[str, list[str] | None]]:
    """Yield the visible sheets' rows from A1 on, and None for each hidden sheet.

    An only sheet needs no title.
    """
    workbook = CalamineWorkbook.from_filelike(content)
    sheets = workbook.sheets_metadata
    titles = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    yield from ((sheet.name, None) for sheet in sheets if sheet.name not in titles)
    for title in titles:
        sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
        if sheet.start is not None and sheet.end is not None:
            if (sheet.end[0] + 1) * (sheet.end[1] + 1) > max_cells:
                raise MemoryError
            margin = [""] * sheet.start[1]
            for values in sheet.iter_rows():
                yield title if len(titles) > 1 else "", [*margin, *map(_text, values)]
        del sheet  # Or it would be held beside the next one.


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
