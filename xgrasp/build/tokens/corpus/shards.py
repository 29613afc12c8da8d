"""A worker's part of `index`: some blocks of the input become one shard."""

from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.build.tokens.corpus.batches import Batch
from xgrasp.build.tokens.token_store import save_shard
from xgrasp.languages import Language
from xgrasp.languages.tokens import Tokens
from xgrasp.readers.cleaning.documents import sentences_of
from xgrasp.readers.corpus.blocks import ANNOTATED_FORMATS
from xgrasp.readers.corpus.documents import Starts
from xgrasp.readers.corpus.formats import annotated_tokens, raw_texts
from xgrasp.settings import TextSettings


@dataclass(frozen=True)
class ShardSummary:
    """What the main process needs to know of a shard."""

    path: Path
    input_path: Path
    sentence_count: int
    starts: Starts
    file: str
    input_bytes: int
    foreign_share: float


def write_shard(
    batch: Batch, columns: str | None, language: Language, settings: TextSettings
) -> ShardSummary:
    """Annotate a batch, and write it beside its file."""
    first, folder = batch.blocks[0], batch.path.with_suffix("")
    if first.format in ANNOTATED_FORMATS:
        tokens, starts = annotated_tokens(batch, first.layout, language)
        tokens = _completed(tokens, language)
    else:
        sentences, starts = _raw_sentences(batch, columns, language, settings)
        tokens = language.analysis.analyze(sentences, settings)
    has_tokens = tokens.sentences.lengths > 0
    save_shard(folder, tokens if has_tokens.all() else _only(tokens, has_tokens))
    numbers = offsets_of(has_tokens).tolist()
    return ShardSummary(
        folder,
        batch.path,
        numbers[-1],
        [(numbers[sentence], start) for sentence, start in starts],
        first.file,
        sum(batch.sizes),
        language.recognition.foreign_share(tokens.texts),
    )


def _raw_sentences(
    batch: Batch, columns: str | None, language: Language, settings: TextSettings
) -> tuple[list[str], Starts]:
    sentences: list[str] = []
    starts: Starts = []
    for block in batch:
        starts += [(len(sentences), None)] * block.starts_file
        for start, text in raw_texts(block, columns):
            if start:
                starts.append((len(sentences), start))
            sentences += sentences_of(text, language, settings)
    return sentences, starts


def _completed(tokens: Tokens, language: Language) -> Tokens:
    """Spell words as in raw text, keep their annotation, and add what it lacks."""
    normalize = language.spelling.normalize
    # The empty form is the boundary's.
    forms = [normalize(form) or "_" for form in tokens.forms]
    lemmas = list(map(normalize, tokens.lemmas))
    return language.analysis.complete(replace(tokens, forms=forms, lemmas=lemmas))


def _only(tokens: Tokens, has_tokens: Array) -> Tokens:
    """Leave out the sentences that have no tokens."""
    sentences = Ragged(tokens.sentences.values, offsets_of(tokens.sentences.lengths[has_tokens]))
    return replace(tokens, texts=list(compress(tokens.texts, has_tokens)), sentences=sentences)
