"""How alike two words are, from all the kinds of evidence that a model has."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from xgrasp.languages.tagset import PARTS_OF_SPEECH, PartOfSpeech
from xgrasp.pmi.terms import Term
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Snapshot
from xgrasp.store.vectors import ROUNDING_NOISE
from xgrasp.thesaurus.contrast import (
    NEGATION_CONTRAST,
    Pairings,
    is_negation,
    without_negations,
    without_rivals,
)
from xgrasp.thesaurus.pivoting import Pivot
from xgrasp.thesaurus.profiles import CollocateProfiles, NeighbourProfiles, Profile, pooled
from xgrasp.thesaurus.results import SimilarWord
from xgrasp.thesaurus.spaces import Spaces
from xgrasp.thesaurus.term_reader import TermReader

CONTRAST = "contrast"

_RELATIVE_WEIGHT = 0.7
_PAIRING_SCALE = 500
_PAIRING_POWER = 0.3
_MONOLINGUAL_PAIRING_POWER = 0.7
_MIN_CANDIDATES = 25
_MIN_SIMILAR = 0.05
_DOUBTFUL_SHARE = 3e-7
_ENOUGH_USES = 20


class _Kind(NamedTuple):
    """A kind of evidence. Its cosine is raised to `power`, and then weighted."""

    profile: Callable[[Term], Profile]
    weight: float
    power: float = 1.0
    noise: float = 0.0


class Thesaurus:
    """Compares words and phrases, given in any form. It remembers all that it looks up."""

    def __init__(self, snapshot: Snapshot, language: str = DEFAULT_LANGUAGE) -> None:
        self.reader = TermReader(snapshot, language)
        main, stores = self.reader.corpus, self.reader.stores
        self._relative = cache(self.reader.relative)
        self._pairings = cache(lambda word: [Pairings(store, word) for store in stores])
        self._collocates = CollocateProfiles(main)
        self._spaces = Spaces(main) if "vectors" in main.parts else None
        self.pivot: Pivot | None = None
        # The weights were fitted to WordNet's synonyms and SimLex-999, and then rounded.
        self._kinds = {"collocates": _Kind(cache(self._collocates.profile), 1)}
        for corpus in self.reader.corpora:
            name = "neighbours" if corpus is main else "bitext neighbours"
            self._kinds[name] = _Kind(cache(NeighbourProfiles(corpus).profile), 3)
        if self._spaces:
            self._kinds["vectors"] = _Kind(cache(self._spaces.pmi), 7, noise=ROUNDING_NOISE)
        side = snapshot.bitext.side(language) if snapshot.bitext else None
        if snapshot.bitext and side and not side.tokens.lacks_tags:
            self._add_pivot(Pivot(snapshot.bitext, side.tokens))

    @property
    def note(self) -> str | None:
        """What to tell the user if the model has no vectors."""
        if self._spaces:
            return None
        used = "translations, collocates" if self.pivot else "collocates"
        return (
            f"The model has no word vectors, so only {used} and neighbouring words were compared; "
            "`xgrasp index` builds vectors."
        )

    def doubt(self, word: str, pos: str | None) -> str | None:
        """Return what to tell the user if a word is too rare for `similar` to judge."""
        frequency = self.reader.frequency(self.reader.term(word, self._part(word, pos)))
        if frequency >= _ENOUGH_USES:
            return None
        return f"`{word}` is seen fewer than {_ENOUGH_USES} times, so these are only guesses."

    def evidence(self, problem: Term, choice: Term) -> dict[str, float]:
        """Return a cosine for each kind of evidence that knows `problem`, and the contrast."""
        return self._evidence(problem, choice, self._kinds)

    def translations(self, term: Term) -> Profile:
        """Return a term's weighted translations. The model must have a `pivot`."""
        return self._kinds["translations"].profile(term)

    def score(self, evidence: dict[str, float]) -> float:
        """Return the weighted mean of some evidence, less the share that its contrast takes."""
        found = [(kind, evidence[name]) for name, kind in self._kinds.items() if name in evidence]
        total = sum(kind.weight * cosine**kind.power for kind, cosine in found)
        if not total:
            return 0.0
        return float(total / sum(kind.weight for kind, _ in found) * (1 - evidence[CONTRAST]))

    def similar(self, word: str, pos: str | None = None, top: int = 20) -> list[SimilarWord]:
        """Return the words that are most like a word, in its commonest part of speech or `pos`."""
        part = self._part(word, pos)
        term = self.reader.term(word, part)
        if term.part != part:
            return []
        candidates, names = self._candidates(term, part, max(_MIN_CANDIDATES, top + top // 4))
        kinds = {name: self._kinds[name] for name in names}
        # Two rare words with one neighbour in common would otherwise look alike.
        is_translated = self.pivot and self.translations(term)
        trust = 1.0 if is_translated else self._trust(term)
        scores, contrasts = {}, {}
        for lemma in sorted(
            candidates - {*self.reader.language.auxiliaries, *self.reader.words(word)}
        ):
            if {lemma, *lemma.split("-")}.isdisjoint(term.lemmas):
                other = Term((lemma,), part)
                evidence = self._evidence(term, other, kinds)
                scores[lemma] = self.score(evidence) * trust * self._trust(other)
                contrasts[lemma] = evidence[CONTRAST]
        if is_translated:
            scores = without_rivals(term, scores, contrasts, self.translations)
        scores = without_negations(self.reader.language, scores)
        best = sorted(scores, key=lambda lemma: -scores[lemma])[:top]
        found = [SimilarWord(lemma, round(scores[lemma], 4), part) for lemma in best]
        return [each for each in found if each.score >= _MIN_SIMILAR]

    def _part(self, word: str, pos: str | None) -> PartOfSpeech:
        return pos if pos in PARTS_OF_SPEECH else self.reader.common_part([word])

    def _trust(self, term: Term) -> float:
        """Return a factor that keeps misprints and other very rare words down."""
        frequency = self.reader.frequency(term)
        return frequency / (frequency + self.reader.corpus.tokens.token_count * _DOUBTFUL_SHARE)

    def _add_pivot(self, pivot: Pivot) -> None:
        @cache
        def translations(term: Term) -> Profile:
            own = pivot.translations(term)
            if (relative := self._relative(term)) is None or (len(term.lemmas) > 1 and own):
                return own
            borrowed = pivot.translations(relative)
            return pooled([own, Profile(borrowed.keys, borrowed.weights * _RELATIVE_WEIGHT)])

        self.pivot = pivot
        self._kinds["translations"] = _Kind(translations, 11, 0.5)
        if pivot.has_characters:
            characters = cache(lambda term: pivot.characters(translations(term)))
            self._kinds["characters"] = _Kind(characters, 5, 0.5)

    def _candidates(self, term: Term, part: PartOfSpeech, count: int) -> tuple[set[str], list[str]]:
        """Return some promising words, and the few kinds of evidence that will rank them."""
        if self._spaces and (found := self._spaces.nearest(term, count)):
            names = ["vectors"]
        else:
            found = self._collocates.sharing(self._kinds["collocates"].profile(term), count)
            names = ["neighbours"] if self.pivot else ["neighbours", "collocates"]
        if self.pivot:
            found += self.pivot.sharing(self.translations(term), part, count)
            names += [name for name in ("translations", "characters") if name in self._kinds]
        return set(found), names

    def _evidence(self, problem: Term, choice: Term, kinds: dict[str, _Kind]) -> dict[str, float]:
        relatives = self._relative(problem), self._relative(choice)
        stand_ins = relatives[0] or problem, relatives[1] or choice
        # "Quickly" and "swiftly" are also judged by "quick" and "swift".
        is_derived = all(relatives) and len(problem.lemmas) == len(choice.lemmas) == 1
        found = {}
        for name, kind in kinds.items():
            if not (kind.profile(problem) or kind.profile(stand_ins[0])):
                continue
            cosines = _cosines(kind, problem, choice)
            if is_derived or not cosines:
                cosines += _cosines(kind, *stand_ins)
            found[name] = min(1.0, sum(cosines) / len(cosines)) if cosines else 0.0
        compared = stand_ins if is_derived else (problem, choice)
        found[CONTRAST] = self._contrast(*(" ".join(term.lemmas) for term in compared))
        return found

    def _contrast(self, first: str, second: str) -> float:
        if is_negation(self.reader.language, first, second):
            return NEGATION_CONTRAST
        if first == second:
            return 0.0
        strengths = [pairings.strength(second) for pairings in self._pairings(first)]
        # Translations tell opposites apart; without them, pairings are the only sign.
        power = _PAIRING_POWER if self.pivot else _MONOLINGUAL_PAIRING_POWER
        return 1 - math.pow(1 + _PAIRING_SCALE * sum(strengths), -power)


def _cosines(kind: _Kind, first: Term, second: Term) -> list[float]:
    """Return the cosine of two terms, or nothing if either is unknown."""
    one, other = kind.profile(first), kind.profile(second)
    if not (one and other):
        return []
    cosine = one.cosine(other)
    return [cosine if cosine > kind.noise else 0.0]
