"""The remedies that change, add or drop a preposition, and what speaks for each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.edits import Advice, Remedy
from xgrasp.check.gap_counts import OF_THE_LEFT_WORD, GapCounter
from xgrasp.check.gaps import FILLER_COUNT, NOTHING, OTHER, SORTS, GapReader, Gaps, is_verbal
from xgrasp.check.passage import Passage
from xgrasp.check.reference import Reference
from xgrasp.check.results import Fault
from xgrasp.check.weighing import Features, Options, options_of
from xgrasp.check.wordings import Wording, usage_of
from xgrasp.languages.tagset import WordClass

# To save time, a gap is not weighed if it is filled as many of its left word's are.
_USUAL_SHARE, _USUAL_OBJECT_SHARE = 0.25, 0.7
# A wording is quoted against another only if it is so common, and so much commoner.
_LEAST_COUNT, _LEAST_LEAD = 3, 2
_LEAST_OBJECTS = 300  # That a verb takes other objects shows little, until it is seen this often.
_PSEUDO_COUNT, _MOST_MODIFIERS, _REMEMBERED_WORDINGS = 0.1, 3, 4096
_OBJECT_OPENERS: tuple[WordClass, ...] = ("determiner", "possessive", "pronoun", "noun", "name")


class Prepositions:
    """Compares what fills each gap with what the corpora would put there."""

    name = "prepositions"

    def __init__(self, references: Sequence[Reference]) -> None:
        self._main = references[0]
        self.counters = [GapCounter(reference) for reference in references]
        self._reader_of = lru_cache(1)(self.counters[0].reader_of)
        self._usage_of = lru_cache(_REMEMBERED_WORDINGS)(partial(usage_of, references))
        language = references[0].store.language
        self._fillers = np.array(self.counters[0].fillers, object)
        self._is_judged = ~np.isin(self._fillers, language.checking.conjunctions)
        self._is_judged[OTHER] = False

    def options(self, passage: Passage) -> Iterator[Options]:
        """Yield the options for the gaps that are not filled in the usual way."""
        readers = [counter.reader_of(passage) for counter in self.counters]
        places = self._doubtful_places(passage, readers)
        if not len(places):
            return
        described = [reader.describe(places) for reader in readers]
        gaps = described[0]
        by_corpus = list(map(GapCounter.counts, self.counters, described))
        # Translators also write "discuss about", so the first corpus is heard alone as well.
        counts = np.hstack([np.sum(by_corpus, axis=0), by_corpus[0][:, OF_THE_LEFT_WORD]])
        fillers = (gaps.filler[:, None] + np.arange(FILLER_COUNT)) % FILLER_COUNT
        counts = np.take_along_axis(np.swapaxes(counts, 1, 2), fillers[..., None], axis=1)
        totals = (counts + _PSEUDO_COUNT).sum(axis=1, keepdims=True)
        own = {
            "share": np.log((counts + _PSEUDO_COUNT) / totals * FILLER_COUNT) / 2,
            "count": np.log1p(counts) / 3,
            "filler": np.eye(FILLER_COUNT)[fillers],
        }
        shared = {"total": np.log(totals[:, 0]) / 4}
        context = _context(passage, readers[0], places, gaps)
        context["ornaments"] = passage.ornaments(self._main)[places]
        is_open = self._is_judged[fillers] & (
            (fillers != NOTHING) | is_verbal(gaps.left_sort)[:, None]
        )
        yield options_of(places, self._fillers[fillers], is_open, own, shared, context)

    def advice(self, passage: Passage, place: int, ranked: list[str]) -> Advice | None:
        """Find a wording whose exact counts show the best filler to be better."""
        reader = self._reader_of(passage)
        written = self._fillers[reader.describe(np.array([place])).filler.item()]
        kind: Fault = "wrong-preposition" if written else "missing-preposition"
        if not ranked[0]:
            kind, ranked = "needless-preposition", [""]
        ranked = [ranked[0], *filter(None, ranked[1:])]
        for before, after in _frames(passage, reader, place, bool(written and ranked[0])):
            found, *usages = (
                self._usage_of((*before, *filler.split(), *after)) for filler in (written, *ranked)
            )
            least = _LEAST_COUNT if ranked[0] or _OBJECT_OPENERS not in after else _LEAST_OBJECTS
            if usages[0].count >= max(least, _LEAST_LEAD * found.count):
                better = [
                    each for each in map(Remedy, ranked, usages) if each.usage.count > found.count
                ]
                return Advice(kind, place + 1, found, better)
        return None

    def _doubtful_places(self, passage: Passage, readers: list[GapReader]) -> Array:
        places = readers[0].after(np.arange(len(readers[0].words)))
        gaps, rows = readers[0].describe(places), np.arange(len(places))
        counts = np.sum(
            [
                counter.patterns(reader.describe(places))[:, 0]
                for counter, reader in zip(self.counters, readers, strict=True)
            ],
            axis=0,
        )
        usual = np.where(gaps.filler == NOTHING, _USUAL_OBJECT_SHARE, _USUAL_SHARE)
        is_usual = counts[rows, gaps.filler] > usual * counts.sum(axis=1) + 1
        heads = readers[0].heads(places)
        is_vague = ~passage.have(heads, "noun", "name", "pronoun", "verb", "adjective")
        is_vague |= passage.have(heads, "name") & ~passage.have(places, "verb", "adjective")
        is_vague |= passage.have(places, "name", "number", "punctuation", "conjunction")
        return places.compress(self._is_judged[gaps.filler] & ~is_vague & ~is_usual)


def _context(passage: Passage, reader: GapReader, places: Array, gaps: Gaps) -> Features:
    """Return the sorts of word around some gaps, and the signs that one was misread."""
    trees, language = passage.trees, passage.language
    heads, leads = reader.heads(places), reader.leads(places).clip(min=0)
    governors = trees.heads(heads)
    return {
        **{f"left {name}": gaps.left_sort == sort for sort, name in enumerate(SORTS)},
        **{f"head {name}": gaps.head_sort == sort for sort, name in enumerate(SORTS)},
        "led by a verb": is_verbal(gaps.lead_sort),
        "led by be": passage.are(leads, language.copulas),
        "led by an auxiliary": passage.are(leads, language.auxiliaries),
        "led by a preposition": passage.have(leads, "preposition"),
        "auxiliary": passage.are(places, language.auxiliaries),
        "gerund": passage.have(places, "gerund"),
        "after a pause": passage.have(places, "punctuation", "untagged", "conjunction"),
        "bare head": gaps.opener == 0,
        "pronoun on the right": passage.have(heads + 1, "pronoun"),
        "last in its clause": passage.have(heads + 1, "punctuation", "untagged", "conjunction"),
        "left before a phrase": passage.have(places - 1, "determiner", "possessive", "adjective"),
        "plural": passage.have(heads, "plural"),
        "before a verb": passage.have(heads + 1, "verb", "modal"),
        "before a phrase": passage.have(
            heads + 1, "determiner", "possessive", "genitive", "hyphen"
        ),
        "depends on the left": governors == places,
        "depends on the lead": governors == leads,
        "depends on what follows": governors > heads,
        "object": trees.are(heads, "obj"),
        "subject": trees.are(heads, "nsubj", "nsubj:pass"),
        "time or measure": trees.are(heads, "obl:unmarked"),
        "object further on": trees.dependent(places, "obj", "xcomp", "ccomp") > heads,
        "in a relative clause": trees.are(places, "acl:relcl", "acl"),
    }


def _frames(
    passage: Passage, reader: GapReader, left: int, is_change: bool
) -> Iterator[tuple[Wording, Wording]]:
    """Yield the words before and after a gap that may show a fault, from the most to the least."""
    lead, head = reader.leads(np.array([left])).item(), reader.heads(np.array([left])).item()
    phrase = [passage.forms[word].lower() for word in passage.words[left + 1 : head + 1]]
    has = passage.language.tagset.has
    if has(passage.tag(left), "noun", "verb", "adjective"):
        before = passage.lemma(left)
        yield [before], [_MOST_MODIFIERS, phrase[-1]]
        if has(passage.tag(left), "noun") and has(passage.tag(lead), "verb"):
            yield [passage.lemma(lead), _MOST_MODIFIERS, before], [_OBJECT_OPENERS]
        yield [before], [_OBJECT_OPENERS]
    if is_change:
        yield [], phrase[1:]
        yield [], [_MOST_MODIFIERS, phrase[-1]]
