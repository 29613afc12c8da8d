"""Writes a glossary as CSV, XLSX, TBX or JSON Lines."""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress

from xgrasp.errors import UsageError
from xgrasp.export.output import Destination
from xgrasp.export.spreadsheet import Cell, csv_bytes
from xgrasp.results import to_json
from xgrasp.store.snapshot import Snapshot
from xgrasp.terms.results import Glossary
from xgrasp.terms.tbx import tbx_bytes, with_full_tags, xcs_bytes, xcs_name

_COLUMN_WIDTHS = {
    "source": 24, "target": 36, "count": 8, "source_count": 14, "significance": 13, "score": 8,
    "inconsistent": 13, "variants": 36, "source_example": 50, "target_example": 70,
}  # fmt: skip


def write_glossary(glossary: Glossary, snapshot: Snapshot, destination: Destination) -> None:
    """Write a glossary, and beside a TBX file the XCS file that it names, unless that is there."""
    if destination.format == "tbx":
        glossary = with_full_tags(glossary, snapshot)
    with destination.opened() as file:
        if destination.format == "xlsx" and file.isatty():
            raise UsageError(
                "workbook-on-terminal",
                "a workbook cannot be shown on a terminal; name a file with -o",
            )
        file.write(_WRITERS[destination.format](glossary))
    if destination.format == "tbx" and destination.file:
        constraints = destination.file.with_name(xcs_name(glossary))
        with suppress(FileExistsError), constraints.open("xb") as file:
            file.write(xcs_bytes(glossary))


def _rows(glossary: Glossary) -> Iterator[list[Cell]]:
    yield list(_COLUMN_WIDTHS)
    for term in glossary.terms:
        cells = vars(term) | {
            "inconsistent": "yes" if term.inconsistent else "no",
            "variants": "; ".join(f"{each.target} ({each.count})" for each in term.variants),
        }
        yield [cells[column] for column in _COLUMN_WIDTHS]


def _as_csv(glossary: Glossary) -> bytes:
    return csv_bytes(_rows(glossary))


def _as_json_lines(glossary: Glossary) -> bytes:
    return "".join(f"{to_json(term)}\n" for term in glossary.terms).encode()


def _as_workbook(glossary: Glossary) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Terms")
        for column, width in enumerate(_COLUMN_WIDTHS.values()):
            sheet.set_column(column, column, width)
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(glossary.terms), len(_COLUMN_WIDTHS) - 1)
        for row, cells in enumerate(_rows(glossary)):
            for column, cell in enumerate(cells):
                # The plain `write` would take some text for a formula or a link.
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                write(row, column, cell)
    return file.getvalue()


_WRITERS: dict[str, Callable[[Glossary], bytes]] = {
    "csv": _as_csv,
    "xlsx": _as_workbook,
    "tbx": tbx_bytes,
    "jsonl": _as_json_lines,
}
