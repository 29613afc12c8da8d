"""Running text of `word_TAG`, `word/TAG` or `word|lemma|TAG`, which is read as a token a line."""

import re
from dataclasses import replace
from itertools import pairwise

from xgrasp.errors import DataError
from xgrasp.languages import Language
from xgrasp.readers.corpus.blocks import Block
from xgrasp.readers.corpus.vertical.layout import Layout, SentenceMarks, layout_of
from xgrasp.readers.corpus.vertical.roles import columns_of, tag_column

LINE_END = "<lb/>"
"""Stands where a line of the file ended."""

_SEPARATORS = "_/|"
_SAMPLED_CHARACTERS = 1 << 15
_TOKENS_TO_TELL = 300
_LEAST_TAGGED = 0.9
_MOST_STOPS_PER_LINE = 1.25
"""Where a line is a sentence, it seldom has a second full stop."""
_ELEMENT = r"""</?[A-Za-z][\w:.-]*+(?: ++[\w:.-]++=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s<>]++))*+ ?/?>"""
_PIECE = re.compile(rf"{_ELEMENT}(?![_/|])|\S[^\s<]*+")
_MARKUP = re.compile(_ELEMENT)
_BLANK_LINE = re.compile(r"\n(?=[ \t]*\n)")


def looks_inline(head: str, language: Language) -> bool:
    """Say whether nearly all words at the start of a file have a tag attached."""
    tokens = _tokens(head[: _SAMPLED_CHARACTERS // 8])[:_TOKENS_TO_TELL]
    if (separator := _separator(tokens)) is None:
        return False
    columns = columns_of(_rows(tokens, separator))
    tag = tag_column(columns, language)
    return tag is not None and len(set(columns[tag])) > 1


def inline_layout(head: str, names: str | None, file: str, language: Language) -> Layout:
    """Return the layout of the file that starts with `head`; `names` is `--columns`."""
    head = head[:_SAMPLED_CHARACTERS]
    lines = list(filter(None, map(_tokens, head.split("\n"))))
    tokens = [token for line in lines for token in line]
    if (separator := _separator(tokens[:_TOKENS_TO_TELL])) is None:
        raise DataError(
            "not-word-tag",
            "{file} is not written as word_TAG or word/TAG; leave out --format",
            file=file,
        )
    rows = _rows(tokens, separator)
    stops = tuple(stop + separator for stop in language.spelling.full_stops)
    breaks = sum(
        following[0][0].islower() and line[-1][0].isalnum() for line, following in pairwise(lines)
    )
    stop_count = sum(token.startswith(stops) for token in tokens)
    # Without full stops, only the ends of lines can end sentences.
    is_wrapped = len(tokens) == len(lines) or (stop_count > 0 and 10 * breaks > len(lines))
    final_stops = sum(any(token.startswith(stops) for token in line[-3:]) for line in lines)
    marks: SentenceMarks = "element" if "</s>" in head else "blank"
    has_inner_stops = stop_count > _MOST_STOPS_PER_LINE * final_stops
    if marks == "blank" and (is_wrapped or has_inner_stops):
        marks = "punctuation"
    layout = layout_of(rows, separator, marks, names, file, language)
    return replace(layout, inline_width=len(columns_of(rows)), is_wrapped=is_wrapped)


def as_lines(block: Block, layout: Layout, language: Language) -> Block:
    """Return a block with each token, piece of markup and `LINE_END` on a line of its own."""
    text = block.text()
    if layout.tagset:
        text = language.other_tagsets.split_contractions(text, layout.tagset, layout.separator)
    split = _PIECE.findall if "<" in text else str.split
    if layout.sentence_marks != "element":
        text = _BLANK_LINE.sub(" <p>\n", text)
    return block._replace(data="\n".join(split(text.replace("\n", f" {LINE_END} "))).encode())


def cells_of(token: str, separator: str, width: int) -> list[str]:
    """Return a token's parts. The word may have the separator in it, as in `and/or/CC`."""
    # The Penn Treebank writes 1\/2 and \*.
    return token.replace("\\/", "/").replace("\\*", "*").rsplit(separator, width - 1)


def _tokens(text: str) -> list[str]:
    """Return what should be tagged, which the Treebank's `[`, `]` and rules are not."""
    pieces = _PIECE.findall(text)
    return [piece for piece in pieces if piece.strip("[]=^") and not _MARKUP.fullmatch(piece)]


def _separator(tokens: list[str]) -> str | None:
    for separator in _SEPARATORS:
        if sum(separator in token[1:-1] for token in tokens) > _LEAST_TAGGED * len(tokens):
            return separator
    return None


def _rows(tokens: list[str], separator: str) -> list[list[str]]:
    width = 1 + sorted(token.count(separator) for token in tokens)[len(tokens) // 2]
    return [cells_of(token, separator, width) for token in tokens]
