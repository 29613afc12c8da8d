"""Tells a European language's verbs, from the forms and lemmas that a store has."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from xgrasp.languages.european.words import words_of
from xgrasp.languages.generic import morphology
from xgrasp.languages.generic.morphology import Written

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_REFLEXIVE_SHARE, _HEADWORD_SHARE = 0.4, 0.1


class Morphology(morphology.Morphology):
    """Knows a verb by its infinitive."""

    inflects = True

    def is_verb(self, store: "TokenStore", lemma: str) -> bool:
        """A verb loses its ending in some form, unlike "lugar", and has no capital: "Gärten"."""
        if not words_of(self.language.code).is_infinitive(lemma):
            return False
        forms = self._forms(store, lemma)
        return any(form.islower() and not form.startswith(lemma) for form in forms)

    def separated_prefix(self, form: str, lemma: str) -> str:
        """Return the longest particle that a lemma begins with, unless the form has it too."""
        words = words_of(self.language.code)
        prefix = max(filter(lemma.startswith, words.particles), key=len, default="")
        is_apart = words.is_infinitive(lemma) and not form.lower().startswith(prefix)
        return prefix if is_apart else ""

    def cited(self, store: "TokenStore", words: Sequence[Written], is_action: bool) -> str:
        """Put the main verb in the infinitive and in its place, without subject or auxiliaries."""
        listed = words_of(self.language.code)
        verbs = [word for word in words if self.is_verb(store, word[1])] if is_action else []
        if len(words) == 1 and not verbs:
            return self._headword(store, *words[0])
        if not verbs:
            has_article = len(words) > 1 and words[0][0].lower() in listed.articles
            return super().cited(store, words[has_article:], is_action)
        main = [word for word in verbs if word[1] not in listed.auxiliaries] or verbs
        verb = main[0]
        unsaid = {*listed.pronouns, *listed.reflexives, self.separated_prefix(*verb)}
        rest = [
            word
            for word in words
            if word is not verb
            and word[0].lower() not in unsaid
            and (word in main or word not in verbs)
        ]
        while rest and (
            rest[-1][0].lower() in listed.articles or _marks_infinitive(rest, words, verb)
        ):
            rest.pop()
        forms, infinitive = [form for form, _ in rest], verb[1]
        pronouns = {form.lower() for form, _ in words} | {verb[0].removeprefix(infinitive)}
        pronouns.intersection_update(listed.reflexives)
        # "me" and "mich" may as well be plain objects.
        is_reflexive = bool(pronouns) and (
            listed.reflexives[0] in pronouns or self._is_mostly_reflexive(store, infinitive)
        )
        if listed.reflexive_is_joined:
            return self.language.join([infinitive + listed.reflexives[0] * is_reflexive, *forms])
        phrase = [*forms, infinitive] if listed.verb_is_last else [infinitive, *forms]
        return self.language.join([*listed.reflexives[:is_reflexive], *phrase])

    def _headword(self, store: "TokenStore", form: str, lemma: str) -> str:
        """Undo an ending, but not that of a participle, nor one that is usual as in "gracias"."""
        if not form.lower().startswith(lemma[:-1]) or self.is_verb(store, lemma):
            return form
        words = store.words_spelled(lemma)
        words = words[store.word_lemmas[words] == store.lemma_id(lemma)]
        counts = store.word_counts[words]
        if counts.sum() <= _HEADWORD_SHARE * store.lemma_count(lemma):
            return form
        return store.forms[store.word_forms.item(words[counts.argmax()])]

    def _is_mostly_reflexive(self, store: "TokenStore", lemma: str) -> bool:
        pronouns = store.lemma_ids(words_of(self.language.code).reflexives)
        places = store.positions(store.lemma_id(lemma))[:, None] + np.array([-2, -1, 1])
        near = store.word_lemmas.take(store.words.take(places, mode="clip"))
        return bool(np.isin(near, pronouns[pronouns > 0]).any(axis=1).mean() > _REFLEXIVE_SHARE)


def _marks_infinitive(rest: list[Written], words: Sequence[Written], verb: Written) -> bool:
    """Say whether a phrase ends in a short word that only leads to its verb, as "zu" does."""
    return len(rest[-1][0]) <= 2 and words.index(rest[-1]) + 1 == words.index(verb)
