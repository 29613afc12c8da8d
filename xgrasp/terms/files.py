"""Writes a glossary as CSV, XLSX, TBX or JSON Lines."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from xgrasp.export.originals import full_tags
from xgrasp.export.output import Destination
from xgrasp.export.spreadsheet import Cell, csv_bytes, write_workbook
from xgrasp.results import cited, to_json
from xgrasp.store.snapshot import Snapshot
from xgrasp.terms.results import Glossary
from xgrasp.terms.tbx import tbx_bytes, xcs_bytes, xcs_name

_COLUMN_WIDTHS = {
    "source": 24, "target": 36, "count": 8, "source_count": 14, "significance": 13, "score": 8,
    "inconsistent": 13, "variants": 36, "source_example": 50, "target_example": 70,
    "origin": 30,
}  # fmt: skip


def write_glossary(glossary: Glossary, snapshot: Snapshot, destination: Destination) -> None:
    """Write a glossary, and beside a TBX file the XCS file that it names, unless that is there."""
    if destination.format == "tbx":
        source, target = full_tags(snapshot)
        if glossary.source_language != snapshot.require_bitext().source.language.code:
            source, target = target, source
        glossary = replace(glossary, source_language=source, target_language=target)
    with destination.opened() as file:
        if destination.format == "xlsx":
            write_workbook(file, "Terms", _COLUMN_WIDTHS, islice(rows_of_terms(glossary), 1, None))
        else:
            file.write(_WRITERS[destination.format](glossary))
    if destination.format == "tbx" and destination.file:
        constraints = destination.file.with_name(xcs_name(glossary))
        with suppress(FileExistsError), constraints.open("xb") as file:
            file.write(xcs_bytes(glossary))


def rows_of_terms(glossary: Glossary) -> Iterator[list[Cell]]:
    """Yield a header, and then a row for each term."""
    yield list(_COLUMN_WIDTHS)
    for term in glossary.terms:
        cells = vars(term) | {
            "inconsistent": "yes" if term.inconsistent else "no",
            "origin": cited(term.origin),
            "variants": "; ".join(f"{each.target} ({each.count})" for each in term.variants),
        }
        yield [cells[column] for column in _COLUMN_WIDTHS]


def _as_csv(glossary: Glossary) -> bytes:
    return csv_bytes(rows_of_terms(glossary))


def _as_json_lines(glossary: Glossary) -> bytes:
    return "".join(f"{to_json(term)}\n" for term in glossary.terms).encode()


_WRITERS: dict[str, Callable[[Glossary], bytes]] = {
    "csv": _as_csv,
    "tbx": tbx_bytes,
    "jsonl": _as_json_lines,
}
