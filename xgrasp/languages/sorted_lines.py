"""A table of text that is made once, kept in the user's cache, and searched without loading it."""

import mmap
import os
from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress

from xgrasp.resources import cache_folder


class SortedLines:
    """Lines of a key, a tab and a value, in the order of their keys.

    `name` must change whenever what `rows` gives does.
    """

    def __init__(self, name: str, rows: Callable[[], Iterable[tuple[str, str]]]) -> None:
        path = cache_folder() / name
        self._text: bytes | mmap.mmap
        with suppress(OSError, ValueError), path.open("rb") as file:
            self._text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            return
        ordered = sorted(rows(), key=lambda row: row[0])
        self._text = "".join([f"{key}\t{value}\n" for key, value in ordered]).encode()
        # Where the cache cannot be written, each process makes the table anew.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(self._text)
            unfinished.replace(path)

    def __getitem__(self, key: str) -> list[str]:
        """Return a key's values, in the order in which they were given."""
        text, wanted = self._text, key.encode(errors="replace") + b"\t"

        def key_at(offset: int) -> bytes:
            start = text.rfind(b"\n", 0, offset) + 1
            return text[start : start + len(wanted)]

        start, values = bisect_left(range(len(text)), wanted, key=key_at), []
        while text[start : start + len(wanted)] == wanted:
            end = text.find(b"\n", start)
            values.append(text[start + len(wanted) : end].decode())
            start = end + 1
        return values
