"""Reads a corpus's files into shards, and judges whether they are a corpus of the language."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from xgrasp.build.runtime.stages import Build
from xgrasp.build.tokens.corpus.batches import Batch, batches
from xgrasp.build.tokens.corpus.documents import Document, DocumentFinder
from xgrasp.build.tokens.corpus.shards import ShardSummary, write_shard
from xgrasp.errors import DataError
from xgrasp.languages import Language
from xgrasp.readers.corpus.blocks import Block, CorpusOptions
from xgrasp.readers.corpus.documents import FAULTS, Start, encode_record
from xgrasp.readers.corpus.formats import is_plain, read_blocks
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.other_kinds import UnsuitableError
from xgrasp.settings import TextSettings
from xgrasp.store.left_out import LeftOut

_BYTES_TO_JUDGE_EARLY = 20 << 20
# Shares of the text that look like another language.
_FOREIGN_NOTICED, _FOREIGN_REFUSED, _FOREIGN_REFUSED_EARLY = 0.1, 0.5, 0.8
_FEW_DOCUMENTS, _MANY_SENTENCES = 10, 1000
_UNREADABLE = ("not_json", "no_text", "extra_cells")


@dataclass
class CorpusShard:
    """A folder that `save_shard` wrote."""

    path: Path
    sentence_count: int
    documents: list[Document] = field(default_factory=list)
    """Those that have ended, which may have begun in an earlier shard."""
    left_out: list[LeftOut] = field(default_factory=list)
    """A line of 0 stands for a whole file."""


class CorpusReader:
    """Reads files once. Each of their records ends up in a document, or is left out and listed."""

    def __init__(
        self, build: Build, options: CorpusOptions, language: Language, settings: TextSettings
    ) -> None:
        self._build, self._options = build, options
        self._language, self._settings = language, settings
        self._documents = self._sentences = self._bytes = 0
        self._foreign_bytes = Counter[str]()
        self._left_out = Counter[str]()
        self._first_left_out: dict[str, LeftOut] = {}

    def shards(
        self, files: Sequence[InputFile], scratch: Path, named: Container[InputFile]
    ) -> Iterator[CorpusShard]:
        """Yield the shards in order. A file that is no corpus is an error only if `named`."""
        finder = DocumentFinder([file.input_name for file in files])
        work = batches(self._blocks(files, named), scratch, self._build.room_per_job)
        shard = None
        for summary in self._annotated(work):
            summary.input_path.unlink()
            self._weigh(summary)
            # Each is held back until the next, since the last one must also end the last document.
            if shard:
                yield shard
            shard = CorpusShard(summary.path, summary.sentence_count)
            self._fill(shard, finder.add(summary.starts, summary.sentence_count))
        if shard:
            self._fill(shard, finder.finish())
            yield shard

    def check(self, name: str, required: bool = True) -> None:
        """Refuse input that is mostly unreadable or in another language, or empty if `required`."""
        left_out = "; ".join(self._descriptions())
        if sum(self._left_out[reason] for reason in _UNREADABLE) > self._documents:
            raise DataError(
                "unreadable-records", "most records cannot be read: {left_out}", left_out=left_out
            )
        if required and not self._sentences:
            if self._left_out.keys() <= {"empty"}:
                raise DataError("empty-corpus", "{name} is empty: it has no text", name=name)
            raise DataError(
                "all-left-out",
                "{name} is empty: it has no text; left out {left_out}",
                name=name,
                left_out=left_out,
            )
        self._refuse_if_foreign(_FOREIGN_REFUSED)

    def notices(self, documents: int) -> Iterator[str]:
        """Yield what the user should know. `documents` is the number in the finished corpus."""
        yield from (f"Left out {part}." for part in self._descriptions())
        if (share := self._foreign_share()) > _FOREIGN_NOTICED:
            yield f"About {share:.0%} of the text is not in the language `{self._language.code}`."
        if documents < _FEW_DOCUMENTS and self._sentences > _MANY_SENTENCES:
            yield (
                f"`hits` counts documents, and the corpus has only {documents}; "
                "in a text file, --format lines makes each line one."
            )

    def _blocks(self, files: Iterable[InputFile], named: Container[InputFile]) -> Iterator[Block]:
        """Yield all blocks, of which exactly one starts each file."""
        notice, encodings, has_warned = self._build.progress.notice, set(), False
        for given in files:
            # A file keeps its head once that is read, and a folder may have thousands of files.
            file, block = replace(given, languages=(self._language.code,)), None
            try:
                for block in read_blocks(file, self._options, self._language, notice):
                    yield block
            except UnsuitableError:
                if given in named or block:
                    raise
                record = encode_record((Start(fault="not_text"), ""))
                yield Block(file.name, 0, record, "records", starts_file=True)
                continue
            if is_plain(file) and file.encoding not in encodings:
                encodings.add(file.encoding)
                file.announce_encoding(notice)
            layout = block.layout if block else None
            if layout and layout.tag is not None and not layout.tagset and not has_warned:
                has_warned = True
                notice(f"The tags of {file.name} are of no tagset that xgrasp knows: not used.")

    def _annotated(self, work: Iterable[Batch]) -> Iterator[ShardSummary]:
        """Annotate batches side by side, but alone one whose long record needs more memory."""
        build, arguments = self._build, (self._options.columns, self._language, self._settings)
        for fits, alike in groupby(work, lambda batch: batch.memory <= build.room_per_job):
            if fits:
                yield from build.map(write_shard, ((batch, *arguments) for batch in alike))
                continue
            build.workers.release()
            for batch in alike:
                build.afford(batch.memory)
                yield from build.map(write_shard, [(batch, *arguments)])

    def _fill(self, shard: CorpusShard, found: Iterable[Document | LeftOut]) -> None:
        for each in found:
            if isinstance(each, Document):
                shard.documents.append(each)
            else:
                shard.left_out.append(each)
                self._left_out[each.reason] += 1
                self._first_left_out.setdefault(each.reason, each)
        self._documents += len(shard.documents)

    def _weigh(self, shard: ShardSummary) -> None:
        """Count a shard's text, and stop early if a long input is plainly in another language."""
        self._sentences += shard.sentence_count
        self._bytes += shard.input_bytes
        self._foreign_bytes[shard.file] += round(shard.input_bytes * shard.foreign_share)
        if self._bytes > _BYTES_TO_JUDGE_EARLY:
            self._refuse_if_foreign(_FOREIGN_REFUSED_EARLY)

    def _foreign_share(self) -> float:
        return self._foreign_bytes.total() / max(1, self._bytes)

    def _refuse_if_foreign(self, limit: float) -> None:
        if (share := self._foreign_share()) > limit:
            raise DataError(
                "foreign-corpus",
                "about {share:.0%} of the text is not in the language `{language}`, most of it in "
                "or after {file}; give its --lang, or `align` parallel text",
                share=share,
                language=self._language.code,
                file=self._foreign_bytes.most_common(1)[0][0],
            )

    def _descriptions(self) -> Iterator[str]:
        for reason, count in self._left_out.most_common():
            first = self._first_left_out[reason]
            things = ("record" if first.line else "file") + "s" * (count > 1)
            place = f"{first.file}, line {first.line}" if first.line else first.file
            yield f"{count:,} {things} as {FAULTS[reason]}, first {place}"
