"""Reads and annotates a corpus's files, a shard at a time."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from xgrasp.build.runtime.stages import Build
from xgrasp.build.tokens.corpus.batches import Batch, batches
from xgrasp.build.tokens.corpus.documents import DocumentList, DocumentStart
from xgrasp.build.tokens.corpus.shards import ShardSummary, Skipped, write_shard
from xgrasp.errors import DataError
from xgrasp.languages import Language
from xgrasp.readers.corpus.blocks import Block, CorpusOptions, read_blocks
from xgrasp.readers.corpus.records import NotACorpusError
from xgrasp.readers.files.archives import WORKBOOK_SIGNATURES
from xgrasp.readers.files.opening import InputFile
from xgrasp.settings import TextSettings
from xgrasp.store.left_out import LeftOut

_BYTES_TO_JUDGE_EARLY = 20 << 20
# Shares of the text that do not look like English.
_FOREIGN_NOTICED, _FOREIGN_REFUSED, _FOREIGN_REFUSED_EARLY = 0.1, 0.5, 0.8
# With this much, idle workers can wait for the next stage while the shards are merged.
_AMPLE_ROOM_A_JOB = 1 << 30
_FEW_DOCUMENTS, _MANY_SENTENCES = 10, 1000
_REASONS = {
    "not_text": "not a corpus in a known format",
    "not_json": "not JSON (--format sets another format)",
    "no_text": 'without the key "text" (--columns names another)',
    "empty": "empty",
}
_RECORD_FAULTS = ("not_json", "no_text")


class Document(NamedTuple):
    """A document that has ended."""

    sentences: int
    name: str
    input: str
    line: int = 0
    record: int = 0
    fields: dict[str, str] | None = None


class ReadShard(NamedTuple):
    """A shard, with the documents that have ended so far."""

    path: Path
    sentence_count: int
    documents: list[Document]
    left_out: list[LeftOut]


class _Documents(DocumentList):
    def __init__(self) -> None:
        self._open, self._sentences, self._unnamed = None, 0, Counter[str]()
        self.ended: list[Document] = []

    def _close(self, following: DocumentStart) -> Iterator[tuple[int, str]]:
        file = self._open.file if self._open else ""
        self.ended += [Document(*each, file) for each in super()._close(following)]
        return iter(())

    def _keep(self, documents: Sequence[tuple[int, str]]) -> None:
        pass


class CorpusReader:
    """Reads and annotates files."""

    def __init__(
        self, build: Build, options: CorpusOptions, language: Language, settings: TextSettings
    ) -> None:
        self._build, self._options, self._settings = build, options, settings
        self._corpus = _Corpus()

    def shards(
        self, files: Sequence[InputFile], scratch: Path, named: Container[InputFile]
    ) -> Iterator[ReadShard]:
        """Yield the shards in order."""
        build, corpus, documents = self._build, self._corpus, _Documents()
        blocks = _blocks(build, files, named, self._options, corpus.skipped)
        work = batches(blocks, scratch, build.room_per_job)
        for summary in _annotated(build, work, self._options, self._settings):
            summary.input_path.unlink()
            corpus.add(summary)
            documents.add(summary.documents, summary.sentence_count)
            yield ReadShard(summary.path, summary.sentence_count, documents.ended, [])
            documents.ended = []
        documents.finish()
        skipped = corpus.skipped
        left_out = [skipped.firsts[reason] for reason in skipped.counts.elements()]
        yield ReadShard(scratch, 0, documents.ended, left_out)

    def check(self, name: str, required: bool) -> None:
        """Refuse input that is empty, mostly unreadable, or in another language."""
        if required or self._corpus._sentences:
            self._corpus.check(name)

    def notices(self) -> Iterator[str]:
        """Yield what the user should know of what was read."""
        return self._corpus.notices()


class _Corpus:
    """What is wrong with the shards so far."""

    def __init__(self) -> None:
        self.skipped = Skipped()
        self._sentences = self._starts = self._bytes = 0
        self._foreign = Counter[str]()

    def add(self, shard: ShardSummary) -> None:
        """Take a shard, stopping early if a long input is plainly not English."""
        self.skipped.extend(shard.skipped)
        self._sentences += shard.sentence_count
        self._starts += len(shard.documents)
        self._bytes += shard.input_bytes
        self._foreign[shard.file] += round(shard.input_bytes * shard.foreign_share)
        if self._bytes > _BYTES_TO_JUDGE_EARLY:
            self._refuse_if_foreign(_FOREIGN_REFUSED_EARLY)

    def check(self, name: str) -> None:
        """Refuse input that is empty, mostly unreadable, or mostly not English."""
        faults = sum(self.skipped.counts[reason] for reason in _RECORD_FAULTS)
        if faults and faults >= self._starts:
            raise DataError(f"most records cannot be read: {'; '.join(self._left_out())}")
        if not self._sentences:
            raise DataError(
                "; left out ".join([f"{name} is empty: it has no text", *self._left_out()])
            )
        self._refuse_if_foreign(_FOREIGN_REFUSED)

    def notices(self) -> Iterator[str]:
        """Yield what the user should know of the finished corpus."""
        yield from (f"Left out {part}." for part in self._left_out())
        if (share := self._foreign.total() / max(self._bytes, 1)) > _FOREIGN_NOTICED:
            yield f"About {share:.0%} of the text does not look like English."
        if self._starts < _FEW_DOCUMENTS and self._sentences > _MANY_SENTENCES:
            yield (
                f"`hits` counts documents, and the corpus has only {self._starts}; "
                "in a text file, --format lines makes each line one."
            )

    def _left_out(self) -> Iterator[str]:
        for reason, count in self.skipped.counts.most_common():
            first = self.skipped.firsts[reason]
            things = ("record" if first.line else "file") + "s" * (count > 1)
            place = f"{first.file}, line {first.line}" if first.line else first.file
            yield f"{count:,} {things} as {_REASONS[reason]}, first {place}"

    def _refuse_if_foreign(self, limit: float) -> None:
        share = self._foreign.total() / self._bytes
        if share > limit:
            raise DataError(
                f"about {share:.0%} of the text is not English, most of it in or after "
                f"{self._foreign.most_common(1)[0][0]}; `index` takes English, "
                "and `align` parallel text"
            )


def _annotated(
    build: Build, work: Iterable[Batch], options: CorpusOptions, settings: TextSettings
) -> Iterator[ShardSummary]:
    """Annotate batches side by side, but alone one whose long record needs more than its share."""
    for fits, alike in groupby(work, lambda batch: batch.memory <= build.room_per_job):
        tasks = ((batch, options.columns, settings) for batch in alike)
        if fits:
            yield from build.map(write_shard, tasks)
            continue
        build.workers.release()
        for task in tasks:
            build.afford(task[0].memory)
            yield from build.map(write_shard, [task])


def _blocks(
    build: Build,
    files: Sequence[InputFile],
    named: Container[InputFile],
    options: CorpusOptions,
    skipped: Skipped,
) -> Iterator[Block]:
    """Yield all blocks. What is no corpus is an error only if the user named that very file."""
    announced = set()
    for given in files:
        file = replace(given)
        try:
            for block in read_blocks(file, options):
                yield block._replace(file=file.input_name)
        except NotACorpusError:
            if given in named:
                raise
            skipped.add(LeftOut(file.input_name, 0, "not_text"))
            continue
        if not file.head.startswith(WORKBOOK_SIGNATURES) and file.encoding not in announced:
            announced.add(file.encoding)
            file.announce_encoding(build.progress.notice)
