"""What a glossary needs to know of a language to tell where its terms begin and end."""

from xgrasp.languages.parts import Part


class Terminology(Part):
    """Knows no particular words."""

    joiners: tuple[str, ...] = ()
    """Words that may stand inside a term, but never at its edge."""
    pointers: tuple[str, ...] = ()
    """Words that only point elsewhere in a document, and are no part of a term."""

    def singular(self, lemma: str) -> str:
        """Return a lemma in the singular, since a name keeps its number: "National Parks"."""
        return lemma

    def numbers(self, lemma: str) -> set[str]:
        """Return the spellings that a lemma may have in the singular and the plural."""
        return set()
