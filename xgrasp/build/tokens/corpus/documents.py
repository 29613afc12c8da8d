"""Decides a corpus's documents, which hit counts and PMI-IR count."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.store.strings import pack_strings
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import ArrayWriter, RaggedWriter

LONGEST_WHOLE_FILE = 10_000
"""The most sentences in a file that marks no documents and is still taken as one."""
PASSAGE_SENTENCES = 50

_DOCUMENTS_AT_ONCE = 100_000


class DocumentStart(NamedTuple):
    """The start of a file, or of a document that the file marks."""

    sentence: int
    file: str
    name: str | None = None
    """None for the file itself; empty for a marked document that has no name."""


class DocumentList:
    """Writes a store's documents, from their starts in one shard after another."""

    def __init__(self, offsets: ArrayWriter, names: RaggedWriter) -> None:
        self._offsets, self._names = offsets, names
        self._open: DocumentStart | None = None
        self._sentences = self._written_sentences = 0
        self._unnamed = Counter[str]()
        offsets.append(np.array([0]))

    def add_stored(self, store: TokenStore) -> None:
        """Begin with the documents of an existing corpus."""
        for first in range(0, store.document_count, _DOCUMENTS_AT_ONCE):
            stop = first + _DOCUMENTS_AT_ONCE
            lengths = np.diff(store.document_offsets[first : stop + 1])
            self._write(lengths, store.document_names.rows.slice(first, stop))
            store.folder.release()

    def add(self, starts: Iterable[DocumentStart], sentence_count: int) -> None:
        """Add a shard, whose first sentences may continue the last document."""
        ended: list[tuple[int, str]] = []
        for start in starts:
            ended += self._close(start._replace(sentence=start.sentence + self._sentences))
        self._keep(ended)
        self._sentences += sentence_count

    def finish(self) -> None:
        """End the last document."""
        self._keep(list(self._close(DocumentStart(self._sentences, ""))))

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
        lengths = np.array([length for length, _ in documents], np.int64)
        self._write(lengths, pack_strings(name for _, name in documents))

    def _write(self, lengths: Array, names: Ragged) -> None:
        self._offsets.append(self._written_sentences + np.cumsum(lengths))
        self._written_sentences += int(lengths.sum())
        self._names.append(names)


@contextmanager
def writing_documents(folder: Path) -> Iterator[DocumentList]:
    """Yield the list that writes the documents of the store in `folder`."""
    with (
        ArrayWriter(folder, "document_offsets", np.int64) as offsets,
        RaggedWriter(folder, "document_names", np.uint8) as names,
    ):
        documents = DocumentList(offsets, names)
        yield documents
        documents.finish()
