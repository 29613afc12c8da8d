"""The built-in dictionary and the user's glossary, seen from the query's language."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from xgrasp.store.snapshot import Bitext
from xgrasp.store.strings import Strings
from xgrasp.store.tokens import TokenStore

if TYPE_CHECKING:
    from xgrasp.languages.generic.dictionary import Dictionary, Entry, Sense

GLOSSARY = "glossary"

_REMEMBERED = 4096


class Listed(NamedTuple):
    """A translation that a dictionary gives."""

    text: str
    source: str
    """`GLOSSARY`, or the built-in dictionary's name."""
    rank: int = 0
    is_marked: bool = False


class Dictionaries:
    """A model that was built with `--no-dictionary` has no built-in one."""

    def __init__(self, bitext: Bitext, source: TokenStore, target: TokenStore) -> None:
        self._bitext, self._source, self._target = bitext, source, target
        self.outward, self.inward = self._built_in(source, target), self._built_in(target, source)
        self.translations = lru_cache(_REMEMBERED)(self._translations)
        """Returns what the dictionaries give for a folded query, the glossary's first."""

    def back_translations(self, text: str) -> list[str]:
        """Return what the built-in dictionary gives for a translation, in the query's language."""
        if self.outward:
            return [each.spellings[0] for each in self.outward.headwords(text)]
        senses = self.inward.senses(self._target.language.fold(text)) if self.inward else []
        return [each.spellings[0] for each in senses]

    def _translations(self, folded: str) -> list[Listed]:
        listed = [Listed(text, GLOSSARY) for text in self.glossary_terms(folded)]
        if self.outward:
            name, senses = self.outward.name, self.outward.senses(self.headword(folded))
            word, _, again = folded.partition("…")
            if word == again and not senses:
                # A repeated word is explained under itself: 越 has "the more … the more".
                senses = [each for each in self.outward.senses(word) if "…" in each.spellings[0]]
        elif self.inward:
            name, senses = self.inward.name, self.inward.headwords(folded)
            senses.sort(key=lambda sense: -max(map(self._count, sense.spellings)))
        else:
            return listed
        return listed + [Listed(self._spelled(each), name, *each[1:]) for each in senses]

    def entries(self, folded: str) -> "list[Entry]":
        """Return the built-in dictionary's entries for a query."""
        return self.outward.entries(self.headword(folded)) if self.outward else []

    def reading(self, translation: str, lemmas: Sequence[str] = ()) -> str | None:
        """Return how a headword is pronounced, or a phrase if its `lemmas` leave no doubt."""
        if not self.inward:
            return None
        if entries := self.inward.entries(folded := self._target.language.fold(translation)):
            return entries[0].reading
        words = [{each.reading.lower() for each in self.inward.entries(one)} for one in lemmas]
        is_sure = "".join(lemmas) == folded and all(len(readings) == 1 for readings in words)
        return " ".join(readings.pop() for readings in words) if is_sure else None

    def headword(self, folded: str) -> str:
        """Return a query, less a last particle if the dictionary has it only so: 尊敬的."""
        if self.outward and len(folded) > 2 and not self.outward.entries(folded):
            for word in self._source.language.citing.function_words:
                if folded.endswith(word):
                    return folded.removesuffix(word)
        return folded

    def glossary_terms(self, folded: str) -> list[str]:
        """Return the translations that the user gave for a query."""
        return (
            self._glossary.get(self._source.language.citing.identity(folded), [])
            if self._glossary
            else []
        )

    def _built_in(self, own: TokenStore, other: TokenStore) -> "Dictionary | None":
        dictionary = own.language.dictionary
        is_wanted = self._bitext.settings.alignment.builtin_dictionary
        return (
            dictionary if is_wanted and dictionary.gloss_language == other.language.code else None
        )

    @cached_property
    def _glossary(self) -> dict[str, list[str]]:
        folder, terms = self._bitext.parts["links"] / "glossary", defaultdict(list)
        if "weights" in folder:
            sides = [Strings(folder.ragged(side)).tolist() for side in ("sources", "targets")]
            own, others = sides if self._source is self._bitext.source else sides[::-1]
            for term, translation in zip(own, others, strict=True):
                terms[self._source.language.citing.identity(term)].append(translation)
        return terms

    def _count(self, spelling: str) -> int:
        return self._target.lemma_count(spelling)

    def _spelled(self, sense: "Sense") -> str:
        """Return a sense in the script that the bitext's words have more of."""
        if len(set(sense.spellings)) == 1:
            return sense.spellings[0]
        forms = self._target.forms
        return max(sense.spellings, key=lambda text: sum(len(forms.starting_with(c)) for c in text))
