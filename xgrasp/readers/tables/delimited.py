"""Lines of cells: TSV, CSV and `|||`."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from xgrasp.errors import DataError
from xgrasp.readers.files.opening import MAX_LINE_CHARACTERS
from xgrasp.readers.tables.table import Row

BARS = "|||"

Line = tuple[int, str]

_MARKDOWN_RULE = re.compile(r"(?=\||.*(?:---|:))\|?(?: *:?-++:? *+\|)++(?: *:?-++:?)? *")

# The limit is the process's, so it is only ever raised. Our own is reached first.
csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE_CHARACTERS))


@dataclass(frozen=True)
class Dialect:
    """How a file's lines are cut into cells."""

    delimiter: str
    width: int = 0
    """The number of columns; 0 if it is not known."""
    quoted: bool = True
    """Whether quotation marks around a cell are always syntax, and no part of its text."""

    def rows(self, name: str, lines: Iterator[Line], literal: bool = False) -> Iterator[Row]:
        """Yield the rows of the file `name`. In `literal` TSV, a quotation mark is a token."""
        delimiter = self.delimiter
        if delimiter == BARS:
            return ((at, [cell.strip(" ") for cell in line.split(BARS)]) for at, line in lines)
        if delimiter == "\t" and literal:
            return ((at, line.split("\t")) for at, line in lines)
        if delimiter == "|" and not literal:
            lines = (line for line in lines if not _MARKDOWN_RULE.fullmatch(line[1]))
        return _Parser(self, name, lines).rows()


class _Parser:
    """Lets the csv module parse each row that has a quoted cell.

    A row that it rejects has a stray quotation mark, so the mark is text and the row is one line.
    """

    def __init__(self, dialect: Dialect, name: str, lines: Iterator[Line]) -> None:
        self._dialect, self._name, self._lines = dialect, name, lines
        self._ahead = deque[Line]()
        self._tried_until = 0
        """The last line of a rejected row. Trying from each line before it would be quadratic."""

    def rows(self) -> Iterator[Row]:
        delimiter, ahead = self._dialect.delimiter, self._ahead
        opening = '\t"' if delimiter == "\t" else '"'
        for number, line in self._lines:
            if '"' not in line or (opening not in line and line[0] != '"'):
                yield number, line.split(delimiter)
                continue
            ahead.append((number, line))
            while ahead:
                number, line = ahead[0]
                cells, line_count = self._next_row() or (line.split(delimiter), 1)
                for _ in range(line_count):
                    ahead.popleft()
                yield number, cells

    def _next_row(self) -> tuple[list[str], int] | None:
        """Parse the row that starts at the first line ahead, and count its lines."""
        number, line = self._ahead[0]
        delimiter = self._dialect.delimiter
        lines = self._row_lines() if number >= self._tried_until else [line]
        reader = csv.reader(
            lines, delimiter=delimiter, strict=True, skipinitialspace=delimiter not in "\t "
        )
        try:
            cells = next(reader)
            if self._is_believable(cells, line, reader.line_num):
                return cells, reader.line_num
        except csv.Error:
            pass
        self._tried_until = max(self._tried_until, self._ahead[reader.line_num - 1][0])
        return None

    def _is_believable(self, cells: list[str], line: str, line_count: int) -> bool:
        """Tell a quoted cell from two stray marks, which enclose a delimiter or a line end too."""
        dialect = self._dialect
        if dialect.delimiter != "\t":
            return line_count == 1 or len(cells) >= min(2, dialect.width)
        if line_count > 1 or not dialect.quoted:
            fits = dialect.width in (0, len(cells))
            return fits and (line_count > 1 or '""' in line or "\t" in "".join(cells))
        return len(cells) >= min(2, dialect.width)

    def _row_lines(self) -> Iterator[str]:
        """Yield a row's first line, then as many more as the parser asks for and may have."""
        ahead, dialect = self._ahead, self._dialect
        place = size = tabs = 0
        while True:
            if place == len(ahead):
                ahead.extend(islice(self._lines, 1))
            if place == len(ahead):
                return
            line = ahead[place][1]
            size, tabs = size + len(line) + 1, tabs + line.count("\t")
            # Where marks may be text, a line that is a whole row by itself stays one.
            is_row = line.count("\t") + 1 == dialect.width and tabs >= dialect.width
            if place and is_row and not dialect.quoted:
                return
            if place and size > MAX_LINE_CHARACTERS:
                raise DataError(
                    "long-cell",
                    "{file}, line {line}: a quotation mark is not closed within the limit of "
                    "{limit:,} characters",
                    file=self._name,
                    line=ahead[0][0],
                    limit=MAX_LINE_CHARACTERS,
                )
            yield f"{line}\n"
            place += 1
