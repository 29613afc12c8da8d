"""Grouping a stream into lists that are worth working on at once."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def batched(
    items: Iterable[Item], full: int, size_of: Callable[[Item], int] = lambda _: 1
) -> Iterator[list[Item]]:
    """Yield lists of items, each of which ends when its items' sizes add up to `full`.

    >>> list(batched(["ab", "c", "defg", "h"], 3, len))
    [['ab', 'c'], ['defg'], ['h']]
    """
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= full:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
