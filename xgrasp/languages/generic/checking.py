"""What the checker needs to know of a language, beyond its tags and relations."""

from pathlib import Path

from xgrasp.languages.parts import Part


class Checking(Part):
    """A language that cannot be checked."""

    prepositions: tuple[str, ...] = ()
    """The twelve commonest, which are the ones that are judged."""
    conjunctions: tuple[str, ...] = ()
    """Those of them that also open clauses, and so are too often misread to be judged."""
    weights: Path | None = None
    """What `scripts/train_checker.py` fitted."""
    miscollocations: Path | None = None
    """Typical faults of word choice, as `xgrasp.check.confusions` reads them."""
    articles: tuple[str, ...] = ()
    """The forms of an article that depends on the sound of the next word."""

    def likely_article(self, word: str) -> str:
        """Guess from a word's spelling which of `articles` goes before it."""
        return self.articles[0]
