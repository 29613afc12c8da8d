"""Blocks of a vertical file as sentences, with no Python object for each token."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pyarrow as pa

from alignment.arrays.arrow import as_arrow, as_ragged
from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from xgrasp.languages import Language
from xgrasp.languages.tagset import CHUNK_IDS, CHUNKS
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS, Tokens
from xgrasp.readers.corpus.blocks import Block
from xgrasp.readers.corpus.documents import Starts
from xgrasp.readers.corpus.line_columns import cut_columns, number_lines
from xgrasp.readers.corpus.tagged import tokens_of
from xgrasp.readers.corpus.vertical.inline import LINE_END, as_lines
from xgrasp.readers.corpus.vertical.layout import Layout
from xgrasp.readers.corpus.vertical.lines import (
    BREAK,
    FULL_STOP,
    JOINS_NEXT,
    JOINS_PREVIOUS,
    MARK,
    QUOTE,
    TOKEN,
    UNSPACED,
    interpret,
)

_BEGINNINGS = np.array([CHUNK_IDS[chunk.replace("I-", "B-")] for chunk in CHUNKS], np.uint8)
_SPACE = ord(" ")


def vertical_tokens(
    blocks: Iterable[Block], layout: Layout, language: Language
) -> tuple[Tokens, Starts]:
    """Parse blocks that have one layout."""
    places, columns = [], []
    for block in blocks:
        places.append((block.line, block.starts_file))
        columns.append(_wanted_columns(block, layout, language))
    block_lines, distinct = number_lines(columns)
    del columns
    entries = interpret(distinct, layout, language)
    # One more entry stands before each block.
    block_mark = np.array([len(distinct)], np.int32)
    lines = np.concatenate([part for block in block_lines for part in (block_mark, block)])
    flags = np.array([*entries.flags, BREAK | MARK], np.uint8)
    texts, sentences, starts, marks = _sentences(lines, flags, [word[0] for word in entries.words])

    positions, first_sentences = marks.T
    line_counts = positions
    if layout.inline_width:
        is_line_end = np.array([line.startswith(LINE_END) for line in [*distinct, ""]])
        line_counts = np.searchsorted(np.flatnonzero(is_line_end[lines]), positions)
        line_counts += lines[positions] != block_mark
    documents: Starts = []
    remaining, shift = iter(places), 0
    found = zip(
        lines[positions].tolist(), line_counts.tolist(), first_sentences.tolist(), strict=True
    )
    for entry, line_count, sentence in found:
        if entry == len(distinct):
            first_line, starts_file = next(remaining)
            shift = first_line - line_count - 1
            documents += [(sentence, None)] * starts_file
        else:
            documents.append((sentence, entries.marks[entry]._replace(line=line_count + shift)))
    tokens = tokens_of(texts, sentences, starts, entries.words)
    if layout.chunk is not None:
        tokens = replace(tokens, chunks=_chunks(sentences, entries.chunks))
    return tokens, documents


def _wanted_columns(block: Block, layout: Layout, language: Language) -> pa.Array:
    if layout.inline_width:
        return cut_columns(as_lines(block, layout, language), "\t", [0], 1)
    block.text()  # Names the line of a byte that is not UTF-8.
    wanted = [at for at in (layout.word, layout.tag, layout.lemma, layout.chunk) if at is not None]
    return cut_columns(block, layout.separator, wanted, max(wanted) + 1)


def _chunks(sentences: Ragged, labels: list[str]) -> Array:
    """Return each token's chunk, with `B-` at every chunk's start, which some files omit."""
    chunks = np.array([CHUNK_IDS.get(label, 0) for label in labels], np.uint8)[sentences.values]
    beginnings = _BEGINNINGS[chunks]
    is_first = beginnings != np.roll(beginnings, 1)
    is_first[sentences.offsets[:-1]] = True
    return np.where(is_first, beginnings, chunks)


def _sentences(
    lines: Array, flags: Array, forms: list[str]
) -> tuple[list[str], Ragged, Array, Array]:
    """Return the texts, their tokens and starts, and each mark's place in `lines` and sentence."""
    packed = as_ragged(pa.array(forms, pa.large_string()))
    characters = np.fromiter(map(len, forms), np.int32, len(forms))
    counts = np.bincount(lines)
    tokens, starts = np.empty(len(lines), np.int32), np.empty(len(lines), np.uint16)
    text = np.empty(counts[flags & TOKEN > 0] @ (packed.lengths + 1), np.uint8)
    bounds = np.empty((len(lines) + 1, 2), np.int64)
    marks = np.empty((counts[flags & MARK > 0].sum(), 2), np.int64)
    words = np.cumsum(flags & TOKEN, dtype=np.int32) - 1
    table = (flags, words, characters, packed.values, packed.offsets)
    count = _lay_out(lines, table, tokens, starts, text, bounds, marks)
    offsets, text_offsets = bounds[: count + 1].T.copy()
    texts = as_arrow(Ragged(text[: text_offsets[-1]], text_offsets)).to_pylist()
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
    is_quoting = False
    for position, entry in enumerate(lines):
        flags = int(all_flags[entry])
        if flags & MARK:
            marks[mark, 0], marks[mark, 1] = position, sentence
            mark += 1
        if not flags & TOKEN:
            pending |= flags
            continue
        is_quoting = is_quoting and not pending & BREAK
        if flags & QUOTE:
            flags |= JOINS_PREVIOUS if is_quoting else JOINS_NEXT
            is_quoting = not is_quoting
        # Closing quotes and brackets, which join the full stop, stay with its sentence.
        joined = pending & JOINS_NEXT or flags & JOINS_PREVIOUS
        stopped = pending & FULL_STOP and not (joined or flags & FULL_STOP)
        if pending & BREAK or stopped or column >= MAX_SENTENCE_CHARACTERS:
            bounds[sentence, 0], bounds[sentence, 1] = token, size
            sentence, column, pending = sentence + 1, 0, 0
        elif not (joined or (pending | flags) & UNSPACED):
            text[size] = _SPACE
            size, column = size + 1, column + 1
        word = words[entry]
        tokens[token], starts[token] = word, column
        for byte in range(form_offsets[word], form_offsets[word + 1]):
            text[np.uint64(size)] = form_bytes[np.uint64(byte)]
            size += 1
        token, column, pending = token + 1, column + characters[word], flags | pending & FULL_STOP
    bounds[sentence, 0], bounds[sentence, 1] = token, size
    return sentence
