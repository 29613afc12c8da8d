"""Blocks of a vertical file as sentences, with no Python object for each token."""

from itertools import compress

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from xgrasp.build.tokens.corpus.batches import Batch
from xgrasp.build.tokens.corpus.documents import DocumentStart
from xgrasp.build.tokens.token_store import PackedTexts
from xgrasp.languages.english.tagset import CHUNK_IDS, CHUNKS, TAG_IDS
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS, Tokens
from xgrasp.readers.corpus.vertical import Layout
from xgrasp.readers.corpus.vertical_lines import (
    BREAK,
    DOCUMENT,
    FULL_STOP,
    JOINS_NEXT,
    JOINS_PREVIOUS,
    TOKEN,
    read_lines,
)
from xgrasp.store.strings import pack_strings

_BEGINNINGS = np.array([CHUNK_IDS[chunk.replace("I-", "B-")] for chunk in CHUNKS], np.uint8)
_SPACE = ord(" ")


def vertical_tokens(batch: Batch, layout: Layout) -> tuple[Tokens, list[DocumentStart]]:
    """Parse blocks that have one layout."""
    block_lines, entries = read_lines(batch, layout)
    # One more entry stands before each block.
    block_mark = np.array([len(entries.flags)], np.int32)
    lines = np.concatenate([part for block in block_lines for part in (block_mark, block)])
    flags = np.array([*entries.flags, BREAK | DOCUMENT], np.uint8)
    texts, sentences, starts, marks = _sentences(lines, flags, entries.forms)

    documents, blocks = [], iter(batch.blocks)
    for entry, sentence in marks.tolist():
        if entry == block_mark[0]:
            block = next(blocks)
            documents += [DocumentStart(sentence, block.file)] * block.starts_file
        else:
            documents.append(DocumentStart(sentence, block.file, entries.document_names[entry]))
    forms, lemmas, tags, labels = (
        list(compress(column, (flags & TOKEN).tolist()))
        for column in (entries.forms, entries.lemmas, entries.tags, entries.chunks)
    )
    chunks = np.zeros(len(starts), np.uint8) if layout.chunk is None else _chunks(sentences, labels)
    tag_ids = np.array([TAG_IDS[tag] for tag in tags], np.uint8)
    return Tokens(texts, sentences, starts, chunks, forms, lemmas, tag_ids), documents


def _chunks(sentences: Ragged, labels: list[str]) -> Array:
    """Return each token's chunk, with `B-` at every chunk's start, which some files omit."""
    chunks = np.array([CHUNK_IDS.get(label, 0) for label in labels], np.uint8)[sentences.values]
    beginnings = _BEGINNINGS[chunks]
    is_first = beginnings != np.roll(beginnings, 1)
    is_first[sentences.offsets[:-1]] = True
    return np.where(is_first, beginnings, chunks)


def _sentences(
    lines: Array, flags: Array, forms: list[str]
) -> tuple[PackedTexts, Ragged, Array, Array]:
    """Return the texts, their tokens and starts, and each document mark's entry and sentence."""
    packed = pack_strings([*forms, ""])
    characters = np.fromiter(map(len, forms), np.int32, len(forms))
    counts = np.bincount(lines)
    tokens, starts = np.empty(len(lines), np.int32), np.empty(len(lines), np.uint16)
    text = np.empty(counts @ (packed.lengths + 1), np.uint8)
    bounds = np.empty((len(lines) + 1, 2), np.int64)
    marks = np.empty((counts[flags & DOCUMENT > 0].sum(), 2), np.int64)
    words = np.cumsum(flags & TOKEN, dtype=np.int32) - 1
    table = (flags, words, characters, packed.values, packed.offsets)
    count = _lay_out(lines, table, tokens, starts, text, bounds, marks)
    offsets, text_offsets = bounds[: count + 1].T.copy()
    texts = PackedTexts(Ragged(text[: text_offsets[-1]], text_offsets))
    return texts, Ragged(tokens[: offsets[-1]], offsets), starts[: offsets[-1]], marks


@kernel
def _lay_out(
    lines: Array,
    table: tuple[Array, Array, Array, Array, Array],
    tokens: Array,
    starts: Array,
    text: Array,
    bounds: Array,
    marks: Array,
) -> int:
    """Fill the arrays, `bounds` with each sentence's first token and byte; return their number."""
    all_flags, words, characters, form_bytes, form_offsets = table
    token = size = sentence = mark = column = pending = 0
    for entry in lines:
        flags = all_flags[entry]
        if flags & DOCUMENT:
            marks[mark, 0], marks[mark, 1] = entry, sentence
            mark += 1
        if not flags & TOKEN:
            pending |= flags
            continue
        # Closing quotes and brackets, which join the full stop, stay with its sentence.
        joined = pending & JOINS_NEXT or flags & JOINS_PREVIOUS
        stopped = pending & FULL_STOP and not (joined or flags & FULL_STOP)
        if pending & BREAK or stopped or column >= MAX_SENTENCE_CHARACTERS:
            bounds[sentence, 0], bounds[sentence, 1] = token, size
            sentence, column, pending = sentence + 1, 0, 0
        elif not joined:
            text[size] = _SPACE
            size, column = size + 1, column + 1
        tokens[token], starts[token] = words[entry], column
        for byte in range(form_offsets[entry], form_offsets[entry + 1]):
            text[np.uint64(size)] = form_bytes[np.uint64(byte)]
            size += 1
        token, column, pending = token + 1, column + characters[entry], flags | pending & FULL_STOP
    bounds[sentence, 0], bounds[sentence, 1] = token, size
    return sentence
