"""What the readers of every bitext format take and give."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from xgrasp.errors import DataError, UsageError

Row = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""


@dataclass(frozen=True)
class ReadOptions:
    """How to read a bitext. What is None is found from the file."""

    src_lang: str = "zh"
    tgt_lang: str = "en"
    format: str | None = None
    encoding: str | None = None
    columns: str | None = None
    tokens: Literal["raw", "pretokenized", "verbatim"] = "raw"
    may_swap: bool = True
    """Whether the target may come first in a file. Given links would then point the wrong way."""

    @property
    def languages(self) -> tuple[str, str]:
        """The source language and the target language."""
        return self.src_lang, self.tgt_lang

    @property
    def named_columns(self) -> list[str]:
        """The source's and the target's number or name, if `columns` is given."""
        if self.columns is None:
            return []
        names = [name.strip() for name in self.columns.split(",")]
        if len(names) != 2 or not all(names) or names[0] == names[1]:
            raise UsageError("--columns takes the source's and the target's, as in 2,1 or zh,en")
        return names


class Pair(NamedTuple):
    """A text and its translation as they stand in a file. Either may be empty."""

    source: str
    target: str
    file: str
    line: int


class Untranslated(Pair):
    """An entry of a translation memory or catalogue that lacks one of the two languages."""

    __slots__ = ()


@dataclass(frozen=True)
class Table:
    """Rows of cells, of which two columns may be a bitext."""

    name: str
    rows: Iterable[Row]
    labels: list[str] | None = None
    """The columns' names, where the format keeps them apart from the rows."""


class NoBitextError(DataError):
    """A file or sheet holds no parallel text in the two languages. Others beside it may."""


class NoSuchColumnError(UsageError, NoBitextError):
    """A file or sheet lacks a column that the user named."""


def wrong_languages(name: str, options: ReadOptions, found: str) -> NoBitextError:
    """Return the error for a file of other languages, saying what was `found` in it."""
    return NoBitextError(
        f"{name} is not in {options.src_lang} and {options.tgt_lang} ({found}); "
        "name its languages with --src-lang and --tgt-lang"
    )
