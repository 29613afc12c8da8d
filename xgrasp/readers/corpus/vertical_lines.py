"""The lines of a vertical file, each distinct one interpreted once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from alignment.arrays.ragged import Array
from xgrasp.languages.english.other_tagsets import penn_tag
from xgrasp.readers.corpus.blocks import Block
from xgrasp.readers.corpus.line_columns import cut_columns, number_lines
from xgrasp.readers.corpus.vertical import (
    BREAKING_ELEMENTS,
    DOCUMENT_ELEMENTS,
    Layout,
    document_name,
    unescaped,
)

# What a line is or does, as bits.
TOKEN, BREAK, DOCUMENT, JOINS_PREVIOUS, JOINS_NEXT, FULL_STOP = (1 << bit for bit in range(6))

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
    columns = {layout.word, layout.tag, layout.lemma, layout.chunk}
    wanted = [column for column in columns if column is not None]
    lines = []
    for block in blocks:
        block.text()  # Names the line of a byte that is not UTF-8.
        lines.append(cut_columns(block, layout.separator, wanted, max(wanted) + 1))
    numbers, distinct = number_lines(lines)
    return numbers, _interpret(distinct, layout)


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
