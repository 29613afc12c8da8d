"""What every tabular format is read as."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

Row = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""

_SAMPLE_ROWS = 2000
_SAMPLE_CHARACTERS = 1 << 20


@dataclass(frozen=True)
class Table:
    """The rows of a delimited file, a sheet or a JSON file. They can be read once."""

    name: str
    """What messages call it."""
    rows: Iterable[Row]
    labels: list[str] | None = None
    """The columns' names, where the format keeps them apart. Else a header is among the rows."""
    sheet: str = ""
    """The sheet's title, in a workbook that has several."""
    delimiter: str = ""
    width: int = 0
    """The number of cells in most rows of a delimited file; 0 in other formats."""
    notes: Mapping[int, str] = field(default_factory=dict)
    """The columns that the format declares to be something other than text, with their names."""
    has_records: bool = False
    """Whether rows are numbered as the records of a JSON document, and not by line."""


def take_sample(rows: Iterator[Row]) -> list[Row]:
    """Take the first rows, enough to judge a table by."""
    sample, size = [], 0
    for row in rows:
        sample.append(row)
        size += sum(map(len, row[1])) + len(row[1])
        if len(sample) == _SAMPLE_ROWS or size > _SAMPLE_CHARACTERS:
            break
    return sample
