"""Blocks of a vertical file as sentences, with no Python object for each token."""

import re
from collections.abc import Sequence

import numpy as np

from alignment.ragged import Array, Ragged, offsets_of
from xgrasp.build.corpus_documents import DocumentStart
from xgrasp.build.tagged_tokens import TaggedBatch
from xgrasp.build.vertical_lines import Kind, Lines, read_lines
from xgrasp.build.vocabularies import as_arrow, as_ragged
from xgrasp.readers.documents import Block
from xgrasp.readers.vertical import Layout, document_name
from xgrasp.store.strings import pack_strings
from xgrasp.text.tagset import CHUNK_IDS, CHUNKS
from xgrasp.text.tokens import MAX_SENTENCE_CHARACTERS

_JOINS_PREVIOUS = re.compile(r"[.,;:!?%)\]}”’…]+|''|['’](?:s|d|m|ll|re|ve)?|n['’]t", re.IGNORECASE)
_JOINS_NEXT = frozenset(["(", "[", "{", "“", "‘", "``", "$", "£"])
_SENTENCE_ENDS = frozenset(".!?")
_BEGINNINGS = np.array([CHUNK_IDS[chunk.replace("I-", "B-")] for chunk in CHUNKS], np.uint8)
_NO_SPACE_BEFORE, _NO_SPACE_AFTER = 1, 2


def vertical_batch(blocks: Sequence[Block], layout: Layout) -> TaggedBatch:
    """Parse blocks that have one layout."""
    encoded = [b"<p>\n%b\n" % block.text.encode() for block in blocks]
    data = b"".join(encoded)
    lines = read_lines(data, layout)
    spaced = _spaced(lines, layout)
    texts, offsets, starts = _lay_out(lines, spaced, _first_tokens(lines, layout, spaced))

    block_lines = np.searchsorted(lines.offsets, offsets_of(list(map(len, encoded)))[:-1])
    marks = np.sort(np.append(block_lines, np.flatnonzero(lines.kinds == Kind.DOCUMENT.value)))
    owners = np.searchsorted(block_lines, marks, "right") - 1
    sentences = np.searchsorted(offsets, np.searchsorted(lines.token_lines, marks))
    documents = []
    for line, owner, sentence in np.column_stack([marks, owners, sentences]).tolist():
        block = blocks[owner]
        if line != block_lines[owner]:
            name = document_name(data[lines.offsets[line] : lines.offsets[line + 1]].decode())
            documents.append(DocumentStart(sentence, block.file, name))
        elif block.starts_file:
            documents.append(DocumentStart(sentence, block.file))
    chunks = None if layout.chunk is None else _chunks(lines, offsets)
    return TaggedBatch(texts, Ragged(lines.tokens, offsets), starts, lines.words, chunks, documents)


def _chunks(lines: Lines, offsets: Array) -> Array:
    """Return each token's chunk, with `B-` at every chunk's start, which some files omit."""
    chunks: Array = lines.chunks.take(lines.tokens)
    beginnings = _BEGINNINGS.take(chunks)
    is_first = beginnings != np.roll(beginnings, 1)
    is_first[offsets[:-1]] = True
    return np.where(is_first, beginnings, chunks)


def _spaced(lines: Lines, layout: Layout) -> Array:
    """Say of each token whether a space precedes it: by `<g/>`, or else as English is written."""
    spaced = np.ones(len(lines.tokens) + 1, np.bool_)
    if not layout.has_glue:
        habits = np.array([_spacing(form, tag) for form, _, tag in lines.words], np.uint8)
        spacing = habits.take(lines.tokens)
        spaced[:-1] &= spacing & _NO_SPACE_BEFORE == 0
        spaced[1:] &= spacing & _NO_SPACE_AFTER == 0
    spaced[lines.tokens_after(Kind.GLUE)] = False
    return spaced[:-1]


def _spacing(form: str, tag: str) -> int:
    if form.isalnum():
        return 0
    if tag == "HYPH":
        return _NO_SPACE_BEFORE | _NO_SPACE_AFTER
    if form in _JOINS_NEXT or tag == "``":
        return _NO_SPACE_AFTER
    return _NO_SPACE_BEFORE if tag == "''" or _JOINS_PREVIOUS.fullmatch(form) else 0


def _first_tokens(lines: Lines, layout: Layout, spaced: Array) -> Array:
    """Say of each token, and of the end, whether a sentence starts there."""
    firsts = np.zeros(len(lines.tokens) + 1, np.bool_)
    firsts[lines.tokens_after(Kind.BREAK)] = firsts[lines.tokens_after(Kind.DOCUMENT)] = True
    firsts[-1] = True
    if layout.sentence_marks == "punctuation":
        ends = np.array([form in _SENTENCE_ENDS for form, _, _ in lines.words], np.bool_)
        is_end = ends.take(lines.tokens)
        # Closing quotes and brackets, which have no space before them, stay with their sentence.
        openers = np.flatnonzero(np.append(spaced & ~is_end, True))
        firsts[openers[np.searchsorted(openers, np.flatnonzero(is_end))]] = True
    return firsts


def _lay_out(lines: Lines, spaced: Array, firsts: Array) -> tuple[list[str], Array, Array]:
    """Return the sentences' texts, their first tokens, and the tokens' starts in the texts."""
    forms = [form for form, _, _ in lines.words]
    lengths = np.fromiter(map(len, forms), np.int64, len(forms)).take(lines.tokens)
    starts = np.cumsum(lengths + spaced) - lengths
    offsets = np.flatnonzero(firsts)
    within = starts - np.repeat(starts[offsets[:-1]], np.diff(offsets))
    if within.max(initial=0) > MAX_SENTENCE_CHARACTERS:
        firsts[1:-1] |= np.diff(within // MAX_SENTENCE_CHARACTERS) > 0
        return _lay_out(lines, spaced, firsts)
    bare_then_spaced = as_arrow(pack_strings([*forms, *[f" {form}" for form in forms]]))
    choices = lines.tokens + (spaced & ~firsts[:-1]) * np.int32(len(forms))
    pieces = as_ragged(bare_then_spaced.take(choices))
    return as_arrow(Ragged(pieces.values, pieces.offsets[offsets])).to_pylist(), offsets, within
