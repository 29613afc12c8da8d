"""Tools for writers and translators: the checker and the glossary."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.errors import QueryError

if TYPE_CHECKING:
    from xgrasp.assist.checker import Checker
    from xgrasp.assist.results import Check


class WritingTools(ModelBase):
    """Checking English against the corpora, and drawing a glossary from the bitext."""

    def check(self, text: str, *, thorough: bool = False) -> "Check":
        """Return suggestions for an English text's verbs, adjectives and prepositions.

        `thorough` finds more faults, and doubts more that is right.
        """
        return next(self.check_all([text], thorough=thorough))

    def check_all(self, texts: Iterable[str], *, thorough: bool = False) -> "Iterator[Check]":
        """Yield what `check` gives for each text, which for short texts is several times faster."""
        from xgrasp.assist.results import MAX_TEXT_CHARACTERS

        batch: list[str] = []
        size = 0
        for text in texts:
            batch.append(checked_text(text))
            size += len(text) + 1
            if size >= MAX_TEXT_CHARACTERS:
                yield from self._checker.check(batch, thorough)
                batch, size = [], 0
        yield from self._checker.check(batch, thorough)

    @cached_property
    def _checker(self) -> "Checker":
        from xgrasp.assist.checker import Checker

        return Checker(self._snapshot, self.settings)


def checked_text(text: str) -> str:
    """Return a text as it is, refusing one that is too long or is not text."""
    from xgrasp.assist.results import MAX_TEXT_CHARACTERS

    if len(text) > MAX_TEXT_CHARACTERS:
        raise QueryError(
            f"the text is longer than {MAX_TEXT_CHARACTERS:,} characters; check it in parts"
        )
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise QueryError("the text is not valid UTF-8") from error
    return text
