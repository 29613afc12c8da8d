"""Finds verbs and adjectives that do not go with their nouns.

A pair is suspect when literal translation would yield it more often than the corpora have it.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.edits import MOST_REPLACEMENTS, Finding, Remedy, replace_word
from xgrasp.check.literal import Literalness
from xgrasp.check.passage import Passage
from xgrasp.check.reference import Reference
from xgrasp.check.results import Fault, Usage
from xgrasp.check.rivals import Rivals
from xgrasp.check.style import Style
from xgrasp.index.counting import largest
from xgrasp.languages.arcs import Role
from xgrasp.store.collocations import FIRST, SECOND

_FAULTS: dict[str, Fault] = {"verb-object": "verb", "adjective-noun": "adjective"}
_REMEMBERED_NOUNS = 4096

# Bars and costs are natural logarithms. They were fitted to the development sentences and news.
_BAR = -3.15
_LENGTHS, _LENGTH_COST = (12, 24), 1.3
"""Over this range of a sentence's tokens, the bar rises by so much, and the weights of context
and of thin evidence grow from nothing: in a short sentence, little else can explain a pair."""
_ORNAMENTS, _ORNAMENT_COST = (1, 6), 1.0
_MISREADING_COST = 2.5
_OF_COST, _MODIFIER_COST, _INFLECTION_COST, _AUXILIARY_COST = 1.5, 0.7, 1.0, 2.0
_EVERYDAY_WEIGHT, _EVERYDAY_RANGE = 0.4, (-1.5, 1.0)
"""For how much commoner each word is in the bitext, whose English is more like a learner's."""
_FEW_USES, _FEW_USES_COST = 15, 1.5
_LEAST_SHARED_CHANCE, _UNSHARED_COST = 0.002, 0.5
"""For a best rival that is rare, or that has a translation in common only beside this noun."""
_SEEN_WEIGHT, _ABOVE_CHANCE_WEIGHT = 0.9, 0.5
_TRANSLATED_SHARE = 0.3
"""What a use in the bitext counts for, beside one in the general corpus."""
_GENERAL_NOUN_USES, _GENERAL_NOUN_WEIGHT = 5000, 1.8
"""Nouns like "thing" and "way" go with anything."""
_RANK_WEIGHTS = 2.5, 1.2, 0.6
"""For a rival's count, and for its two chances of being put as the word."""
_RANK_RANGE = 5.5
_RANK_FLOORS = np.array([[1e-9], [1e-4], [1e-3]])
_MOST_LITERAL_SHARE = 0.05
_MOST_GAIN_HERE = 40
"""With the last, a generous bound that spares most pairs the search of the bitext."""
_LEAST_COUNT = 4
_LEAST_LEAD = 2
_LEAST_TIE, _UNTIED_LEAD = 0.02, 8


class _Standing(NamedTuple):
    """How well the corpora know some pairs."""

    counts: Array
    noun_totals: Array
    """0 where the other word is too rare to judge."""
    credit: Array
    """How much evidence against a pair it takes to outweigh that."""


class _Bar(NamedTuple):
    """What the evidence against a pair must pass."""

    height: float
    caution: float
    """From 0 in a short sentence to 1 in a long one."""


class WordChoice:
    """Judges verb-object and adjective-noun pairs."""

    def __init__(self, references: Sequence[Reference], literal: Literalness | None) -> None:
        self._references = references
        self._main = references[0]
        self._rivals = lru_cache(_REMEMBERED_NOUNS)(partial(Rivals, references, literal))

    def findings(self, passage: Passage, style: Style, leniency: float) -> Iterator[Finding]:
        """Yield a finding for each pair whose score passes its sentence's bar."""
        cautions = np.log2(style.lengths.clip(*_LENGTHS) / _LENGTHS[0])
        bars = _BAR + leniency + _LENGTH_COST * cautions
        bars += _ORNAMENT_COST * (style.ornaments.clip(*_ORNAMENTS) - _ORNAMENTS[0])
        for relation in _FAULTS:
            firsts, nouns = passage.trees.pairs(relation)
            if not len(firsts):
                continue
            lemmas = [list(map(passage.lemma, places.tolist())) for places in (firsts, nouns)]
            counts, totals, credit = self._standing(relation, lemmas)
            sentences = passage.sentence_of(firsts)
            needed, caution = bars[sentences] + credit, cautions[sentences]
            if caution.any():
                needed -= caution * _EVERYDAY_WEIGHT * sum(map(self._everyday, lemmas))
            for pair in (totals * _MOST_LITERAL_SHARE > np.exp(needed)).nonzero()[0].tolist():
                places = firsts.item(pair), nouns.item(pair)
                height = needed[pair] + _doubt(passage, *places)
                height += caution[pair] * _context_cost(passage, *places)
                if totals[pair] * _MOST_LITERAL_SHARE > math.exp(height):
                    bar = _Bar(height, caution[pair])
                    yield from self._judge(passage, relation, places, counts.item(pair), bar)

    def _standing(self, relation: str, lemmas: list[list[str]]) -> _Standing:
        rows = []
        for reference in self._references:
            table = reference.table
            words, others = map(reference.lemma_ids, lemmas)
            totals = table.totals(relation, FIRST, words), table.totals(relation, SECOND, others)
            rows.append((table.counts(relation, words, others), *totals))
        counts, word_totals, noun_totals = np.sum(rows, axis=0)
        own, own_words, own_nouns = rows[0]
        by_chance = own_words * own_nouns / max(self._main.table.total(relation), 1)
        credit = _SEEN_WEIGHT * np.log1p(own + _TRANSLATED_SHARE * (counts - own))
        credit += _ABOVE_CHANCE_WEIGHT * np.log((own + 1) / (by_chance + 1)).clip(min=0)
        credit += _GENERAL_NOUN_WEIGHT * np.log((noun_totals / _GENERAL_NOUN_USES).clip(min=1))
        return _Standing(counts, noun_totals * (word_totals >= _LEAST_COUNT), credit)

    def _everyday(self, lemmas: list[str]) -> Array:
        """Return the log of how much commoner each word is in the bitext than elsewhere."""
        general, translated = (each.shares(lemmas) for each in (self._main, self._references[-1]))
        return np.asarray(np.log(translated / general).clip(*_EVERYDAY_RANGE))

    def _judge(
        self, passage: Passage, relation: str, places: tuple[int, int], count: int, bar: _Bar
    ) -> Iterator[Finding]:
        word, noun = map(passage.lemma, places)
        rivals = self._rivals(relation, noun)
        ranked = _better(rivals, word, count, bar)
        if remedies := self._remedies(rivals, ranked, word, passage.tag(places[0])):
            found, fault = Usage(f"{word} {noun}", count), _FAULTS[relation]
            yield replace_word(self._main.store, passage, places[0], fault, found, remedies)

    def _remedies(self, rivals: Rivals, ranked: list[int], word: str, tag: str) -> list[Remedy]:
        remedies: list[Remedy] = []
        language = self._main.store.language
        inflect, is_verb = language.morphology.inflect, language.tagset.has(tag, "verb")
        for rival in ranked:
            forms = (inflect(each.store, rivals.words[rival], tag) for each in self._references)
            if len(remedies) < MOST_REPLACEMENTS and (form := next(filter(None, forms), None)):
                particle = rivals.particle(rival, word) if is_verb else None
                usage = rivals.usage(rival, particle, word)
                if usage.count:
                    remedies.append(Remedy(f"{form} {particle}" if particle else form, usage))
        return remedies


def _better(rivals: Rivals, word: str, count: int, bar: _Bar) -> list[int]:
    """Return the rivals that may be meant, best first, if the evidence for them passes a bar."""
    # "long-term" is no mend for "long", but shares its translations.
    counts = rivals.counts * np.array([f"-{word}-" not in f"-{each}-" for each in rivals.words])
    least = max(_LEAST_COUNT, _LEAST_LEAD * count)
    if counts.max(initial=0) < least:
        return []
    # A noun that keeps to a few words leaves less freedom.
    narrowness = np.sort(counts)[-MOST_REPLACEMENTS:].sum() / rivals.total
    weights = counts * rivals.loyalties * narrowness / math.exp(bar.height)
    anywhere = rivals.chances_anywhere(word)
    if weights @ np.minimum(anywhere * _MOST_GAIN_HERE, 1) < 1:
        return []
    here = rivals.chances_here(word)
    excess = weights @ (anywhere + here)
    if excess < 1:
        return []
    merits = np.array(_RANK_WEIGHTS) @ np.log(np.array([counts, anywhere, here]) + _RANK_FLOORS)
    ranked = largest(merits, 2 * MOST_REPLACEMENTS)
    ranked = ranked[(merits[ranked] > merits.max() - _RANK_RANGE) & (counts[ranked] > count)]
    if not len(ranked) or counts[ranked[0]] < least:
        return []
    best = ranked[0]
    # "have tea" is no reason to doubt "like tea", which is well known and means something else.
    is_tied = anywhere[best] + here[best] >= _LEAST_TIE
    if count >= _FEW_USES and not is_tied and counts[best] < _UNTIED_LEAD * count:
        return []
    cost = _FEW_USES_COST * (counts[best] < _FEW_USES)
    cost += _UNSHARED_COST * (anywhere[best] < _LEAST_SHARED_CHANCE)
    return ranked.tolist() if math.log(excess) >= bar.caution * cost else []


def _doubt(passage: Passage, first: int, noun: int) -> float:
    """Return how far to raise the bar for a pair that may have been misread."""
    is_name = passage.token(first).written.istitle() and passage.words[first - 1]
    is_amount = passage.plays(noun, Role.AMOUNT) and passage.plays(noun + 1, Role.PARTITIVE)
    is_joined = passage.has(first - 1, "hyphen") or passage.has(first + 1, "hyphen")
    if is_name or is_amount or is_joined or passage.trees.particles[first]:
        return math.inf
    is_far = any(
        passage.has(each, "noun", "name", "conjunction", "comma", "pronoun", "hyphen", "verb")
        and not passage.plays(each, Role.AMOUNT)
        for each in range(first + 1, noun)
    )
    goes_on = passage.has(noun + 1, "base verb", "participle", "gerund", "genitive", "adjective")
    is_loose_participle = passage.has(first, "gerund", "participle") and not passage.has(
        first - 1, "verb", "preposition", "untagged"
    )
    return _MISREADING_COST * (noun < first or is_far or goes_on or is_loose_participle)


def _context_cost(passage: Passage, first: int, noun: int) -> float:
    """Return how far to raise the bar for a pair that the words around it may call for."""
    between = range(first + 1, noun)
    return float(
        _OF_COST * passage.plays(noun + 1, Role.PARTITIVE)
        + _MODIFIER_COST * any(passage.has(each, "noun", "name", "adjective") for each in between)
        + _INFLECTION_COST * passage.has(first, "gerund", "graded")
        + _AUXILIARY_COST * (passage.lemma(first) in passage.language.auxiliaries)
    )
