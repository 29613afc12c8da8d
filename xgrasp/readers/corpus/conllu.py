"""CoNLL-U, the format of Universal Dependencies.

A *token* is what was written, and a *word* what is annotated: the token "didn't" has two words.
`_outline` finds the sentences, looking at each distinct id once. `conllu_sentences` then gives them
as objects that can be written again, and `conllu_tokens` as arrays.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.errors import DataError
from xgrasp.languages import Language
from xgrasp.languages.arcs import label_id, pack_arcs
from xgrasp.languages.tokens import Tokens
from xgrasp.readers.corpus.blocks import Block, cut_blocks, text_pieces
from xgrasp.readers.corpus.documents import Start, Starts
from xgrasp.readers.corpus.line_columns import cut_columns, number_lines
from xgrasp.readers.corpus.tagged import Word, tokens_of
from xgrasp.readers.files.opening import single_file

_ROW_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_ROW = re.compile(rf"^{_ROW_ID.pattern}(?:\t[^\t\n]*){{9}}$", re.MULTILINE)
_INDENT = re.compile(r"\n(?:[^\S\n]|\ufeff)+")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[ _]id)?\s*(?:=(.*))?")
_DOCUMENT_KEY = re.compile(r"(?:meta::|newdoc[ _])(.+)")
_SENTENCE_COMMENT = re.compile(r"#\s*(?:newpar|sent_id|text)")
_SAMPLED_SENTENCES = 100
_ID, _FORM, _XPOS, _FEATS, _HEAD, _DEPREL, _MISC = 0, 1, 4, 5, 6, 7, 9


class Row(NamedTuple):
    """A line of ten columns: a word (`3`), a multiword token (`3-4`) or an empty node (`3.1`)."""

    id: str
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"

    @property
    def is_word(self) -> bool:
        """Whether this is neither a multiword token nor an empty node."""
        return self.id.isdigit()


@dataclass
class Sentence:
    """A sentence with all its lines, so that it can be written again."""

    comments: list[str] = field(default_factory=list)
    """Whole lines, with their `#`."""
    rows: list[Row] = field(default_factory=list)

    @property
    def words(self) -> list[Row]:
        """The rows that are words."""
        return [row for row in self.rows if row.is_word]

    def comment(self, key: str) -> str | None:
        """Return the value of the comment `# key = value`."""
        values = (_key_and_value(comment) for comment in self.comments)
        return next((value for name, value in values if name == key), None)

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in [*self.comments, *map("\t".join, self.rows), ""])


class _Outline(NamedTuple):
    """What the ids and comments say. A *row* is the line of a word or of a multiword token."""

    lines: Array
    """Each row's line in the block, from 0."""
    ids: Array
    sentence_offsets: Array
    is_word: Array
    is_token: Array
    comments: list[tuple[int, int, str]]
    """Each comment, after the sentence of the next row and its own line."""


def looks_like_conllu(head: str) -> bool:
    """Say whether the start of a file has a line of CoNLL-U."""
    return _ROW.search(head) is not None


def read_conllu(path: Path) -> Iterator[Sentence]:
    """Yield the sentences of a file."""
    file = single_file(path)
    for block in cut_blocks(text_pieces(file), file.name, "conllu"):
        yield from conllu_sentences(block)


def conllu_sentences(block: Block) -> list[Sentence]:
    """Return a block's sentences with all their lines."""
    block = _unindented(block)
    outline, lines = _outline(block), [line.strip() for line in block.text().split("\n")]
    firsts = outline.lines[outline.sentence_offsets[:-1]]
    sentences = [Sentence() for _ in firsts]
    owners = np.searchsorted(firsts[1:], np.arange(len(lines)), "right").tolist()
    for owner, line in zip(owners, lines, strict=True) if sentences else ():
        if line and not line.startswith("#"):
            # The empty node 0.1 stands before its sentence's first word.
            owner += line.startswith("0.") and bool(sentences[owner].words)
            sentences[min(owner, len(sentences) - 1)].rows.append(Row(*line.split("\t")))
    for sentence, number, _ in outline.comments:
        if sentence < len(sentences):
            sentences[sentence].comments.append(lines[number])
    return sentences


def conllu_tokens(block: Block, language: Language) -> tuple[Tokens, Starts]:
    """Parse a block, with XPOS if that is of a known tagset, and else UPOS."""
    block = _unindented(block)
    outline = _outline(block)
    entries, words = _annotation(block, outline, language)
    forms = [form for form, _, _ in words]
    texts = _texts(outline, entries, forms, _is_glued(block)[outline.lines])
    used, numbers = np.unique(entries[outline.is_word], return_inverse=True)
    sentences = Ragged(numbers, offsets_of(outline.is_word)[outline.sentence_offsets])
    starts = _starts(outline, entries, forms, texts)[outline.is_word]
    arcs = _arcs(block, outline, sentences)
    tokens = tokens_of(texts, sentences, starts, [words[entry] for entry in used.tolist()], arcs)
    return tokens, _documents(block, outline)


def _unindented(block: Block) -> Block:
    # After a tab, a line's first column would be empty, as a blank line's is.
    return block._replace(data=_INDENT.sub("\n", f"\n{block.text()}")[1:].encode())


def _outline(block: Block) -> _Outline:
    # With one cell to spare, a line that has too many shows it.
    [entries], heads = number_lines([cut_columns(block, "\t", [_ID], len(Row._fields) + 1)])
    spans = np.full((len(heads), 2), -1)
    is_comment = np.array([head.startswith("#") for head in heads])
    for entry in np.flatnonzero(~is_comment).tolist():
        if (head := heads[entry]).strip():
            row_id, *others = head.split("\t")
            if not 0 < len(others) < len(Row._fields) or not _ROW_ID.fullmatch(row_id):
                raise DataError(
                    "bad-conllu-line",
                    "{file}, line {line}: CoNLL-U has ten columns, separated by tabs, "
                    "of which the first is the word's number",
                    file=block.file,
                    line=block.line + int(np.argmax(entries == entry)),
                )
            if "." not in row_id:
                spans[entry] = [int(number) for number in row_id.split("-")]
    # `# sent_id` and word 1 also start a sentence, so that a lost blank line joins nothing.
    is_end = np.array([not head.strip() or head.startswith("# sent_id") for head in heads])[entries]
    lines = np.flatnonzero(spans[entries, 0] >= 0)
    firsts, lasts = spans[entries[lines]].T
    is_word = firsts == lasts
    is_first = np.diff(np.cumsum(is_end)[lines], prepend=-1) > 0
    is_first[1:] |= (firsts[1:] == 1) & is_word[:-1]
    leaders = _latest(is_first | ~is_word)
    is_part = is_word & ~is_word[leaders] & (lasts <= lasts[leaders])

    offsets = np.append(np.flatnonzero(is_first), len(lines))
    commented = np.flatnonzero(is_comment[entries])
    sentences = np.searchsorted(lines[offsets[1:] - 1], commented)
    texts = (heads[entry] for entry in entries[commented].tolist())
    comments = list(zip(sentences.tolist(), commented.tolist(), texts, strict=True))
    return _Outline(lines, firsts, offsets, is_word, ~is_part, comments)


def _key_and_value(comment: str) -> tuple[str, str]:
    key, equals, value = comment[1:].partition("=")
    return key.strip() if equals else "", value.strip()


def _documents(block: Block, outline: _Outline) -> Starts:
    """A document's fields are `# meta::key = value`, and the comments right under `# newdoc`."""
    documents: Starts = []
    fields: dict[str, str] = {}
    first_sentence, is_under_start = -1, False
    for sentence, line, comment in outline.comments:
        if "newdoc" in comment and (start := _NEW_DOCUMENT.fullmatch(comment)):
            name = (start[1] or "").strip()
            fields, first_sentence, is_under_start = {"id": name} if name else {}, sentence, True
            documents.append((sentence, Start(name, block.line + line, fields=fields)))
        elif sentence == first_sentence:
            is_under_start = is_under_start and not _SENTENCE_COMMENT.match(comment)
            key, value = _key_and_value(comment)
            marked = _DOCUMENT_KEY.fullmatch(key)
            if key and value and (marked or (is_under_start and not key.startswith("global."))):
                fields[marked[1] if marked else key] = value
    return documents


def _annotation(block: Block, outline: _Outline, language: Language) -> tuple[Array, list[Word]]:
    """Return each row's entry, and the entries."""
    [entries], lines = number_lines(
        [cut_columns(block, "\t", range(_FORM, _FEATS + 1), _FEATS + 1)]
    )
    entries = entries[outline.lines]
    sample = entries[: outline.sentence_offsets[: _SAMPLED_SENTENCES + 1][-1]]
    tags = ("".join(lines[entry].split("\t")[_XPOS : _XPOS + 1]) for entry in sample.tolist())
    tagset = language.other_tagsets.find(tag for tag in tags if tag not in ("", "_"))
    return entries, [_word(line, tagset, language) for line in lines]


@lru_cache(1 << 16)
def _word(line: str, tagset: str | None, language: Language) -> Word:
    row = Row(*line.split("\t")) if "\t" in line else Row("", "")
    lemma, features = ("" if cell == "_" else cell for cell in (row.lemma, row.feats))
    convert = language.other_tagsets.convert
    tag = convert(row.xpos, tagset, row.form, lemma, features) if tagset else ""
    tag = tag or convert(row.upos, "universal", row.form, lemma, features)
    return row.form, lemma, language.tagset.ids[tag]


def _arcs(block: Block, outline: _Outline, sentences: Ragged) -> Array:
    """Return each word's arc; none in a sentence whose ids or heads do not name its words."""
    [entries], lines = number_lines([cut_columns(block, "\t", [_HEAD, _DEPREL], _DEPREL + 1)])
    table = np.array(list(map(_head_and_label, lines)))
    heads, labels = table[entries[outline.lines[outline.is_word]]].T
    owners, ids = sentences.row_numbers(), outline.ids[outline.is_word]
    is_wrong = ids != np.arange(len(ids)) - sentences.offsets[owners] + 1
    is_wrong |= (heads < 0) | (heads > sentences.lengths[owners]) | (heads == ids)
    is_sound = np.bincount(owners, is_wrong, len(sentences))[owners] == 0
    return np.asarray(pack_arcs(np.where(heads > 0, heads - ids, 0), labels) * is_sound)


@lru_cache(1 << 14)
def _head_and_label(line: str) -> tuple[int, int]:
    head, deprel, *_ = [*line.split("\t")[_HEAD:], "", ""]
    return int(head[:9]) if head.isdecimal() else -1, label_id(deprel)


def _is_glued(block: Block) -> Array:
    """Say of each line whether no space follows its token."""
    found = pc.match_substring(cut_columns(block, "\t", [_MISC], _MISC + 1), "SpaceAfter=No")
    return np.from_dlpack(found.cast(pa.uint8()))


def _texts(outline: _Outline, entries: Array, forms: list[str], is_glued: Array) -> list[str]:
    """Return each sentence's `# text` if that has just its tokens, and else follow `SpaceAfter`."""
    spellings = np.array([[f"{form} " for form in forms], forms], object)
    tokens = spellings[is_glued, entries][outline.is_token].tolist()
    bounds = offsets_of(outline.is_token)[outline.sentence_offsets].tolist()
    texts = ["".join(tokens[first:stop]).rstrip() for first, stop in pairwise(bounds)]
    for sentence, _, comment in outline.comments:
        if comment.startswith(("# text", "#text")) and sentence < len(texts):
            key, text = _key_and_value(comment)
            own = texts[sentence]
            if key == "text" and text != own and _without_space(text) == _without_space(own):
                texts[sentence] = text
    return texts


def _starts(outline: _Outline, entries: Array, forms: list[str], texts: list[str]) -> Array:
    """Return each row's offset in its text, where all but white space belongs to a token."""
    text_offsets = offsets_of([len(text) for text in texts])
    characters = np.frombuffer("".join(texts).encode("utf-32-le"), "<U1")
    visible = np.append(np.flatnonzero(~np.strings.isspace(characters)), len(characters))
    sizes = np.array([len(form if form.isalnum() else _without_space(form)) for form in forms])[
        entries
    ]
    token_starts = visible[offsets_of(sizes * outline.is_token)[:-1]]

    # A multiword token's words follow one another from its start, as far as it reaches.
    tokens = _latest(outline.is_token)
    word_offsets = offsets_of(sizes * outline.is_word)[:-1]
    starts = token_starts[tokens] + np.minimum(word_offsets - word_offsets[tokens], sizes[tokens])
    sentences = Ragged(entries, outline.sentence_offsets).row_numbers()
    return np.asarray(np.minimum(starts, text_offsets[sentences + 1]) - text_offsets[sentences])


def _latest(flags: Array) -> Array:
    """Return, for each place, the last flagged one at or before it."""
    return np.maximum.accumulate(np.arange(len(flags)) * flags)


def _without_space(text: str) -> str:
    return "".join(text.split())
