"""What the sentence splitter and the cutter know of abbreviations."""

from typing import NamedTuple


class Abbreviations(NamedTuple):
    """The words that keep their full stop, which is left off here."""

    any: frozenset[str]
    introducing: frozenset[str]
    """These always have more of their sentence after them."""
    before_numbers: frozenset[str]
    """These are abbreviations only when a number follows."""
