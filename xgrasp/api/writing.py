"""Tools for writers and translators: the checker and the glossary."""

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
    from xgrasp.export.output import Output
    from xgrasp.terms.results import Glossary

TERM_FORMATS = ("csv", "xlsx", "tbx", "jsonl")
TOP_TERMS = 2000
MIN_TERM_COUNT = 3


class WritingTools(ModelBase):
    """Checking English against the corpora, and drawing a glossary from the bitext."""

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

    def terms(self, *, top: int = TOP_TERMS, min_count: int = MIN_TERM_COUNT) -> "Glossary":
        """Return the bitext's `top` best terms, or all for 0, with their translations."""
        from xgrasp.terms.glossary import find_terms

        if top < 0 or min_count < 1:
            raise QueryError("bad-term-limits", "top must be 0 or more, and min_count 1 or more")
        return find_terms(self._snapshot, top, min_count)

    def export_terms(
        self,
        output: "Output" = None,
        *,
        format: str | None = None,
        top: int = TOP_TERMS,
        min_count: int = MIN_TERM_COUNT,
    ) -> "Glossary":
        """Write what `terms` gives in one of `TERM_FORMATS`, and return it."""
        from xgrasp.export.output import Destination
        from xgrasp.terms.files import write_glossary

        destination = Destination(output, self._snapshot, format, TERM_FORMATS, {"tbx": "xml"})
        glossary = self.terms(top=top, min_count=min_count)
        write_glossary(glossary, self._snapshot, destination)
        return glossary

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
