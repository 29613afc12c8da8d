"""Chooses how the sentences of a language are cut and annotated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xgrasp.languages import get_language
from xgrasp.languages.tokens import Tokens
from xgrasp.settings import TextSettings


@dataclass(frozen=True)
class analyzer:  # noqa: N801
    """A language's analyzer."""

    language: str
    settings: TextSettings

    def analyze(self, texts: Sequence[str]) -> Tokens:
        """Return a row of tokens for each text."""
        return get_language(self.language).analysis.analyze(texts, self.settings)


def cutter(language: str, raw: bool = True) -> Callable[[Sequence[str]], Tokens]:
    """Return the function that cuts a language's sentences, without tagging them."""
    return lambda texts: get_language(language).analysis.cut(texts, raw)
