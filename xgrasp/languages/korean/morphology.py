"""Tells Korean verbs and adjectives by their lemmas."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from xgrasp.languages.generic import morphology
from xgrasp.languages.generic.morphology import Written

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_SUFFIXES = ("하다", "되다", "이다", "들")
"""Words that are joined to a noun which has no particle."""


class Morphology(morphology.Morphology):
    """An adjective counts as a verb, as it is conjugated and ends its clause."""

    inflects = True

    def is_verb(self, store: "TokenStore", lemma: str) -> bool:
        """Say whether a lemma ends in 다 and its commonest form does not, unlike 바다, "sea"."""
        is_cited = lemma.endswith("다") and not lemma.startswith("-")
        return is_cited and self._forms(store, lemma)[:1] not in ([lemma], [])

    def cited(self, store: "TokenStore", words: Sequence[Written], is_action: bool) -> str:
        """Drop the particles and endings at either end, and write a last verb with 다."""
        kept = list(words)
        while len(kept) > 1 and kept[-1][1].startswith("-"):
            kept.pop()
        while len(kept) > 1 and kept[0][1].startswith("-"):
            del kept[0]
        if self.is_verb(store, lemma := kept[-1][1]):
            kept[-1] = lemma, lemma
        elif is_action and self.precedes(store, lemma, "하다"):
            kept.append(("하다", "하다"))
        text, before = "", "-"
        for form, lemma in kept:
            is_suffix = lemma in _SUFFIXES and not before.startswith("-")
            text, before = text + " " * (not (is_suffix or lemma.startswith("-"))) + form, lemma
        return text.strip()
