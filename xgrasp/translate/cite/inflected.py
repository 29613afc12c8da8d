"""Cites a translation where one of the languages has lemmas but no tags: "eine Rolle spielen"."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.translate.cite.citation import Citation, Use, head_of
from xgrasp.translate.cite.reading import bounds
from xgrasp.translate.cite.text import GAP, Word, Wording
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.inflected import is_action, is_inflected
from xgrasp.translate.find.occurrences import Occurrences
from xgrasp.translate.project.spans import Uses
from xgrasp.translate.project.windows import Windows
from xgrasp.translate.roles import (
    ADJECTIVE,
    ARTICLE,
    COPULA,
    JOINER,
    NOUN,
    PARTICLE,
    POSSESSIVE,
    PREPOSITION,
    VERB,
)

# What a use's vote is multiplied by.
_WITH_GAP = 0.3
_UNINFLECTED, _UNINFLECTED_OBJECT = 5.0, 1.5
_COPULA_REACH = 3
_PREDICATE_SHARE = 0.5


class DictionaryForms:
    """Mends the citations of one query. Those between other languages are left as they are."""

    def __init__(self, direction: Direction, found: Occurrences, windows: Windows) -> None:
        self._direction, self._windows = direction, windows
        self._is_needed = is_inflected(direction.source) or is_inflected(direction.target)
        self._is_action = self._is_needed and is_action(direction, found)

    def mended(self, citation: Citation, uses: Uses, wordings: Sequence[Use]) -> Citation:
        """Return a citation in its dictionary form, given some of its uses and their wordings."""
        if is_inflected(self._direction.target):
            return citation._replace(text=self._voted(uses, wordings))
        if not (self._is_action and self._direction.target.language.copulas):
            return citation
        words = self._with_verb(self._with_own_object(citation.words, wordings), uses, wordings)
        return citation._replace(text=self._direction.text.written(words), words=words)

    def _voted(self, uses: Uses, wordings: Sequence[Use]) -> str:
        """Let each use vote for its own dictionary form."""
        store, votes = self._direction.target, defaultdict[str, float](float)
        morphology, order = store.language.morphology, store.language.query.order
        for use in wordings:
            words = [word for word in use.words if word is not GAP]
            weight = use.count * (_WITH_GAP if GAP in use.words else 1)
            if order and order.case_markers and use.words[1:2] == (GAP,):
                words[1:1] = self._usual_marker(uses, words[0])
            said = [word for word in words if word.role >= PARTICLE]
            if self._is_action:
                said = [word for word in said if not morphology.is_verb(store, word.lemma)]
                if said and order and order.is_free and len(said) < len(words):
                    at = words.index(said[0])
                    if not any(word.role <= JOINER for word in words[max(at - 1, 0) : at]):
                        words[at:at] = self._usual_lead(uses, said[0])
            if all(word.text.lower() == word.lemma for word in said):
                weight *= _UNINFLECTED_OBJECT if self._is_action else _UNINFLECTED
            written = [(word.text, word.lemma) for word in words]
            votes[morphology.cited(store, written, self._is_action)] += weight
        return max(votes, key=votes.__getitem__)

    def _usual_lead(self, uses: Uses, noun: Word) -> list[Word]:
        """Return what most uses have before a noun: "nach Hause", or "eine (wichtige) Rolle"."""
        words, roles = self._beside(uses, noun, -1, -2)
        joiners = Counter(words[roles[:, 0] == JOINER, 0].tolist()).most_common(1)
        articles = Counter(words[roles == ARTICLE].tolist())
        found = [(word, count) for word, count in joiners if count > 1]
        found += [(word, articles.total()) for word, _ in articles.most_common(1)]
        return [self._direction.text.word(word) for word, n in found if 2 * n > len(words)][:1]

    def _usual_marker(self, uses: Uses, noun: Word) -> list[Word]:
        """Return the particle that most often follows a noun, where a gap has swallowed it."""
        words, roles = self._beside(uses, noun, 1)
        found = Counter(words[roles == JOINER].tolist()).most_common(1)
        return [self._direction.text.word(word) for word, _ in found]

    def _beside(self, uses: Uses, word: Word, *offsets: int) -> tuple[Array, Array]:
        """Return the words and the roles at some offsets from one word of each use."""
        windows, lemma = self._windows, self._direction.target.lemma_id(word.lemma)
        if not len(uses.rows):
            return np.zeros((0, len(offsets)), np.int64), np.zeros((0, len(offsets)), np.uint8)
        columns = (uses.kept & (windows.lemmas[uses.rows] == lemma)).argmax(axis=1)
        columns = np.clip(columns[:, None] + np.array(offsets), 0, uses.kept.shape[1] - 1)
        return windows.words[uses.rows[:, None], columns], windows.roles[
            uses.rows[:, None], columns
        ]

    def _with_verb(self, words: Wording, uses: Uses, wordings: Sequence[Use]) -> Wording:
        """Answer a verb with a verb: "look for work", or "be right" where that is what is said."""
        if [word.role for word in words[:2]] == [PREPOSITION, VERB]:
            words = words[1:]
        head, copula = head_of(words), self._direction.target.language.copulas[0]
        first, is_passive = words[head or 0], False
        if first.role == VERB and all(word.role != NOUN for word in words[:3]):
            is_passive = all(use.words[0].inflection == "participle" for use in wordings)
        if (is_passive or first.role in (ADJECTIVE, PREPOSITION)) and self._follow_copula(uses):
            state = wordings[0].words[:1] if is_passive and not head else words[:1]
            return (Word(copula, copula, COPULA, "base verb"), *state, *words[1:])
        if head is None:
            return words
        verb = first._replace(text=first.lemma, inflection="base verb")
        return (*words[:head], verb, *words[head + 1 :])

    def _follow_copula(self, uses: Uses) -> bool:
        before = bounds(uses.kept)[0][:, None] - np.arange(1, _COPULA_REACH + 1)
        roles = self._windows.roles[uses.rows[:, None], np.maximum(before, 0)]
        return bool((roles == COPULA).any(axis=1).sum() >= max(_PREDICATE_SHARE * len(roles), 1))

    def _with_own_object(self, words: Wording, wordings: Sequence[Use]) -> Wording:
        """Replace a gap before an object, or an owner that its uses lack, by what they have."""
        inner = words[1:-1]
        is_pair = head_of(words) == 0 and words[-1].role == NOUN
        if not (is_pair and inner and all(word is GAP or word.is_optional for word in inner)):
            return words
        roles = [word.role for use in wordings for word in use.words[1:-1] if word.is_optional]
        is_owned = any(word.role == POSSESSIVE for word in inner)
        if GAP not in inner and (not is_owned or 2 * roles.count(POSSESSIVE) > len(roles)):
            return words
        agreeing = self._direction.target.language.citing.agreeing
        alike = [use.words for use in wordings if use.words[-1].lemma == words[-1].lemma]
        for *before, noun in alike:
            for article in (word for word in before if word.role == ARTICLE):
                return words[0], article._replace(text=agreeing(article.lemma, noun.text)), noun
        plurals = [each[-1] for each in alike if each[-1].inflection == "plural"]
        return words[0], [*plurals, words[-1]][0]
