"""What the thesaurus can tell of a word's meaning from its shape and its company."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from xgrasp.languages.language import Language


class Semantics:
    """Knows nothing of how words are derived."""

    citation_words: ClassVar[tuple[str, ...]] = ()
    """What a dictionary may put before a headword."""
    joiners: ClassVar[Mapping[str, float]] = {}
    """Lemmas that set two words side by side, and how surely that shows a contrast."""
    untranslated: ClassVar[str | None] = None
    """A pattern for a word that a learner has left in their own language."""

    def __init__(self, language: "Language") -> None:
        self.language = language

    def negations(self, text: str) -> list[str]:
        """Return the ways to negate a word by its form."""
        return []

    def adjectives_behind(self, word: str, part: str | None) -> Iterator[str]:
        """Yield what a word of some part of speech could be derived from."""
        return iter(())

    def may_be_participle(self, adjective: str) -> bool:
        """Say whether an adjective has the shape of a verb's form."""
        return False
