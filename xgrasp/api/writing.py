"""The checker of English text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.errors import DataError, QueryError

if TYPE_CHECKING:
    from xgrasp.check.checker import Checker
    from xgrasp.check.results import Check


class WritingTools(ModelBase):
    """Checking English against the corpora."""

    def check(self, text: str, *, thorough: bool = False) -> "Check":
        """Return suggestions for an English text's verbs, adjectives and prepositions.

        `thorough` finds more faults, and doubts more that is right.
        """
        return next(self.check_all([text], thorough=thorough))

    def check_all(self, texts: Iterable[str], *, thorough: bool = False) -> "Iterator[Check]":
        """Yield what `check` gives for each text, which for short texts is several times faster."""
        from xgrasp.check.results import MAX_TEXT_CHARACTERS

        batch: list[str] = []
        size = 0
        for text in [texts] if isinstance(texts, str) else texts:
            if fault := text_fault(text):
                raise fault
            batch.append(text)
            size += len(text) + 1
            if size >= MAX_TEXT_CHARACTERS:
                yield from self._checker.check(batch, thorough)
                batch, size = [], 0
        yield from self._checker.check(batch, thorough)

    def check_file(
        self, path: str | Path, *, thorough: bool = False, encoding: str | None = None
    ) -> "Check":
        """Check a file as one text, which may be far longer than `check` takes."""
        from xgrasp.check.passage import parts_of

        text = _read_text(path, encoding)
        starts, parts = zip(*parts_of(text), strict=True)
        checks = list(self.check_all(parts, thorough=thorough))
        suggestions = (
            replace(each, start=each.start + start, end=each.end + start)
            for start, check in zip(starts, checks, strict=True)
            for each in check.suggestions
        )
        return replace(checks[0], text=text, suggestions=tuple(suggestions))

    @cached_property
    def _checker(self) -> "Checker":
        from xgrasp.check.checker import Checker

        return Checker(self._snapshot, self.settings)


def text_fault(text: str) -> QueryError | None:
    """Return why a text cannot be checked, if it cannot."""
    from xgrasp.check.results import MAX_TEXT_CHARACTERS

    if len(text) > MAX_TEXT_CHARACTERS:
        return QueryError(
            "long-text",
            "the text is longer than {limit:,} characters; check it as a file",
            limit=MAX_TEXT_CHARACTERS,
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        return QueryError("text-not-utf8", "the text is not valid UTF-8")
    return None


def _read_text(path: str | Path, encoding: str | None) -> str:
    from xgrasp.check.results import MAX_FILE_CHARACTERS
    from xgrasp.readers.files.opening import rereadable, single_file

    blocks, size = [], 0
    with rereadable(path) as (place, name):
        for block in single_file(place, name, encoding).text_blocks():
            blocks.append(block)
            size += len(block)
            if size > MAX_FILE_CHARACTERS:
                raise DataError(
                    "long-file",
                    "{file} is longer than {limit:,} characters; check it in parts",
                    file=name,
                    limit=MAX_FILE_CHARACTERS,
                )
    return "".join(blocks)
