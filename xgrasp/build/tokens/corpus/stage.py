"""The stage that turns a user's documents into a general corpus's token store."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, offsets_of
from xgrasp.build.runtime.plan import Plan
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.tokens.corpus.reading import CorpusReader
from xgrasp.build.tokens.records import RecordWriter, Run, writing_records
from xgrasp.build.tokens.token_store import Shard, write_token_store
from xgrasp.languages import get_language
from xgrasp.readers.corpus.blocks import CorpusOptions
from xgrasp.settings import TextSettings
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.naming import listed
from xgrasp.store.strings import pack_strings
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import ArrayWriter, RaggedWriter

# With this much, idle workers can wait for the next stage while the shards are merged.
_AMPLE_ROOM_PER_JOB = 1 << 30
_NAME_BYTES_AT_ONCE = 8 << 20

_Text = list[tuple[Path, int]]
"""Folders of sentences that follow one another, each with its number of sentences."""


def corpus_token_stage(
    build: Build,
    plan: Plan,
    language: str,
    settings: TextSettings,
    options: CorpusOptions,
    base: Stage | None,
) -> Stage:
    """Read and annotate the inputs, and store them with the documents of `base` that stay."""

    def run(folder: Path) -> Facts:
        reader = CorpusReader(build, options, get_language(language), settings)
        with build.scratch() as scratch, writing_records(build, plan) as records:
            texts = {True: _read(reader, plan, scratch, records, is_first=base is None)}
            documents = {True: Folder(scratch / "documents")}
            if base is not None:
                texts[False] = [(base.path, TokenStore(base, language).sentence_count)]
                documents[False] = base
            if build.room_per_job < _AMPLE_ROOM_PER_JOB:
                build.workers.release()
            kept, skipped = records.finish(build, folder, base)
            _write_documents(folder, kept, documents)
            shards = [
                shard
                for is_new, start, stop in kept
                for shard in _shards(
                    texts[is_new], *documents[is_new]["document_offsets"][[start, stop]]
                )
            ]
            write_token_store(build, folder, shards, language)
        store = TokenStore(Folder(folder), language)
        for message in reader.notices(store.document_count) if plan.to_read else ():
            build.progress.notice(message)
        return {
            "documents": store.document_count,
            "sentences": store.sentence_count,
            "tokens": store.token_count,
            "skipped": skipped,
        }

    return build.stage("corpus", [base, plan.identity, language, options, settings], run)


def _read(
    reader: CorpusReader, plan: Plan, scratch: Path, records: RecordWriter, is_first: bool
) -> _Text:
    """Annotate the inputs into shards, and list their documents in `scratch / "documents"`."""
    files = [each.files[0] for each in plan.to_read]
    named = {each.files[0] for each in plan.to_read if each.found_in is None}
    text, sentences = [], 0
    with (
        ArrayWriter(scratch / "documents", "document_offsets", np.int64) as offsets,
        RaggedWriter(scratch / "documents", "document_names", np.uint8) as names,
    ):
        offsets.append(np.array([0]))
        for shard in reader.shards(files, scratch, named):
            text.append((shard.path, shard.sentence_count))
            ends = sentences + offsets_of([document.sentences for document in shard.documents])
            sentences = ends[-1]
            offsets.append(ends[1:])
            names.append(pack_strings(document.name for document in shard.documents))
            records.add(
                (each.input, each.line or -each.record, each.fields) for each in shard.documents
            )
            for record in shard.left_out:
                records.left_out.add(record, record.file)
    reader.check(listed([file.name for file in files]), required=is_first or bool(named))
    return text


def _write_documents(folder: Path, kept: Sequence[Run], documents: dict[bool, Folder]) -> None:
    with (
        ArrayWriter(folder, "document_offsets", np.int64) as offsets,
        RaggedWriter(folder, "document_names", np.uint8) as names,
    ):
        ends: Array = np.array([0])
        offsets.append(ends)
        for is_new, start, stop in kept:
            own = documents[is_new]["document_offsets"][start : stop + 1]
            ends = own[1:] - own[0] + ends[-1]
            offsets.append(ends)
            own_names = documents[is_new].ragged("document_names").slice(start, stop)
            for some in runs(own_names.offsets, _NAME_BYTES_AT_ONCE):
                names.append(own_names.slice(some.start, some.stop))
                documents[is_new].release()


def _shards(text: _Text, start: int, stop: int) -> Iterator[Shard]:
    """Yield the parts of the folders that hold a run of sentences."""
    first = 0
    for path, count in text:
        if rows := range(max(start - first, 0), min(stop - first, count)):
            yield Shard(path, rows)
        first += count
