"""Goes from forms to lemmas and back, in a language whose words are their own lemmas."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xgrasp.languages.language import Language
    from xgrasp.store.tokens import TokenStore


class Morphology:
    """Knows no inflection."""

    inflects = False
    """Whether a lemma can be another word than its form."""

    def __init__(self, language: "Language") -> None:
        self.language = language

    def possible_lemmas(self, form: str) -> list[str]:
        """Return all that a form could be an inflection of, for a word that no text has."""
        return []

    def inflect(self, store: "TokenStore", lemma: str, tag: str) -> str | None:
        """Return how a store writes a lemma with a tag, or None if it never does."""
        return next(iter(self._spellings(store, lemma, tag)), None)

    def _spellings(self, store: "TokenStore", lemma: str, tag: str) -> list[str]:
        """Return a lemma's spellings with a tag, commonest first."""
        words = store.lemma_words[store.lemma_id(lemma)]
        tagged = words[store.word_tags[words] == self.language.tagset.ids[tag]]
        return store.spellings.take(store.word_spellings[tagged])
