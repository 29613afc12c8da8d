"""The rows of a table as pairs."""

from collections.abc import Iterator
from itertools import chain, dropwhile

from xgrasp.readers.bitext.columns import choose_columns
from xgrasp.readers.bitext.language_tags import tag_in_name
from xgrasp.readers.bitext.pairs import MALFORMED, Pair, ReadOptions
from xgrasp.readers.files.opening import Notice
from xgrasp.readers.tables.headers import find_header
from xgrasp.readers.tables.table import Row, Table, take_sample

_LONGEST_LABEL = 30


def pairs_of_table(
    table: Table, input: str, options: ReadOptions, notice: Notice
) -> Iterator[Pair]:
    """Yield a pair for every row below the header, with the row's other cells as its fields.

    Blank rows give pairs too, so that a file with a line for each pair keeps in step.
    """
    rows = iter(table.rows)
    sample, labels = _split_header(table, take_sample(rows), options, notice)
    source, target = choose_columns(table, sample, labels, options, notice)
    tags = (
        _tag_of(source, labels, sample, *options.languages),
        _tag_of(target, labels, sample, *options.languages[::-1]),
    )
    needed = max(source, target) + 1
    width = table.width and max(table.width, needed, len(labels))
    common = {"sheet": table.sheet} if table.sheet else None
    keys: list[tuple[int, str]] = []
    is_record, faults, first_fault = table.has_records, 0, 0
    for line, cells in chain(sample, rows):
        if len(cells) == needed == 2:
            yield Pair(cells[source], cells[target], input, line, common, None, tags, is_record)
        elif len(cells) >= needed and not (width and "".join(cells[width:]).strip()):
            if len(cells) > len(keys) + 2:
                keys = _field_keys(table, labels, len(cells), (source, target))
            fields = {key: cells[at] for at, key in keys if at < len(cells) and cells[at]}
            fields |= common or ()
            yield Pair(cells[source], cells[target], input, line, fields, None, tags, is_record)
        else:
            if text := " ".join(cells).strip():
                faults, first_fault = faults + 1, first_fault or line
            reason = MALFORMED if len(cells) >= needed else None
            yield Pair(text, "", input, line, common, reason, tags, is_record)
    if faults:
        notice(
            f"{table.name}, line {first_fault}: expected a source and a target, in as many cells "
            f"as on the other lines; left out ({faults:,} in all)."
        )


def _split_header(
    table: Table, sample: list[Row], options: ReadOptions, notice: Notice
) -> tuple[list[Row], list[str]]:
    """Return the sample's rows below any header, and the columns' labels."""
    if table.labels is not None:
        return sample, table.labels
    names = [column for column in options.named_columns if not column.isdecimal()]
    if options.tokens == "verbatim" and not names:
        return sample, []
    filled = list(dropwhile(lambda row: not any(row[1]), sample))
    header = find_header(filled, options.languages, names)
    if header is None:
        return sample, []
    line, labels = filled[header]
    if any(sum(map(bool, cells)) > 1 for _, cells in filled[:header]):
        notice(f"{table.name}: the lines above the header, on line {line}, are taken for a title.")
    return filled[header + 1 :], labels


def _tag_of(place: int, labels: list[str], sample: list[Row], language: str, other: str) -> str:
    """Return a language's tag from its column's label, or from a column that only repeats it."""
    filled = (cells for _, cells in sample if any(cells))
    columns = map(set, zip(*filled, strict=False))
    names = [*labels[place : place + 1], *(cells.pop() for cells in columns if len(cells) == 1)]
    tags = (tag_in_name(name, language, other) for name in names if len(name) <= _LONGEST_LABEL)
    return next(filter(None, tags), "")


def _field_keys(
    table: Table, labels: list[str], width: int, sides: tuple[int, int]
) -> list[tuple[int, str]]:
    """Return the place and a distinct name of each column beside the two sides."""
    places: dict[str, int] = {}
    for place in range(width):
        key = table.notes.get(place) or "".join(labels[place : place + 1]).strip()
        if place not in sides:
            places[key if key and key not in places else f"column {place + 1}"] = place
    return [(place, key) for key, place in places.items()]
