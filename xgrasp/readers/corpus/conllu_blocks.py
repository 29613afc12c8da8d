"""A block of CoNLL-U as sentences, each distinct line interpreted once.

A *token* is what was written, and a *word* what is annotated: the token "didn't" has two words.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.languages.english.other_tagsets import KNOWN_SHARE, find_tagset, penn_tag
from xgrasp.readers.corpus.blocks import Block
from xgrasp.readers.corpus.conllu import Row, comment_value, ends_sentence, new_document, parse_row
from xgrasp.readers.corpus.line_columns import cut_columns, number_lines
from xgrasp.readers.corpus.tagged import TaggedBlock, Word

_ID, _FORM, _XPOS, _FEATS, _MISC = map(Row._fields.index, ("id", "form", "xpos", "feats", "misc"))
_SAMPLED_SENTENCES = 100
_INDENT = re.compile(r"\n[^\S\n]+")
_HEEDED_COMMENT = re.compile(r"#\s*(?:text|newdoc)")


class _Outline(NamedTuple):
    """What the ids and comments say. A *row* is the line of a word or of a multiword token."""

    lines: Array
    """Each row's line in the block."""
    sentence_offsets: Array
    is_word: Array
    is_token: Array
    comments: list[tuple[int, str]]
    """Those that may give a text or a document, each with the sentence of the next row."""


def conllu_block(block: Block) -> TaggedBlock:
    """Parse a block of whole sentences, with XPOS if it is of a known tagset, and else UPOS."""
    # After a tab, a line's first column would be empty, as a blank line's is.
    block = block._replace(data=_INDENT.sub("\n", f"\n{block.text()}")[1:].encode())
    outline = _outline(block)
    entries, words = _annotation(block, outline)
    forms = [form for form, _, _ in words]
    texts = _texts(outline, entries, forms, _is_glued(block)[outline.lines])
    used, numbers = np.unique(entries[outline.is_word], return_inverse=True)
    names = ((sentence, new_document(comment)) for sentence, comment in outline.comments)
    return TaggedBlock(
        texts,
        Ragged(numbers, offsets_of(outline.is_word)[outline.sentence_offsets]),
        _starts(outline, entries, forms, texts)[outline.is_word],
        [words[entry] for entry in used.tolist()],
        [(sentence, name) for sentence, name in names if name is not None],
    )


def _outline(block: Block) -> _Outline:
    # With one cell to spare, a line that has too many shows it.
    [entries], heads = number_lines([cut_columns(block, "\t", [_ID], len(Row._fields) + 1)])
    first_lines = np.unique(entries, return_index=True)[1] + block.line
    spans = np.full((len(heads), 2), -1)
    for entry, head in enumerate(heads):
        if head.strip() and not head.startswith("#"):
            row_id = parse_row(head, block.file, first_lines[entry]).id
            if "." not in row_id:
                spans[entry] = [int(number) for number in row_id.split("-")]
    is_end = np.array([ends_sentence(head.strip()) for head in heads])[entries]
    is_comment = np.array([bool(_HEEDED_COMMENT.match(head)) for head in heads])[entries]

    lines = np.flatnonzero(spans[entries, 0] >= 0)
    firsts, lasts = spans[entries[lines]].T
    is_word = firsts == lasts
    # Word 1 also starts a sentence, so that a lost blank line joins nothing.
    is_first = np.diff(np.cumsum(is_end)[lines], prepend=-1) > 0
    is_first[1:] |= (firsts[1:] == 1) & is_word[:-1]
    leaders = _latest(is_first | ~is_word)
    is_part = is_word & ~is_word[leaders] & (lasts <= lasts[leaders])

    offsets = np.append(np.flatnonzero(is_first), len(lines))
    sentences = np.searchsorted(lines[offsets[1:] - 1], np.flatnonzero(is_comment))
    comments = (heads[entry].strip() for entry in entries[is_comment].tolist())
    return _Outline(
        lines, offsets, is_word, ~is_part, list(zip(sentences.tolist(), comments, strict=True))
    )


def _annotation(block: Block, outline: _Outline) -> tuple[Array, list[Word]]:
    """Return each row's entry, and the entries."""
    [entries], lines = number_lines(
        [cut_columns(block, "\t", range(_FORM, _FEATS + 1), _FEATS + 1)]
    )
    entries = entries[outline.lines]
    sample = entries[: outline.sentence_offsets[: _SAMPLED_SENTENCES + 1][-1]]
    tags = ("".join(lines[entry].split("\t")[_XPOS : _XPOS + 1]) for entry in sample.tolist())
    tagset, known = find_tagset(tag for tag in tags if tag not in ("", "_"))
    own_tagset = tagset if known >= KNOWN_SHARE else None
    return entries, [_word(line, own_tagset) for line in lines]


@lru_cache(1 << 16)
def _word(line: str, tagset: str | None) -> Word:
    row = Row(*line.split("\t")) if "\t" in line else Row("", "")
    lemma, features = ("" if cell == "_" else cell for cell in (row.lemma, row.feats))
    tag = tagset and penn_tag(row.xpos, tagset, row.form, lemma, features)
    return row.form, lemma, tag or penn_tag(row.upos, "universal", row.form, lemma, features)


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
    for sentence, comment in outline.comments:
        text = comment_value(comment, "text") if sentence < len(texts) else None
        if text and _without_space(text) == _without_space(texts[sentence]):
            texts[sentence] = text
    return texts


def _starts(outline: _Outline, entries: Array, forms: list[str], texts: list[str]) -> Array:
    """Return each row's offset in its text, where all but white space belongs to a token."""
    text_offsets = offsets_of([len(text) for text in texts])
    characters = np.frombuffer("".join(texts).encode("utf-32-le"), "<U1")
    visible = np.append(np.flatnonzero(~np.strings.isspace(characters)), len(characters))
    sizes = np.array([len(_without_space(form)) for form in forms])[entries]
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
