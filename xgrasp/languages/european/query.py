"""Reads a query in a European language."""

from typing import TYPE_CHECKING

from xgrasp.languages.european.words import words_of
from xgrasp.languages.generic import query

if TYPE_CHECKING:
    from xgrasp.languages.language import Language
    from xgrasp.store.tokens import TokenStore

_REACH, _CLAUSE_REACH = 3, 12


class Query(query.Query):
    """Knows reflexive and separable verbs."""

    def __init__(self, language: "Language") -> None:
        super().__init__(language)
        self._words = words = words_of(language.code)
        if words.infinitive:
            is_last = words.verb_is_last
            self.order = query.WordOrder(
                verb_is_last=is_last,
                reach=_CLAUSE_REACH if is_last else _REACH,
                is_free=is_last,
                optional=frozenset(words.articles + words.possessives + words.reflexives),
                reflexives=frozenset(words.reflexives),
                barriers=frozenset(words.conjunctions + (() if is_last else words.prepositions)),
            )

    def phrases(self, tokens: list[str], store: "TokenStore") -> list[list[str]]:
        """Read "findet statt" as "stattfinden", and "darse" as "dar" with its pronoun."""
        words, first = self._words, tokens[0].lower()
        if len(tokens) > 1 and tokens[-1] in words.particles:
            for lemma in store.lemmas.take(store.word_lemmas[store.words_spelled(first)]):
                if self.language.morphology.separated_prefix(first, lemma) == tokens[-1]:
                    return [[*tokens[1:-1], lemma]]
        if words.reflexive_is_joined:
            bare = first.removesuffix(words.reflexives[0])
            if bare != first and words.is_infinitive(bare):
                return [[words.reflexives[0], bare, *tokens[1:]]]
        return [[self._as_noun(token, store) for token in tokens]]

    def _as_noun(self, token: str, store: "TokenStore") -> str:
        """Go by a capital: "Rollen" is a form of "Rolle", and not the verb "rollen"."""
        if not (token.istitle() and self.language.morphology.is_verb(store, token.lower())):
            return token
        words = store.words_spelled(token)
        alike = words[store.word_forms[words] == (store.forms.find(token) or -1)]
        return store.lemmas[store.word_lemmas.item(alike[0])] if len(alike) else token
