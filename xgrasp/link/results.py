"""What `link` returns."""

from dataclasses import dataclass

from xgrasp.results import Result


@dataclass(frozen=True)
class LinkedPair(Result):
    """A pair's tokens, as the exports write them, and the links between them."""

    source: tuple[str, ...]
    target: tuple[str, ...]
    links: tuple[tuple[int, int], ...]
    """Indices into `source` and `target`."""
    score: float
    """From 0 to 1. Over 0.5, the words suggest a translation more than a chance pair."""
