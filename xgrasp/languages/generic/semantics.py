"""What the thesaurus can tell of a word's meaning from its shape and its company."""

from collections.abc import Iterator
from typing import ClassVar

from xgrasp.languages.parts import Part


class Semantics(Part):
    """Knows nothing of how words are derived."""

    citation_words: ClassVar[tuple[str, ...]] = ()
    """What a dictionary may put before a headword."""
    joiners: ClassVar[tuple[str, ...]] = ()
    """Lemmas that set two words side by side."""
    contrasters: ClassVar[tuple[str, ...]] = ()
    """Lemmas that set two words against each other."""
    untranslated: ClassVar[str | None] = None
    """A pattern for a word that a learner has left in their own language."""

    def affirmatives(self, text: str) -> list[str]:
        """Return the words that a word negates by an affix."""
        return []

    def opposites(self, word: str) -> set[str]:
        """Return what a dictionary has as a word's opposites."""
        return set()

    def adjectives_behind(self, word: str, part: str | None) -> Iterator[str]:
        """Yield what a word of some part of speech could be derived from."""
        return iter(())

    def may_be_participle(self, adjective: str) -> bool:
        """Say whether an adjective has the shape of a verb's form."""
        return False
