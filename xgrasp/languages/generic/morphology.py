"""Goes from forms to lemmas and back, in a language whose words are their own lemmas."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from xgrasp.languages.parts import Part

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_LEAST_SHARE_FOLLOWED = 0.1

Written = tuple[str, str]
"""A form and its lemma."""


class Morphology(Part):
    """Knows no inflection."""

    inflects = False
    """Whether a lemma can be another word than its form."""
    aspects: tuple[str, ...] = ()
    """Lemmas of verbs that are only endings where they follow another verb."""

    @property
    def is_untagged(self) -> bool:
        """Whether the language has lemmas, but no tags to tell its verbs and endings by."""
        return self.inflects and not self.language.is_analysed

    def possible_lemmas(self, form: str) -> list[str]:
        """Return all that a form could be an inflection of, for a word that no text has."""
        return []

    def usual_lemma(self, store: "TokenStore", typed: str) -> str:
        """Return the lemma that a store most often gives a form, or the form if it has none."""
        if not len(words := store.words_spelled(typed)):
            return self.language.fold(typed)
        return store.lemmas[store.word_lemmas.item(words[store.word_counts[words].argmax()])]

    def guessed_lemmas(self, store: "TokenStore", form: str) -> list[int]:
        """Return the lemma of a form that a store lacks, if its other words inflect in that way."""
        from xgrasp.languages.generic.analogy import lemma_by_analogy

        return lemma_by_analogy(store, form) if self.inflects else []

    def is_verb(self, store: "TokenStore", lemma: str) -> bool:
        """Say whether a lemma is a verb's, in a language that has no tags to tell."""
        return False

    def last_verb(self, store: "TokenStore", lemmas: Sequence[str]) -> int | None:
        """Return the index of a verb that only its endings follow, if there is one."""
        endings = (*self.language.citing.enclitics, *self.aspects)
        said = [index for index, lemma in enumerate(lemmas) if lemma not in endings]
        return said[-1] if said and self.is_verb(store, lemmas[said[-1]]) else None

    def separated_prefix(self, form: str, lemma: str) -> str:
        """Return what a verb has left elsewhere in its clause: the "statt" of "findet … statt"."""
        return ""

    def cited(self, store: "TokenStore", words: Sequence[Written], is_action: bool) -> str:
        """Write a use of a phrase as a dictionary would, in a language that has no tags.

        `is_action` says that it translates a verb, so that a participle stands for its infinitive.
        """
        return self.language.join([form for form, _ in words])

    def precedes(self, store: "TokenStore", lemma: str, other: str) -> bool:
        """Say whether a lemma is often followed by another, as a verbal noun is by its "do"."""
        following = store.words.take(store.positions(store.lemma_id(lemma)) + 1)
        times = (store.word_lemmas.take(following) == (store.lemmas.find(other) or -1)).sum()
        return bool(times > _LEAST_SHARE_FOLLOWED * len(following))

    def _forms(self, store: "TokenStore", lemma: str) -> list[str]:
        """Return a lemma's forms, commonest first."""
        found = store.lemmas.find(lemma)
        return store.forms.take(store.word_forms[store.lemma_words[found]]) if found else []

    def inflect(self, store: "TokenStore", lemma: str, tag: str) -> str | None:
        """Return how a store writes a lemma with a tag, or None if it never does."""
        return next(iter(self._spellings(store, lemma, tag)), None)

    def _spellings(self, store: "TokenStore", lemma: str, tag: str) -> list[str]:
        """Return a lemma's spellings with a tag, commonest first."""
        words = store.lemma_words[store.lemma_id(lemma)]
        tagged = words[store.word_tags[words] == self.language.tagset.ids[tag]]
        return store.spellings.take(store.word_spellings[tagged])
