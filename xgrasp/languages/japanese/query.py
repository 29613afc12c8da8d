"""Reads a Japanese query."""

import re
from typing import TYPE_CHECKING

from xgrasp.languages.generic.query import WordOrder
from xgrasp.languages.generic.unspaced import UnspacedQuery
from xgrasp.languages.scripts import KANA

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_MOST_SPELLINGS = 6
_KANA = re.compile(f"[{KANA}ー]+")


class Query(UnspacedQuery):
    """Takes 風邪をひく and 風邪を引く for one phrase, if the dictionary does."""

    order = WordOrder(
        verb_is_last=True,
        reach=3,
        barriers=frozenset(("を", "が", "は", "て", "た", "ば", "たら", "ながら", "する")),
        case_markers=frozenset(("を", "が")),
        topic_markers=frozenset(("は", "も")),
    )

    def phrases(self, tokens: list[str], store: "TokenStore") -> list[list[str]]:
        """Return the query's words, and those of its other spellings."""
        own = self._without_endings(tokens, store)
        entries = self.language.dictionary.entries("".join(own)) if len(own) > 1 else []
        spellings = entries[0].spellings[:_MOST_SPELLINGS] if len(entries) == 1 else ()
        # A reading is not looked for: the て of てをあげる is seldom 手.
        others = (each for each in spellings if each != "".join(own) and not _KANA.fullmatch(each))
        cuts = (self.likeliest_cut(each, store) for each in others)
        return [own, *(cut for cut in cuts if len(cut) == len(own))]
