"""The checker of English text."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.batching import batched
from xgrasp.errors import DataError, QueryError
from xgrasp.languages import get_language
from xgrasp.store.origins import Where
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Snapshot

if TYPE_CHECKING:
    from xgrasp.check.checker import Checker
    from xgrasp.check.results import Check

_KEPT_CHECKERS = 3


class WritingTools(ModelBase):
    """Checking English against the corpora."""

    def check(self, text: str, *, thorough: bool = False, where: Where | None = None) -> "Check":
        """Return suggestions for an English text's verbs, adjectives and prepositions.

        `thorough` adds doubts, which are less sure. `where` chooses the English to judge by.
        """
        return next(self.check_all([text], thorough=thorough, where=where))

    def check_all(
        self, texts: Iterable[str], *, thorough: bool = False, where: Where | None = None
    ) -> "Iterator[Check]":
        """Yield what `check` gives for each text, which for short texts is several times faster."""
        from xgrasp.check.results import MAX_TEXT_CHARACTERS

        checker = self._checker(where)
        texts = map(_checked_text, [texts] if isinstance(texts, str) else texts)
        for batch in batched(texts, MAX_TEXT_CHARACTERS, lambda text: len(text) + 1):
            yield from checker.check(batch, thorough)

    def check_file(
        self,
        path: str | Path,
        *,
        thorough: bool = False,
        encoding: str | None = None,
        where: Where | None = None,
    ) -> "Check":
        """Check a file as one text, which may be far longer than `check` takes."""
        return self._checker(where).check([read_text(path, encoding)], thorough)[0]

    def _checker(self, where: Where | None) -> "Checker":
        return self._checker_of(self._snapshot_of(where))

    @cached_property
    def _checker_of(self) -> "Callable[[Snapshot], Checker]":
        from xgrasp.check.checker import Checker

        return lru_cache(_KEPT_CHECKERS)(partial(Checker, settings=self.settings))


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


def _checked_text(text: str) -> str:
    if fault := text_fault(text):
        raise fault
    return text


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """Return a text file as it is, or the paragraphs of a Word, PDF or EPUB file."""
    from xgrasp.check.results import MAX_FILE_CHARACTERS
    from xgrasp.readers.documents.formats import BINARY, document_format
    from xgrasp.readers.documents.reading import read_paragraphs
    from xgrasp.readers.files.opening import rereadable, single_file, unheard
    from xgrasp.readers.files.other_kinds import require_text

    blocks, size = [], 0
    with rereadable(path) as (place, name):
        file = single_file(place, name, encoding)
        if document_format(file) in BINARY:
            paragraphs = read_paragraphs(file, get_language(DEFAULT_LANGUAGE), unheard)
            pieces: Iterable[str] = (f"{each.text}\n\n" for each in paragraphs)
        else:
            require_text(file)
            pieces = file.text_blocks()
        for block in pieces:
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
