"""The words that go with a noun, among which the right one is sought."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.literal import Literalness, Sources
from xgrasp.check.reference import Reference
from xgrasp.check.results import Usage
from xgrasp.check.wordings import usage_of
from xgrasp.grasp.examples import Examples
from xgrasp.index.counting import largest
from xgrasp.index.equivalents import lemmas_at
from xgrasp.index.relations import Relations
from xgrasp.index.sampling import evenly
from xgrasp.languages.tagset import PartOfSpeech
from xgrasp.store.collocations import FIRST, SECOND

_RIVALS_PER_CORPUS = 40
_MOST_WORDS_BETWEEN = {"verb-object": 3, "adjective-noun": 0}
_PARTS: dict[str, PartOfSpeech] = {"verb-object": "verb", "adjective-noun": "adjective"}
_MOST_USES = 6000
"""Of the noun, few of which are with a rival."""
_TIMES_CHANCE = 3
_LEAST_PIVOT_CHANCE = 0.015
_LEAST_WEIGHT = 0.001


class _Uses(NamedTuple):
    """Where a corpus has a rival with the noun."""

    rivals: Array
    firsts: Array
    nouns: Array


class Rivals:
    """The commonest verbs or adjectives of one noun, in all the model's English."""

    def __init__(
        self, references: Sequence[Reference], literal: Literalness | None, relation: str, noun: str
    ) -> None:
        self._references, self._literal = references, literal
        self._relation, self._noun = relation, noun
        # Each word's example comes from the first corpus that lists it.
        self._homes = {word: each for each in references[::-1] for word in self._commonest(each)}
        self.words = sorted(self._homes)
        self._ids = {each: each.lemma_ids(self.words) for each in references}
        self.counts: Array = np.zeros(len(self.words), np.int64)
        self.total = relation_total = 0
        word_totals = np.zeros(len(self.words))
        for each, ids in self._ids.items():
            self.counts += each.table.counts(relation, ids, each.lemma_id(noun))
            self.total += each.table.totals(relation, SECOND, each.lemma_id(noun)).item()
            word_totals += each.table.totals(relation, FIRST, ids)
            relation_total += each.table.total(relation)
        by_chance = word_totals * self.total / max(relation_total, 1)
        self._literal_parts = lru_cache(1)(self._read_literal_parts)
        self.loyalties: Array = self.counts / (self.counts + _TIMES_CHANCE * by_chance)
        """Near 1 for the noun's own words, and near 0 for those that go with any noun."""

    def chances_anywhere(self, word: str) -> Array:
        """Return the chance that each rival is put as `word`."""
        if self._literal is None:
            return self._references[0].likeness(_PARTS[self._relation], word, self.words)
        return self._literal.anywhere(word, self._ids[self._literal.english])

    def chances_here(self, word: str) -> Array:
        """Return the chance that each rival is put as `word` when it goes with this noun."""
        if self._literal is None:
            return self.chances_anywhere(word)
        rivals, chances = self._uses.rivals, self._source_chances(word)
        sums = np.bincount(rivals[self._sources.uses], chances, len(self.words))
        return np.asarray(sums / (np.bincount(rivals, minlength=len(self.words)) + 1))

    def particle(self, rival: int, word: str) -> str | None:
        """Return the particle that a verb mostly has when it means `word`: "turn on" for "open"."""
        last, uses = self._references[-1], self._uses
        weights = np.full(len(uses.rivals), _LEAST_WEIGHT)
        if self._literal:
            np.add.at(weights, self._sources.uses, self._source_chances(word))
        own = uses.rivals == rival
        store, verbs = last.store, uses.firsts[own]
        particles = lemmas_at(store, Relations(store, verbs).particles(verbs))
        votes = np.bincount(particles, weights[own], 1)
        return store.lemmas[int(votes.argmax())] or None

    def usage(self, rival: int, particle: str | None, word: str) -> Usage:
        """Return a rival's count with the noun, an example, and what it shares with `word`."""
        via = self._via(rival, word)
        if particle:
            wording = self.words[rival], particle, _MOST_WORDS_BETWEEN[self._relation], self._noun
            return replace(usage_of(self._references, wording), via=via)
        judge = self._homes[self.words[rival]]
        pair = self._ids[judge][rival], judge.lemma_id(self._noun)
        places = np.sort(judge.table.examples(self._relation, *pair)[0])
        sentence, (first, last) = int(judge.store.sentence_of(places)[0]), places.tolist()
        example = Examples(judge.corpus).cite(sentence, [(first, last)])
        return Usage(f"{self.words[rival]} {self._noun}", int(self.counts[rival]), example, via)

    def _via(self, rival: int, word: str) -> str | None:
        if self._literal is None:
            return None
        sources = self._sources
        own = self._uses.rivals[sources.uses] == rival
        parts, chances = self._literal_parts(word)
        shares = np.bincount(sources.words[own], minlength=len(parts)) / (own.sum() + 1)
        here = zip((chances * shares).tolist(), parts, strict=True)
        anywhere = self._literal.pivots(word, int(self._ids[self._literal.english][rival]))
        chance, text = max([*here, *anywhere], default=(0, None))
        return text if chance >= _LEAST_PIVOT_CHANCE else None

    def _source_chances(self, word: str) -> Array:
        """Return the chance that each source, or one of its characters, is put as `word`."""
        return np.asarray(self._literal_parts(word)[1][self._sources.words])

    def _read_literal_parts(self, word: str) -> tuple[list[str], Array]:
        assert self._literal
        return self._literal.literal_parts(word, self._sources.texts)

    def _commonest(self, reference: Reference) -> list[str]:
        noun = reference.lemma_id(self._noun)
        lemmas, counts = reference.table.collocates(self._relation, SECOND, noun)
        return reference.store.lemmas.take(lemmas[largest(counts, _RIVALS_PER_CORPUS)])

    @cached_property
    def _sources(self) -> Sources:
        assert self._literal
        return self._literal.sources(self._uses.firsts, self._uses.nouns)

    @cached_property
    def _uses(self) -> _Uses:
        """The uses in the last corpus, which is the bitext if there is one."""
        last = self._references[-1]
        store, ids = last.store, self._ids[last]
        uses = evenly(store.positions(last.lemma_id(self._noun)), _MOST_USES)
        firsts = Relations(store, uses).partners(self._relation, SECOND, uses)
        kept = np.isin(lemmas_at(store, firsts), ids) & (firsts > 0)
        order = ids.argsort()
        rivals = order[ids[order].searchsorted(lemmas_at(store, firsts[kept]))]
        return _Uses(rivals, firsts[kept], uses[kept])
