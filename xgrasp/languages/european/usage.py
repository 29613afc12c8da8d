"""A European language's articles."""

from typing import TYPE_CHECKING

from xgrasp.languages.european.words import words_of
from xgrasp.languages.generic import usage

if TYPE_CHECKING:
    from xgrasp.languages.language import Language


class Usage(usage.Usage):
    """Has the articles that are listed for the language."""

    def __init__(self, language: "Language") -> None:
        super().__init__(language)
        vars(self)["articles"] = words_of(language.code).articles
