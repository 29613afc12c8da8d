"""From typed words to terms: their lemmas, parts of speech and stand-ins."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from xgrasp.index.slots import Slot, lemma_slot, spelling_slot, typed_slot
from xgrasp.index.words import lemmas_of, query_words
from xgrasp.languages.tagset import PARTS_OF_SPEECH, PartOfSpeech
from xgrasp.pmi.terms import Term, possible_lemmas, term_slot
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Snapshot

_USUAL_SHARE = 0.05
_UNSEEN_SHARE = 0.02
"""The benefit of the doubt for a reading that is rare, or was never seen."""
_SLIP_SHARE = 0.005
"""A part of speech that is rarer than this is taken for a tagger's slip."""


class Reading(NamedTuple):
    """What a typed word is as one part of speech."""

    lemma: str
    tokens: int


class TermReader:
    """Reads words by how all of a model's text in their language uses them."""

    def __init__(self, snapshot: Snapshot, language: str = DEFAULT_LANGUAGE) -> None:
        if language == DEFAULT_LANGUAGE:
            snapshot.require_english()
        first, *others = snapshot.corpora_in(language)
        self.corpus = first.require_tags()
        self.corpora = [first, *(each for each in others if not each.tokens.lacks_tags)]
        self.language = self.corpus.tokens.language
        self.stores = [corpus.tokens for corpus in self.corpora]
        self.readings = cache(self._readings)
        self.lemma = cache(self._likeliest_lemma)
        self.is_content = cache(self._is_content)

    def words(self, text: str) -> list[str]:
        """Cut a text into words, without the "to" or the article that a dictionary puts first."""
        words = list(map(self.language.fold, query_words(self.corpus.tokens, text)))
        is_cited = len(words) > 1 and words[0] in self.language.semantics.citation_words
        return words[1:] if is_cited else words

    def common_part(self, texts: Sequence[str]) -> PartOfSpeech:
        """Return the part of speech that suits all of some words best."""
        singles = sorted(words[0] for words in map(self.words, texts) if len(words) == 1)
        singles = singles or sorted(self._head(words) for words in map(self.words, texts) if words)
        return max(
            PARTS_OF_SPEECH,
            key=lambda part: sum(
                math.log(_UNSEEN_SHARE + self.share(word, part)) for word in singles
            ),
        )

    def usual_parts(self, word: str) -> list[PartOfSpeech]:
        """Return the parts of speech that a word often has, commonest first."""
        word = self.language.fold(word)
        return [part for part in self.readings(word) if self.share(word, part) >= _USUAL_SHARE]

    def share(self, word: str, part: PartOfSpeech) -> float:
        """Return the share of a word's uses as a content word that are as one part of speech."""
        readings = self.readings(word)
        if part not in readings:
            return 0.0
        return readings[part].tokens / sum(each.tokens for each in readings.values())

    def term(self, text: str, part: PartOfSpeech) -> Term:
        """Return a text as `part` if it can be one, else in its commonest use."""
        words = self.words(text) or [""]
        if len(words) == 1:
            return self._word_term(words[0], part)
        return Term(tuple(map(self.lemma, words)), part)

    def question(self, texts: Sequence[str]) -> dict[str, Term]:
        """Read the words of a question as one part of speech, and inflected alike.

        Among "injure" and "insult", "wound" is the verb "wound" and not the past of "wind".
        """
        part = self.common_part(texts)
        terms = {text: self.term(text, part) for text in texts}
        as_typed = {text: Term(tuple(self.words(text)), part) for text in texts}
        inflected = [text for text in terms if terms[text].lemmas != as_typed[text].lemmas]
        if len(inflected) == 1 and len(as_typed[inflected[0]].lemmas) == 1:
            own, usual = as_typed[inflected[0]], terms[inflected[0]]
            if self._uses(own) > _UNSEEN_SHARE * self._uses(usual):
                terms[inflected[0]] = own
        return terms

    def relative(self, term: Term) -> Term | None:
        """Return a word that stands in for a term where the term itself is too rare to judge.

        That is a phrase's rarest content word, the adjective behind "frailly" or "frailness", or
        the verb behind "bewildered".
        """
        if len(term.lemmas) != 1:
            content = [lemma for lemma in term.lemmas if self.is_content(lemma)]
            rarest = min(content, key=self._frequency, default=None)
            return self._word_term(rarest, term.part) if rarest else None
        word, semantics = term.lemmas[0], self.language.semantics
        if term.part == "adjective" and semantics.may_be_participle(word):
            verb = self.readings(word).get("verb")
            return Term((verb.lemma,), "verb") if verb else None
        for stem in semantics.adjectives_behind(word, term.part):
            if "adjective" in self.readings(stem):
                return Term((stem,), "adjective")
        return None

    def frequency(self, term: Term) -> int:
        """Return how often a term's rarest lemma occurs."""
        return min(map(self._frequency, term.lemmas), default=0)

    def _is_content(self, word: str) -> bool:
        """Say whether a word is mostly a noun, a full verb, an adjective or an adverb."""
        readings = self.readings(word).values()
        tokens = sum(
            each.tokens for each in readings if each.lemma not in self.language.auxiliaries
        )
        return 2 * tokens > sum(slot.count for slot in self._spelled(word))

    def _head(self, words: Sequence[str]) -> str:
        """Guess a phrase's head: "make" in "make a decision", but "rain" in "heavy rain"."""
        return words[0] if "verb" in self.usual_parts(words[0])[:1] else words[-1]

    def _word_term(self, word: str, part: PartOfSpeech | None) -> Term:
        readings = self.readings(word)
        if not readings:
            return Term((word,), None if self._frequency(word) else part)
        if part is None or self.share(word, part) < _SLIP_SHARE:
            part = max(readings, key=lambda each: readings[each].tokens)
        return Term((readings[part].lemma,), part)

    def _likeliest_lemma(self, word: str, *parts: PartOfSpeech) -> str:
        found = ((store, lemmas_of(store, word, *parts)) for store in self.stores)
        return next((store.lemmas[lemmas[0]] for store, lemmas in found if lemmas), word)

    def _uses(self, word: Term) -> int:
        """Count a word's tokens that have its part of speech."""
        return sum(term_slot(store, word).count for store in self.stores)

    def _frequency(self, lemma: str) -> int:
        return sum(store.lemma_count(lemma) for store in self.stores)

    def _spelled(self, word: str) -> list[Slot]:
        """Return a word's slot in each store. It is folded, and so stands for either script."""
        slot_for = typed_slot if self.language.spelling.scripts else spelling_slot
        return [slot_for(store, word) for store in self.stores]

    def _readings(self, word: str) -> dict[PartOfSpeech, Reading]:
        slots = self._spelled(word)
        if not any(slot.count for slot in slots):
            slots = [lemma_slot(store, possible_lemmas(store, word)) for store in self.stores]
        counts: Counter[tuple[PartOfSpeech, str]] = sum(map(_by_reading, slots), Counter())
        readings: dict[PartOfSpeech, Reading] = {}
        for (part, lemma), tokens in counts.most_common():
            # Of two lemmas, the one that was typed may win by its other forms: "lay" by "laid".
            if part not in readings:
                readings[part] = Reading(lemma, tokens)
            elif lemma == word == self._likeliest_lemma(word, part):
                readings[part] = readings[part]._replace(lemma=lemma)
        return readings


def _by_reading(slot: Slot) -> Counter[tuple[PartOfSpeech, str]]:
    """Count a slot's tokens by part of speech and lemma."""
    store, tagset = slot.store, slot.store.language.tagset
    counts: Counter[tuple[PartOfSpeech, str]] = Counter()
    for word in slot.words.tolist():
        if part := tagset.part_of_speech(tagset.names[store.word_tags[word]]):
            counts[part, store.lemmas[store.word_lemmas[word]]] += int(store.word_counts[word])
    return +counts
