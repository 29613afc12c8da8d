"""Shares the work of a large query among threads, which NumPy lets run at the same time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from xgrasp.system import cores

Item = TypeVar("Item")
Value = TypeVar("Value")

_LEAST_SIZE = 100_000
"""With fewer hits the arrays are short, and threads would mostly wait for the interpreter."""
_MOST_THREADS = 4


def mapped(function: Callable[[Item], Value], items: Sequence[Item], size: int) -> list[Value]:
    """Return `function(item)` for each item. `size` is the number of hits in them all."""
    if size < _LEAST_SIZE or (threads := min(cores(), _MOST_THREADS, len(items))) < 2:
        return list(map(function, items))
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))
