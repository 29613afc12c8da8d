"""Documents in one column of a table: a spreadsheet of texts, or numbered sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from xgrasp.languages import Language
from xgrasp.readers.corpus.documents import Record, Start, record_keys
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.other_kinds import UnsuitableError
from xgrasp.readers.tables.rows import read_tables
from xgrasp.readers.tables.table import Row, Table, take_sample

_SAMPLED_ROWS = 100
_HEADER_ROWS = 5
_WORDS_PER_TEXT = 3
_ROWS_TO_TRUST_WIDTH = 10
_CELLS = re.compile(r"[^\t]+\t.*(?:\S \S|[^\x00-\u2fff]{2})")
_LABEL = re.compile(r"[^\W\d][\w-]{0,29}(?: [\w-]{1,30}){0,2}")


class _Columns(NamedTuple):
    """What a table's first rows show."""

    header: int
    """The place of the header among the rows, or -1."""
    labels: list[str]
    text: int
    name: int | None


def has_columns(head: str) -> bool:
    """Say whether each line has a tab and then words, as Leipzig's and Tatoeba's files do."""
    lines = list(filter(None, head.split("\n")))[:_SAMPLED_ROWS]
    if lines and set(lines[0].lower().split("\t")) & set(record_keys(None)[0]):
        return "\t" in lines[0]
    return len(lines) > 1 and 10 * sum(bool(_CELLS.match(line)) for line in lines) > 9 * len(lines)


def table_records(
    file: InputFile, columns: str | None, language: Language, notice: Notice
) -> Iterator[Record]:
    """Yield a record for each row of each sheet. It is an error only if no sheet has text."""
    refusals: list[UnsuitableError] = []
    other_rows: list[Record] = []
    has_text = False
    for table in read_tables(file, notice):
        rows = (row for row in table.rows if any(map(str.strip, row[1])))
        sample = take_sample(rows)
        if not sample:
            continue
        try:
            found = _find_columns(table, sample[:_SAMPLED_ROWS], columns, language)
        except UnsuitableError as error:
            refusals.append(error)
            fault = Start(fault="other_data")
            other_rows += [(fault._replace(line=line), "") for line, _ in chain(sample, rows)]
            continue
        has_text = True
        for line, _ in sample[: max(0, found.header)]:
            yield Start(line=line, fault="above_header"), ""
        header = sample[found.header][1] if found.header >= 0 else None
        for line, cells in chain(sample[found.header + 1 :], rows):
            # Files that were joined have their header again.
            if cells != header:
                yield _record(table, found, line, cells)
    if refusals and not has_text:
        raise refusals[0]
    yield from other_rows


def _record(table: Table, found: _Columns, line: int, cells: list[str]) -> Record:
    width = len(found.labels) or table.width
    if table.delimiter and any(map(str.strip, cells[width:])):
        # The text has a bare delimiter. Only in the last column is it plain where the text ends.
        if found.text < width - 1:
            return Start(line=line, fault="extra_cells"), ""
        cells = [*cells[: found.text], table.delimiter.join(cells[found.text :])]
    if found.text >= len(cells):
        is_bare_text = table.delimiter and len(cells) == 1 and " " in cells[0].strip()
        return (
            (Start(line=line), cells[0])
            if is_bare_text
            else (Start(line=line, fault="no_text"), "")
        )
    fields = {"sheet": table.sheet} if table.sheet else {}
    for index, cell in enumerate(cells):
        if index != found.text and (value := cell.strip()):
            label = _cell(found.labels, index)
            fields[label if label and label not in fields else str(index + 1)] = value
    name = "" if found.name is None else _cell(cells, found.name)
    return Start(name, line, fields=fields), cells[found.text]


def _find_columns(
    table: Table, sample: Sequence[Row], columns: str | None, language: Language
) -> _Columns:
    rows = [[cell.strip() for cell in cells] for _, cells in sample]
    text_keys, name_keys = record_keys(columns)
    header = _header_with(rows, {key for key in text_keys if not key.isdecimal()})
    labels = _labels(rows, header)
    text = _position(labels, text_keys)
    if text is None and columns:
        raise UnsuitableError(
            "no-text-column",
            "{file} has no column {column}; give its name or number",
            file=table.name,
            column=text_keys[0],
        )
    if text is None:
        text = _column_of_prose(rows, table, language)
    if header < 0:
        header = _header_above_prose(rows, text)
        labels = _labels(rows, header)
    return _Columns(header, labels, text, _position(labels, name_keys))


def _header_with(rows: list[list[str]], keys: set[str]) -> int:
    """Return the place of a first row that has one of some labels, or else -1."""
    for place, row in enumerate(rows[:_HEADER_ROWS]):
        for column, cell in enumerate(row):
            # Further down, `text` may be a value, as of a column `type`.
            is_value = place and (
                any(len(other.split()) > _WORDS_PER_TEXT for other in row)
                or any(_cell(below, column) == cell and below != row for below in rows[place:])
            )
            if cell.lower() in keys and not is_value:
                return place
    return -1


def _labels(rows: list[list[str]], header: int) -> list[str]:
    if header < 0:
        return []
    labels, below = rows[header], rows[header + 1 :]
    # R gives no label to the column that numbers the rows.
    is_numbered = all(len(row) == len(labels) + 1 and row[0].isdecimal() for row in below)
    return [""] * (is_numbered and len(below) >= _ROWS_TO_TRUST_WIDTH) + labels


def _header_above_prose(rows: list[list[str]], text: int) -> int:
    """Return the place of a first full row of labels, such as `review,score`, or else -1."""
    filled = sorted(sum(map(bool, row)) for row in rows)[len(rows) // 2]
    # A title leaves cells empty, but so may a header. No header is below the first full row.
    full = (at for at, row in enumerate(rows[:_HEADER_ROWS]) if sum(map(bool, row)) >= filled)
    for place in reversed(range(next(full, 0) + 1)):
        row, below = rows[place], [_cell(other, text) for other in rows[place + 1 :]]
        is_labels = _cell(row, text) and all(_LABEL.fullmatch(cell) for cell in row if cell)
        if is_labels and 2 * sum(map(bool, map(_LABEL.fullmatch, below))) < len(below):
            return place
    return -1


def _position(labels: list[str], keys: Sequence[str]) -> int | None:
    lowered = [label.lower() for label in labels]
    for key in keys:
        if key in lowered:
            return lowered.index(key)
        if key.isdecimal() and int(key) > 0:
            return int(key) - 1
    return None


def _column_of_prose(rows: list[list[str]], table: Table, language: Language) -> int:
    """Return the only column that has sentences of the language."""
    width = table.width or max(map(len, rows))
    columns = [[_cell(row, index) for row in rows] for index in range(width)]
    own = [at for at in range(width) if language.recognition.foreign_share(columns[at]) < 0.5]
    found = [at for at in own if _is_prose(columns[at], language)] or [
        at for at in own if _has_short_sentences(columns[at], language)
    ]
    if len(found) != 1:
        raise UnsuitableError(
            "unclear-text-column",
            "{file} is a table with {count} columns of text in the language `{language}`; choose "
            "one by name or number with --columns, or read whole lines with --format text",
            file=table.name,
            count=len(found),
            language=language.code,
        )
    return found[0]


def _is_prose(cells: list[str], language: Language) -> bool:
    recognition = language.recognition
    if language.is_spaced:
        words = sum(word.isalpha() for cell in cells for word in cell.split())
    else:
        words = sum(len(recognition.letter.findall(cell)) for cell in cells) // 2
    is_long = words >= _WORDS_PER_TEXT * sum(map(bool, cells)) > 0
    return is_long and (recognition.has_common_words(cells) or not recognition.knows_words)


def _has_short_sentences(cells: list[str], language: Language) -> bool:
    """Recognise the start of a list that is sorted by length, as Tatoeba's are."""
    stops = language.spelling.full_stops
    return 2 * sum(cell[:1].isalpha() and cell.endswith(stops) for cell in cells) > len(cells)


def _cell(cells: list[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""
