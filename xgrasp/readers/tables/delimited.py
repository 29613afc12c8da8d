"""Lines of cells: TSV, CSV and `|||`."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.table import Row, Table

BARS = "|||"

_DELIMITERS = {"tsv": ("\t",), "bars": (BARS,), "csv": ("\t", ";", ",", "|")}
_UNAMBIGUOUS = ("\t", BARS)
"""Delimiters that text seldom has in it."""
_SAMPLE_LINES = 500
_LEAST_SHARE_ALIKE = 0.75
_MAX_LINES_IN_ROW = 100
_NUMBERS = re.compile(r"(?: *[-+]?\d[-+.\de]*+){2,}+ *")
_MARKDOWN_RULE = re.compile(r"(?=\||.*(?:---|:))\|?(?: *:?-++:? *+\|)++(?: *:?-++:?)? *")

Line = tuple[int, str]


@dataclass(frozen=True)
class Dialect:
    """How a file's lines are cut into cells."""

    delimiter: str
    width: int = 0
    """The number of cells in most rows; 0 if it is not known yet."""
    quoted: bool = False
    """Whether quotation marks around a cell are syntax, and no part of its text."""

    def rows(self, lines: Iterator[Line]) -> Iterator[Row]:
        """Yield the rows, honouring quotation marks only where they are well formed."""
        delimiter, ahead = self.delimiter, deque[Line]()
        opening = f'{delimiter}"' if delimiter == "\t" else '"'
        for number, line in lines:
            if opening not in line and not line.startswith('"'):
                yield number, line.split(delimiter)
                continue
            ahead.append((number, line))
            while ahead:
                number, line = ahead[0]
                cells, line_count = self._unquote(ahead, lines) or (line.split(delimiter), 1)
                for _ in range(line_count):
                    ahead.popleft()
                yield number, cells

    def _unquote(self, ahead: deque[Line], lines: Iterator[Line]) -> tuple[list[str], int] | None:
        """Parse the row that starts at the first line ahead, and count its lines."""
        tabs = self.delimiter == "\t"
        reader = csv.reader(
            self._continuation(ahead, lines),
            delimiter=self.delimiter,
            strict=True,
            skipinitialspace=not tabs,
        )
        try:
            cells = next(reader)
        except csv.Error:
            return None
        if reader.line_num > 1:
            return (cells, reader.line_num) if self.width in (0, len(cells)) else None
        if tabs and len(cells) < max(2, self.width):
            # Two stray marks, one in each column, can look like one cell with a tab in it.
            return None
        return (cells, 1) if self.quoted or '""' in ahead[0][1] else None

    def _continuation(self, ahead: deque[Line], lines: Iterator[Line]) -> Iterator[str]:
        """Yield a row's first line, then as many more as the parser asks for and may have."""
        tabs = 0
        for place in range(_MAX_LINES_IN_ROW):
            if place == len(ahead):
                ahead.extend(islice(lines, 1))
            if place == len(ahead):
                return
            line = ahead[place][1]
            tabs += line.count("\t")
            # In a TSV, a line that brings more tabs than one row has is a row of its own.
            if place and self.delimiter == "\t" and tabs >= self.width:
                return
            yield f"{line}\n"


def find_dialect(file: InputFile, format: str | None) -> Dialect:
    """Find how a file is delimited and quoted. A file with one column passes as TSV."""
    lines = list(islice(filter(str.strip, _preview_lines(file)), _SAMPLE_LINES))
    hinted = format or ("csv" if file.suffix == ".csv" else None)
    delimiters = _DELIMITERS[format] if format else ("\t", BARS, ";", ",", "|")
    shapes = {delimiter: _shape(lines, delimiter) for delimiter in delimiters}
    # Prose has commas too, so without a hint they must divide nearly every line alike.
    plausible = [
        delimiter
        for delimiter, (share, _) in shapes.items()
        if share > (0 if hinted == "csv" or delimiter in _UNAMBIGUOUS else _LEAST_SHARE_ALIKE)
    ]
    best = max((shapes[delimiter][0] for delimiter in plausible), default=0)
    regular = [each for each in plausible if shapes[each][0] >= _needed(each) * best]
    # A column of lists, as in `noun;formal`, can be as regular, but its header is no list.
    in_first_line = [each for each in regular if each in _UNAMBIGUOUS or each in lines[0]]
    fallback = "\t" if format in (None, "tsv") else delimiters[-1]
    delimiter = next(iter(in_first_line or regular), fallback)
    dialect = Dialect(delimiter, shapes[delimiter][1])
    return replace(dialect, quoted=delimiter != "\t" or _is_quoted_tsv(lines))


def delimited_table(file: InputFile, format: str | None = None, literal: bool = False) -> Table:
    """Return a file's rows. In `literal` TSV, quotation marks are tokens like any other."""
    dialect = find_dialect(file, format)
    rows = delimited_rows(file, dialect, literal)
    return Table(file.name, rows, delimiter=dialect.delimiter, width=dialect.width)


def delimited_rows(file: InputFile, dialect: Dialect, literal: bool = False) -> Iterator[Row]:
    """Yield a file's rows. In `literal` TSV, quotation marks are tokens like any other."""
    lines = enumerate(file.lines(), 1)
    if dialect.delimiter == BARS:
        return ((number, [cell.strip(" ") for cell in line.split(BARS)]) for number, line in lines)
    if dialect.delimiter == "\t" and literal:
        return ((number, line.split("\t")) for number, line in lines)
    if dialect.delimiter == "|" and not literal:
        return dialect.rows(line for line in lines if not _MARKDOWN_RULE.fullmatch(line[1]))
    return dialect.rows(lines)


def is_phrase_table(file: InputFile, dialect: Dialect) -> bool:
    """Say whether a file has Moses's scores after its two sides."""
    rows = [line.split(BARS) for line in islice(_preview_lines(file), 10) if BARS in line]
    return (
        dialect.delimiter == BARS
        and bool(rows)
        and all(
            len(row) > 2 and _NUMBERS.fullmatch(row[2][:200]) and " " in row[2].strip()
            for row in rows
        )
    )


def _preview_lines(file: InputFile) -> list[str]:
    return [line.rstrip("\r") for line in file.preview.split(file.line_end)]


def _needed(delimiter: str) -> float:
    """Return how regular a delimiter must be, against the most regular one, to be preferred."""
    return 0.5 if delimiter in _UNAMBIGUOUS else 0.95


def _shape(lines: list[str], delimiter: str) -> tuple[float, int]:
    """Return the share of rows that a delimiter divides alike, and their number of cells."""
    if delimiter in _UNAMBIGUOUS:
        widths = [line.count(delimiter) + 1 for line in lines]
    else:
        widths = [len(cells) for _, cells in Dialect(delimiter, quoted=True).rows(enumerate(lines))]
    divided = Counter(width for width in widths if width > 1)
    if not divided:
        return 0.0, 1
    [(width, alike)] = divided.most_common(1)
    if delimiter in _UNAMBIGUOUS:
        return divided.total() / len(widths), width
    title_lines = next((place for place, cells in enumerate(widths[:4]) if cells == width), 0)
    # Commas that were typed without quotation marks widen some rows; the narrow ones are right.
    narrow = [cells for cells, rows in divided.items() if rows > max(1, alike / 5)]
    width = min([width, *narrow])
    return alike / (len(widths) - title_lines * (alike > 1)), width


def _is_quoted_tsv(lines: list[str]) -> bool:
    """Tell a program's quoting from text that merely has quotation marks."""
    cells = [cell for line in lines for cell in line.split("\t") if cell]
    enclosed = [cell for cell in cells if len(cell) > 1 and cell[0] == cell[-1] == '"']
    bare = [cell for cell in cells if cell[0] != '"' and cell[-1] != '"']
    if any('"' in cell[1:-1].replace('""', "") for cell in cells):
        return False
    if len(enclosed) > 2 and not any(map(str.isalpha, "".join(bare))):
        return True
    # Excel encloses every cell that has a comma, and doubles the marks within a cell.
    encloses_commas = all("," in cell for cell in enclosed) and not any(
        "," in cell for cell in bare
    )
    return any('""' in cell for cell in enclosed) or (bool(enclosed) and encloses_commas)


def without_overflow(rows: Iterator[Row], dialect: Dialect) -> Iterator[Row]:
    """Turn a row that has a bare delimiter in its text into one cell, so that it is no pair."""
    for number, cells in rows:
        overflows = len(cells) > dialect.width and any(map(str.strip, cells[dialect.width :]))
        yield number, [dialect.delimiter.join(cells)] if overflows else cells
