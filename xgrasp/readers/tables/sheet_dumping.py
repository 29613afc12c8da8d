"""The program that turns a workbook on stdin into a line of JSON, [sheet, cells], for each row.

calamine holds the whole rectangle around a sheet's cells, and aborts where that does not fit. So
it gets a process of its own, with the limits given as arguments: bytes of memory, cells a sheet.
"""

import resource
import sys
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from python_calamine import CalamineWorkbook, SheetVisibleEnum

TOO_LARGE, UNREADABLE = 3, 4
"""Exit statuses for a workbook at fault. A failure has its cause as the last line on stderr."""


def _rows(max_cells: int) -> Iterator[tuple[str, list[str] | None]]:
    """Yield the visible sheets' rows from A1 on, and None for each hidden sheet.

    An only sheet needs no title.
    """
    workbook = CalamineWorkbook.from_filelike(sys.stdin.buffer)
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


def _main(max_bytes: int, max_cells: int) -> int:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # The system's own limit is lower.
        resource.setrlimit(resource.RLIMIT_DATA, (max_bytes, max_bytes))
    try:
        sys.stdout.buffer.writelines(msgspec.json.encode(row) + b"\n" for row in _rows(max_cells))
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # Some damage makes calamine panic, which is no Exception.
        if isinstance(error, KeyboardInterrupt) or getattr(error, "errno", None):
            raise
        sys.stderr.write(f"{error}\n")
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    return 0


if __name__ == "__main__":
    sys.exit(_main(*map(int, sys.argv[1:])))
