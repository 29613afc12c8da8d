"""The stage that turns a user's English files into the general corpus's token store."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from xgrasp.build.runtime.inputs import BuildInput
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.tokens.corpus.batches import Batch, batches
from xgrasp.build.tokens.corpus.documents import writing_documents
from xgrasp.build.tokens.corpus.shards import ShardSummary, Skipped, write_shard
from xgrasp.build.tokens.token_store import Shard, write_token_store
from xgrasp.errors import DataError
from xgrasp.readers.corpus.blocks import Block, CorpusOptions, read_blocks
from xgrasp.readers.corpus.records import NotACorpusError
from xgrasp.readers.files.archives import WORKBOOK_SIGNATURES
from xgrasp.readers.files.opening import input_files
from xgrasp.settings import Settings
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.left_out import LeftOut
from xgrasp.store.tokens import TokenStore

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


def corpus_token_stage(
    build: Build,
    inputs: Sequence[BuildInput],
    settings: Settings,
    options: CorpusOptions,
    base: Stage | None,
) -> Stage:
    """Read and annotate the inputs, and store them after the sentences of `base`."""

    def run(folder: Path) -> Facts:
        corpus = _Corpus()
        with build.scratch() as scratch:
            blocks = _blocks(build, inputs, options, corpus.skipped)
            work = batches(blocks, scratch, build.room_per_job)
            shards = _gather(folder, base, _annotated(build, work, options, settings), corpus)
            corpus.check(inputs[0].name if len(inputs) == 1 else "the input")
            if build.room_per_job < _AMPLE_ROOM_A_JOB:
                build.workers.release()
            write_token_store(build, folder, shards)
        store = TokenStore(Folder(folder), "en")
        for message in corpus.notices(store):
            build.progress.notice(message)
        skipped = Counter[str](base.facts["skipped"] if base else {}) + corpus.skipped.counts
        return {
            "documents": store.document_count,
            "sentences": store.sentence_count,
            "tokens": store.token_count,
            "skipped": dict(skipped.most_common()),
        }

    files = [(file.record, file.found_in_folder) for file in inputs]
    return build.stage("corpus", [base, files, options, settings.text], run)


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

    def notices(self, store: TokenStore) -> Iterator[str]:
        """Yield what the user should know of the finished corpus."""
        yield from (f"Left out {part}." for part in self._left_out())
        if (share := self._foreign.total() / self._bytes) > _FOREIGN_NOTICED:
            yield f"About {share:.0%} of the text does not look like English."
        if store.document_count < _FEW_DOCUMENTS and store.sentence_count > _MANY_SENTENCES:
            yield (
                f"`hits` counts documents, and the corpus has only {store.document_count}; "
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
    build: Build, work: Iterable[Batch], options: CorpusOptions, settings: Settings
) -> Iterator[ShardSummary]:
    """Annotate batches side by side, but alone one whose long record needs more than its share."""
    for fits, alike in groupby(work, lambda batch: batch.memory <= build.room_per_job):
        tasks = ((batch, options.columns, settings.text) for batch in alike)
        if fits:
            yield from build.map(write_shard, tasks)
            continue
        build.workers.release()
        for task in tasks:
            build.afford(task[0].memory)
            yield from build.map(write_shard, [task])


def _gather(
    folder: Path, base: Stage | None, summaries: Iterable[ShardSummary], corpus: _Corpus
) -> list[Shard]:
    """Write the documents as shards come in, and return all the shards."""
    shards = []
    with writing_documents(folder) as documents:
        if base is not None:
            shards.append(Shard(base.path))
            documents.add_stored(TokenStore(base, "en"))
        for summary in summaries:
            summary.input_path.unlink()
            shards.append(Shard(summary.path))
            documents.add(summary.documents, summary.sentence_count)
            corpus.add(summary)
    return shards


def _blocks(
    build: Build, inputs: Sequence[BuildInput], options: CorpusOptions, skipped: Skipped
) -> Iterator[Block]:
    """Yield all blocks. What is no corpus is an error only if the user named that very file."""
    announced = set()
    for given in inputs:
        for file in input_files(given.path, given.name, options.encoding):
            try:
                yield from read_blocks(file, options)
            except NotACorpusError:
                if file.name == given.name and not given.found_in_folder:
                    raise
                skipped.add(LeftOut(file.name, 0, "not_text"))
                continue
            if not file.head.startswith(WORKBOOK_SIGNATURES) and file.encoding not in announced:
                announced.add(file.encoding)
                file.announce_encoding(build.progress.notice)
