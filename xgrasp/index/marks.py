"""Turns chosen tokens or characters into the stretches of text that are marked."""

from collections.abc import Iterable, Sequence

Span = tuple[int, int]
"""A start and an end in a text, in code points."""


def marks_of(spans: Sequence[Span], chosen: Iterable[int]) -> tuple[Span, ...]:
    """Return one mark for each run of chosen items.

    >>> marks_of([(0, 1), (2, 5), (6, 9), (10, 12)], [3, 0, 1])
    ((0, 5), (10, 12))
    """
    indices = set(chosen)
    starts = [spans[index][0] for index in sorted(indices) if index - 1 not in indices]
    ends = [spans[index][1] for index in sorted(indices) if index + 1 not in indices]
    return tuple(zip(starts, ends, strict=True))
