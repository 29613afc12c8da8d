"""From the words on a page to columns of lines. Distances are measured in font sizes."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_GUTTER = 0.9
_LINES_BESIDE_A_GUTTER = 3
_WIDEST_LABEL = 6
"""A list's numbers stand beside a gutter too, but are no column."""
_LARGEST_STEP = 4
_OPEN_COLUMNS = 4
_MOST_COLUMNS_TO_SORT = 40
"""A page with more is a table or a form."""


class Word(NamedTuple):
    """A word, or a run of a script that has no spaces."""

    text: str
    left: float
    right: float
    baseline: float
    size: float


class Line(NamedTuple):
    """A line of one column."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    first_width: float
    """That of its first word, which did not fit on the line before if the paragraph goes on."""


def lines_of(rows: list[list[Word]]) -> list[Line]:
    """Return a page's lines. A row that is drawn across several columns is cut at the gutters."""
    rows = list(map(_without_note_marks, _rejoined(rows)))
    # A wide space in justified text does not end at the same place on several lines.
    edges = Counter(
        round(word.left)
        for row in rows
        for before, word in pairwise(row)
        if _is_apart(before, word)
    )
    lines = []
    for row in rows:
        first = 0
        for place, (before, word) in enumerate(pairwise(row), 1):
            if (
                _is_apart(before, word)
                and edges[round(word.left)] >= _LINES_BESIDE_A_GUTTER
                and word.left - row[first].left > _WIDEST_LABEL * word.size
            ):
                lines.append(_line(row[first:place]))
                first = place
        lines.append(_line(row[first:]))
    return lines


def columns_of(lines: list[Line]) -> list[list[Line]]:
    """Put each line under the one above it."""
    columns: list[list[Line]] = []
    for line in lines:
        for column in reversed(columns[-_OPEN_COLUMNS:]):
            above = column[-1]
            is_below = 0.5 * line.size < line.baseline - above.baseline < _LARGEST_STEP * line.size
            if is_below and line.left < above.right + line.size * 2 and above.left < line.right:
                column.append(line)
                break
        else:
            columns.append([line])
    return _in_reading_order(columns)


def _in_reading_order(columns: list[list[Line]]) -> list[list[Line]]:
    """Put a column after those above it and those on its left, and else keep the order drawn."""
    if len(columns) > _MOST_COLUMNS_TO_SORT:
        return columns
    # A title or a short last line does not show where a column is.
    spans = [
        (median(line.left for line in column), median(line.right for line in column))
        for column in columns
    ]

    def is_before(first: int, second: int) -> bool:
        upper, lower = columns[first], columns[second]
        if spans[first][1] <= spans[second][0]:
            return (
                upper[0].baseline <= lower[-1].baseline and lower[0].baseline <= upper[-1].baseline
            )
        return spans[first][0] < spans[second][1] and upper[-1].baseline < lower[0].baseline

    places = range(len(columns))
    waiting = {
        place: {other for other in places if is_before(other, place)} - {place} for place in places
    }
    ordered = []
    while waiting:
        place = min(waiting, key=lambda each: not waiting[each].isdisjoint(waiting))
        ordered.append(columns[place])
        del waiting[place]
    return ordered


def _rejoined(rows: list[list[Word]]) -> Iterator[list[Word]]:
    """Join the rows that PDFium parts at a raised or lowered character."""
    held: list[Word] = []
    for row in rows:
        if held:
            last, word = held[-1], row[0]
            size = max(last.size, word.size)
            if abs(word.baseline - last.baseline) < 0.6 * size and word.left > last.right - size:
                held += row
                continue
            yield held
        held = list(row)
    yield from filter(None, [held])


def _without_note_marks(row: list[Word]) -> list[Word]:
    """Drop the small raised numbers that refer to notes. One after a digit is a power."""
    usual = max(row, key=lambda word: (not word.text.isdecimal(), len(word.text)))
    return [
        word
        for before, word in zip([None, *row], row, strict=False)
        if not word.text.isdecimal()
        or word.size >= usual.size
        or usual.baseline - word.baseline <= 0.2 * usual.size
        or (before and before.text[-1].isdigit())
    ]


def _is_apart(before: Word, word: Word) -> bool:
    return word.left - before.right > _GUTTER * word.size


def _line(words: list[Word]) -> Line:
    longest, first = max(words, key=lambda word: len(word.text)), words[0]
    return Line(
        " ".join(word.text for word in words),
        min(word.left for word in words),
        max(word.right for word in words),
        longest.baseline,
        max(
            median(word.size for word in words),
            longest.size,
            words[-1].size * words[-1].text.isalpha(),
        ),
        # Text without spaces may break after any character.
        first.right - first.left if first.text[0] < "\u2e80" else 2 * first.size,
    )
