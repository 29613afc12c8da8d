"""Anki's text files: a table below lines such as `#html:true`, with markup in its cells."""

import re
from dataclasses import replace
from itertools import islice, takewhile

from xgrasp.readers.bitext.markup import GAP_MARK, without_html, without_marks
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.delimited import Dialect
from xgrasp.readers.tables.dialects import find_dialect
from xgrasp.readers.tables.table import Table

_ROLES = ("guid", "notetype", "deck", "tags")
_HEADER = re.compile(rf"#(separator|html|columns|(?:{'|'.join(_ROLES)})(?: column)?):(.*)")
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_SIGN = re.compile(r"\[sound:[^\[\]\n]+\.\w{3,4}\]|\{\{c\d+::")
_MEDIA = re.compile(r"\[(?:sound:|/?anki:)[^\[\]]*+\]|\[\[type:[^\[\]]*+\]\]")
# A cloze may hold another, and may end in a hint: {{c1::tea::a drink}}
_CLOZE = re.compile(r"\{\{c[\d,]+::|(?:::[^{}:]*+)?\}\}")
_READING = re.compile(r"(?<=[\u3400-\u9fff])\[[^\[\]\u3400-\u9fff]{1,40}\]")


def is_anki(file: InputFile) -> bool:
    """Recognise a file by its header or, as exports before 2.1.54 have none, by its markup."""
    if _header(file)[0]:
        return True
    lines = file.preview.split("\n", 20)[:20]
    return any(map(_SIGN.search, lines))


def anki_table(file: InputFile) -> Table:
    """Return the notes, with each field as the text that its card shows."""
    header, header_lines = _header(file)
    separator = header.get("separator", "")
    # A spreadsheet that saves the file pads the header's lines with separators.
    delimiter = _SEPARATORS.get(separator.strip("\t,;").lower().strip(), separator[:1])
    dialect = Dialect(delimiter) if delimiter else replace(find_dialect(file, None), width=0)
    has_html = not header.get("html", "").strip().lower().startswith("false")
    roles = {
        int(number[0]) - 1: role
        for role in _ROLES
        if (number := re.match(r" *[1-9]\d?", header.get(f"{role} column", "")))
    }
    lines = islice(enumerate(file.lines(), 1), header_lines, None)
    rows = (
        (line, [cell if at in roles else _shown(cell, has_html) for at, cell in enumerate(cells)])
        for line, cells in dialect.rows(file.name, lines)
    )
    labels = header["columns"].split(dialect.delimiter) if "columns" in header else None
    return Table(file.name, rows, labels, notes=roles)


def _header(file: InputFile) -> tuple[dict[str, str], int]:
    """Return the header's values, and how many lines it and any comments take."""
    lines = list(
        takewhile(lambda line: line.startswith("#"), file.preview.split(file.line_end, 50))
    )
    found = (_HEADER.match(line.rstrip("\r")) for line in lines)
    return {each[1]: each[2] for each in found if each}, len(lines)


def _shown(cell: str, has_html: bool) -> str:
    if "{{c" in cell:
        cell = _CLOZE.sub("", cell)
    cell = _READING.sub("", _MEDIA.sub(GAP_MARK, cell))
    return without_html(cell) if has_html else without_marks(cell)
