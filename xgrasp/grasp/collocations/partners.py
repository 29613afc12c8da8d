"""A word's collocates in one relation, with their measures and examples."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TypeVar

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.collocations import measures
from xgrasp.grasp.collocations.compounds import CompoundTable
from xgrasp.grasp.collocations.headword import Headword
from xgrasp.grasp.collocations.phrasing import Word, phrase_of, stretches_of, written
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.results import Collocation
from xgrasp.index.counting import largest
from xgrasp.index.words import shown_name
from xgrasp.settings import CollocationSettings
from xgrasp.store.collocations import FIRST, NEAR, RELATIONS, SECOND, verb_side
from xgrasp.store.particles import ParticleTable, Uses
from xgrasp.store.snapshot import Corpus

_USUAL_PREPOSITION_SHARE = 0.025
"""Any preposition may follow any word by chance, so an overview leaves out the rarer ones."""

Entry = TypeVar("Entry", bound=Collocation)


class Partners:
    """The listed pairs that have a word on one side of a relation.

    `overview` is for a page that shows several relations. With `exact`, a plain verb leaves out the
    phrasal verbs that it makes.
    """

    def __init__(
        self,
        corpus: Corpus,
        relation: str,
        side: int,
        word: Headword,
        settings: CollocationSettings,
        overview: bool = False,
        exact: bool = False,
    ) -> None:
        self.corpus, self.relation, self.side, self.word = corpus, relation, side, word
        table = ParticleTable(corpus.parts["collocations"])
        if word.modifiers:
            table = CompoundTable(corpus, relation, side, (*word.modifiers, word.lemma))
        self._table = table
        self._is_verb = side == verb_side(relation)
        uses, counts = table.uses(relation, side, word.lemma)
        exact = exact or bool(word.particle)
        if self._is_verb and exact:
            kept = uses.particles == word.particle
            uses, counts = uses.take(kept), counts[kept]
        self.uses, self.counts = uses, counts
        # Pairs are measured against the word that was asked for: "give out shout" is typical of
        # "give out", but not of "give".
        if isinstance(table, CompoundTable):
            own = table.own_margins
        elif exact:
            alone = Uses(*np.array([[word.lemma], [word.lemma], [word.particle]]))
            own = table.margins(relation, side, alone)
        else:
            own = table.whole.margins(relation, side, word.lemma)
        self.total = int(own[0][0])
        other = table.margins(relation, 1 - side, uses)
        (first_totals, firsts), (second_totals, seconds) = (other, own) if side else (own, other)
        total = max(1, table.whole.total(relation))
        self.scores = {
            "mi": measures.mutual_information(counts, firsts, seconds, corpus.tokens.token_count),
            "log_dice": measures.log_dice(counts, firsts, seconds),
            "log_likelihood": measures.log_likelihood(counts, first_totals, second_totals, total),
            "t_score": measures.t_score(counts, first_totals, second_totals, total),
        }
        self.merits = self.scores[settings.order]
        self.reliable = (counts >= settings.min_count) & (self.scores["mi"] > settings.min_mi)
        if overview and RELATIONS[relation][1 - side] == "preposition":
            self.reliable &= counts >= _USUAL_PREPOSITION_SHARE * self.total

    @property
    def collocates(self) -> Array:
        """A number for each pair's other word, which tells "carry out" from "carry"."""
        particles = 0 if self._is_verb else self.uses.particles
        return np.asarray(self.uses[1 - self.side] << 32 | particles)

    def best(self, top: int, among: Array | bool = True) -> Array:
        """Return the indices of the best reliable pairs, of those that `among` marks."""
        while True:
            indices = (self.reliable & among).nonzero()[0]
            best = indices[largest(self.merits[indices], top)]
            useless = best[self._are_useless(self.uses.take(best))]
            if not len(useless):
                return best
            self.reliable[useless] = False

    def _are_useless(self, uses: Uses) -> Array:
        """Mark signs, which a tagger takes for words, and pairs whose words are never near."""
        names = self.corpus.tokens.lemmas.take(uses[1 - self.side])
        useless = np.array([not any(map(str.isalnum, name)) for name in names], np.bool_)
        # Format 1 chose its examples without regard to this.
        if self._table.is_stored:
            firsts, seconds = self._table.examples(self.relation, uses).T
            useless |= abs(seconds - firsts) > NEAR
        return useless

    def counts_in(self, uses: Uses) -> Array:
        """Return the counts of another word's pairs with this word in its place, listed or not."""
        columns = list(uses)
        columns[self.side] = np.full_like(uses.firsts, self.word.lemma)
        if self._is_verb:
            columns[-1] = np.full_like(uses.particles, self.word.particle)
        return self._table.counts(self.relation, Uses(*columns))

    def describe(self, indices: Array) -> list[Collocation]:
        """Return the collocations at some indices."""
        if not len(indices):
            return []
        store, examples, uses = self.corpus.tokens, Examples(self.corpus), self.uses.take(indices)
        places = self._table.examples(self.relation, uses)
        rows = zip(
            places.tolist(),
            np.column_stack(uses).tolist(),
            store.sentence_of(places[:, FIRST]).tolist(),
            self.counts[indices].tolist(),
            np.column_stack([each[indices] for each in self.scores.values()]).round(3).tolist(),
            strict=True,
        )
        found = []
        for pair, lemmas, sentence, count, scores in rows:
            phrase = phrase_of(store, self.relation, pair, lemmas, count)
            if width := len(self.word.modifiers):
                name = self.word.name(store)
                phrase[self.side] = Word(self.side, pair[self.side], name, name, width)
            names = [shown_name(store, word.lemma) for word in phrase]
            others = [
                name for name, word in zip(names, phrase, strict=True) if word.side != self.side
            ]
            found.append(
                Collocation(
                    self.relation,
                    " ".join(others),
                    written(store, self.relation, phrase),
                    count,
                    **dict(zip(self.scores, scores, strict=True)),
                    example=examples.cite(sentence, stretches_of(phrase)),
                    collocate_first=phrase[0].side != self.side,
                    lemmas=tuple(names),
                )
            )
        return found


def sides_for(word: Headword, pos: str | None, relation: str) -> list[int]:
    """Return the sides of a relation on which a word can stand as a part of speech."""
    sides = [side for side in (FIRST, SECOND) if RELATIONS[relation][side] == pos]
    if word.modifiers and pos != "noun":
        return []
    return [side for side in sides if not word.particle or side == verb_side(relation)]


def ranked(found: Iterable[Entry], settings: CollocationSettings) -> tuple[Entry, ...]:
    """Return collocations best first."""
    return tuple(sorted(found, key=attrgetter(settings.order), reverse=True))
