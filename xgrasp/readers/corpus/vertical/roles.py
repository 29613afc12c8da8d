"""Finds which of a tagged file's columns hold the word, its tag, its lemma and its chunk."""

import re

from xgrasp.errors import DataError, UsageError
from xgrasp.languages import Language

Column = tuple[str, ...]

ROLES = {"word": "word", "form": "word", "tag": "tag", "pos": "tag"}
ROLES |= {"lemma": "lemma", "lempos": "lemma", "chunk": "chunk"}

_LABEL = re.compile(r"O|[BI]-\w+")
_NUMBER = re.compile(r"\d[\d\s.,]*(?:E\+\d+)?")
_TAG = re.compile(r"[!-~]{1,24}")
_ROWS_TO_TELL_TAGS = 50
_USES_PER_TAG = 3
_MOST_NUMBERS = 0.9


def columns_of(rows: list[list[str]]) -> list[Column]:
    """Return the columns that most rows have."""
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    return list(zip(*(row[:width] for row in rows if len(row) >= width), strict=True))


def find_roles(
    columns: list[Column], names: str | None, file: str, language: Language
) -> dict[str, int]:
    """Return the column of each role that has one. `names` is `--columns`."""
    if names:
        return _named_roles(names, len(columns), file)
    tag = tag_column(columns, language)
    plain = [index for index, cells in enumerate(columns) if index != tag and _has_words(cells)]
    roles = {"word": min(plain, default=0)} | ({} if tag is None else {"tag": tag})
    others = [index for index in range(len(columns)) if index not in roles.values()]
    likeness = {index: _likeness(columns[roles["word"]], columns[index]) for index in others}
    if any(likeness.values()):
        word, lemma = roles["word"], max(likeness, key=likeness.__getitem__)
        if _likeness(columns[lemma], columns[word]) > likeness[lemma]:
            word, lemma = lemma, word
        roles |= {"word": word, "lemma": lemma}
    for index in others:
        cells = columns[index]
        if {"B-NP", "I-NP"} & set(cells) and all(map(_LABEL.fullmatch, cells[:-1])):
            roles.setdefault("chunk", index)
    if tag is None and len(roles) < len(columns) and language.is_analysed:
        raise DataError(
            "unknown-tags",
            "{file} has no column of tags that xgrasp knows; name the columns, "
            "as in --columns word,tag,lemma, or have it tagged anew with --columns word",
            file=file,
        )
    return roles


def tag_column(columns: list[Column], language: Language) -> int | None:
    """Return the column of tags; of several, the one nearest to the language's own."""
    if len(columns) < 2:
        return None
    tagsets = language.other_tagsets
    # The first column is most likely the words, and punctuation is in every tagset.
    known = [
        (not index, tagsets.names.index(tagset), index)
        for index, cells in enumerate(columns)
        if any(cell[:1].isalpha() for cell in cells) and (tagset := tagsets.find(cells))
    ]
    return min(known)[2] if known else _unknown_tag_column(columns)


def _unknown_tag_column(columns: list[Column]) -> int | None:
    """Tell tags by their being a few short codes, beside words that are more varied."""
    variety = [len(set(cells)) if _has_words(cells) else 0 for cells in columns]
    rows = len(columns[0])
    if rows < _ROWS_TO_TELL_TAGS or not any(cell.isalpha() for cells in columns for cell in cells):
        return None
    for index in range(1, len(columns)):
        is_few = 2 < variety[index] < min(rows / _USES_PER_TAG, max(variety[:index]))
        if is_few and all(map(_TAG.fullmatch, columns[index][:-1])):
            return index
    return None


def _named_roles(names: str, width: int, file: str) -> dict[str, int]:
    listed = [name.strip().lower() for name in names.split(",")]
    roles = {ROLES[name]: index for index, name in enumerate(listed) if name in ROLES}
    if "word" not in roles or not set(listed) <= {*ROLES, "-", "_", ""}:
        raise UsageError(
            "bad-tagged-columns",
            "--columns names a tagged file's columns in order, as word, tag, lemma, chunk, "
            "or - for one to pass over, and must have word; not {columns}",
            columns=names,
        )
    if 0 < width <= max(roles.values()):
        raise DataError(
            "too-few-tagged-columns",
            "{file} has {count} columns, fewer than --columns {columns} names",
            file=file,
            count=width,
            columns=names,
        )
    return roles


def _has_words(cells: Column) -> bool:
    numbers = sum(map(bool, map(_NUMBER.fullmatch, cells)))
    return numbers <= _MOST_NUMBERS * len(cells) and not all(map(_LABEL.fullmatch, cells))


def _likeness(words: Column, cells: Column) -> int:
    """Score a column as lemmas: they start as their words do, and are often shorter."""
    pairs = [
        (word.lower(), cell.lower())
        for word, cell in zip(words, cells, strict=True)
        if word[:1].isalpha() and cell != "<unknown>"
    ]
    alike = [(word, cell) for word, cell in pairs if word[:2] == cell[:2]]
    if 4 * len(alike) < len(pairs):
        return 0
    return len(alike) + 2 * sum(len(cell) < len(word) or cell[-2:-1] == "-" for word, cell in alike)
