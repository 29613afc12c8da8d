"""Decides a corpus's documents, which hit counts and PMI-IR count."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from alignment.ragged import Array, Ragged, offsets_of
from xgrasp.store.strings import pack_strings

LONGEST_WHOLE_FILE = 10_000
"""The most sentences in a file that marks no documents and is still taken as one."""
PASSAGE_SENTENCES = 50


class DocumentStart(NamedTuple):
    """The start of a file, or of a document that the file marks."""

    sentence: int
    file: str
    name: str | None = None
    """None for the file itself; empty for a marked document that has no name."""


class DocumentList:
    """Gathers documents' starts, shard by shard."""

    def __init__(self) -> None:
        self._lengths: list[Array] = []
        self._names: list[Ragged] = []
        self._open: DocumentStart | None = None
        self._sentences = 0
        self._unnamed = Counter[str]()

    def add_stored(self, offsets: Array, names: Ragged) -> None:
        """Begin with the documents of an existing corpus."""
        self._lengths.append(np.diff(offsets))
        self._names.append(names)

    def add(self, starts: Iterable[DocumentStart], sentence_count: int) -> None:
        """Add a shard, whose first sentences may continue the last document."""
        ended: list[tuple[int, str]] = []
        for start in starts:
            ended += self._close(start._replace(sentence=start.sentence + self._sentences))
        self._keep(ended)
        self._sentences += sentence_count

    def finish(self) -> tuple[Array, Ragged]:
        """Return the offsets and the names of the documents that have sentences."""
        self._keep(list(self._close(DocumentStart(self._sentences, ""))))
        return offsets_of(np.concatenate(self._lengths)), Ragged.concatenate(self._names)

    def _close(self, following: DocumentStart) -> Iterator[tuple[int, str]]:
        """Yield the length and name of the open document, or of each of its passages."""
        start, self._open = self._open, following
        if start is None:
            return
        length = following.sentence - start.sentence
        if not length:
            # In <doc id="a"><text>, the outer element names the inner one.
            if start.name and following.name == "":
                self._open = following._replace(name=start.name)
        elif start.name is None and length > LONGEST_WHOLE_FILE:
            for number, first in enumerate(range(0, length, PASSAGE_SENTENCES), 1):
                yield min(PASSAGE_SENTENCES, length - first), f"{start.file}, passage {number}"
        elif start.name == "":
            self._unnamed[start.file] += 1
            yield length, f"{start.file}, document {self._unnamed[start.file]}"
        else:
            yield length, start.name or start.file

    def _keep(self, documents: Sequence[tuple[int, str]]) -> None:
        self._lengths.append(np.array([length for length, _ in documents], np.int64))
        self._names.append(pack_strings(name for _, name in documents))
