"""Where a query stands in the bitext."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import runs
from xgrasp.index.sampling import evenly, scale_of
from xgrasp.translate.direction import Direction
from xgrasp.translate.roles import BREAK, is_content

CONTIGUOUS, INSIDE, GAPPED, REORDERED = range(4)
"""How a query stands in a sentence. `INSIDE` starts or ends in the middle of a token."""

MAX_OCCURRENCES = 600


class Hits(NamedTuple):
    """Occurrences of one kind. A row has the positions of the query's tokens, in its order."""

    tokens: Array
    kind: int


@dataclass(frozen=True)
class Occurrences:
    """A query's occurrences, or an even sample of them; one to a segment."""

    tokens: Array
    """A row of positions for each; a short row repeats its last."""
    kinds: Array
    segments: Array
    scale: float
    """How many occurrences each one stands for."""
    pieces: tuple[str, ...]
    """The lemmas of the query's content words."""
    spans_clauses: bool = False
    """Whether punctuation may stand inside the query, and so inside its translation."""

    def __len__(self) -> int:
        return len(self.segments)

    @property
    def total(self) -> int:
        """The number of segments that have the query."""
        return round(len(self) * self.scale)


def gather(
    direction: Direction, hits: Sequence[Hits], pieces: Sequence[str], spans_clauses: bool = False
) -> Occurrences:
    """Sample some hits. Where a segment has several, the earliest in `hits` stands for it."""
    hits = [each for each in hits if len(each.tokens)] or [Hits(np.zeros((0, 1), np.int64), 0)]
    columns = np.arange(max(each.tokens.shape[1] for each in hits))
    tokens = np.concatenate([each.tokens.take(columns, axis=1, mode="clip") for each in hits])
    kinds = np.repeat([each.kind for each in hits], [len(each.tokens) for each in hits])
    segments = direction.source.sentence_of(tokens[:, 0])
    order = segments.argsort(kind="stable")
    rows = order[runs(segments[order])[0]]
    if len(rows) > MAX_OCCURRENCES:
        # Only its links show whether a reordered use is the query's, and just a sample's are read.
        rows = rows[kinds[rows] != REORDERED]
    scale, rows = scale_of(len(rows), MAX_OCCURRENCES), evenly(rows, MAX_OCCURRENCES)
    tokens = tokens[rows].astype(np.int64)
    return Occurrences(tokens, kinds[rows], segments[rows], scale, tuple(pieces), spans_clauses)


def content_tokens(direction: Direction, found: Occurrences) -> Array:
    """Say which of each occurrence's tokens need a translation."""
    needed = is_content(direction.source_roles.take(direction.source.words.take(found.tokens)))
    needed[:, 1:] &= found.tokens[:, 1:] != found.tokens[:, :-1]
    return needed


def spread(first: Array, last: Array) -> Array:
    """Return a row of positions for each stretch of tokens."""
    width = int((last - first).max(initial=0)) + 1
    return (
        first[:, None]
        if width == 1
        else np.minimum(first[:, None] + np.arange(width), last[:, None])
    )


def between(direction: Direction, tokens: Array) -> tuple[Array, Array]:
    """Return the words from each row's first token to its last, the last repeated, and roles."""
    words = direction.source.words.take(spread(tokens.min(axis=1), tokens.max(axis=1)))
    return words, direction.source_roles.take(words)


def within_a_clause(direction: Direction, tokens: Array) -> Array:
    """Say which rows have no punctuation between their tokens."""
    return np.asarray((between(direction, tokens)[1] != BREAK).all(axis=1))
