"""Cuts a query that has no spaces between its words, by the words that a store has."""

import math
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from xgrasp.languages.generic import query
from xgrasp.languages.generic.normalizing import normalize
from xgrasp.languages.generic.query import MAX_CUTS, Count, Cut

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_LONGEST_WORD = 16
_TOKEN_COST = 14.0
"""In nats: the logarithm of the number of tokens in a bitext of middling size."""
_UNKNOWN_COST = 20.0


class UnspacedQuery(query.Query):
    """Needs no analyser: the likeliest run of a store's forms and lemmas is the query's cut."""

    def tokens(self, text: str) -> list[str]:
        """Return what stands between spaces, as only a store can tell more."""
        return [word for typed in text.split() if (word := normalize(typed))]

    def _word_cuts(self, word: str, count: Count) -> list[Cut]:
        cuts = likeliest_cuts(word, count)
        return list(filter(count, cuts)) or cuts[:1]

    def phrases(self, tokens: list[str], store: "TokenStore") -> list[list[str]]:
        """Return the words without the endings of a last verb, as the text may have any others."""
        return [self._without_endings(tokens, store)]

    def likeliest_cut(self, text: str, store: "TokenStore") -> list[str]:
        """Return the cut of a word whose tokens are commonest, each by itself."""

        def count(tokens: Sequence[str]) -> int:
            forms = int(store.word_counts[store.words_spelled(tokens[0])].sum())
            return forms or store.lemma_count(tokens[0])

        return list(likeliest_cuts(text, count)[0])

    def _without_endings(self, tokens: list[str], store: "TokenStore") -> list[str]:
        morphology = self.language.morphology
        lemmas = [morphology.usual_lemma(store, token) for token in tokens]
        verb = morphology.last_verb(store, lemmas)
        return tokens if verb in (None, len(tokens) - 1) else [*tokens[:verb], lemmas[verb or 0]]


def likeliest_cuts(typed: str, count: Count) -> list[Cut]:
    """Return some ways to cut a text, likeliest first. Unknown characters stay together."""
    word = normalize(typed) or typed
    if not all(count([each]) for each in word if "\uff61" <= each <= "\uff9f"):
        word = unicodedata.normalize("NFKC", word)
    best: list[list[tuple[float, Cut]]] = [[(0.0, ())]]
    for stop in range(1, len(word) + 1):
        longer = []
        for start in range(max(0, stop - _LONGEST_WORD), stop):
            token = word[start:stop]
            if times := count([token]):
                cost = _TOKEN_COST - math.log(times)
                longer += [(so_far + cost, (*cut, token)) for so_far, cut in best[start]]
            else:
                so_far, cut = best[start][0]
                longer.append((so_far + _UNKNOWN_COST * (1 + len(token)), (*cut, token)))
        best.append(sorted(longer)[:MAX_CUTS])
    return [cut for _, cut in best[-1]]
