"""Draws a glossary from a bitext."""

import heapq
import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from alignment.arrays.ragged import Array
from alignment.phrases.significance import significance
from xgrasp.index.equivalents import frequencies
from xgrasp.store.snapshot import Snapshot
from xgrasp.store.tokens import TokenStore
from xgrasp.terms.candidates import (
    LEAST_AGREEMENT,
    VARIANT_SHARE,
    Candidate,
    Lemmas,
    Shapes,
    dice,
    find_candidates,
)
from xgrasp.terms.results import Glossary, Term, Variant
from xgrasp.terms.uses import Uses, starts_of

_SMOOTHING = 5e-6
"""Added to a phrase's share of both texts, so that keyness does not favour the rarest."""
_WORD_COHESION = 0.01
_COHESION_POWER = 0.25
_MOST_VARIANTS = 5
_EXAMPLE_TOKENS = 18


def find_terms(snapshot: Snapshot, top: int, min_count: int) -> Glossary:
    """Return the `top` best terms, or all for 0."""
    finder = _Finder(snapshot, min_count)
    terms = tuple(islice(finder.terms(), top or None))
    languages = finder.bitext.source.language.code, finder.bitext.target.language.code
    return Glossary(*languages, "keyness" if finder.general else "cohesion", terms)


class _Finder:
    def __init__(self, snapshot: Snapshot, min_count: int) -> None:
        self.bitext = bitext = snapshot.require_bitext()
        corpora = (snapshot.generals.get(side.tokens.language.code) for side in bitext.sides[::-1])
        self.general = next((corpus.tokens for corpus in corpora if corpus), None)
        self._shapes = Shapes(bitext, bitext.source), Shapes(bitext, bitext.target)
        self._min_count = min_count

    def terms(self) -> Iterator[Term]:
        """Yield terms, best first. Text that was cut in two ways is one term."""
        seen = set()
        for score, candidate in self._ranked():
            spelled = "".join(self.bitext.source.lemmas[lemma] for lemma in candidate.source)
            if spelled not in seen and (term := self._term(candidate, score)):
                seen.add(spelled)
                yield term

    def _ranked(self) -> Iterator[tuple[float, Candidate]]:
        """Search the general corpus only for a candidate that would lead if it were not there."""
        candidates = find_candidates(self.bitext, self._shapes, self._min_count)
        first_score = self._cohesion if self.general is None else self._keyness
        heap = [(-first_score(each), self.general is None, each) for each in candidates]
        heapq.heapify(heap)
        while heap:
            score, is_final, candidate = heapq.heappop(heap)
            if is_final:
                yield -score, candidate
            elif (keyness := self._keyness(candidate, self.general)) > 1:
                heapq.heappush(heap, (-keyness, True, candidate))

    def _keyness(self, candidate: Candidate, general: TokenStore | None = None) -> float:
        """Return how many times commoner the pair is here than its own side is in `general`."""
        is_source = self.general is None or self.bitext.target.language is not self.general.language
        store = self.bitext.source if is_source else self.bitext.target
        usual = 0.0
        if general is not None:
            own = candidate.source if is_source else candidate.targets[0]
            hits = len(starts_of(general, [store.lemmas[lemma] for lemma in own]))
            usual = hits / max(general.token_count, 1)
        return (candidate.shared / store.token_count + _SMOOTHING) / (usual + _SMOOTHING)

    def _cohesion(self, candidate: Candidate) -> float:
        """Weigh how often a pair is seen, how it holds together, and how its words do."""
        sides = (self.bitext.source, candidate.source), (self.bitext.target, candidate.targets[0])
        shares = [
            candidate.shared / np.sort(frequencies(store, np.array(lemmas)))[:2].prod() ** 0.5
            for store, lemmas in sides
            if len(lemmas) > 1
        ]
        cohesion = max(shares, default=_WORD_COHESION)
        frequency = math.log2(candidate.shared) ** 2
        return float(frequency * candidate.agreement * cohesion**_COHESION_POWER)

    def _term(self, candidate: Candidate, score: float) -> Term | None:
        source = Uses(self._shapes[0], candidate.source)
        target = Uses(self._shapes[1], candidate.targets[0])
        shared = np.intersect1d(source.segments, target.segments, assume_unique=True)
        counts = len(shared), len(source.segments), len(target.segments)
        if len(shared) < self._min_count or dice(*counts) < LEAST_AGREEMENT:
            return None
        if source.is_fragment(shared) or target.is_fragment(shared):
            return None
        others = np.setdiff1d(source.segments, shared, assume_unique=True)
        variants = tuple(self._variants(candidate.targets, others, len(source.segments)))
        example = self._example(shared)
        return Term(
            source=source.written(shared),
            target=target.written(shared),
            count=counts[0],
            source_count=counts[1],
            significance=round(float(significance(*counts, len(self.bitext))), 1),
            score=round(score, 2),
            inconsistent=bool(variants),
            variants=variants,
            source_example=self.bitext.source.texts[example],
            target_example=self.bitext.target.texts[example],
        )

    def _variants(self, targets: list[Lemmas], segments: Array, total: int) -> Iterator[Variant]:
        """Yield the translations that many of the segments without the usual one have."""
        least = max(self._min_count, VARIANT_SHARE * total)
        accepted = [self._words(targets[0])]
        for lemmas in targets[1 : 1 + _MOST_VARIANTS]:
            # A part of a translation is not another one.
            if len(segments) < least or any(self._words(lemmas) <= each for each in accepted):
                continue
            uses = Uses(self._shapes[1], lemmas)
            shared = np.intersect1d(segments, uses.segments, assume_unique=True)
            if len(shared) >= least and not uses.is_fragment(shared):
                accepted.append(self._words(lemmas))
                segments = np.setdiff1d(segments, shared, assume_unique=True)
                yield Variant(uses.written(shared), len(shared))

    def _words(self, lemmas: Lemmas) -> set[str]:
        """Return a phrase's words in the singular, for a name's lemma may be plural: "CoVs"."""
        names = (self.bitext.target.lemmas[lemma] for lemma in lemmas)
        singular = self.bitext.target.language.terminology.singular
        return {singular(word) for name in names for word in name.replace("-", " ").split()}

    def _example(self, segments: Array) -> int:
        """Choose a segment of a readable length, whose sides are as long as each other."""
        source, target = (
            (side.sentence_offsets[segments + 1] - side.sentence_offsets[segments])
            / (side.token_count / len(self.bitext))
            for side in (self.bitext.source, self.bitext.target)
        )
        ideal = _EXAMPLE_TOKENS / (self.bitext.target.token_count / len(self.bitext))
        costs = abs(np.log(target / ideal)) + 2 * abs(np.log(target / source))
        return int(segments[costs.argmin()])
