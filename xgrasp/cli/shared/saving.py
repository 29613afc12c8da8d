"""`--save`: a command's list as a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from xgrasp.errors import UsageError

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.api.rows import Row

FORMATS = ("csv", "xlsx")

_NARROWEST, _WIDEST = 10, 70
_ROWS_FOR_WIDTH = 200


class Sheet:
    """Gathers the rows of a command's results. The file's name is checked before any work."""

    def __init__(self, model: "Model", path: str) -> None:
        from xgrasp.export.names import endings
        from xgrasp.export.output import Destination

        self._destination = Destination(path, model._snapshot, None, FORMATS)
        if endings(self._destination.name)[0] not in ("", "txt", *FORMATS):
            raise UsageError(
                "not-a-spreadsheet",
                "--save writes a .csv or .xlsx file; the page of `xgrasp serve` has flash cards",
            )
        self._results: list[tuple[str | None, object]] = []

    def add(self, result: object, query: str | None = None) -> None:
        """Add a result. One of several has a query, which gets a column."""
        self._results.append((query, result))

    def save(self, title: str) -> int | None:
        """Write the file and return the number of rows, unless there was no result at all."""
        from xgrasp.export.spreadsheet import csv_bytes, write_workbook

        if not self._results:
            return None
        header, *rows = self._rows()
        with self._destination.opened() as file:
            if self._destination.format == "csv":
                file.write(csv_bytes([header, *rows]))
            else:
                write_workbook(file, title, _widths(header, rows), rows)
        return len(rows)

    def _rows(self) -> Iterator["Row"]:
        from xgrasp.api.rows import rows_of

        tables = [(query, list(rows_of(result))) for query, result in self._results]
        # A column that each result names in its own way, as `compare` does, has all those names.
        names = zip(*(rows[0] for _, rows in tables), strict=False)
        header = tuple(" / ".join(dict.fromkeys(map(str, each))) for each in names)
        is_labelled = tables[0][0] is not None and "query" not in header
        yield ("query",) * is_labelled + header
        for query, rows in tables:
            # A query that found nothing keeps a row, so that it is not overlooked.
            found = rows[1:] or [(None,) * len(header)] * is_labelled
            yield from ((query,) * is_labelled + row for row in found)


def _widths(header: "Row", rows: Sequence["Row"]) -> dict[str, int]:
    widths: dict[str, int] = {}
    for name, *cells in zip(header, *rows[:_ROWS_FOR_WIDTH], strict=False):
        longest = max(len(str(cell).encode()) for cell in (name, *cells))
        # `compare example instance` has two columns of one name.
        widths[f"{name}{' ' * (name in widths)}"] = min(max(longest + 3, _NARROWEST), _WIDEST)
    return widths
