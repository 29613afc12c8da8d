"""How English words are negated, derived and set against each other."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from xgrasp.languages.generic import semantics
from xgrasp.languages.scripts import HAN

_NEGATING_PREFIX = re.compile(
    r"(?:not |un|in(?![bmplr])|im(?=[bmp])|il(?=l)|ir(?=r)|dis|mis|non-?|anti-?|ab)(?=\w\w)"
)
# For each part of speech: the endings that derive it from an adjective, and what they replaced.
_DERIVATIONS = {
    "adverb": (("ily", "y"), ("ly", ""), ("ally", ""), ("ly", "le"), ("ly", "l"), ("ly", "e")),
    "noun": (("iness", "y"), ("ness", "")),
}


def stems_by_form(text: str) -> list[str]:
    """Return what a word seems to negate: "fair" for "unfair", "useful" for "useless"."""
    stems = [text[prefix.end() :]] if (prefix := _NEGATING_PREFIX.match(text)) else []
    return [*stems, text.replace("less", "ful")] if "less" in text[2:] else stems


class Semantics(semantics.Semantics):
    """Knows English affixes."""

    citation_words = ("to", "a", "an", "the")
    # Synonyms are often joined by "and" too, but seldom by the others.
    joiners = ("and",)
    contrasters = ("or", "nor", "to", "versus", "than")
    untranslated = f"[{HAN}]+"

    def affirmatives(self, text: str) -> list[str]:
        """Return what a word negates. "Improve" and "invaluable" only look like negations."""
        stems = stems_by_form(text)
        return stems if stems and text not in self._false_negations else []

    @cached_property
    def _false_negations(self) -> frozenset[str]:
        """What `scripts/make_false_negations.py` found in WordNet."""
        file = Path(__file__).with_name("data") / "false_negations.txt"
        return frozenset(file.read_text(encoding="utf-8").split())

    def opposites(self, word: str) -> set[str]:
        """Return the words that WordNet sets against a word, or against one that it is like."""
        text, found = self._opposites, set[str]()
        # Searching the file takes less time than reading all of it into a table.
        for place in re.finditer(re.escape(f" {word} "), text):
            start, end = text.rindex("\n", 0, place.start()), text.index("\n", place.end())
            one, other = map(str.split, text[start:end].split("|"))
            found.update(other if word in one else one if word in other else ())
        return found

    @cached_property
    def _opposites(self) -> str:
        file = Path(__file__).with_name("data") / "opposites.txt"
        return f"\n{file.read_text(encoding='utf-8')}".replace("\n", " \n ")

    def adjectives_behind(self, word: str, part: str | None) -> Iterator[str]:
        """Yield what an adverb or a noun could be derived from: "frail" for "frailly"."""
        for ending, replaced in _DERIVATIONS.get(part or "", ()):
            if word.endswith(ending) and len(word) > len(ending) + 2:
                yield word.removesuffix(ending) + replaced

    def may_be_participle(self, adjective: str) -> bool:
        """Say whether an adjective has the shape of a verb's form, as "bewildered" has."""
        return adjective.endswith(("ed", "ing"))
