"""Cuts a Chinese query by the words of the text that it is looked up in, without jieba."""

import math
import re

from xgrasp.languages.generic import query
from xgrasp.languages.generic.query import MAX_CUTS, Count, Cut
from xgrasp.languages.scripts import HAN

_RUN = re.compile(f"([{HAN}]+)")
_LONGEST_WORD = 8
_LONGEST_PHRASE = 16
"""No cut of more characters is looked for in the text: they are a sentence."""


class Query(query.Query):
    """Prefers the cuts that a store has, and then the fewest and commonest words."""

    def _word_cuts(self, word: str, count: Count) -> list[Cut]:
        if not _RUN.search(word):
            return super()._word_cuts(word, count)
        cuts: list[Cut] = [()]
        for run in filter(None, _RUN.split(word)):
            ways = _cuts(run, count) if _RUN.match(run) else super()._word_cuts(run, count)
            cuts = [cut + way for cut in cuts for way in ways][:MAX_CUTS]
        # Text that came cut may have words such as 卡拉OK.
        candidates = dict.fromkeys([(word,), *cuts]) if len(word) <= _LONGEST_PHRASE else {}
        return sorted(filter(count, candidates), key=count, reverse=True) or cuts[:1]


def _cuts(run: str, count: Count) -> list[Cut]:
    """Return the best ways to make a run of a store's words, and of single characters."""
    best: list[list[tuple[int, float, Cut]]] = [[(0, 0.0, ())]]
    for stop in range(1, len(run) + 1):
        ways = [
            (size + 1 + (not uses), cost - math.log(uses or 1), (*cut, run[start:stop]))
            for start in range(max(stop - _LONGEST_WORD, 0), stop)
            if (uses := count([run[start:stop]])) or stop - start == 1
            for size, cost, cut in best[start]
        ]
        best.append(sorted(ways)[:MAX_CUTS])
    return [cut for _, _, cut in best[-1]]
