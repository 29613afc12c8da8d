"""Documents in one column of a table: a spreadsheet of texts, or numbered sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from xgrasp.errors import DataError
from xgrasp.languages.scripts import LEAST_ENGLISH_SHARE, english_share
from xgrasp.readers.corpus.records import NotACorpusError, record_keys, record_line
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.rows import read_rows

_SAMPLED_ROWS = 100
_HEADER_ROWS = 5
_WORDS_A_TEXT = 3
_SENTENCE = re.compile(r"[A-Z][ -~’]*[.!?]")
_CELLS = re.compile(r"[^\t]+\t.*\S \S")


def has_columns(head: str) -> bool:
    """Say whether each line has a tab and then words, as Leipzig's and Tatoeba's files do."""
    lines = list(filter(None, head.split("\n")))[:_SAMPLED_ROWS]
    return len(lines) > 1 and 10 * sum(bool(_CELLS.match(line)) for line in lines) > 9 * len(lines)


def table_as_lines(file: InputFile, columns: str | None) -> Iterator[str]:
    """Yield a line of JSON for each row."""
    rows = read_rows(file)
    sample = list(islice(rows, _SAMPLED_ROWS))
    text_keys, name_keys = record_keys(columns)
    first, labels = _header([cells for _, cells in sample], text_keys)
    text, name = _position(labels, text_keys), _position(labels, name_keys)
    if text is None and columns:
        raise DataError(f"{file.name} has no column {text_keys[0]}; give its name or number")
    if text is None:
        text = _column_of_prose([cells for _, cells in sample], file.name)
    for line, cells in chain(sample[first:], rows):
        own_name = "" if name is None else _cell(cells, name)
        yield record_line(_cell(cells, text), own_name or f"{file.name}:{line}")


def _header(rows: list[list[str]], text_keys: Sequence[str]) -> tuple[int, list[str]]:
    """Return the number of rows before the data, and the columns' labels if there are any."""
    for number, cells in enumerate(rows[:_HEADER_ROWS], 1):
        labels = [cell.lower() for cell in cells]
        if any(key in labels and not key.isdecimal() for key in text_keys):
            return number, labels
    return 0, []


def _position(labels: list[str], keys: Sequence[str]) -> int | None:
    for key in keys:
        if key in labels:
            return labels.index(key)
        if key.isdecimal() and int(key) > 0:
            return int(key) - 1
    return None


def _column_of_prose(rows: list[list[str]], file: str) -> int:
    """Return the only column that has English sentences."""
    width = max(map(len, rows), default=0)
    columns = [[_cell(row, index) for row in rows] for index in range(width)]
    found = [index for index, cells in enumerate(columns) if _is_prose(cells)] or [
        index for index, cells in enumerate(columns) if _has_short_sentences(cells)
    ]
    if len(found) != 1:
        raise NotACorpusError(
            f"{file} is a table with {len(found)} columns of English text; choose one by name or "
            "number with --columns, or read whole lines with --format text"
        )
    return found[0]


def _is_prose(cells: list[str]) -> bool:
    words = sum(len(cell.split()) for cell in cells)
    return words >= _WORDS_A_TEXT * len(cells) and english_share(cells) > LEAST_ENGLISH_SHARE


def _has_short_sentences(cells: list[str]) -> bool:
    """Recognise the start of a list that is sorted by length, as Tatoeba's are."""
    return 2 * sum(bool(_SENTENCE.fullmatch(cell)) for cell in cells) > len(cells)


def _cell(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""
