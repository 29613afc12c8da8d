"""Wordfast's translation memories: TSV with escapes of its own."""

import re
from collections.abc import Iterator
from itertools import islice

from xgrasp.readers.bitext.tools.inline_codes import GAP_MARK, without_marks
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.rows import delimited_table
from xgrasp.readers.tables.table import Row, Table

_HEADER = re.compile(r"%\d{8}~\d{6}\t[^\t]*\t%TU=[^\t]*\t%([^\t]*)\t[^\t]*\t%([^\t\r\n]*)")
_CODE = re.compile(r"&'([\dA-F]{2});|&'[\dA-F];|&t(?:\w{1,2}|=[^;]{1,200});")
_ATTRIBUTES = [f"attribute {number}" for number in range(1, 6)]


def is_wordfast(file: InputFile) -> bool:
    """Recognise a memory by its first line."""
    return _HEADER.match(file.preview) is not None


def wordfast_table(file: InputFile) -> Table:
    """Return the units, with each text's column labelled by its language."""
    header = _HEADER.match(file.preview)
    assert header
    source, target = header.groups()
    labels = ["date", "user", "uses", "", source, "", target, *_ATTRIBUTES]
    return Table(file.name, _rows(file, target), labels, width=len(labels))


def _rows(file: InputFile, target: str) -> Iterator[Row]:
    for number, cells in islice(delimited_table(file, "tsv").rows, 1, None):
        if len(cells) >= 7:
            texts = [without_marks(_CODE.sub(_character, cells[place])) for place in (4, 6)]
            # Each unit names its own two languages.
            is_reversed = cells[3] == target != cells[5]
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
