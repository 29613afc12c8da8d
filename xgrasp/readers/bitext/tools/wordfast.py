"""Wordfast's translation memories: TSV with escapes of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from xgrasp.readers.bitext.markup import GAP_MARK, without_marks
from xgrasp.readers.tables.table import Row, Table

_ROWS_TO_SEARCH = 8
_CODE = re.compile(r"&'([\dA-F]{2});|&'[\dA-F];|&t(?:\w{1,2}|=[^;]{1,200});")
_ATTRIBUTES = [f"attribute {number}" for number in range(1, 6)]


def decode_if_wordfast(table: Table) -> Table:
    """Return a memory's units, labelled by language, and any other table as it is.

    Translators edit memories in Excel, so one may come in any tabular format.
    """
    rows = iter(table.rows)
    first = list(islice(rows, _ROWS_TO_SEARCH))
    for place, (_, cells) in enumerate(first, 1):
        if len(cells) > 5 and cells[2].upper().startswith("%TU="):
            source, target = (cells[column].strip("% ").upper() for column in (3, 5))
            labels = ["date", "user", "uses", "", source, "", target, *_ATTRIBUTES]
            return replace(table, rows=_units(chain(first[place:], rows), target), labels=labels)
    return replace(table, rows=chain(first, rows))


def _units(rows: Iterator[Row], target: str) -> Iterator[Row]:
    for number, cells in rows:
        if len(cells) >= 7:
            texts = [without_marks(_CODE.sub(_character, cells[place])) for place in (4, 6)]
            # Each unit names its own two languages.
            is_reversed = cells[3].upper() == target != cells[5].upper()
            cells[3:7] = "", texts[is_reversed], "", texts[not is_reversed]
        yield number, cells


def _character(code: re.Match[str]) -> str:
    """Return the character of `&'92;`, or a mark for the formatting code `&tA;`."""
    if code[1] is None:
        return GAP_MARK
    # Only symbols are escaped, so a byte that is a letter or accent on Windows is from a Mac.
    byte = bytes.fromhex(code[1])
    is_mac = byte >= b"\xc0" or byte in b"\xa8\xaa"
    return byte.decode("mac_roman" if is_mac else "cp1252", "ignore")
