"""Cuts a query as the text that it is looked up in was cut."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xgrasp.languages.language import Language

Count = Callable[[Sequence[str]], int]
"""Says how often a store has some tokens in a row, in any case."""


class Query:
    """Cuts as Moses does."""

    def __init__(self, language: "Language") -> None:
        self.language = language

    def cut(self, text: str, count: Count) -> list[str]:
        """Return a query's tokens, cutting each word in the way that a store has most often."""
        return [token for word in text.split() for token in max(self.cuts(word), key=count)]

    def cuts(self, word: str) -> list[list[str]]:
        """Return each way in which a store may hold a typed word, our own cutter's first."""
        from xgrasp.languages.english.query import split_query

        own = split_query(word)
        unhyphenated = [part for token in own for part in re.split("(-)", token) if part]
        return [own, *(cut for cut in ([word], unhyphenated) if cut != own)] if own else [[word]]
