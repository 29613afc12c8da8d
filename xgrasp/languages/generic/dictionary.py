"""A language's built-in bilingual dictionary. Most languages have none."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from xgrasp.languages.generic.glosses import Glosses
    from xgrasp.languages.language import Language


class Sense(NamedTuple):
    """One wording that a dictionary gives for another."""

    spellings: tuple[str, ...]
    """The wording, in each script that it has."""
    rank: int = 0
    """How many senses the entry lists before this one."""
    is_marked: bool = False
    """Whether it is old, regional, literal or otherwise not the ordinary way to say it."""


class Entry(NamedTuple):
    """An entry as it is shown."""

    spellings: tuple[str, ...]
    reading: str
    definitions: tuple[str, ...]


class Dictionary:
    """Has no entries."""

    name = ""
    gloss_language: str | None = None
    """The code of the language that its definitions are written in."""

    def __init__(self, language: "Language") -> None:
        self.language = language

    def entries(self, folded: str) -> list[Entry]:
        """Return the entries of a headword."""
        return []

    def senses(self, folded: str) -> list[Sense]:
        """Return the translations of a headword, without the dictionary's remarks."""
        return []

    def headwords(self, gloss: str) -> list[Sense]:
        """Return the headwords that have a translation."""
        return []

    def glosses(self) -> "Glosses":
        """Return all of it as pairs of words, to guide the aligner. Needs a `gloss_language`."""
        raise NotImplementedError
