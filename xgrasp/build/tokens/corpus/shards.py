"""A worker's part of `index`: some blocks of the input become one shard."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.build.tokens.corpus.batches import Batch
from xgrasp.build.tokens.corpus.documents import DocumentStart
from xgrasp.build.tokens.corpus.tagged import completed, tagged_tokens
from xgrasp.build.tokens.corpus.vertical import vertical_tokens
from xgrasp.build.tokens.token_store import save_shard
from xgrasp.languages.english.sentences import split_sentences
from xgrasp.languages.registry import analyzer
from xgrasp.languages.tokens import Tokens
from xgrasp.readers.bitext.screening import clean
from xgrasp.readers.corpus.blocks import ANNOTATED_FORMATS, Block
from xgrasp.readers.corpus.foreign import foreign_share
from xgrasp.readers.corpus.records import parse_record
from xgrasp.settings import TextSettings
from xgrasp.store.left_out import LeftOut


@dataclass
class Skipped:
    """What was left out: how often for each reason, and where first."""

    counts: Counter[str] = field(default_factory=Counter)
    firsts: dict[str, LeftOut] = field(default_factory=dict)

    def add(self, place: LeftOut, count: int = 1) -> None:
        """Count something as left out."""
        self.counts[place.reason] += count
        self.firsts.setdefault(place.reason, place)

    def extend(self, later: "Skipped") -> None:
        """Count what a later part of the input left out."""
        for reason, place in later.firsts.items():
            self.add(place, later.counts[reason])


@dataclass(frozen=True)
class ShardSummary:
    """What the main process needs to know of a shard."""

    path: Path
    input_path: Path
    sentence_count: int
    documents: list[DocumentStart]
    skipped: Skipped
    file: str
    input_bytes: int
    foreign_share: float


def write_shard(batch: Batch, columns: str | None, settings: TextSettings) -> ShardSummary:
    """Annotate a batch, and write it beside its file."""
    first, folder, skipped = batch.blocks[0], batch.path.with_suffix(""), Skipped()
    if first.format in ANNOTATED_FORMATS:
        layout = first.layout
        tokens, documents = vertical_tokens(batch, layout) if layout else tagged_tokens(batch)
        tokens = completed(tokens)
    else:
        tokens, documents = _annotate(batch, columns, settings, skipped)
    has_tokens = tokens.sentences.lengths > 0
    save_shard(folder, tokens if has_tokens.all() else _only(tokens, has_tokens))
    numbers = offsets_of(has_tokens)
    return ShardSummary(
        folder,
        batch.path,
        int(numbers[-1]),
        [start._replace(sentence=int(numbers[start.sentence])) for start in documents],
        skipped,
        first.file,
        sum(batch.sizes),
        foreign_share(tokens.texts),
    )


def _only(tokens: Tokens, has_tokens: Array) -> Tokens:
    """Leave out the sentences that have no tokens."""
    sentences = Ragged(tokens.sentences.values, offsets_of(tokens.sentences.lengths[has_tokens]))
    return replace(tokens, texts=list(compress(tokens.texts, has_tokens)), sentences=sentences)


def _annotate(
    blocks: Batch, columns: str | None, settings: TextSettings, skipped: Skipped
) -> tuple[Tokens, list[DocumentStart]]:
    sentences: list[str] = []
    documents = []
    for block in blocks:
        if block.starts_file:
            documents.append(DocumentStart(len(sentences), block.file))
        for name, text in _texts(block, columns, skipped):
            if name is not None:
                documents.append(DocumentStart(len(sentences), block.file, name))
            sentences += split_sentences("\n".join(map(clean, text.split("\n"))))
    return analyzer("en", settings).analyze(sentences), documents


def _texts(block: Block, columns: str | None, skipped: Skipped) -> Iterator[tuple[str | None, str]]:
    """Yield each text, with a name if it is a document of its own."""
    if block.format == "text":
        yield None, block.text()
        return
    keys = columns if block.format == "jsonl" else None
    for number, line in enumerate(block.text().split("\n"), block.line):
        if not line.strip():
            continue
        try:
            text, name = (line, None) if block.format == "lines" else parse_record(line, keys)
        except ValueError:
            skipped.add(LeftOut(block.file, number, "not_json"))
            continue
        if text and not text.isspace():
            yield name or f"{block.file}:{number}", text
        else:
            skipped.add(LeftOut(block.file, number, "no_text" if text is None else "empty"))
