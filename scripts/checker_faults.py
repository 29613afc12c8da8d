"""Puts a learner's faults into correct sentences, for `train_checker.py`."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xgrasp.check.checker import Checker
from xgrasp.check.confusions import listed_faults
from xgrasp.check.gaps import NOTHING, OTHER, Gaps, is_verbal
from xgrasp.check.passage import Passage, sentences_of
from xgrasp.check.reference import Likeness
from xgrasp.check.word_choice import PARTS, pairs_in
from xgrasp.index.equivalents import Lexicon, frequencies
from xgrasp.store.collocations import FIRST
from xgrasp.store.snapshot import Bitext

GOVERNED = Path(__file__).with_name("preposition_faults.txt")

LEAST_COUNT = 8
LEAST_LEAD = 25
"""A wording that is only rarer than the right one is no fault."""
LEAST_USES = 300
"""A learner knows the word that they misuse."""
CHANGED_SHARE = 0.4
UNRELATED, RELATED = 0.1, 0.65
"""How easily any two prepositions are confused, and how much more if they share translations."""
MISSED = {"of": 0.3, "in": 0.7, "for": 1.6, "on": 2.8, "by": 0.7, "about": 1.6, "into": 0.7}
OVERUSED = {
    "of": 0.8,
    "in": 1.6,
    "for": 1.2,
    "on": 1.2,
    "by": 0.5,
    "from": 0.4,
    "about": 0.7,
    "into": 0.3,
}
"""How much more often than those learners fail to use a preposition, and use it wrongly. These
were set by looking at the corrections in JFLEG's development part."""
ADDED = "about", "about", "with", "to", "on"
"""What other languages most often have where English has a plain object."""
CARRIERS = 6
MOST_GOVERNED = 16
"""How many sentences are given each listed fault of a preposition."""


class Change(NamedTuple):
    """What is put in a stretch of a sentence."""

    start: int
    end: int
    text: str
    place: int = -1
    """Where the word starts that is wrong, or that the wrong gap follows."""
    kind: str = ""
    right: tuple[str, ...] = ()


class Faulty(NamedTuple):
    """A text, with the kind and the remedies of the fault at each place."""

    text: str
    faults: dict[int, tuple[str, tuple[str, ...]]]


def changed(text: str, changes: list[Change]) -> Faulty:
    """Make changes that do not overlap."""
    faults, shift = {}, 0
    for start, end, words, place, kind, right in sorted(changes):
        text = text[: start + shift] + words + text[end + shift :]
        if kind:
            faults[place + shift] = kind, right
        shift += len(words) - (end - start)
    return Faulty(text, faults)


class Corrupter:
    """Mistakes words as someone would who translates literally from a bitext's other language."""

    def __init__(self, checker: Checker, bitext: Bitext) -> None:
        self.checker, self.random = checker, random.Random(0)
        self.main, self.translated = checker.references
        self.forward = Lexicon(bitext, self.translated.store)
        self.back = Lexicon(bitext, self.forward.other)
        self.verbs = Likeness(self.main, "verb")
        self.fillers = checker.prepositions.counters[0].fillers
        self.confusion = self.confusion_of_prepositions()
        self.renderings = cache(self.read_renderings)

    def literal(self, texts: list[str]) -> list[Faulty]:
        """Return those of some texts into which faults could be put."""
        changes: dict[int, list[Change]] = defaultdict(list)
        for passage in self.passages(texts):
            taken: set[int] = set()
            for first, last, change in [*self.wrong_words(passage), *self.wrong_gaps(passage)]:
                if taken.isdisjoint(range(first, last + 1)):
                    taken.update(range(first, last + 1))
                    changes[passage.token(last).owner].append(change)
        return [changed(texts[owner], own) for owner, own in changes.items()]

    def added(self, texts: list[str]) -> list[Faulty]:
        """Put a preposition that it hardly ever takes between a verb and its object."""
        changes: dict[int, list[Change]] = defaultdict(list)
        counter = self.checker.prepositions.counters[0]
        for passage in self.passages(texts):
            verbs, objects = pairs_in(passage, "verb-object")
            reader = counter.reader_of(passage)
            verbs = reader.after(verbs[objects > verbs])
            gaps = reader.describe(verbs)
            rows = zip(verbs.tolist(), gaps.filler, counter.patterns(gaps)[:, 0], strict=True)
            for verb, filler, counts in rows:
                word, token = self.random.choice(ADDED), passage.token(verb + 1)
                is_wrong = counts[self.fillers.index(word)] * 2 * LEAST_LEAD < counts[NOTHING]
                if filler == NOTHING and is_wrong and counts[NOTHING] < 20 * LEAST_USES:
                    span, place = (token.start, token.start), passage.token(verb).start
                    changes[token.owner].append(Change(*span, f"{word} ", place, "added", ("",)))
        return [changed(texts[owner], own) for owner, own in changes.items()]

    def written(self, texts: list[str]) -> list[Faulty]:
        """Put each model-written fault in the place of a pair of words in several texts."""
        carriers = defaultdict(list)
        for passage in self.passages(texts):
            for relation in PARTS:
                for first, noun in zip(*pairs_in(passage, relation), strict=True):
                    carriers[relation].append((passage, int(first), int(noun)))
        found = []
        listed = self.checker.language.checking.miscollocations
        for relation, word, noun, right in listed_faults(listed):
            for passage, first, second in self.random.sample(carriers[relation], CARRIERS):
                wrong, other = self.put(passage, first, word), self.put(passage, second, noun)
                if wrong and other:
                    wrong = wrong._replace(kind="written", right=right)
                    found.append(changed(texts[passage.token(first).owner], [wrong, other]))
        return found

    def governed(self, texts: list[str], path: Path = GOVERNED) -> list[Faulty]:
        """Put each model-written fault of a preposition where its word has the right one."""
        wrongs, found = defaultdict(list), defaultdict(list)
        for heading, word, right, own in listed_faults(path):
            wrongs[heading, word, right.strip("-")] += [each.strip("-") for each in own]
        for passage in self.passages(texts):
            reader = self.checker.prepositions.counters[0].reader_of(passage)
            places = reader.after(np.arange(len(passage.words)))
            fillers = reader.describe(places).filler
            objects = passage.trees.are(reader.heads(places), "obj")
            for part in "verb", "adjective", "noun":
                own = passage.have(places, part) & ((fillers != NOTHING) | objects)
                for place, filler in zip(places[own].tolist(), fillers[own], strict=True):
                    right = self.fillers[filler]
                    for wrong in wrongs.get((part, passage.lemma(place), right), ()):
                        left, token = passage.token(place), passage.token(place + 1)
                        span = token.start, passage.token(place + 1 + bool(right)).start
                        words = f"{wrong} ".lstrip()
                        change = Change(*span, words, left.start, "governed", (right,))
                        faulty = changed(texts[token.owner], [change])
                        found[passage.lemma(place), right, wrong].append(faulty)
        return [text for own in found.values() for text in own[:MOST_GOVERNED]]

    def passages(self, texts: list[str]) -> Iterator[Passage]:
        """Annotate texts."""
        return self.checker.passages(list(sentences_of(self.checker.language, texts)))

    def put(self, passage: Passage, position: int, lemma: str) -> Change | None:
        """Put a lemma in a word's place, inflected as that is."""
        token, tag = passage.token(position), passage.tag(position)
        if form := passage.language.morphology.inflect(self.main.store, lemma, tag):
            form = form.capitalize() if token.written.istitle() else form
            return Change(token.start, token.end, form, token.start)
        return None

    def wrong_words(self, passage: Passage) -> Iterator[tuple[int, int, Change]]:
        """Translate verbs and adjectives as the bitext does beside their nouns, and back alone."""
        for relation in PARTS:
            for first, second in np.transpose(pairs_in(passage, relation)).tolist():
                right, noun = passage.lemma(first), passage.lemma(second)
                noun_id = self.main.lemma_id(noun)
                count = self.main.table.count(relation, self.main.lemma_id(right), noun_id)
                rivals = self.checker.words.rivals(relation, noun) if count >= LEAST_COUNT else None
                if not rivals or right not in rivals.words or not rivals.sources_of(right):
                    continue
                source = self.random.choice(rivals.sources_of(right))
                words, chances = self.renderings(relation, self.random.choice([source, source[0]]))
                seen = self.main.table.counts(relation, self.main.lemma_ids(words), noun_id)
                chances = chances * (seen * LEAST_LEAD <= count)
                # A word that has no likely mistranslation is mostly left alone.
                if self.random.random() < np.sqrt(chances.sum()) * 2 and (
                    change := self.put(passage, first, self.random.choices(words, chances)[0])
                ):
                    yield *sorted((first, second)), change._replace(kind="word", right=(right,))

    def read_renderings(self, relation: str, source: str) -> tuple[list[str], np.ndarray]:
        """Return the common verbs or adjectives that a foreign word is put as, and how often."""
        found = self.back.translations(source, 12)
        ids = self.main.lemma_ids(list(found))
        uses = self.main.table.totals(relation, FIRST, ids)
        fits = (uses >= LEAST_USES) & (uses * 10 > frequencies(self.main.store, ids))
        return list(found), np.array(list(found.values())) * fits

    def wrong_gaps(self, passage: Passage) -> Iterator[tuple[int, int, Change]]:
        """Change, drop and add prepositions."""
        counter = self.checker.prepositions.counters[0]
        reader = counter.reader_of(passage)
        places = reader.after(np.arange(len(passage.words)))
        gaps = reader.describe(places)
        patterns = counter.patterns(gaps)[:, 0]
        for place, gap, counts in zip(places.tolist(), np.transpose(gaps), patterns, strict=True):
            gap = Gaps(*gap)
            if gap.filler == OTHER or not passage.words[place]:
                continue
            left, token = passage.token(place), passage.token(place + 1)
            share, right = counts[gap.filler] / (counts.sum() + 5), (self.fillers[gap.filler],)
            if gap.filler == NOTHING:
                kind, end = "needless", token.start
                words = f"{self.needless(passage.lemma(place))} "
                chance = share**2 * (counts.sum() < 20 * LEAST_USES or 0.2)
            elif is_verbal(gap.left_sort) and self.random.random() < share:
                kind, end, words, chance = "missing", passage.token(place + 2).start, "", 1.0
            else:
                kind, end = "wrong", token.end
                chance = CHANGED_SHARE * MISSED.get(right[0], 1)
                words = self.random.choices(self.fillers, self.confusion[gap.filler])[0]
            if self.random.random() < chance:
                yield place, place + 2, Change(token.start, end, words, left.start, kind, right)

    def needless(self, verb: str) -> str:
        """Choose a preposition that a verb's noun takes, or verbs like it: "discuss about"."""
        table, fillers = self.main.table, self.main.lemma_ids(self.fillers)
        like = self.main.lemma_ids(self.verbs.neighbours([verb])[0][:8])
        counts = np.vstack(
            [
                table.counts("verb-preposition", like[:, None], fillers),
                table.counts("noun-preposition", self.main.lemma_id(verb), fillers),
            ]
        )
        shares = counts / (counts.sum(axis=1, keepdims=True) + 20)
        # "by" would show a passive, which is no model for an object.
        weights = (shares**2).sum(axis=0) * (np.array(self.fillers) != "by") + 0.01 * (fillers > 0)
        return self.random.choices(self.fillers[1:OTHER], weights[1:OTHER])[0]

    def confusion_of_prepositions(self) -> np.ndarray:
        """Return how readily each filler is written (columns) when another is meant (rows)."""
        found = [self.forward.translations(each, 40) for each in self.fillers]
        sources = sorted(set().union(*found))
        chances = np.array([[each.get(source, 0) for source in sources] for each in found])
        roots = np.sqrt(chances / (chances.sum(axis=1, keepdims=True) + 1e-9))
        # Writers fall back on the commoner prepositions.
        uses = frequencies(self.main.store, self.main.lemma_ids(self.fillers))
        confusion = (UNRELATED + RELATED * roots @ roots.T) * np.sqrt(uses)
        confusion *= [OVERUSED.get(filler, 1) for filler in self.fillers]
        confusion[:, [NOTHING, OTHER]] = 0
        np.fill_diagonal(confusion, 0)
        return confusion
