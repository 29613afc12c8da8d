"""Goes from English forms to lemmas by rule, and back by what a corpus has."""

from typing import TYPE_CHECKING

from xgrasp.languages.english.lemmatizer import lemmatize
from xgrasp.languages.generic import morphology

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_INFLECTED_TAGS = ("NNS", "VBZ", "VBD", "VBG", "JJR", "JJS")
_UNINFLECTED_TAGS = ("VB", "VBP", "JJ")
_SAME_IF_REGULAR = {"VBD": "VBN", "VBN": "VBD"}
_DEGREES = {"JJR": "more", "JJS": "most"}


class Morphology(morphology.Morphology):
    """Inflects nouns, verbs and adjectives."""

    inflects = True

    def possible_lemmas(self, form: str) -> list[str]:
        """Return all that a form could be an inflection of. The first call reads a dictionary."""
        return sorted({lemmatize(form.lower(), tag) for tag in _INFLECTED_TAGS})

    def inflect(self, store: "TokenStore", lemma: str, tag: str) -> str | None:
        """Return the store's commonest spelling of a lemma with a tag, other than a clitic."""
        if tag in _UNINFLECTED_TAGS:
            return lemma
        spellings = self._spellings(store, lemma, tag)
        if tag in _SAME_IF_REGULAR:
            others = self._spellings(store, lemma, _SAME_IF_REGULAR[tag])
            spellings += [spelling for spelling in others if spelling.endswith("ed")]
        whole = (spelling for spelling in spellings if spelling[0].isalpha())
        return next(whole, f"{_DEGREES[tag]} {lemma}" if tag in _DEGREES else None)
