"""What the checker knows of English."""

from pathlib import Path

from xgrasp.languages.generic import checking


class Checking(checking.Checking):
    """English prepositions, and "a" or "an"."""

    prepositions = (
        "of", "in", "to", "for", "on", "with", "by", "at", "from", "as", "about", "into",
    )  # fmt: skip
    conjunctions = ("as",)
    weights = Path(__file__).with_name("data") / "checker.npz"
    miscollocations = Path(__file__).with_name("miscollocations.txt")
    articles = ("a", "an")

    def likely_article(self, word: str) -> str:
        """Return "an" before a vowel letter."""
        return "an" if word[0] in "aeiou" else "a"
