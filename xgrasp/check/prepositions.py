"""Finds wrong, missing and needless prepositions."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, product

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check import edits
from xgrasp.check.edits import MOST_REPLACEMENTS, Finding, Remedy
from xgrasp.check.filling import features, predict, shipped_weights
from xgrasp.check.gap_counts import CONTEXTS, GapCounter
from xgrasp.check.gaps import (
    ADJECTIVE,
    FILLER_COUNT,
    NAME,
    NOTHING,
    NOUN,
    NUMBER,
    OTHER,
    PARTICIPLE,
    UNSORTED,
    VERB,
    GapReader,
    Gaps,
    fillers_of,
)
from xgrasp.check.literal import Literalness
from xgrasp.check.passage import Passage
from xgrasp.check.reference import Reference
from xgrasp.check.results import Usage
from xgrasp.check.style import Style
from xgrasp.check.wordings import Wording, usage_of
from xgrasp.index.counting import largest
from xgrasp.index.equivalents import frequencies
from xgrasp.languages.tagset import WordClass
from xgrasp.store.collocations import FIRST

# Scores are natural logarithms of odds.
_BAR = 1.15
_ORNAMENT_COST, _MOST_ORNAMENTS = 0.3, 6
_RANK_RANGE = 1.2
_MISREAD = 0.02
"""The least chance of any filler, since a gap may have been misread."""
_UNRELATED, _RELATED = 0.1, 0.65
"""How easily any two prepositions are confused, and how much more if they share translations."""
_NO_BITEXT = 0.25
_LEAST_ODDS = 1e-9
_MISSING, _NEEDLESS = 0.4, 0.1
_FREQUENCY_POWER = 0.5
_STRAY_SHARE, _USUAL_SHARE = 0.02, 0.4
_LEAST_COUNT = 5
_LEAST_LEAD = 2
_COMMON_COUNT, _LEAD_OVER_COMMON = 100, 6
"""A wording that is itself common is at fault only if another is far commoner."""
_MOST_MODIFIERS = 3
_REMEMBERED_WORDINGS = 4096

_BOTH, _LEFT = CONTEXTS.index("left head"), CONTEXTS.index("left")
_RELATIONS = {
    NOUN: "noun-preposition",
    VERB: "verb-preposition",
    PARTICIPLE: "verb-preposition",
    ADJECTIVE: "adjective-preposition",
}
_OBJECT_OPENERS: tuple[WordClass, ...] = ("determiner", "possessive", "pronoun", "noun", "name")

_Frame = tuple[Wording, Wording]
"""The words before a gap, and after it."""


class Prepositions:
    """Compares what fills each gap with what the corpora would put there."""

    def __init__(self, references: Sequence[Reference], literal: Literalness | None) -> None:
        self._references = references
        self._counters = [GapCounter(reference) for reference in references]
        self._usage_of = lru_cache(_REMEMBERED_WORDINGS)(partial(usage_of, references))
        self._language = language = references[0].store.language
        self._fillers = fillers_of(language)
        self._unjudged = [OTHER, *map(self._fillers.index, language.checking.conjunctions)]
        self._confusion = _confusion(references[0], literal)
        self._confusion[:, self._unjudged] = 0

    def findings(self, passage: Passage, style: Style, leniency: float) -> Iterator[Finding]:
        """Yield a finding for each gap where another filler is far likelier to be meant."""
        reader = self._counters[0].reader_of(passage)
        places = self._doubtful_places(reader)
        if not len(places):
            return
        readers = [reader, *(counter.reader_of(passage) for counter in self._counters[1:])]
        described = [each.describe(places) for each in readers]
        counts = np.sum(list(map(GapCounter.counts, self._counters, described)), axis=0)
        ornaments = style.ornaments[passage.sentence_of(places)].clip(max=_MOST_ORNAMENTS)
        margins = self._scores(described[0], counts) - _BAR - leniency
        light_verbs = self._language.checking.light_verbs
        is_light = [passage.lemma(place) in light_verbs for place in places.tolist()]
        margins[is_light, NOTHING] = -np.inf
        margins -= _ORNAMENT_COST * ornaments[:, None]
        for gap in np.flatnonzero(margins.max(axis=1) > 0).tolist():
            ranked = largest(margins[gap], MOST_REPLACEMENTS)
            ranked = ranked[margins[gap, ranked] > margins[gap].max() - _RANK_RANGE]
            place, written = places[gap : gap + 1], described[0].filler.item(gap)
            if finding := self._finding(passage, reader, place, written, ranked.tolist()):
                yield finding

    def _doubtful_places(self, reader: GapReader) -> Array:
        places = reader.after(np.arange(len(reader.words)))
        if not len(places):
            return places
        gaps = reader.describe(places)
        is_known = ~np.isin(gaps.filler, self._unjudged)
        return places[is_known & _can_be_judged(gaps) & ~_is_usual(self._references[0], gaps)]

    def _scores(self, gaps: Gaps, counts: Array) -> Array:
        """Return the odds that each filler was meant, against the written one."""
        rows = np.arange(len(counts))
        chances, _ = predict(
            shipped_weights(self._language), features(counts, gaps), gaps.left_sort
        )
        odds = (
            chances * self._confusion[gaps.filler] / (chances[rows, gaps.filler, None] + _MISREAD)
        )
        # What the corpora have between these very words is right.
        odds[_shares(counts[:, _BOTH], gaps.filler) > _STRAY_SHARE] = 0
        # Most verbs take objects and prepositions alike.
        odds[_shares(counts[:, _LEFT], gaps.filler) > _STRAY_SHARE, NOTHING] = 0
        odds[gaps.left_sort != VERB, NOTHING] = 0
        return np.asarray(np.log(odds + _LEAST_ODDS))

    def _finding(
        self, passage: Passage, reader: GapReader, gap: Array, written: int, ranked: list[int]
    ) -> Finding | None:
        """Find a context in which exact counts bear the best filler out."""
        is_deletion = ranked[0] == NOTHING
        ranked = [NOTHING] if is_deletion else [each for each in ranked if each != NOTHING]
        # A verb's direct objects show nothing, unless they include this very one.
        for frame in islice(_frames(passage, reader, gap), 1 if is_deletion else None):
            found, best = (self._usage(frame, filler) for filler in (written, ranked[0]))
            lead = _LEAST_LEAD if found.count < _COMMON_COUNT else _LEAD_OVER_COMMON
            if best.count >= max(_LEAST_COUNT, lead * found.count):
                usages = [best, *(self._usage(frame, filler) for filler in ranked[1:])]
                remedies = [
                    Remedy(self._fillers[filler], usage)
                    for filler, usage in zip(ranked, usages, strict=True)
                    if usage.count > found.count
                ]
                return self._edit(passage, gap.item() + 1, written, found, remedies)
            if found.count >= _LEAST_COUNT and not frame[0]:
                break
        return None

    def _usage(self, frame: _Frame, filler: int) -> Usage:
        before, after = frame
        return self._usage_of((*before, *self._fillers[filler].split(), *after))

    def _edit(
        self, passage: Passage, position: int, written: int, found: Usage, remedies: list[Remedy]
    ) -> Finding:
        if written == NOTHING:
            return edits.insert_before(passage, position, found, remedies)
        if not remedies[0].words:
            return edits.delete(passage, position, found, remedies[0])
        store = self._references[0].store
        return edits.replace_word(store, passage, position, "wrong-preposition", found, remedies)


def _shares(counts: Array, fillers: Array) -> Array:
    return np.asarray(counts[np.arange(len(counts)), fillers] / np.maximum(counts.sum(axis=1), 1))


def _is_usual(main: Reference, gaps: Gaps) -> Array:
    """Say which gaps are filled as their left words' mostly are, and need no closer look."""
    is_usual = np.zeros(len(gaps.filler), np.bool_)
    lefts = gaps.left.clip(min=0)
    fillers = main.lemma_ids(list(fillers_of(main.store.language)))[gaps.filler]
    for sort in _RELATIONS.keys() & gaps.left_sort.tolist():
        relation = _RELATIONS[sort]
        seen, total = (
            main.table.counts(relation, lefts, fillers),
            main.table.totals(relation, FIRST, lefts),
        )
        if sort == VERB:
            objects = main.table.totals("verb-object", FIRST, lefts)
            seen, total = np.where(gaps.filler == NOTHING, objects, seen), total + objects
        is_usual |= (gaps.left_sort == sort) & (seen > _USUAL_SHARE * total + 1)
    return is_usual


def _can_be_judged(gaps: Gaps) -> Array:
    """Leave out the gaps whose objects say too little, and those that may be no gaps."""
    is_vague = (gaps.head_sort == UNSORTED) | (gaps.head_sort == NUMBER)
    is_vague |= (gaps.head_sort == NAME) & (gaps.left_sort != VERB)
    is_open = (gaps.filler != NOTHING) | (gaps.left_sort == VERB)
    return np.asarray(is_open & ~is_vague)


def _frames(passage: Passage, reader: GapReader, gap: Array) -> Iterator[_Frame]:
    """Yield the contexts that may show a fault, from the narrowest to the widest."""
    left, lead, head = gap.item(), reader.leads(gap).item(), reader.heads(gap).item()
    if passage.has(left, "noun", "verb", "adjective"):
        before = passage.lemma(left)
        yield [before], [_MOST_MODIFIERS, passage.spelling(head)]
        if passage.has(left, "noun") and passage.has(lead, "verb"):
            yield [passage.lemma(lead), _MOST_MODIFIERS, before], [_OBJECT_OPENERS]
        yield [before], [_OBJECT_OPENERS]
    if reader.describe(gap).filler.item() != NOTHING:
        yield [], [passage.spelling(place) for place in range(left + 2, head + 1)]
        yield [], [_MOST_MODIFIERS, passage.spelling(head)]


def _confusion(main: Reference, literal: Literalness | None) -> Array:
    """Return how readily each filler is written (rows) when another is meant (columns)."""
    fillers = fillers_of(main.store.language)
    confusion = np.zeros((FILLER_COUNT, FILLER_COUNT))
    uses = frequencies(main.store, main.lemma_ids(list(fillers))) + 1
    for written, meant in product(range(1, OTHER), repeat=2):
        shared = literal.overlap(fillers[written], fillers[meant]) if literal else _NO_BITEXT
        # Writers fall back on the commoner prepositions.
        commoner = (uses[written] / uses[meant]) ** _FREQUENCY_POWER
        confusion[written, meant] = (_UNRELATED + _RELATED * shared) * commoner
    confusion[NOTHING, 1:OTHER], confusion[1:OTHER, NOTHING] = _MISSING, _NEEDLESS
    np.fill_diagonal(confusion, 0)
    return confusion
