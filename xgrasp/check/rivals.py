"""The words that go with a noun, among which the right one is sought."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial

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
from xgrasp.store.collocations import SECOND

_RIVALS_PER_CORPUS = 30
_MOST_WORDS_BETWEEN = {"verb-object": 3, "adjective-noun": 0}
_MOST_USES = 2500
"""Of the noun, few of which are with a rival."""
_LEAST_LITERAL_USES, _LEAST_PIVOT_CHANCE, _LEAST_WEIGHT = 0.012, 0.015, 0.001


class Rivals:
    """The commonest verbs or adjectives of one noun, in all the model's English."""

    def __init__(
        self,
        references: Sequence[Reference],
        literal: Literalness | None,
        relation: str,
        noun: str,
        also: Sequence[str] = (),
    ) -> None:
        """`also` has words that are rivals if a corpus has them with the noun at all."""
        self._references, self._literal = references, literal
        self._relation, self._noun = relation, noun
        self._homes: dict[str, Reference] = {}
        """The first corpus that lists each word, from which its example comes."""
        self.listed = 0
        """How many uses of the noun are with a word that it has more than once."""
        for each in reversed(references):
            lemmas, counts = each.table.collocates(relation, SECOND, each.lemma_id(noun))
            commonest = each.lemmas_of(lemmas[largest(counts, _RIVALS_PER_CORPUS)])
            rarer = [word for word in also if each.lemma_id(word) in lemmas]
            self._homes |= dict.fromkeys([*commonest, *rarer], each)
            self.listed += int(counts.sum())
        self.words = sorted(self._homes)
        if literal:
            self._anywhere = lru_cache(4)(partial(literal.anywhere, others=self.words))
        self.counts: Array = np.sum([e.counts(relation, self.words, [noun]) for e in references], 0)

    def may_be_meant(self, word: str, least_count: int) -> bool:
        """Say quickly whether a rival is common, and any shares a translation with `word`."""
        return bool(self.counts.max(initial=0) >= least_count) and bool(
            not self._literal or self.counts @ self._anywhere(word)[0] >= _LEAST_LITERAL_USES
        )

    def chances(self, word: str) -> Array:
        """Return four chances for each rival, from what the two words translate.

        They are that it is put as `word` with this noun, by a whole word and by a part of one; that
        it is put as `word` anywhere; and that `word` is put as it.
        """
        if self._literal is None:
            return np.zeros((4, len(self.words)))
        rivals, sources, size = self._uses[0], self.sources, len(self.words)
        uses = np.bincount(rivals, minlength=size) + 1
        here = [
            np.bincount(rivals[sources.uses], chances[sources.words], size) / uses
            for chances in self._literal.chances(word, sources.texts)
        ]
        return np.array([*here, *self._anywhere(word)])

    def sources_of(self, rival: str) -> list[str]:
        """Return what a rival translates in each of its uses with the noun."""
        sources = self.sources
        own = self._uses[0][sources.uses] == self.words.index(rival)
        return [sources.texts[word] for word in sources.words[own].tolist()]

    def particle(self, rival: str, word: str) -> str | None:
        """Return the particle that a verb mostly has when it means `word`: "turn on" for "open"."""
        rivals, firsts, nouns = self._uses
        weights = np.full(len(rivals), _LEAST_WEIGHT)
        if self._literal:
            chances = self._literal.chances(word, self.sources.texts)[1]
            np.add.at(weights, self.sources.uses, chances[self.sources.words])
        own = rivals == self.words.index(rival)
        store, verbs = self._references[-1].store, firsts[own]
        relations = Relations(store, verbs)
        held = relations.hold(self._relation, verbs, nouns[own])
        particles, votes = lemmas_at(store, relations.particles(verbs[held])), weights[own][held]
        # The parser misses particles, so where most uses have one, the others have no say.
        votes *= (particles > 0) | (2 * np.count_nonzero(particles) <= len(particles))
        return store.lemmas[int(np.bincount(particles, votes, 1).argmax())] or None

    def usage(self, rival: str, particle: str | None, word: str) -> Usage:
        """Return a rival's count with the noun, an example, and what it shares with `word`."""
        via = self._via(rival, word)
        if particle:
            wording = rival, particle, _MOST_WORDS_BETWEEN[self._relation], self._noun
            return replace(usage_of(self._references, wording), via=via)
        judge = self._homes[rival]
        pair = judge.lemma_id(rival), judge.lemma_id(self._noun)
        places = np.sort(judge.table.examples(self._relation, *pair)[0])
        sentence, (first, last) = int(judge.store.sentence_of(places)[0]), places.tolist()
        example = Examples(judge.corpus).cite(sentence, [(first, last)])
        count = int(self.counts[self.words.index(rival)])
        return Usage(f"{rival} {self._noun}", count, example, via)

    def _via(self, rival: str, word: str) -> str | None:
        if self._literal is None:
            return None
        parts = self._literal.literal_parts(word, self.sources_of(rival))
        chances = self._literal.chances(word, parts)[0] / (len(parts) + 1)
        shares = [chance * parts.count(part) for chance, part in zip(chances, parts, strict=True)]
        share, part = max(zip(shares, parts, strict=True), default=(0, None))
        return part if share >= _LEAST_PIVOT_CHANCE else None

    @cached_property
    def sources(self) -> Sources:
        """What the rivals translate when they go with the noun."""
        assert self._literal
        return self._literal.sources(*self._uses[1:])

    @cached_property
    def _uses(self) -> tuple[Array, Array, Array]:
        """Which rival, where, and where the noun is, in the last corpus: the bitext if any.

        The nearest rival before the noun is taken, which needs no parse.
        """
        last = self._references[-1]
        store, ids = last.store, last.lemma_ids(self.words)
        nouns = evenly(store.postings[last.lemma_id(self._noun)], _MOST_USES).astype(np.int64)
        steps = np.arange(1, _MOST_WORDS_BETWEEN[self._relation] + 2)
        before = lemmas_at(store, nouns[:, None] - steps)
        numbers = np.zeros(len(store.lemmas), np.uint8)
        numbers[ids] = np.arange(len(ids)) + 1
        numbers[0] = 0
        nearest = ((numbers.take(before) > 0) | (before == 0)).argmax(axis=1)
        rivals = numbers.take(before[np.arange(len(nouns)), nearest]).astype(np.int64) - 1
        found = rivals >= 0
        return rivals[found], (nouns - steps[nearest])[found], nouns[found]
