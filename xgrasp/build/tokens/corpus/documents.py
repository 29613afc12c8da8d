"""Decides a corpus's documents, which hit counts and PMI-IR count."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xgrasp.readers.corpus.documents import Start, Starts
from xgrasp.store.left_out import LeftOut

LONGEST_WHOLE_FILE = 10_000
"""The most sentences in a file that marks no documents and is still taken as one."""
PASSAGE_SENTENCES = 50


class Document(NamedTuple):
    """A run of a corpus's sentences, and where it came from."""

    sentences: int
    name: str
    input: str
    line: int = 0
    record: int = 0
    """Its number in the file, if it has no line."""
    fields: Mapping[str, str] = {}


@dataclass
class _File:
    """What is known of the file that is being read."""

    name: str
    has_starts: bool = False
    outer: Start = field(default_factory=Start)
    """The element that encloses the present one, as `<doc>` may enclose `<text>`."""


class DocumentFinder:
    """Turns the starts in one shard after another into documents. It never looks across files."""

    def __init__(self, inputs: Sequence[str]) -> None:
        self._files = map(_File, inputs)
        self._file: _File | None = None
        self._open: Start | None = None
        self._open_since = self._sentences = 0

    def add(self, starts: Starts, sentence_count: int) -> Iterator[Document | LeftOut]:
        """Yield what ends in a shard, whose first sentences may continue the open document."""
        for sentence, start in starts:
            if start and start.fault:
                assert self._file
                self._file.has_starts = True
                yield LeftOut(self._file.name, start.line or start.record, start.fault)
                continue
            yield from self._close(self._sentences + sentence, start)
            if start is None:
                self._file = next(self._files)
        self._sentences += sentence_count

    def finish(self) -> Iterator[Document | LeftOut]:
        """Yield what the last shard left open."""
        return self._close(self._sentences, None)

    def _close(self, end: int, following: Start | None) -> Iterator[Document | LeftOut]:
        file, start, length = self._file, self._open, end - self._open_since
        self._open, self._open_since = following, end
        if file is None:
            return
        file.has_starts |= following is not None
        if start is None:
            yield from _unmarked(file, length)
        elif length:
            yield _marked(file, start, length)
        elif following and following.element not in (start.element, file.outer.element):
            file.outer = start
        else:
            yield LeftOut(file.name, start.line or start.record, "empty")
        if following and following.element == file.outer.element:
            file.outer = Start()


def _unmarked(file: _File, length: int) -> Iterator[Document | LeftOut]:
    """Yield the text that stands before a file's first start, which may be all of it."""
    if length > LONGEST_WHOLE_FILE:
        for number, first in enumerate(range(0, length, PASSAGE_SENTENCES), 1):
            sentences = min(PASSAGE_SENTENCES, length - first)
            name = f"{file.name}, passage {number}"
            yield Document(sentences, name, file.name, record=number)
    elif length:
        yield Document(length, file.name, file.name, line=1)
    elif not file.has_starts:
        yield LeftOut(file.name, 0, "empty")


def _marked(file: _File, start: Start, length: int) -> Document:
    place = f":{start.line}" if start.line else f", record {start.record}"
    name = start.name or file.outer.name or file.name + place
    fields = {**file.outer.fields, **start.fields} if file.outer.fields else start.fields
    return Document(length, name, file.name, start.line, start.record, fields)
