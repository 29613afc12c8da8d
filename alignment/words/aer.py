"""Alignment error rate, precision and recall (Och and Ney 2003)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

Link = tuple[int, int]

_LINK = re.compile(r"(\d{1,9})([-p?])(\d{1,9})", re.ASCII | re.IGNORECASE)


class Annotation(NamedTuple):
    """A sentence pair's (source, target) links."""

    sure: frozenset[Link]
    possible: frozenset[Link]
    """The sure links too."""

    def shifted(self, step: int) -> "Annotation":
        """Return the links with a step added to every position."""
        return Annotation(*(frozenset((i + step, j + step) for i, j in links) for links in self))

    def fits(self, source_length: int, target_length: int) -> bool:
        """Say whether every link is between tokens of sentences of these lengths."""
        return all(0 <= i < source_length and 0 <= j < target_length for i, j in self.possible)


class Accuracy(NamedTuple):
    """Shares from 0 to 1, over all the links of all the sentence pairs."""

    aer: float
    precision: float
    recall: float


def parse_links(line: str) -> Annotation:
    """Read sure links `i-j`, and possible links `ipj` or `i?j`. Raise ValueError at others."""
    sure, possible = set(), set()
    for text in line.split():
        match = _LINK.fullmatch(text)
        if match is None:
            raise ValueError(f"{text[:30]!r} is not a link such as 0-2, or 0p2 for a possible one")
        link = int(match[1]), int(match[3])
        possible.add(link)
        if match[2] == "-":
            sure.add(link)
    return Annotation(frozenset(sure), frozenset(possible))


def accuracy(found: Sequence[frozenset[Link]], gold: Sequence[Annotation]) -> Accuracy:
    """Score each pair's links against its annotation. A share of nothing counts as 0."""
    pairs = list(zip(found, gold, strict=True))
    found_count, sure_count = sum(map(len, found)), sum(len(each.sure) for each in gold)
    sure_hits = sum(len(links & each.sure) for links, each in pairs)
    possible_hits = sum(len(links & each.possible) for links, each in pairs)
    return Accuracy(
        aer=1 - (sure_hits + possible_hits) / max(1, found_count + sure_count),
        precision=possible_hits / max(1, found_count),
        recall=sure_hits / max(1, sure_count),
    )
