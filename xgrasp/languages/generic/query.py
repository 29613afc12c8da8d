"""Cuts a query as the text that it is looked up in was cut.

How a word was cut can depend on its neighbours, and on whose tokenizer cut it. So the store is
asked: a typed word stands for every run of tokens that spells it and that the store has.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from xgrasp.languages.parts import Part

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

Cut = tuple[str, ...]
Count = Callable[[Sequence[str]], int]
"""Says how often a store has some tokens in a row, in any case."""

MAX_CUTS = 16


class WordOrder(NamedTuple):
    """How the words of a phrase may stand, in a language that has lemmas but no tags."""

    verb_is_last: bool
    """In a dictionary's wording."""
    reach: int
    """How many words may stand between a verb and the rest of its phrase."""
    is_free: bool = False
    """Whether the verb is as usual at the other end. If not, only function words come between."""
    optional: frozenset[str] = frozenset()
    """Spellings that a phrase may have or lack, such as articles."""
    reflexives: frozenset[str] = frozenset()
    barriers: frozenset[str] = frozenset()
    """Lemmas that cannot stand between a verb and its own object."""
    case_markers: frozenset[str] = frozenset()
    """Lemmas that follow a subject or an object, and may be dropped or give way to a topic's."""
    topic_markers: frozenset[str] = frozenset()


class Query(Part):
    """Reads typed text. It imports nothing more for plain words, which most queries are."""

    _fused: dict[str, int] = {}  # noqa: RUF012
    """The words of only letters that some tokenizer cuts, and after how many."""

    order: WordOrder | None = None
    """None where tags tell more, or nothing is known."""

    def phrases(self, tokens: list[str], store: "TokenStore") -> list[list[str]]:
        """Return the words of a query, and of any other way to write it. Needs an `order`.

        `tokens` is the query's likeliest cut, without punctuation.
        """
        return [tokens]

    def cut(self, text: str, count: Count) -> list[str]:
        """Return the cut of a text that a store has most often, or else that of each word."""
        count = _remembering(count)
        cuts = self.cuts(text, count)
        return cuts[0] if len(cuts) == 1 else max(cuts, key=count)

    def cuts(self, text: str, count: Count) -> list[list[str]]:
        """Return one or more ways in which a store may hold a text, likeliest first."""
        count = _remembering(count)
        best: list[tuple[float, Cut]] = [(0.0, ())]
        for word in text.split():
            cuts = self._word_cuts(word, count)
            costs = [-math.log(count(cut)) for cut in cuts] if len(cuts) > 1 else [0.0]
            longer = [
                (so_far + cost, tokens + cut)
                for so_far, tokens in best
                for cost, cut in zip(costs, cuts, strict=True)
            ]
            best = sorted(longer, key=lambda each: each[0])[:MAX_CUTS]
        return [list(tokens) for _, tokens in best]

    def tokens(self, text: str) -> list[str]:
        """Return a text's tokens by our own rules, without asking a store."""
        return list(self.placed_tokens(text).values())

    def placed_tokens(self, text: str) -> dict[int, str]:
        """Return the tokens of a text in a spaced language, by where each starts."""
        from xgrasp.languages.generic.light_cutting import cut_lightly
        from xgrasp.languages.generic.masking import ANY_LANGUAGE

        own = self.language.recognition
        letter = own.letter.pattern if own.has_own_script and self.language.is_spaced else None
        return cut_lightly(text, ANY_LANGUAGE, is_dotted, letter)

    def _is_abbreviation(self, word: str, count: Count) -> bool:
        """Say whether a word that was typed without a full stop is also meant with one."""
        return count([f"{word}."]) > count([word])

    def _word_cuts(self, word: str, count: Count) -> list[Cut]:
        own: Cut = (word,)
        candidates = [own]
        if not (word.isascii() and word.isalpha()) or word.lower() in self._fused:
            from xgrasp.languages.generic.conventions import spelled_cuts

            own = tuple(self.tokens(word))
            edges = {*accumulate(map(len, own)), self._fused.get(word.lower(), 0)}
            candidates = [own, (word,), *spelled_cuts("".join(own), edges, count)]
        if word[-1].isalpha() and self._is_abbreviation(word, count):
            candidates.append((f"{word}.",))
        distinct = {tuple(map(str.lower, cut)): cut for cut in reversed(candidates) if cut}
        cuts = list(distinct.values())[::-1]
        if cuts == [own] and "-" not in word:
            return cuts
        return list(filter(count, cuts)) or [_unhyphenated(own, count)]


def is_dotted(word: str, following: str) -> bool:
    """Say whether a word such as "e.g" has a full stop inside, and so keeps the one after it."""
    return "." in word and any(map(str.isalpha, word))


def _unhyphenated(tokens: Cut, count: Count) -> Cut:
    """Cut the compounds that a store lacks, as it may have their parts."""
    parts = [
        token.replace("-", " - ") if "-" in token.strip("-") and not count([token]) else token
        for token in tokens
    ]
    return tuple(" ".join(parts).split())


def _remembering(count: Count) -> Count:
    remembered = cache(count)
    return lambda tokens: remembered(tuple(tokens))
