"""What the readers of every bitext format take and give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from xgrasp.errors import UsageError
from xgrasp.languages import Language, get_language
from xgrasp.readers.files.other_kinds import UnsuitableError

Fields = Mapping[str, str]
Tags = tuple[str, str]

UNTRANSLATED = "untranslated"
"""The reason for leaving out an entry that has no finished translation."""
MALFORMED = "malformed"
"""The reason for leaving out a row whose cells cannot be told apart."""
UNMATCHED, DOUBTFUL = "unmatched", "doubtful"
"""The reasons for leaving out a sentence that has no translation, and a group with a low score."""


@dataclass(frozen=True)
class ReadOptions:
    """How to read a bitext. What is None is found from the file."""

    src_lang: str
    tgt_lang: str
    format: str | None = None
    encoding: str | None = None
    columns: str | None = None
    tokens: Literal["raw", "pretokenized", "verbatim"] = "raw"
    may_swap: bool = True
    """Whether the target may come first in a file. Given links would then point the wrong way."""
    documents: bool = False
    """Whether plain text is running text, as a document always is, and not line-parallel."""
    builtin_dictionary: bool = True
    """Whether the sentence aligner may use the languages' dictionary."""

    @property
    def languages(self) -> tuple[str, str]:
        """The codes of the source language and the target language."""
        return self.src_lang, self.tgt_lang

    @property
    def sides(self) -> tuple[Language, Language]:
        """The source language and the target language."""
        return get_language(self.src_lang), get_language(self.tgt_lang)

    @property
    def named_columns(self) -> list[str]:
        """The source's and the target's number or name, if `columns` is given."""
        if self.columns is None:
            return []
        names = [name.strip() for name in self.columns.split(",")]
        if len(names) != 2 or not all(names) or names[0] == names[1]:
            raise UsageError(
                "not-two-columns",
                "--columns takes the source's and the target's, as in 2,1 or zh,en",
            )
        return names


@dataclass(slots=True)
class Pair:
    """A record of an input: a text and its translation, and where they are from."""

    source: str
    target: str
    input: str
    """The file's name under the folder or archive that was named; never an absolute path."""
    line: int
    fields: Fields | None = None
    """What else the file says of the pair, such as an id or a date."""
    left_out: str | None = None
    """Why the reader holds that the pair must not be stored."""
    tags: Tags = ("", "")
    """The full language tags that the file declares for the two sides, such as zh-TW."""
    is_record: bool = False
    """Whether `line` counts the records of a JSON document, and not lines or rows."""

    @property
    def file(self) -> str:
        """The input, and the sheet if there are several."""
        sheet = self.fields and self.fields.get("sheet")
        return f"{self.input} (sheet {sheet})" if sheet else self.input


def untranslated(input: str, line: int) -> Pair:
    """Return what stands for an entry that has no finished translation."""
    return Pair("", "", input, line, left_out=UNTRANSLATED)


class NoBitextError(UnsuitableError):
    """A file or sheet holds no parallel text in the two languages. Others beside it may."""


class NoSuchColumnError(UsageError, NoBitextError):
    """A file or sheet lacks a column that the user named."""


def wrong_languages(name: str, options: ReadOptions, found: list[str]) -> NoBitextError:
    """Return the error for a file of other languages, showing the tags or texts `found` in it."""
    return NoBitextError(
        "wrong-languages",
        "{file} is not in {source} and {target} (it has {found}); "
        "name its languages with --src-lang and --tgt-lang",
        file=name,
        source=options.src_lang,
        target=options.tgt_lang,
        found=", ".join(found),
    )


def no_pairs(name: str) -> NoBitextError:
    """Return the error for a file or sheet with nothing in it."""
    return NoBitextError("no-pairs", "{file} has no sentence pairs: it is empty", file=name)
