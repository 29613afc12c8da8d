"""A European language's function words."""

from typing import TYPE_CHECKING

from xgrasp.languages.european.words import words_of
from xgrasp.languages.generic import citing

if TYPE_CHECKING:
    from xgrasp.languages.language import Language


class Citing(citing.Citing):
    """Has the function words that are listed for the language."""

    def __init__(self, language: "Language") -> None:
        super().__init__(language)
        words = words_of(language.code)
        vars(self)["function_words"] = (*words.closed_classes, *words.auxiliaries)
        self._unsaid = {*words.articles, *words.possessives}

    def identity(self, text: str) -> str:
        """Leave out articles and possessives."""
        words = super().identity(text).split()
        return " ".join([word for word in words if word not in self._unsaid] or words)
