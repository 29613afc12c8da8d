"""The layout of a file that has a token a line, found from its start."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from xgrasp.errors import DataError
from xgrasp.languages import Language
from xgrasp.readers.corpus.vertical.roles import ROLES, columns_of, find_roles, tag_column

TEXT_MARK = re.compile(r"(?:@@|##)([0-9]+)")
"""The token with which COCA and its sister corpora start a text."""
LEMPOS = re.compile(r".+-[a-z]")

SentenceMarks = Literal["element", "blank", "punctuation"]

_LINES_TO_TELL, _SAMPLED_LINES = 300, 2000
_MOST_SPACES = 10
_QUOTED = re.compile(r'"\w+"\t"')
_MARKUP = re.compile(r"<[A-Za-z/?!][^\t]*>")


@dataclass(frozen=True)
class Layout:
    """What a file's columns hold, counted from 0, and what its markup tells."""

    separator: str
    word: int
    tag: int | None
    lemma: int | None
    chunk: int | None
    tagset: str | None
    """None if there are no tags, or they are of no tagset that is known."""
    lempos: bool
    """Whether lemmas end in a part of speech, as in `play-v`."""
    has_text_marks: bool
    """Whether it has `TEXT_MARK`, and so COCA's other tokens that are not words."""
    sentence_marks: SentenceMarks
    """What ends a sentence."""
    has_glue: bool = False
    """Whether `<g/>` marks the places that had no space."""
    has_header: bool = False
    inline_width: int = 0
    """In a file of `word/TAG`, the number of parts that a token has; else 0."""
    is_wrapped: bool = False
    """In such a file, whether a sentence may run over several lines."""


def looks_vertical(head: str, language: Language) -> bool:
    """Say whether the start of a file has a token a line, with tags or in `<s>` elements."""
    lines = _sample(head, _LINES_TO_TELL)
    rows = _rows(lines, "\t")
    in_sentences = "</s>" in lines and 10 * sum(" " in row[0] for row in rows) <= len(rows)
    return in_sentences or _separator(lines, language) is not None


def names_roles(names: str | None) -> bool:
    """Say whether `--columns` describes a tagged file."""
    return any(ROLES.get(name.strip().lower()) == "word" for name in (names or "").split(","))


def vertical_layout(head: str, names: str | None, file: str, language: Language) -> Layout:
    """Return the layout of the file that starts with `head`; `names` is `--columns`."""
    lines = _sample(head, _SAMPLED_LINES)
    separator = _separator(lines[:_LINES_TO_TELL], language) or "\t"
    if separator in ",;" or _QUOTED.match(lines[0]):
        raise DataError(
            "tagged-csv",
            "{file} has tagged words as CSV; save it with tabs and without quoting",
            file=file,
        )
    rows = _rows(lines, separator)
    stops = sum(not set(row).isdisjoint(language.spelling.full_stops) for row in rows)
    marks: SentenceMarks = "punctuation"
    if "</s>" in lines or "</sentence>" in lines:
        marks = "element"
    # Blank lines that part only paragraphs leave sentence ends within them.
    elif "" in lines and 2 * lines.count("") >= stops:
        marks = "blank"
    return replace(
        layout_of(rows, separator, marks, names, file, language),
        has_glue="<g/>" in lines or "<g />" in lines,
        has_header=_is_header(head),
    )


def layout_of(
    rows: list[list[str]],
    separator: str,
    marks: SentenceMarks,
    names: str | None,
    file: str,
    language: Language,
) -> Layout:
    """Return the layout that the cells of some tokens show."""
    columns = columns_of(rows)
    roles = find_roles(columns, names, file, language)
    cells = {role: columns[index] if columns else () for role, index in roles.items()}
    lemmas, words = cells.get("lemma", ()), ("".join(row[roles["word"] :][:1]) for row in rows)
    return Layout(
        separator,
        roles["word"],
        roles.get("tag"),
        roles.get("lemma"),
        roles.get("chunk"),
        language.other_tagsets.find(cells.get("tag", ())),
        lempos=2 * sum(bool(LEMPOS.fullmatch(lemma)) for lemma in lemmas) > len(lemmas),
        has_text_marks=any(map(TEXT_MARK.fullmatch, words)),
        sentence_marks=marks,
    )


def _sample(head: str, count: int) -> list[str]:
    lines = head.strip().split("\n", count)[_is_header(head) : count]
    return [line.strip() for line in lines] or [""]


def _is_header(head: str) -> bool:
    """Say whether the first line names the columns, as in `word tag lemma`."""
    roles = {ROLES.get(name) for name in head.partition("\n")[0].lower().split()}
    return "word" in roles and len(roles - {None}) > 1


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    return [line.split(separator) for line in lines if line and not _MARKUP.fullmatch(line)]


def _separator(lines: list[str], language: Language) -> str | None:
    """Return the character that parts the lines into single words and their tags, if any does."""
    is_prose = 2 * sum(line.count(" ") > _MOST_SPACES for line in lines) > sum(map(bool, lines))
    for separator in "" if is_prose else "\t ,;":
        rows = [[cell.strip('"') or cell for cell in row] for row in _rows(lines, separator)]
        columns = columns_of(rows)
        spaced = [10 * sum(" " in cell for cell in cells) > len(cells) for cells in columns]
        if len(columns) < 2 or spaced[0] or (tag := tag_column(columns, language)) is None:
            continue
        # A table of sentences may have a column of codes too. Short sentences are parted by spaces
        # too, but seldom all into as many words.
        is_varied = len(set(columns[tag])) > 2
        is_known = language.other_tagsets.find(columns[tag]) is not None
        is_regular = len(rows) > 2 and 10 * sum(len(row) != len(columns) for row in rows) < len(
            rows
        )
        if separator == "\t":
            if not any(spaced) or (is_varied and is_known):
                return separator
        elif is_regular and is_varied and is_known:
            return separator
    return None
