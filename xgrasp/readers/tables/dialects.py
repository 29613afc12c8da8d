"""Finding how a file is delimited and quoted."""

import re
from collections import Counter
from itertools import islice

from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.delimited import BARS, Dialect

_DELIMITERS = {"tsv": ("\t",), "bars": (BARS,), "csv": ("\t", ";", ",", "|")}
_UNAMBIGUOUS = ("\t", BARS)
"""Delimiters that text seldom has in it."""
_SAMPLE_LINES = 500
_TITLE_LINES = 3
_LEAST_SHARE_ALIKE = 0.75
_LEAST_SHARE_OF_A_COLUMN = 1 / 3
"""The share of rows that must have one more cell for that to be a column, and no stray tab."""
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?\r?\n')


def find_dialect(file: InputFile, format: str | None) -> Dialect:
    """Find a file's dialect from its start. A file with one column has the width 1."""
    is_csv = format == "csv" or (format is None and file.suffix == ".csv")
    unknown = ("\t", ";", ",", BARS, "|") if is_csv else ("\t", BARS, ";", ",", "|")
    delimiters = _DELIMITERS[format] if format else unknown
    if hint := _EXCEL_HINT.match(file.preview):
        delimiters = (hint[1],)
    text = "\n".join(line.rstrip("\r") for line in file.preview.split(file.line_end)) + "\n"
    lines = list(islice(filter(str.strip, text.split("\n")), _SAMPLE_LINES))
    written = {each: _written_rows(text, each) for each in delimiters if each != BARS}
    for delimiter, rows in written.items():
        if width := _width_if_quoted(rows, delimiter):
            return Dialect(delimiter, width)

    widths = {delimiter: _widths(lines, delimiter) for delimiter in delimiters}
    shares = {
        delimiter: _regularity(widths[delimiter], delimiter)
        for delimiter in delimiters
        if _is_plausible(widths[delimiter], delimiter, is_csv)
    }
    best = max(shares.values(), default=0)
    regular = [
        each for each in shares if shares[each] >= best * (0.5 if each in _UNAMBIGUOUS else 0.95)
    ]
    # A column of lists, as in `noun;formal`, can be as regular, but its header is no list.
    in_first_line = [each for each in regular if each in _UNAMBIGUOUS or each in lines[0]]
    delimiter = next(iter(in_first_line or regular), "," if is_csv else delimiters[0])
    width = _width(widths[delimiter], delimiter) if regular else 1
    return Dialect(delimiter, width, delimiter != "\t" or _is_quoted_tsv(written["\t"]))


def _written_rows(text: str, delimiter: str) -> list[list[str]]:
    """Return the first rows with their quotation marks; none if no CSV writer wrote them."""
    end = re.escape(delimiter) + "\n"
    # The text may end within a cell.
    cell = re.compile(f'("(?:[^"]++|"")*+(?:"|\\Z)|[^"{end}]*+)([{end}]|\\Z)')
    rows: list[list[str]] = [[]]
    place = 0
    while place < len(text) and len(rows) <= _SAMPLE_LINES:
        if not (found := cell.match(text, place)):
            return []
        rows[-1].append(found[1])
        if found[2] == "\n":
            rows.append([])
        place = found.end()
    rows = [row for row in rows if any(row)]
    return rows[:-1] if delimiter == "\t" and rows and _has_stray_opening(rows[-1]) else rows


def _has_stray_opening(row: list[str]) -> bool:
    """Say whether a TSV's last mark is never closed, and the lines after it are rows themselves."""
    if not row[-1].startswith('"') or '"' in row[-1][1:]:
        return False
    widths = _widths(list(filter(None, "\t".join(row).split("\n"))), "\t")
    return widths[0] > 1 and widths.count(widths[0]) > _LEAST_SHARE_ALIKE * len(widths)


def _width_if_quoted(rows: list[list[str]], delimiter: str) -> int:
    """Return the width of a regular table whose quotation marks are surely syntax, or else 0."""
    cells = [cell for row in rows for cell in row]
    quoted = [cell for cell in cells if cell.startswith('"')]
    widths = list(map(len, rows))
    # The sample may end within the last row.
    if quoted and "\n" in cells[-1] and len(rows) > 1:
        widths.pop()
    if not quoted or _share_alike(widths) <= _LEAST_SHARE_ALIKE:
        return 0
    if any('""' in cell for cell in quoted):
        is_sure = True
    elif delimiter == "\t":
        # Stray marks can enclose tabs and line ends too, but then the lines are rows as they stand.
        is_sure = any(_needs_quoting(row, max(widths)) for row in rows)
    else:
        is_sure = any("\n" in cell or "\t" in cell or BARS in cell for cell in quoted)
    return _width(widths, delimiter) if is_sure else 0


def _needs_quoting(row: list[str], width: int) -> bool:
    """Say whether a row of a TSV would be mostly misshapen lines if its marks were text."""
    lines = list(filter(None, "\t".join(row).split("\n")))
    misshapen = sum(line.count("\t") + 1 != width for line in lines)
    return 2 * misshapen >= len(lines) and (len(row) == width or len(lines) > _SAMPLE_LINES)


def _is_quoted_tsv(rows: list[list[str]]) -> bool:
    """Tell a program's quoting from text that merely has quotation marks."""
    cells = [cell for row in rows for cell in row if cell]
    enclosed = [cell for cell in cells if cell[0] == cell[-1] == '"']
    bare = "".join(cell for cell in cells if cell[0] != '"')
    if len(enclosed) > 2 and not any(map(str.isalpha, bare)):
        return True
    # Excel encloses every cell that has a comma, and doubles the marks within a cell.
    encloses_commas = "," not in bare and all("," in cell and "\t" not in cell for cell in enclosed)
    return any('""' in cell for cell in enclosed) or (bool(enclosed) and encloses_commas)


def _widths(lines: list[str], delimiter: str) -> list[int]:
    if delimiter in _UNAMBIGUOUS:
        return [line.count(delimiter) + 1 for line in lines]
    return [len(cells) for _, cells in Dialect(delimiter).rows("", enumerate(lines))]


def _is_plausible(widths: list[int], delimiter: str, is_csv: bool) -> bool:
    """Prose has commas too, so without a hint they must divide nearly every line alike."""
    divided = sum(width > 1 for width in widths)
    if is_csv:
        return 2 * divided > len(widths) - _title_lines(widths)
    return divided > 0 if delimiter in _UNAMBIGUOUS else _share_alike(widths) > _LEAST_SHARE_ALIKE


def _regularity(widths: list[int], delimiter: str) -> float:
    if delimiter in _UNAMBIGUOUS:
        return sum(width > 1 for width in widths) / len(widths)
    return _share_alike(widths)


def _commonest(widths: list[int]) -> tuple[int, int]:
    """Return the commonest width above 1, and how many rows have it."""
    return next(iter(Counter(width for width in widths if width > 1).most_common(1)), (1, 0))


def _title_lines(widths: list[int]) -> int:
    width, count = _commonest(widths)
    return widths.index(width) if count > 1 and width in widths[: _TITLE_LINES + 1] else 0


def _share_alike(widths: list[int]) -> float:
    """Return the share of the rows below any title that are divided alike."""
    return _commonest(widths)[1] / max(1, len(widths) - _title_lines(widths))


def _width(widths: list[int], delimiter: str) -> int:
    width, alike = _commonest(widths)
    counts = Counter(each for each in widths if each > 1)
    if delimiter == "\t":
        least = max(2, _LEAST_SHARE_OF_A_COLUMN * counts.total())
        wide = [each for each in counts if sum(other >= each for other in widths) >= least]
        return max(wide or [min(counts, default=1)])
    # Commas that were typed without quotation marks widen some rows; the narrow ones are right.
    return min([width, *(each for each, rows in counts.items() if rows > max(1, alike / 5))])
