"""What stands in and around English terms."""

from xgrasp.languages.english.lemmatizer import lemmatize
from xgrasp.languages.generic import terminology

_JOINERS = "of and for on in to the - 's '"
_POINTERS = (
    "above above-mentioned abovementioned aforementioned aforesaid certain following foregoing "
    "former latter many other own precede preceding previous relevant respective said same such"
)


class Terminology(terminology.Terminology):
    """English terms, whose nouns have two numbers."""

    joiners = tuple(_JOINERS.split())
    pointers = tuple(_POINTERS.split())

    def singular(self, lemma: str) -> str:
        """Return the lemma that a word would have as a plural noun."""
        return lemmatize(lemma, "NNS")

    def numbers(self, lemma: str) -> set[str]:
        """Return the singular, and the regular plural."""
        return {self.singular(lemma), lemma + ("es" if lemma.endswith("s") else "s")}
