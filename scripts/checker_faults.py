"""Puts a learner's faults into correct sentences, for `train_checker.py`."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xgrasp.check.checker import Checker
from xgrasp.check.gaps import NOTHING, OTHER, Gaps, is_verbal
from xgrasp.check.passage import Passage, sentences_of
from xgrasp.check.prepositions import AFTER, AFTER_OBJECT, BEFORE
from xgrasp.check.reference import Likeness
from xgrasp.check.word_choice import PARTS, pairs_in
from xgrasp.index.equivalents import Lexicon, frequencies
from xgrasp.languages.typical_faults import listed_faults
from xgrasp.store.collocations import FIRST
from xgrasp.store.snapshot import Bitext

SENTENCES = Path(__file__).with_name("learner_sentences.txt")

LEAST_COUNT = 8
LEAST_LEAD = 25
"""A wording that is only rarer than the right one is no fault."""
LEAST_USES = 300
"""A learner knows the word that they misuse."""
ADDED = "about", "about", "with", "to", "on"
"""What other languages most often have where English has a plain object."""
CARRIERS, MOST_GOVERNED = 4, 30
"""How many sentences are given each listed fault of a word, and at most of a preposition."""
WORD_KINDS = "word", "listed word", "sentence's word"
"""The other kinds of fault are in gaps."""

_FAULT = re.compile(r"\[(\w*)>([^]]*)\]")


class Change(NamedTuple):
    """What is put in a stretch of a sentence."""

    start: int
    end: int
    text: str
    kind: str = ""
    right: tuple[str, ...] = ()


class Faulty(NamedTuple):
    """A text, with the kind and the remedies of the fault that starts at each offset."""

    text: str
    faults: dict[int, tuple[str, tuple[str, ...]]]


def changed(text: str, changes: list[Change]) -> Faulty:
    """Make changes that do not overlap."""
    faults, shift = {}, 0
    for start, end, words, kind, right in sorted(changes):
        text = text[: start + shift] + words + text[end + shift :]
        if kind:
            faults[start + shift] = kind, right
        shift += len(words) - (end - start)
    return Faulty(text, faults)


def learner_sentences(prepositions: Collection[str]) -> Iterator[tuple[str, Faulty]]:
    """Yield each model-written sentence as it should be, and as a learner has it."""
    for line in SENTENCES.read_text(encoding="utf-8").splitlines():
        changes = []
        for found in _FAULT.finditer(line):
            wrong, rights = found[1], tuple(found[2].lower().split("|"))
            kind = "sentence's gap" if rights[0] in prepositions else "sentence's word"
            changes.append(Change(found.start(), found.end() + (not wrong), wrong, kind, rights))
        if changes and not line.startswith("#"):
            mended = _FAULT.sub(lambda found: found[2].partition("|")[0], line)
            yield " ".join(mended.split()), changed(line, changes)


class Corrupter:
    """Mistakes words as someone would who translates literally from a bitext's other language."""

    def __init__(self, checker: Checker, bitext: Bitext) -> None:
        self.checker, self.random = checker, random.Random(0)
        self.main, self.translated = checker.references
        self.back = Lexicon(bitext, Lexicon(bitext, self.translated.store).other)
        self.verbs = Likeness(self.main, "verb")
        self.fillers = checker.prepositions.counters[0].fillers
        self.listed = listed_faults(checker.language.checking.typical_faults)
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
                    change = Change(token.start, token.start, f"{word} ", "added", ("",))
                    changes[token.owner].append(change)
        return [changed(texts[owner], own) for owner, own in changes.items()]

    def listed_words(self, texts: list[str]) -> list[Faulty]:
        """Put each listed fault in the place of a pair of words in several texts."""
        carriers = defaultdict(list)
        for passage in self.passages(texts):
            for relation in PARTS:
                for first, noun in zip(*pairs_in(passage, relation), strict=True):
                    carriers[relation].append((passage, int(first), int(noun)))
        found = []
        faults = ((each, *fault) for each in PARTS for fault in self.listed[each].items())
        for relation, (word, noun), (right, _) in faults:
            for passage, first, second in self.random.sample(carriers[relation], CARRIERS):
                wrong, other = self.put(passage, first, word), self.put(passage, second, noun)
                if wrong and other:
                    wrong = wrong._replace(kind="listed word", right=right)
                    found.append(changed(texts[passage.token(first).owner], [wrong, other]))
        return found

    def listed_gaps(self, texts: list[str]) -> list[Faulty]:
        """Put each listed fault of a preposition where its word has the right one."""
        wrongs, found = defaultdict(list), defaultdict(list)
        for heading in (*AFTER.values(), AFTER_OBJECT, BEFORE):
            for (wrong, partner), (rights, _) in self.listed[heading].items():
                for right in rights:
                    wrongs[heading, partner, right].append(wrong)
        for passage in self.passages(texts):
            reader = self.checker.prepositions.counters[0].reader_of(passage)
            places = reader.after(np.arange(len(passage.words)))
            fillers, heads, leads = (
                reader.fillers(places),
                reader.heads(places),
                reader.leads(places),
            )
            is_plain = (fillers != NOTHING) | passage.trees.are(heads, "obj")
            governs = passage.have(leads, "verb") & (passage.trees.heads(heads) == leads)
            asked = [(AFTER[part], places, passage.have(places, part)) for part in AFTER]
            asked += [(AFTER_OBJECT, leads, governs), (BEFORE, heads, fillers != NOTHING)]
            for heading, partners, applies in asked:
                for row in (applies & is_plain).nonzero()[0]:
                    key = heading, passage.lemma(partners[row]), self.fillers[fillers[row]]
                    for wrong in wrongs.get(key, ()):
                        if wrong or passage.have(places[row], "verb"):
                            token = passage.token(places[row] + 1)
                            end = passage.token(places[row] + 1 + bool(key[2])).start
                            wrong = wrong.capitalize() if token.written.istitle() else wrong
                            words = f"{wrong} ".lstrip()
                            change = Change(token.start, end, words, "listed gap", key[2:])
                            found[key, wrong].append(changed(texts[token.owner], [change]))
        return [text for own in found.values() for text in own[:MOST_GOVERNED]]

    def sentences(self, texts: list[str]) -> list[Faulty]:
        """Return the model-written sentences, alone and lengthened at each end."""
        found = []
        for _, (text, faults) in learner_sentences(self.fillers):
            before, after = self.random.sample(texts, 2)
            before = f"{before[:-1]}, and "
            moved = {start + len(before): fault for start, fault in faults.items()}
            lowered = text if text.startswith("I ") else text[0].lower() + text[1:]
            found += [Faulty(text, faults), Faulty(before + lowered, moved)]
            found.append(Faulty(f"{text[:-1]}, but {after[0].lower()}{after[1:]}", faults))
        return found

    def passages(self, texts: list[str]) -> Iterator[Passage]:
        """Annotate texts."""
        return self.checker.passages(list(sentences_of(self.checker.language, texts)))

    def put(self, passage: Passage, position: int, lemma: str) -> Change | None:
        """Put a lemma in a word's place, inflected as that is."""
        token, tag = passage.token(position), passage.tag(position)
        if form := passage.language.morphology.inflect(self.main.store, lemma, tag):
            form = form.capitalize() if token.written.istitle() else form
            return Change(token.start, token.end, form)
        return None

    def wrong_words(self, passage: Passage) -> Iterator[tuple[int, int, Change]]:
        """Translate verbs and adjectives as the bitext does beside their nouns, and back alone."""
        for relation in PARTS:
            for first, second in np.transpose(pairs_in(passage, relation)).tolist():
                right, noun = passage.lemma(first), passage.lemma(second)
                noun_id = self.main.lemma_id(noun)
                count = self.main.table.count(relation, self.main.lemma_id(right), noun_id)
                rivals = count >= LEAST_COUNT and self.checker.words.rivals(relation, noun, ())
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
            if gap.filler == OTHER:
                continue
            token = passage.token(place + 1)
            share, right = counts[gap.filler] / (counts.sum() + 5), (self.fillers[gap.filler],)
            if gap.filler == NOTHING:
                kind, end = "needless", token.start
                words = f"{self.needless(passage.lemma(place))} "
                chance = share**2 * (counts.sum() < 20 * LEAST_USES or 0.2)
            elif is_verbal(gap.left_sort) and self.random.random() < share:
                kind, end, words, chance = "missing", passage.token(place + 2).start, "", 1.0
            else:
                kind, end = "wrong", token.end
                chance = self.confusion[gap.filler].sum()
                words = self.random.choices(self.fillers, self.confusion[gap.filler])[0]
                words = words.capitalize() if token.written.istitle() else words
            if self.random.random() < chance:
                yield place, place + 2, Change(token.start, end, words, kind, right)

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
        """Return the chance that each filler is written (columns) when another is meant (rows).

        The faults are then mixed as they are in the model-written sentences.
        """
        counts = np.full((len(self.fillers),) * 2, 0.5)
        for _, (text, faults) in learner_sentences(self.fillers):
            for start, (_, rights) in faults.items():
                if {wrong := text[start:].split()[0].lower(), rights[0]} <= {*self.fillers}:
                    counts[self.fillers.index(rights[0]), self.fillers.index(wrong)] += 1
        counts[:, [NOTHING, OTHER]] = 0
        np.fill_diagonal(counts, 0)
        rates = (
            counts / (frequencies(self.main.store, self.main.lemma_ids(self.fillers)) + 1)[:, None]
        )
        return rates / np.sort(rates[1:OTHER].sum(axis=1))[-3]
