"""What a sentence's punctuation says, in terms that compare across languages."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from alignment.arrays.ragged import Array

QUOTES = "\"'“”‘’„«»‹›「」『』"
_CLOSERS = QUOTES + ")]）】》 "
_ENDINGS = {
    mark: kind
    for kind, marks in enumerate((".。．।", "?？؟", "!！", ";；", ":：", "…—–-"), 1)
    for mark in marks
}
_FINAL_KINDS = (1, 2, 3, 6)
_CLAUSE_MARK = re.compile(r"[，；：]|[,;:](?!\d)|—+|[.?!。？！] ")
_QUOTE = re.compile(f"[{QUOTES}]")
_LAST_QUOTE = re.compile(
    r"""(?s:.*)(?:(?P<opening>[“‘„«「『]|(?<![^\s:：(—])["'](?=\S))|[”»」』]|(?<=[^\w\s])["'’])"""
)
_WORDED = re.compile(r"[^\W\d_]{3}|[^\W\d_\x00-\u2e7f]")
_OUTSIDE, _BEFORE_QUOTE, _AFTER_QUOTE, _IN_QUOTE = range(4)
_LONGEST_QUOTE = 12
"""In sentences. After that its end is taken to have been missed."""


def endings(texts: Sequence[str]) -> Array:
    """Return the kind of each sentence's last mark, or 0 if it has none."""
    kinds = (_ENDINGS.get(text.rstrip(_CLOSERS)[-1:], 0) for text in texts)
    return np.fromiter(kinds, np.uint8, len(texts))


def open_ends(texts: Sequence[str], kinds: Array) -> Array:
    """Flag the sentences that the next one may only go on with, given their `endings`."""
    goes_on = [text[:1].islower() for text in texts[1:]]
    return np.asarray(~np.isin(kinds, _FINAL_KINDS) | np.array([*goes_on, False]))


def clauses(texts: Sequence[str]) -> Array:
    """Count the stretches between each sentence's commas and like marks."""
    return np.array([1 + len(_CLAUSE_MARK.findall(text.rstrip(_CLOSERS))) for text in texts])


def noise(texts: Sequence[str]) -> Array:
    """Flag the sentences that have no word."""
    return np.array([not _WORDED.search(text) for text in texts])


def quotes(texts: Sequence[str]) -> Array:
    """Say where each sentence ends: in a quotation, just after or before one, or outside any."""

    def kinds() -> Iterator[int]:
        quoted_for = 0  # How many more sentences an open quotation may last.
        for text, following in zip(texts, [*texts[1:], ""], strict=True):
            quoted_for -= 1
            if _QUOTE.search(text) and (last := _LAST_QUOTE.match(text)):
                quoted_for = _LONGEST_QUOTE if last["opening"] else 0
            if _QUOTE.match(text.rstrip(" .。")[-1:]):
                quoted_for = 0
                yield _AFTER_QUOTE
            elif quoted_for > 0:
                yield _IN_QUOTE
            else:
                yield _BEFORE_QUOTE if _QUOTE.match(following) else _OUTSIDE

    return np.fromiter(kinds(), np.uint8, len(texts))
