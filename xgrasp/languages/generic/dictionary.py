"""A language's built-in bilingual dictionary. Most languages have none."""

import re
from collections.abc import Container
from typing import TYPE_CHECKING, NamedTuple

from xgrasp.languages.parts import Part

if TYPE_CHECKING:
    from xgrasp.languages.glosses import Glosses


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


class Dictionary(Part):
    """Has no entries."""

    name = ""
    gloss_language: str | None = None
    """The code of the language that its definitions are written in."""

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


def gloss_key(text: str, unsaid: Container[str]) -> str:
    """Return the words by which a definition is looked up: all but the `unsaid`, if any is left."""
    words = re.findall(r"[\w']+", text.lower().replace("’", "'"))
    return " ".join([word for word in words if word not in unsaid] or words)
