"""The remedies that change, add or drop a preposition, and what speaks for each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.confusions import Confusions
from xgrasp.check.edits import Advice, Remedy
from xgrasp.check.gap_counts import OF_THE_LEFT_WORD, GapCounter
from xgrasp.check.gap_guesses import shipped_guesser
from xgrasp.check.gaps import FILLER_COUNT, NOTHING, OTHER, SORTS, GapReader, Gaps, is_verbal
from xgrasp.check.markup import CODE
from xgrasp.check.passage import Passage
from xgrasp.check.reference import Reference, size_of
from xgrasp.check.results import Fault
from xgrasp.check.weighing import Features, Options, options_of
from xgrasp.check.wordings import Verb, Wording, usage_of
from xgrasp.languages.tagset import WordClass
from xgrasp.languages.typical_faults import ALWAYS

AFTER: dict[WordClass, str] = {
    "verb": "after a verb", "adjective": "after an adjective", "noun": "after a noun",
}  # fmt: skip
AFTER_OBJECT, BEFORE = "after a verb's object", "before"
"""The headings in the list of typical faults."""

# To save time, a gap is not weighed if what fills it would be guessed with this probability.
_USUAL, _USUAL_IF_LISTED = 0.35, 0.9
# A wording is quoted against another only if it is so common, and so much commoner.
_LEAST_COUNT, _LEAST_LEAD = 3, 2
_LEAST_OBJECTS = 300  # That a verb takes other objects shows little, until it is seen this often.
_PSEUDO_COUNT, _MOST_MODIFIERS, _REMEMBERED_WORDINGS = 0.1, 3, 4096
_BARE_OBJECTS: tuple[WordClass, ...] = ("noun", "gerund")
_OBJECT_OPENERS: tuple[WordClass, ...] = ("determiner", "possessive", "pronoun", "noun", "name")


class Prepositions:
    """Compares what fills each gap with what the corpora would put there."""

    name = "prepositions"

    def __init__(self, references: Sequence[Reference], confusions: dict[str, Confusions]) -> None:
        self._main, self._confusions = references[0], confusions
        self._size = size_of(references)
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
        places = readers[0].after(np.arange(len(passage.words)))
        is_code = passage.are(places, [CODE]) | passage.are(readers[0].heads(places), [CODE])
        places = places[self._is_judged[readers[0].fillers(places)] & ~is_code]
        if not len(places):
            return
        fillers = (readers[0].fillers(places)[:, None] + np.arange(FILLER_COUNT)) % FILLER_COUNT
        guesser = shipped_guesser(passage.language)
        guesses = guesser.guesses(readers[0], guesser.rows_of(passage.lemmas), places)
        guesses = np.take_along_axis(guesses, fillers, axis=1)
        kept = guesses[:, 0] < np.log(_USUAL_IF_LISTED)
        places, fillers, guesses = places[kept], fillers[kept], guesses[kept]
        listed = self._listed(passage, places, fillers)
        kept = (guesses[:, 0] < np.log(_USUAL)) | listed[:, 0, ::3].any(axis=1)
        if not kept.any():
            return
        places, fillers, guesses, listed = (
            each[kept] for each in (places, fillers, guesses, listed)
        )
        described = [reader.describe(places) for reader in readers]
        gaps = described[0]
        by_corpus = list(map(GapCounter.counts, self.counters, described))
        before = np.array([places - 1, readers[0].verbs(places) * ~is_verbal(gaps.left_sort)])
        frames = sum(
            counter.frames(own, *reader.word_lemmas[passage.words[before]])
            for counter, reader, own in zip(self.counters, readers, described, strict=True)
        )
        # Translators also write "discuss about", so the first corpus is heard alone as well.
        counts = np.hstack([np.sum(by_corpus, axis=0), by_corpus[0][:, OF_THE_LEFT_WORD], frames])
        counts = np.take_along_axis(np.swapaxes(counts, 1, 2), fillers[..., None], axis=1)
        totals = (counts + _PSEUDO_COUNT).sum(axis=1, keepdims=True)
        own = {
            "guess": guesses.clip(min=-12) / 2,
            "chance": 2 * np.exp(guesses),
            "listed": np.minimum(np.log1p(listed), 2),
            "listed as always wrong": listed[..., ::3].max(axis=2) == ALWAYS,
            "share": np.log((counts + _PSEUDO_COUNT) / totals * FILLER_COUNT) / 2,
            "count": np.log1p(counts) / 3,
            "filler": np.eye(FILLER_COUNT)[fillers],
        }
        shared = {"total": np.log(totals[:, 0]) / 4}
        context = _context(passage, readers[0], places, gaps)
        context["ornaments"] = passage.ornaments(self._main)[places]
        context["corpus size"] = np.full(len(places), self._size)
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
            if isinstance(after[-1], str) and found.count >= max(_LEAST_COUNT, usages[0].count):
                break  # A vaguer wording is no evidence where the writer's own is the commoner.
        return None

    def _listed(self, passage: Passage, places: Array, fillers: Array) -> Array:
        """Return what the list of faults says of each gap's fillers, the written one first.

        It is asked about the word on the left, the verb before that, and the head.
        """
        reader, has = self._reader_of(passage), passage.language.tagset.has
        rows = np.zeros((len(places), 3, FILLER_COUNT, 3))
        partners = map(passage.lemmas_at, (places, reader.verbs(places), reader.heads(places)))
        for row, place, own, left, verb, head in zip(rows, places, fillers, *partners, strict=True):
            asked = [(0, AFTER[part], left) for part in AFTER if has(passage.tag(place), part)]
            if has(passage.tag(place), "verb"):
                # A participle may be listed as an adjective: "satisfied".
                asked.append((0, AFTER["adjective"], passage.forms[passage.words[place]].lower()))
            elif has(passage.tag(place), "noun", "name", "pronoun"):
                asked.append((1, AFTER_OBJECT, verb))
            words = self._fillers[own].tolist()
            for at, heading, partner in [*asked, (2, BEFORE, head)]:
                row[at] = np.maximum(
                    row[at], self._confusions[heading].counts(words, partner)[:, :3]
                )
        return rows.swapaxes(1, 2).reshape(len(places), FILLER_COUNT, 9)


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
        "head gerund": passage.have(heads, "gerund"),
        "head capitalized": passage.are_capitalized(heads),
        "left capitalized": passage.are_capitalized(places),
        "head infinitive": passage.have(heads + 1, "infinitive marker"),
        "head before a preposition": passage.have(heads + 1, "preposition"),
        "has a subject": trees.dependent(places, "nsubj") > 0,
        "passive": trees.dependent(places, "aux:pass") > 0,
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
        "infinitive": passage.have(places - 1, "infinitive marker"),
        "after a question word": passage.follow(places, "question determiner", "question pronoun"),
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
        lemma = passage.lemma(left)
        before = Verb(lemma) if has(passage.tag(left), "verb") else lemma
        yield [before], [_MOST_MODIFIERS, phrase[-1]]
        if has(passage.tag(left), "noun") and has(passage.tag(lead), "verb"):
            yield [passage.lemma(lead), _MOST_MODIFIERS, before], [_OBJECT_OPENERS]
        yield [before], [_OBJECT_OPENERS]
        if is_change and has(passage.tag(left + 2), *_BARE_OBJECTS, "name"):
            # "good in" is common before "the", but rare before a bare object.
            yield [before], [_BARE_OBJECTS]
    if is_change:
        yield [], phrase[1:]
        yield [], [_MOST_MODIFIERS, phrase[-1]]
