"""The ways in which tokenizers cut and spell a word."""

import re
from collections.abc import Iterable

from xgrasp.languages.escapes import BRACKETS, MOSES_ENTITIES
from xgrasp.languages.generic.query import MAX_CUTS, Count, Cut

_RUN = re.compile(r"[^\W\d_]+|\d+|.", re.DOTALL)
_REPEATS = re.compile(r"[^\W_]+|(.)\1*", re.DOTALL)
_MOST_EDGES = 24
"""Trying every cut takes time that grows with the square of this."""

_MOSES_ESCAPES = str.maketrans(MOSES_ENTITIES)
# How Moses, the Penn Treebank and text that was never normalised write some marks.
_OTHER_SPELLINGS = {
    '"': "`` '' “ ” „", "'": "` ‘", "...": "…", "-": "@-@", "/": "@/@ \\/",
    **{bracket: name for name, bracket in BRACKETS.items()},
}  # fmt: skip


def spelled_cuts(word: str, edges: Iterable[int], count: Count) -> list[Cut]:
    """Return runs of a store's tokens that spell a word, shortest first.

    Tokens can end at `edges`, and anywhere but between two letters or two digits.
    """
    stops = sorted({*edges, *(run.end() for run in _RUN.finditer(word))} - {0})
    if len(stops) > _MOST_EDGES:
        stops = [run.end() for run in _REPEATS.finditer(word)]
    reach = len(stops) if len(stops) <= _MOST_EDGES else 1
    starts = [0, *stops]
    cuts: dict[int, list[Cut]] = {0: [()]}
    for index, stop in enumerate(stops, 1):
        longer = [
            (*cut, token)
            for start in starts[max(0, index - reach) : index]
            if cuts[start]
            for token in _spellings(word[start:stop])
            if count([token])
            for cut in cuts[start]
        ]
        cuts[stop] = sorted(longer, key=len)[: 2 * MAX_CUTS]
    return cuts[len(word)]


def _spellings(token: str) -> Iterable[str]:
    others = _OTHER_SPELLINGS.get(token, "").split()
    return dict.fromkeys([token, token.replace("'", "’"), token.translate(_MOSES_ESCAPES), *others])
