"""Reads a Korean query."""

from typing import TYPE_CHECKING

from xgrasp.languages.generic.query import WordOrder
from xgrasp.languages.generic.unspaced import UnspacedQuery

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore


class Query(UnspacedQuery):
    """Cuts the particles and endings off each word, however the query is spaced."""

    order = WordOrder(
        verb_is_last=True,
        reach=3,
        barriers=frozenset(("-를", "-가", "-는", "-고", "-면", "-어서", "-서", "-지만", "-며")),
        case_markers=frozenset(("-를", "-가")),
        topic_markers=frozenset(("-는", "-도", "-만")),
    )

    def phrases(self, tokens: list[str], store: "TokenStore") -> list[list[str]]:
        """Take a last word in 다 for a verb, although the 가 of 가다 is more often a particle."""
        if tokens[-1] == "다" and len(tokens) > 1 and store.lemma_count(verb := f"{tokens[-2]}다"):
            tokens = [*tokens[:-2], verb]
        return super().phrases(tokens, store)
