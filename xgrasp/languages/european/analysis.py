"""Gives a European language's words their lemmas."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from simplemma.strategies import DefaultStrategy

from alignment.arrays.ragged import Ragged
from xgrasp.languages.european.words import words_of
from xgrasp.languages.generic import analysis
from xgrasp.languages.tokens import Tokens
from xgrasp.settings import TextSettings

# Each distinct word is looked up once, so the slower look-up that saves 100 MB costs little.
_STRATEGY = DefaultStrategy(low_memory=True)
_LONGEST_WORD = 60
_LONGEST_CLAUSE = 40


class Analysis(analysis.Analysis):
    """Cuts as Moses does. A form has one lemma, unless it is a verb whose prefix has come off."""

    def annotate(self, tokens: Tokens, settings: TextSettings) -> Tokens:
        """Give each form its lemma."""
        tokens = replace(tokens, lemmas=list(map(self._lemma, tokens.forms)))
        return self._with_separable_verbs(tokens) if self._particles else tokens

    def complete(self, tokens: Tokens) -> Tokens:
        """Fill in the lemmas that others' annotation lacks."""
        given = zip(tokens.lemmas, tokens.forms, strict=True)
        return replace(tokens, lemmas=[lemma or self._lemma(form) for lemma, form in given])

    @cached_property
    def _particles(self) -> frozenset[str]:
        return frozenset(words_of(self.language.code).particles)

    @cached_property
    def _invariable(self) -> frozenset[str]:
        """simplemma makes one word of "se", "lo" and "él", which translate differently."""
        return self._particles.union(words_of(self.language.code).closed_classes)

    def _lemma(self, form: str) -> str:
        if form.lower() in self._invariable or len(form) > _LONGEST_WORD or not form[:1].isalpha():
            return form
        words = words_of(self.language.code)
        lemma = _STRATEGY.get_lemma(form, self.language.code) or form
        if words.adjectival and form.lower().startswith(adjective := lemma + words.adjectival):
            return adjective if words.is_infinitive(lemma) else lemma
        if words.reflexive_is_joined:
            bare = lemma.removesuffix(words.reflexives[0])
            return bare if words.is_infinitive(bare) else lemma
        return lemma

    def _with_separable_verbs(self, tokens: Tokens) -> Tokens:
        """Give the "findet" of "findet heute statt." the lemma "stattfinden", as a new word."""
        words, code = words_of(self.language.code), self.language.code
        forms, lemmas = list(tokens.forms), list(tokens.lemmas)
        values, offsets = tokens.sentences.values.copy(), tokens.sentences.offsets
        is_particle = np.array([form in self._particles for form in forms], np.bool_)
        is_stop = np.array([form in ",;:.!?" for form in forms], np.bool_)
        is_end = np.array([not f[:1].isalnum() or f in words.conjunctions for f in forms], np.bool_)
        ends_clause = np.append(is_end[values], True)
        ends_clause[offsets] = True
        places = np.flatnonzero(is_particle[values] & ends_clause[1:])
        firsts = np.maximum(
            offsets[offsets.searchsorted(places, "right") - 1], places - _LONGEST_CLAUSE
        )
        numbers: dict[tuple[int, str], int] = {}
        for place, first in zip(places.tolist(), firsts.tolist(), strict=True):
            for before in range(place - 1, first - 1, -1):
                word = tokens.sentences.values.item(before)
                if is_stop[word]:
                    break
                if lemmas[word].islower() and words.is_infinitive(lemmas[word]):
                    whole = forms[values[place]] + lemmas[word]
                    if _STRATEGY.is_dictionary_member(whole, code):
                        values[before] = numbers.setdefault(
                            (word, whole), len(forms) + len(numbers)
                        )
                        break
        forms += [forms[word] for word, _ in numbers]
        lemmas += [whole for _, whole in numbers]
        sentences, tags = Ragged(values, offsets), np.zeros(len(forms), np.uint8)
        return replace(tokens, sentences=sentences, forms=forms, lemmas=lemmas, tags=tags)
