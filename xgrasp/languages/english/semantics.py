"""How English words are negated, derived and set against each other."""

from collections.abc import Iterator

from xgrasp.languages.generic import semantics
from xgrasp.languages.scripts import HAN

_NEGATING_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "mis", "non", "non-", "anti", "ab")
# These look like negations, but are close in meaning to the word that they seem to negate.
_FALSE_NEGATIONS = """
    dissever dissolve illumine immigrant immigrate immigration impassioned imperil implant impose
    impress imprint imprison inborn inbred inbuilt incite inflame inflammable ingrained inhabitable
    inquest inscribe insight intone invaluable irradiate irradiation shameless unloose unloosen
    unravel unthaw
"""
_SPARED = frozenset(_FALSE_NEGATIONS.split())
# For each part of speech: the endings that derive it from an adjective, and what they replaced.
_DERIVATIONS = {
    "adverb": (("ily", "y"), ("ly", ""), ("ally", ""), ("ly", "le"), ("ly", "l"), ("ly", "e")),
    "noun": (("iness", "y"), ("ness", "")),
}


class Semantics(semantics.Semantics):
    """Knows English affixes."""

    citation_words = ("to", "a", "an", "the")
    # Synonyms are often joined by "and" too, but seldom by the others.
    joiners = {"or": 1.0, "nor": 1.0, "to": 1.0, "versus": 1.0, "than": 1.0, "and": 0.5}  # noqa: RUF012
    untranslated = f"[{HAN}]+"

    def negations(self, text: str) -> list[str]:
        """Return the ways to negate a word by its form: fair, unfair; useful, useless."""
        forms = [f"not {text}", *(prefix + text for prefix in _NEGATING_PREFIXES)]
        if "ful" in text[2:]:
            forms.append(text.replace("ful", "less"))
        return [form for form in forms if form not in _SPARED]

    def adjectives_behind(self, word: str, part: str | None) -> Iterator[str]:
        """Yield what an adverb or a noun could be derived from: "frail" for "frailly"."""
        for ending, replaced in _DERIVATIONS.get(part or "", ()):
            if word.endswith(ending) and len(word) > len(ending) + 2:
                yield word.removesuffix(ending) + replaced

    def may_be_participle(self, adjective: str) -> bool:
        """Say whether an adjective has the shape of a verb's form, as "bewildered" has."""
        return adjective.endswith(("ed", "ing"))
