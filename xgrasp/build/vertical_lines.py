"""The lines of a vertical file, each distinct one interpreted once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from alignment.kernels import kernel
from alignment.ragged import Array, Ragged
from xgrasp.readers.documents import Block
from xgrasp.readers.tagsets import penn_tag
from xgrasp.readers.vertical import (
    BREAKING_ELEMENTS,
    DOCUMENT_ELEMENTS,
    Layout,
    document_name,
    unescaped,
)
from xgrasp.store.arrow import as_arrow

# What a line is or does, as bits.
TOKEN, BREAK, DOCUMENT, JOINS_PREVIOUS, JOINS_NEXT, FULL_STOP = (1 << bit for bit in range(6))

_TAB, _NEWLINE, _SPACE, _OPEN, _CLOSE = b"\t\n <>"
_ELEMENT = re.compile(r"<(/?)([\w:.-]*)")
_CLOSING = re.compile(r"[.,;:!?%)\]}”’…]+|''|['’](?:s|d|m|ll|re|ve)?|n['’]t", re.IGNORECASE)
_OPENING = ("(", "[", "{", "“", "‘", "``", "$", "£")


@dataclass
class Entries:
    """What the distinct lines say. Only those flagged `TOKEN` are words."""

    flags: list[int] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    chunks: list[str] = field(default_factory=list)
    document_names: dict[int, str] = field(default_factory=dict)


def read_lines(blocks: Iterable[Block], layout: Layout) -> tuple[list[Array], Entries]:
    """Return the entry of each line of each block, and the entries."""
    roles = [layout.word, layout.tag, layout.lemma, layout.chunk]
    wanted = np.array([column in roles for column in range(max(at or 0 for at in roles) + 1)])
    encoded = pa.chunked_array(
        [_shortened(block, ord(layout.separator), wanted) for block in blocks]
    ).dictionary_encode()
    entries = _interpret(encoded.chunks[-1].dictionary.to_pylist(), layout)
    return [np.from_dlpack(chunk.indices) for chunk in encoded.chunks], entries


def _shortened(block: Block, separator: int, wanted: Array) -> pa.Array:
    block.text()  # Names the line of a byte that is not UTF-8.
    data = np.frombuffer(block.data + b"\n", np.uint8)
    line_ends = np.flatnonzero(data == _NEWLINE)
    kept = Ragged(np.empty(len(data), np.uint8), np.zeros(len(line_ends) + 1, np.int64))
    _keep_columns(data, line_ends, separator, wanted, kept.values, kept.offsets)
    return as_arrow(kept)


@kernel
def _keep_columns(
    data: Array, line_ends: Array, separator: int, wanted: Array, kept: Array, ends: Array
) -> None:
    """Copy each line's wanted columns. Copy markup with a line end, but `<s id="1">` as `<s`."""
    size = 0
    for line in range(len(line_ends)):
        first, stop = line_ends[line - 1] + 1 if line else 0, line_ends[line]
        while first < stop and data[first] == _SPACE:
            first += 1
        while first < stop and data[stop - 1] <= _SPACE:
            stop -= 1
        is_markup = first < stop and data[first] == _OPEN and data[stop - 1] == _CLOSE
        for position in range(first, stop if is_markup else first):
            is_markup &= data[position] != _TAB
        if is_markup and data[first + 2] == _SPACE:
            stop = first + 2
        column, is_kept = 0, is_markup or wanted[0]
        # Unsigned indices spare the compiled loop its checks for negative ones.
        for position in range(first, stop):
            byte = data[np.uint64(position)]
            kept[np.uint64(size)] = byte
            is_separator = byte == separator and not is_markup
            if is_separator:
                column += 1
                if column == len(wanted):
                    break
                is_kept = wanted[column]
            size += is_kept or is_separator
        if is_markup:
            kept[size] = _NEWLINE
            size += 1
        ends[line + 1] = size


def _interpret(lines: list[str], layout: Layout) -> Entries:
    # An absent column is read from the padding.
    roles = (layout.word, layout.tag, layout.lemma, layout.chunk)
    word_at, tag_at, lemma_at, chunk_at = (-1 if at is None else at for at in roles)
    padding = layout.separator * (max(word_at, tag_at, lemma_at, chunk_at) + 1)
    entries = Entries()
    for number, line in enumerate(lines):
        cells = (padding if line[-1:] == "\n" else line + padding).split(layout.separator)
        form, lemma = unescaped(cells[word_at]), layout.lemma_in(cells[lemma_at])
        tag = penn_tag(cells[tag_at].strip(), layout.tagset, form, lemma)
        # Among lines with columns, words without any are a title or a comment.
        if form and not (" " in form and layout.tag is not None and "\t" not in line):
            flags = TOKEN if form.isalnum() else TOKEN | _punctuation_flags(form, tag, layout)
        elif (flags := _markup_flags(line, layout)) & DOCUMENT:
            entries.document_names[number] = document_name(line)
        entries.flags.append(flags)
        entries.forms.append(form)
        entries.lemmas.append(lemma)
        entries.tags.append(tag)
        entries.chunks.append(cells[chunk_at].strip())
    return entries


def _punctuation_flags(form: str, tag: str, layout: Layout) -> int:
    """Where no `<g/>` tells, tokens are spaced as English is written."""
    flags = FULL_STOP * (layout.sentence_marks == "punctuation" and form in (".", "!", "?"))
    if layout.has_glue:
        return flags
    if tag == "HYPH":
        return JOINS_PREVIOUS | JOINS_NEXT
    if form in _OPENING or tag == "``":
        return JOINS_NEXT
    return flags | JOINS_PREVIOUS * bool(tag == "''" or _CLOSING.fullmatch(form))


def _markup_flags(line: str, layout: Layout) -> int:
    element = _ELEMENT.match(line)
    if element is None:
        return BREAK * (layout.sentence_marks != "element")
    is_end, name = element[1], element[2].lower()
    if name in DOCUMENT_ELEMENTS and not is_end:
        return BREAK | DOCUMENT
    return JOINS_NEXT if name == "g" else BREAK * (name in BREAKING_ELEMENTS)
