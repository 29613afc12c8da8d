"""The European languages other than English, whose lemmas come from simplemma."""

from xgrasp.languages.european.words import words_of
from xgrasp.languages.language import Language


class European(Language):
    """A language that simplemma knows. Those with a file in `data/` also have known verbs."""

    codes = (
        "bg", "ca", "cs", "cy", "da", "de", "el", "es", "et", "fi", "fr", "ga", "gd", "gl", "hu",
        "is", "it", "lb", "lt", "lv", "mk", "nb", "nl", "nn", "pl", "pt", "ro", "ru", "sk", "sl",
        "sq", "sv", "tr", "uk",
    )  # fmt: skip

    def __init__(self, code: str) -> None:
        super().__init__(code)
        vars(self)["negations"] = words_of(code).negations
