"""What the checker knows of English."""

from pathlib import Path

from xgrasp.languages.generic import checking


class Checking(checking.Checking):
    """English prepositions, and "a" or "an"."""

    prepositions = (
        "of", "in", "to", "for", "on", "with", "by", "at", "from", "as", "about", "into",
    )  # fmt: skip
    conjunctions = ("as",)
    question_words = ("how", "why", "where", "whether")
    weights = Path(__file__).with_name("data") / "checker.npz"
    gap_guesses = Path(__file__).with_name("data") / "gap_guesses.npz"
    typical_faults = Path(__file__).with_name("typical_faults.txt")
    quantities = ("lot", "plenty", "deal", "bit", "kind", "sort")
    articles = ("a", "an")
