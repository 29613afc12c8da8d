"""What the readers of every bitext format take and give."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from xgrasp.errors import DataError, UsageError
from xgrasp.readers.tables.table import Row as Row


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


@dataclass(slots=True)
class Pair:
    """A record of an input: a text and its translation, and where they are from."""

    source: str
    target: str
    input: str
    """The file's name under the folder or archive that was named; never an absolute path."""
    line: int
    fields: Mapping[str, str] | None = None
    """What else the file says of the pair, such as an id or a date."""
    left_out: str | None = None
    """Why the reader holds that the pair must not be stored."""
    tags: tuple[str, str] = ("", "")
    """The full language tags that the file declares for the two sides, such as zh-TW."""
    is_record: bool = False
    """Whether `line` counts the records of a JSON document, and not lines or rows."""

    @property
    def file(self) -> str:
        """The input, and the sheet if there are several."""
        sheet = self.fields and self.fields.get("sheet")
        return f"{self.input} (sheet {sheet})" if sheet else self.input

    def __iter__(self) -> Iterator[Any]:
        return iter((self.source, self.target, self.input, self.line))


class Untranslated(Pair):
    """An entry of a translation memory or catalogue that lacks one of the two languages."""

    __slots__ = ()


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
