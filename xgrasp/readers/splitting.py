"""Cutting a long segment into pieces that translate each other."""

import re
from collections.abc import Iterator
from itertools import pairwise

from xgrasp.readers.scripts import is_unspaced, size_of
from xgrasp.settings import TextSettings

_CHARACTERS_PER_TOKEN = 4
"""A low estimate, for judging before tokenizing whether a segment could be too long."""
_WORTH_SPLITTING = 240
_MIN_PIECE = 30
_MAX_SKEW = 1.45
"""How far a piece's length ratio may stray from the whole segment's."""

_ABBREVIATIONS = (
    "approx|apr|art|assn|aug|ave|blvd|bzw|capt|chap|col|corp|dec|dept|etc|feb|fig|gen|gov|inc|jan|"
    "jul|jun|ltd|mar|messrs|mrs|nos|nov|oct|para|prof|rep|rev|sec|sen|sep|sept|sgt|usw|vol"
)
_CLOSERS = "\"'”’»)）」』】]"
_WIDE_END = re.compile(rf"[。！？；;][。！？ ]*+(?=[^{re.escape(_CLOSERS)}])")
_SPACED_END = re.compile(r"[.!?;] +")
_WORD_BEFORE_STOP = re.compile(
    rf"(?:(?<![\w.])(?!(?i:{_ABBREVIATIONS}) ?$)[^\W\d_]{{3,}}|\)|\w \d+(?:-\d+)?) ?$"
)
_BRACKETS = ("()", "（）", "「」", "“”")


def split_pair(source: str, target: str, settings: TextSettings) -> list[tuple[str, str]]:
    """Return a segment's pieces, or the whole segment where no cut is safe.

    Both sides must have as many sentences, or else as many sentences and semicolon clauses, and
    each piece must have nearly the length ratio of the whole.
    """
    longest = max(len(source), len(target))
    if longest < min(_WORTH_SPLITTING, settings.max_sentence_length):
        return [(source, target)]
    for clauses in (True, False):
        sources = _pieces(source, settings.src_lang, clauses, settings)
        targets = _pieces(target, settings.tgt_lang, clauses, settings)
        if len(sources) == len(targets) > 1 and _agree(sources, targets, settings):
            return list(zip(sources, targets, strict=True))
    return [(source, target)]


def _pieces(text: str, language: str, clauses: bool, settings: TextSettings) -> list[str]:
    cuts = [0]
    for mark, end in _ends(text, language):
        spaced = text[end - 1] == " " or settings.tokens == "raw"
        if spaced and (clauses or mark not in ";；") and _is_closed(text, cuts[-1], end):
            cuts.append(end)
    pieces = (text[start:end].strip(" ") for start, end in pairwise([*cuts, len(text)]))
    return [piece for piece in pieces if piece]


def _ends(text: str, language: str) -> Iterator[tuple[str, int]]:
    """Yield each mark that ends a sentence or clause, and where the next one starts."""
    if is_unspaced(language):
        for match in _WIDE_END.finditer(text):
            yield match[0][0], match.end()
        return
    for match in _SPACED_END.finditer(text):
        start, end = match.span()
        if match[0][0] == ";" or (
            text[end : end + 1].isupper()
            and _WORD_BEFORE_STOP.search(text, max(0, start - 30), start)
        ):
            yield match[0][0], end


def _is_closed(text: str, start: int, end: int) -> bool:
    return all(
        text.count(opening, start, end) <= text.count(closing, start, end)
        for opening, closing in _BRACKETS
    )


def _agree(sources: list[str], targets: list[str], settings: TextSettings) -> bool:
    source_sizes = [size_of(piece, settings.src_lang) for piece in sources]
    target_sizes = [size_of(piece, settings.tgt_lang) for piece in targets]
    ratio = sum(target_sizes) / sum(source_sizes)
    return all(
        1 / _MAX_SKEW < (target + _MIN_PIECE) / (source * ratio + _MIN_PIECE) < _MAX_SKEW
        for source, target in zip(source_sizes, target_sizes, strict=True)
    )
