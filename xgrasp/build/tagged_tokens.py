"""Sentences that came with their annotation, as `Tokens`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from alignment.ragged import Array, Ragged, offsets_of
from xgrasp.build.corpus_documents import DocumentStart
from xgrasp.errors import DataError
from xgrasp.readers.documents import Block
from xgrasp.readers.tagged import Word, bnc_sentences, conllu_sentences
from xgrasp.text.english.annotating import complete
from xgrasp.text.normalizing import normalize
from xgrasp.text.tagset import TAG_IDS
from xgrasp.text.tokens import MAX_SENTENCE_CHARACTERS, Tokens


@dataclass(frozen=True)
class TaggedBatch:
    """Sentences, with as much annotation as their files have."""

    texts: list[str]
    sentences: Ragged
    """Each token's index in `words`."""
    starts: Array
    words: list[Word]
    chunks: Array | None
    documents: list[DocumentStart]


def sentence_batch(blocks: Sequence[Block]) -> TaggedBatch:
    """Parse blocks of CoNLL-U or BNC XML."""
    numbers: dict[Word, int] = {}
    texts: list[str] = []
    tokens, starts, lengths, documents = [], [], [], []
    for block in blocks:
        if block.starts_file:
            documents.append(DocumentStart(len(texts), block.file))
        for sentence in (bnc_sentences if block.format == "bnc" else conllu_sentences)(block):
            if len(sentence.text) > MAX_SENTENCE_CHARACTERS:
                raise DataError(
                    f"{block.file}: the sentence that starts {sentence.text[:40]!r} is longer "
                    f"than the limit of {MAX_SENTENCE_CHARACTERS:,} characters"
                )
            if sentence.new_document is not None:
                documents.append(DocumentStart(len(texts), block.file, sentence.new_document))
            texts.append(sentence.text)
            tokens += [numbers.setdefault(word, len(numbers)) for word in sentence.words]
            starts += sentence.starts
            lengths.append(len(sentence.words))
    sentences = Ragged(np.array(tokens, np.int32), offsets_of(lengths))
    return TaggedBatch(texts, sentences, np.array(starts, np.int64), list(numbers), None, documents)


def to_tokens(batch: TaggedBatch) -> Tokens:
    """Keep a batch's annotation, and add what it lacks."""
    # The empty form is the boundary's.
    forms = [normalize(form) or "_" for form, _, _ in batch.words]
    lemmas = [normalize(lemma) for _, lemma, _ in batch.words]
    tags = np.array([TAG_IDS[tag] for _, _, tag in batch.words], np.uint8)
    chunks = np.zeros(len(batch.starts), np.uint8) if batch.chunks is None else batch.chunks
    return complete(Tokens(batch.texts, batch.sentences, batch.starts, chunks, forms, lemmas, tags))
