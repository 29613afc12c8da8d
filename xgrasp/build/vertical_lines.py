"""The lines of a vertical file, each distinct one interpreted once."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from alignment.kernels import kernel
from alignment.ragged import Array, Ragged
from xgrasp.build.vocabularies import as_arrow
from xgrasp.readers.tagged import Word
from xgrasp.readers.tagsets import penn_tag
from xgrasp.readers.vertical import BREAKING_ELEMENTS, DOCUMENT_ELEMENTS, Layout, unescaped
from xgrasp.text.tagset import CHUNK_IDS

_TAB, _NEWLINE, _SPACE, _OPEN, _CLOSE = b"\t\n <>"


class Kind(IntEnum):
    """What a line is."""

    TOKEN = 0
    IGNORED = 1
    BREAK = 2
    DOCUMENT = 3
    GLUE = 4


class Lines(NamedTuple):
    """The lines of some text, and the tokens among them."""

    kinds: Array
    offsets: Array
    """Where each line starts, in bytes."""
    token_lines: Array
    tokens: Array
    """Each token's index in `words` and `chunks`."""
    words: list[Word]
    chunks: Array

    def tokens_after(self, kind: Kind) -> Array:
        """Return the number of the token that follows each line of a kind."""
        return np.searchsorted(self.token_lines, np.flatnonzero(self.kinds == kind.value))


def read_lines(data: bytes, layout: Layout) -> Lines:
    """Parse UTF-8 that ends in a line end."""
    roles = [layout.word, layout.tag, layout.lemma, layout.chunk]
    wanted = np.array([column in roles for column in range(max(at or 0 for at in roles) + 1)])
    codes = np.frombuffer(data, np.uint8)
    offsets = np.append(0, np.flatnonzero(codes == _NEWLINE) + 1)
    kept = Ragged(np.empty(len(codes), np.uint8), np.zeros_like(offsets))
    _keep_columns(codes, offsets, wanted, kept.values, kept.offsets)
    encoded = as_arrow(kept).dictionary_encode()
    entries = np.from_dlpack(encoded.indices)
    entry_kinds, words, chunks = _interpret(encoded.dictionary.to_pylist(), layout)
    kinds = entry_kinds.take(entries)
    token_lines = np.flatnonzero(kinds == Kind.TOKEN.value)
    entry_words = np.cumsum(entry_kinds == Kind.TOKEN.value, dtype=np.int32) - 1
    tokens = entry_words.take(entries.take(token_lines))
    return Lines(kinds, offsets, token_lines, tokens, words, chunks)


@kernel
def _keep_columns(data: Array, offsets: Array, wanted: Array, kept: Array, ends: Array) -> None:
    """Copy each line's wanted columns; of markup, copy `<name` and a line end to mark it."""
    size = 0
    for line in range(len(offsets) - 1):
        first, stop = offsets[line], offsets[line + 1]
        while first < stop and data[first] == _SPACE:
            first += 1
        while first < stop and data[stop - 1] <= _SPACE:
            stop -= 1
        is_markup = first < stop and data[first] == _OPEN and data[stop - 1] == _CLOSE
        for position in range(first, stop if is_markup else first):
            is_markup &= data[position] != _TAB
        column = 0
        for position in range(first, stop):
            byte = data[position]
            column += byte == _TAB
            if column == len(wanted) or (is_markup and byte in (_SPACE, _CLOSE)):
                break
            kept[size] = byte
            size += is_markup or byte == _TAB or wanted[column]
        if is_markup:
            kept[size] = _NEWLINE
            size += 1
        ends[line + 1] = size


def _interpret(entries: list[str], layout: Layout) -> tuple[Array, list[Word], Array]:
    """Return the kind of each entry, and the word and the chunk of those that are tokens."""
    kinds, words, chunks = [], [], []
    # An absent column is read from the padding.
    tag, lemma, chunk = (
        -1 if at is None else at for at in (layout.tag, layout.lemma, layout.chunk)
    )
    padding = "\t" * (max(layout.word, tag, lemma, chunk) + 1)
    blank = Kind.BREAK if layout.sentence_marks != "element" else Kind.IGNORED
    for entry in entries:
        cells = (entry + padding).split("\t")
        if entry.endswith("\n"):
            kinds.append(_markup_kind(entry[1:-1].lower()))
        elif form := unescaped(cells[layout.word].strip()).strip():
            kinds.append(Kind.TOKEN)
            base = layout.lemma_in(cells[lemma].strip())
            words.append((form, base, penn_tag(cells[tag].strip(), layout.tagset, form, base)))
            chunks.append(CHUNK_IDS.get(cells[chunk].strip(), 0))
        else:
            kinds.append(blank)
    return np.array(kinds, np.uint8), words, np.array(chunks, np.uint8)


def _markup_kind(name: str) -> Kind:
    if name in DOCUMENT_ELEMENTS:
        return Kind.DOCUMENT
    if name.strip("/") in BREAKING_ELEMENTS:
        return Kind.BREAK
    return Kind.GLUE if name in ("g", "g/") else Kind.IGNORED
