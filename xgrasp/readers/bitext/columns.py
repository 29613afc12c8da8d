"""Finding the two columns of a table that are the bitext."""

import re
import statistics
from collections.abc import Sequence

from xgrasp.errors import DataError
from xgrasp.languages import Language
from xgrasp.languages.scripts import LETTER
from xgrasp.readers.bitext.orientation import has_both_languages, target_comes_first
from xgrasp.readers.bitext.pairs import (
    NoBitextError,
    NoSuchColumnError,
    ReadOptions,
    no_pairs,
    wrong_languages,
)
from xgrasp.readers.files.opening import Notice, unheard
from xgrasp.readers.tables.headers import MAX_COLUMNS, SOURCE, TARGET, indirectness, meaning_of
from xgrasp.readers.tables.table import Row, Table

Columns = dict[int, list[str]]
"""Samples of some columns, by their number from 0."""

_LEAST_AGREEMENT, _LEAST_LEAD = 0.5, 0.25
"""How well two columns' lengths must correlate, and how much better than any other two."""
_LEAST_SHARE_FILLED = 0.75
_METADATA = re.compile(r"CC-BY .*Attribution.*|https?://\S+|[!-~]*[\d_][!-~]*|\d[-\d:./ TZ+]+")


def choose_columns(
    table: Table, sample: list[Row], labels: list[str], options: ReadOptions, notice: Notice
) -> tuple[int, int]:
    """Return the source's and the target's column, by the user's word, the labels or the rows."""
    name = table.name
    rows = [cells for _, cells in sample if any(map(str.strip, cells))]
    if not rows:
        raise no_pairs(name)
    width = max(map(len, rows))
    if width < 2:
        raise NoBitextError(
            "one-column",
            "{file} has one column, where a line should be source<TAB>target or "
            "source ||| target; give two line-parallel files with --src and --tgt, "
            "or running text with --documents",
            file=name,
        )
    if options.columns is not None:
        source, target = (_find(name, column, labels, width) for column in options.named_columns)
        return source, target
    if table.width > 1:
        width = min(width, max(table.width, len(labels)))
    texts = [place for place in range(min(width, MAX_COLUMNS)) if place not in table.notes]
    columns = _sample_columns(rows, texts)
    # A column headed EN-US may only repeat that tag, with the text in the next one.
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
            return _orient(name, sides, options, notice if width > 2 else unheard)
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
    raise NoSuchColumnError(
        "no-such-bitext-column",
        "--columns: {file} has no column {column}, only {columns}",
        file=name,
        column=column,
        columns=", ".join([f"1 to {width}", *filter(None, labels[:MAX_COLUMNS])]),
    )


def _repeats(label: str, cells: list[str]) -> bool:
    """Say whether a column has nothing but its own label."""
    return set(cells) - {""} == {label.lstrip("%")}


def _check_labels(name: str, meanings: list[str | None], options: ReadOptions) -> None:
    named = {meaning for meaning in meanings if meaning and len(meaning) == 2}
    if len(named) > 1 and not named >= set(options.languages):
        raise wrong_languages(name, options, sorted(named))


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
        for language, other in (options.sides, options.sides[::-1])
    )
    sources, targets = _fullest(columns, sources), _fullest(columns, targets)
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
        raise wrong_languages(
            name, options, [repr(cells[0][:30]) for cells in columns.values()][:4]
        )
    if len(ranked) > 1 and ranked[0][0] < max(_LEAST_AGREEMENT, ranked[1][0] + _LEAST_LEAD):
        places = ", ".join(str(place + 1) for place in sorted({*sources, *targets}))
        # Where lengths say little, the sides most likely come before any notes.
        best = (
            ranked[0]
            if ranked[0][0] >= _LEAST_AGREEMENT
            else min(ranked, key=lambda each: each[1:])
        )
        source, target = sorted(best[1:], key=lambda place: place not in sources)
        raise DataError(
            "ambiguous-columns",
            "{file}: columns {columns} could all be {source} or {target}; "
            "name the source and the target, as in --columns {example}",
            file=name,
            columns=places,
            source=options.src_lang,
            target=options.tgt_lang,
            example=f"{source + 1},{target + 1}",
        )
    return {place: columns[place] for place in ranked[0][1:]}


def _count_filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _is_filled(cells: list[str]) -> bool:
    return _count_filled(cells) * 5 > len(cells)


def _fullest(columns: Columns, places: list[int]) -> list[int]:
    """Set aside columns that only some rows fill, as notes do, if two others are full."""
    counts = {place: _count_filled(cells) for place, cells in columns.items()}
    least = _LEAST_SHARE_FILLED * sorted(counts.values())[-2:][0]
    return [place for place in places if counts[place] >= least] or places


def _is_text(cells: list[str]) -> bool:
    """Tell text from numbers, ids, addresses and one value repeated."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    texts = [cell for cell in filled if LETTER.search(cell) and not _METADATA.fullmatch(cell[:200])]
    return len(texts) * 4 > len(filled) and (len(filled) == 1 or len(set(texts)) > 1)


def _columns_in(columns: Columns, language: Language, other: Language) -> list[int]:
    """Return the columns in a language, by their script and, where known, by common words."""
    own = language.recognition
    places = [place for place, cells in columns.items() if own.share_written(cells, other) >= 0.5]
    judge = own if own.knows_words else other.recognition
    worded = [place for place in places if judge.has_common_words(columns[place]) == (judge is own)]
    return worded or places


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
