"""The segments that have a query, and an even sample of its uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import runs
from xgrasp.index.sampling import evenly
from xgrasp.index.sentence_ends import in_one_sentence
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.direction import Direction
from xgrasp.translate.roles import BREAK

CONTIGUOUS, INSIDE, GAPPED, REORDERED = range(4)
"""How a query stands in a sentence. `INSIDE` starts or ends in the middle of a token."""

MAX_OCCURRENCES = 300
SENTENCE_ENDS = (".", "!", "?", "。")


class Hits(NamedTuple):
    """Occurrences of one kind. A row has the positions of the query's tokens, in its order."""

    tokens: Array
    kind: int


@dataclass(frozen=True)
class Occurrences:
    """A query's uses, or an even sample of them; one to a segment."""

    tokens: Array
    """A row of positions for each; a short row repeats its last."""
    kinds: Array
    segments: Array
    all_segments: Array
    """Every segment that has the query, sampled or not, ascending."""
    text: str
    """The query, folded."""
    pieces: tuple[str, ...]
    """The lemmas of the query's content words."""
    spans_clauses: bool
    """Whether punctuation may stand inside the query, and so inside its translation."""

    def __len__(self) -> int:
        return len(self.segments)

    @property
    def total(self) -> int:
        """The number of segments that have the query."""
        return len(self.all_segments)

    @property
    def together(self) -> int:
        """About how many of them have it as whole words side by side."""
        return round(np.count_nonzero(self.kinds == CONTIGUOUS) * self.scale)

    @property
    def scale(self) -> float:
        """How many segments each use stands for."""
        return self.total / len(self) if len(self) else 1.0


def gather(
    direction: Direction,
    hits: Sequence[Hits],
    text: str,
    pieces: Sequence[str],
    spans_clauses: bool = False,
) -> Occurrences:
    """Sample some hits. Where a segment has several, the earliest in `hits` stands for it."""
    hits = [each for each in hits if len(each.tokens)] or [Hits(np.zeros((0, 1), np.int64), 0)]
    columns = np.arange(max(each.tokens.shape[1] for each in hits))
    tokens = np.concatenate([each.tokens.take(columns, axis=1, mode="clip") for each in hits])
    kinds = np.repeat(
        np.array([each.kind for each in hits], np.int8), [len(each.tokens) for each in hits]
    )
    if spans_clauses and not any(mark in text for mark in SENTENCE_ENDS):
        inside = _within_a_sentence(direction.source, tokens)
        tokens, kinds = tokens[inside], kinds[inside]
    segments = direction.source.sentence_of(tokens[:, 0])
    order = segments.argsort(kind="stable")
    rows = order[runs(segments[order])[0]]
    if len(rows) > MAX_OCCURRENCES:
        # Only its links show whether a reordered use is the query's, and just a sample's are read.
        rows = rows[kinds[rows] != REORDERED]
    sample = evenly(rows, MAX_OCCURRENCES)
    sampled = tokens[sample].astype(np.int64), kinds[sample], segments[sample]
    return Occurrences(*sampled, segments[rows], text, tuple(pieces), spans_clauses)


def spread(first: Array, last: Array) -> Array:
    """Return a row of positions for each stretch of tokens."""
    width = int((last - first).max(initial=0)) + 1
    if width == 1:
        return first[:, None]
    return np.asarray(np.minimum(first[:, None] + np.arange(width), last[:, None]))


def words_between(direction: Direction, tokens: Array) -> Array:
    """Return the words from each row's first token to its last, with the last repeated."""
    return direction.source.words.take(spread(tokens.min(axis=1), tokens.max(axis=1)))


def within_a_clause(direction: Direction, tokens: Array) -> Array:
    """Say which rows have no punctuation between their tokens."""
    roles = direction.source_roles.take(words_between(direction, tokens))
    return np.asarray((roles != BREAK).all(axis=1))


def fill_a_clause(direction: Direction, tokens: Array) -> Array:
    """Say which rows have punctuation, or nothing, on both sides."""
    edges = np.stack([tokens.min(axis=1) - 1, tokens.max(axis=1) + 1])
    return np.asarray((direction.source_roles[direction.source.words[edges]] == BREAK).all(axis=0))


def _within_a_sentence(store: TokenStore, tokens: Array) -> Array:
    firsts, lasts = tokens.min(axis=1), tokens.max(axis=1)
    is_inside = store.sentence_of(firsts) == store.sentence_of(lasts)
    for width in set((lasts - firsts + 1).tolist()):
        rows = np.flatnonzero(lasts - firsts + 1 == width)
        if (is_whole := in_one_sentence(store, firsts[rows], width)) is not None:
            is_inside[rows] &= is_whole
    return np.asarray(is_inside)
