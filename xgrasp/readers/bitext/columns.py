"""Finding the two columns of a table that are the bitext."""

import re
import statistics
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile

from xgrasp.errors import DataError
from xgrasp.languages.scripts import LEAST_ENGLISH_SHARE, LETTER, english_share, share_written_in
from xgrasp.readers.bitext.orientation import has_both_languages, target_comes_first
from xgrasp.readers.bitext.pairs import (
    NoBitextError,
    NoSuchColumnError,
    Pair,
    ReadOptions,
    wrong_languages,
)
from xgrasp.readers.files.opening import Notice
from xgrasp.readers.tables.headers import (
    MAX_COLUMNS,
    SOURCE,
    TARGET,
    find_header,
    indirectness,
    meaning_of,
)
from xgrasp.readers.tables.table import Row, Table, take_sample

Columns = dict[int, list[str]]
"""Samples of some columns, by their number from 0."""

_LEAST_AGREEMENT, _LEAST_LEAD = 0.5, 0.25
"""How well two columns' lengths must correlate, and how much better than any other two."""
_METADATA = re.compile(r"CC-BY .*Attribution.*|https?://\S+|[!-~]*[\d_][!-~]*|\d[-\d:./ TZ+]+")


def pairs_of_table(
    table: Table, input: str, options: ReadOptions, notice: Notice
) -> Iterator[Pair]:
    """Yield a pair for every row below the header. A row without both columns has no target."""
    name, labels, rows = table.name, table.labels, iter(table.rows)
    sample = take_sample(rows)
    names = [column for column in options.named_columns if not column.isdecimal()]
    if labels is None and (names or options.tokens != "verbatim"):
        sample, labels = _below_header(sample, options, names)
    source, target = _choose(name, sample, labels or [], options, notice)
    malformed, first_malformed = 0, 0
    for line, cells in chain(sample, rows):
        try:
            yield Pair(cells[source], cells[target], input, line)
        except IndexError:
            text = " ".join(cells).strip()
            if text:
                malformed, first_malformed = malformed + 1, first_malformed or line
            yield Pair(text, "", input, line)
    if malformed:
        notice(
            f"{name}, line {first_malformed}: expected a source and a target, as on the other "
            f"lines; left out as empty ({malformed:,} in all)."
        )


def _below_header(
    sample: list[Row], options: ReadOptions, names: list[str]
) -> tuple[list[Row], list[str]]:
    filled = list(dropwhile(lambda row: not any(row[1]), sample))
    header = find_header(filled, options.languages, names)
    return (sample, []) if header is None else (filled[header + 1 :], filled[header][1])


def _choose(
    name: str, sample: list[Row], labels: list[str], options: ReadOptions, notice: Notice
) -> tuple[int, int]:
    rows = [cells for _, cells in sample if any(map(str.strip, cells))]
    if not rows:
        raise NoBitextError(f"{name} has no sentence pairs: it is empty")
    width = max(map(len, rows))
    if width < 2:
        raise NoBitextError(
            f"{name} has one column, where a line should be source<TAB>target or "
            "source ||| target; give two line-parallel files with --src and --tgt"
        )
    if options.columns is not None:
        source, target = (_find(name, column, labels, width) for column in options.named_columns)
        return source, target
    columns = _sample_columns(rows, range(min(width, MAX_COLUMNS)))
    # In a Wordfast memory, the column headed EN-US has that tag, and the next one has the text.
    meanings = [
        None if _repeats(label, columns.get(place, [])) else meaning_of(label, options.languages)
        for place, label in enumerate(labels[:MAX_COLUMNS])
    ]
    if options.src_lang != options.tgt_lang and set(options.languages) <= set(meanings):
        source, target = (_labelled(each, labels, meanings) for each in options.languages)
        is_indirect = width > 2 and (indirectness(labels[source]) or indirectness(labels[target]))
        if is_indirect or sum(map(meanings.count, options.languages)) > 2:
            notice(f"Reading {labels[source]} and {labels[target]} of {name}; see --columns.")
        return source, target
    if SOURCE in meanings and TARGET in meanings:
        places = [_labelled(role, labels, meanings) for role in (SOURCE, TARGET)]
        sides = _sample_columns(rows, places)
        first, second = sides.values()
        # A column called "source" may only say where the text is from.
        if width == 2 or (_is_text(first) and has_both_languages(first, second, options)):
            return _orient(name, sides, options, notice if width > 2 else lambda _: None)
    if options.tokens == "verbatim":
        return _orient(name, _sample_columns(rows, (0, 1)), options, notice)
    _check_labels(name, meanings, options)
    return _orient(name, _two_likeliest(name, columns, options), options, notice)


def _labelled(meaning: str, labels: list[str], meanings: list[str | None]) -> int:
    """Return the first of the columns whose label has a meaning most plainly."""
    places = [place for place, own in enumerate(meanings) if own == meaning]
    return min(places, key=lambda place: indirectness(labels[place]))


def _find(name: str, column: str, labels: list[str], width: int) -> int:
    """Return the column with a given number or label. "zh" also finds "translation.zh"."""
    if column.isdecimal() and len(column) < 9 and 1 <= int(column) <= width:
        return int(column) - 1
    for place, label in enumerate(labels):
        if f".{label.strip().lower()}".endswith(f".{column.lower()}"):
            return place
    known = f" ({', '.join(labels[:MAX_COLUMNS])})" if labels else ""
    raise NoSuchColumnError(f"--columns: {name} has no column {column}, only 1 to {width}{known}")


def _repeats(label: str, cells: list[str]) -> bool:
    """Say whether a column has nothing but its own label."""
    return set(cells) - {""} == {label.lstrip("%")}


def _check_labels(name: str, meanings: list[str | None], options: ReadOptions) -> None:
    named = {meaning for meaning in meanings if meaning and len(meaning) == 2}
    if len(named) > 1 and not named >= set(options.languages):
        raise wrong_languages(name, options, f"its columns are {', '.join(sorted(named))}")


def _sample_columns(rows: list[list[str]], places: Sequence[int]) -> Columns:
    return {place: [row[place] if place < len(row) else "" for row in rows] for place in places}


def _two_likeliest(name: str, columns: Columns, options: ReadOptions) -> Columns:
    """Narrow a table to the two columns that translate each other, by one test after another."""
    for test in (_is_filled, _is_text):
        passing = {place: cells for place, cells in columns.items() if test(cells)}
        columns = passing if len(passing) >= 2 else columns
    if len(columns) == 2:
        return columns
    sources, targets = (
        _columns_in(columns, language, other)
        for language, other in (options.languages, options.languages[::-1])
    )
    candidates = sorted({(min(one, two), max(one, two)) for one in sources for two in targets})
    ranked = sorted(
        (
            (_agreement(columns[one], columns[two]), one, two)
            for one, two in candidates
            if one != two
        ),
        reverse=True,
    )
    if not ranked:
        raise wrong_languages(name, options, "no two of its columns are")
    if len(ranked) > 1 and ranked[0][0] < max(_LEAST_AGREEMENT, ranked[1][0] + _LEAST_LEAD):
        places = ", ".join(str(place + 1) for place in sorted({*sources, *targets}))
        source, target = sorted(ranked[0][1:], key=lambda place: place not in sources)
        raise DataError(
            f"{name}: columns {places} could all be {options.src_lang} or {options.tgt_lang}; "
            f"name the source and the target, as in --columns {source + 1},{target + 1}"
        )
    return {place: columns[place] for place in ranked[0][1:]}


def _is_filled(cells: list[str]) -> bool:
    return sum(bool(cell.strip()) for cell in cells) * 5 > len(cells)


def _is_text(cells: list[str]) -> bool:
    """Tell text from numbers, ids, addresses and one value repeated."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    texts = [cell for cell in filled if LETTER.search(cell) and not _METADATA.fullmatch(cell[:200])]
    return len(texts) * 4 > len(filled) and (len(filled) == 1 or len(set(texts)) > 1)


def _columns_in(columns: Columns, language: str, other: str) -> list[int]:
    places = [
        place for place, cells in columns.items() if share_written_in(cells, language, other) >= 0.5
    ]
    english = [place for place in places if english_share(columns[place]) > LEAST_ENGLISH_SHARE]
    if language == "en":
        return english or places
    return [place for place in places if place not in english] or places


def _agreement(first: list[str], second: list[str]) -> float:
    """Return how well two columns' lengths correlate, as a text's and its translation's do."""
    try:
        return statistics.correlation(list(map(len, first)), list(map(len, second)))
    except statistics.StatisticsError:
        return 0.0


def _orient(name: str, sides: Columns, options: ReadOptions, notice: Notice) -> tuple[int, int]:
    first, second = sides
    if target_comes_first(name, sides[first], sides[second], options, notice):
        return second, first
    return first, second
