"""Labelled questions and lists for `train_synonyms.py`, described by models of every make-up."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from functools import cache
from pathlib import Path
from typing import NamedTuple

from make_synonym_questions import ANTONYM, FILES, SIMILAR, PartOfSpeech, is_test, questions

from xgrasp.evaluate.synonyms import Item, read_items
from xgrasp.readers.files.opening import single_file
from xgrasp.store.snapshot import Snapshot
from xgrasp.store.tokens import TokenStore
from xgrasp.thesaurus.model import Evidence
from xgrasp.thesaurus.similarity import Thesaurus
from xgrasp.thesaurus.synonyms import described_choices

WRITTEN = Path(__file__).parents[1] / "benchmarks/data/synonyms.tsv"
PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
SYNONYM, RELATED, OPPOSITE, OTHER = "synonym", "related", "opposite", "other"
LISTS = 80
"""For each part of speech, in each language and make-up."""
QUESTIONS = 450
"""From each source, for each make-up."""
CHINESE_WORDS = 6000


class Example(NamedTuple):
    """A question, whose first choice is right, or a word's candidates with their relations."""

    source: str
    make_up: str
    problem: str
    words: list[str]
    pairs: list[Evidence]
    relations: list[str] | None = None


class Relations:
    """Says how two words are related: by WordNet, and for Chinese through CC-CEDICT's glosses."""

    def __init__(self, wordnet: Path) -> None:
        self.parts = {PARTS[name]: PartOfSpeech(wordnet, name) for name in FILES}
        self.english = cache(self._english)

    def _english(self, word: str, part: str) -> dict[str, str]:
        words = self.parts[part]
        senses = words.senses.get(word, [])[:4]
        alike = [*senses, *words.step(senses, SIMILAR)]
        opposed = words.step(alike if not words.step(senses, ANTONYM) else senses, ANTONYM)
        # The later relation wins.
        found = {
            RELATED: [*words.step(senses), *words.step(alike, SIMILAR)],
            OPPOSITE: [*opposed, *words.step(opposed, SIMILAR)],
            SYNONYM: alike,
        }
        return {w: name for name in found for at in found[name] for w in words.synsets[at].words}

    def glossed(self, first: list[str], second: list[str], part: str) -> str:
        """Relate two words by their English glosses."""
        if {*first} & {*second}:
            return SYNONYM
        found = {self.english(one, part).get(other) for one in first[:2] for other in second[:2]}
        return RELATED if SYNONYM in found else OPPOSITE if OPPOSITE in found else OTHER


def is_kept_back(word: str) -> bool:
    """Say whether a problem of SemEval, or a Chinese word, is kept from all fitting."""
    return zlib.crc32(word.encode()) % 2 == 1


def make_ups(folder: Path) -> dict[str, Snapshot]:
    """Return a model as it is, with only its corpora, and with only its bitext."""
    whole = Snapshot(folder)
    corpus, bitext = copy(whole), copy(whole)
    corpus.bitext, bitext.generals = None, {}
    return {"both": whole, "corpus": corpus, "bitext": bitext}


def examples(folders: list[Path], wordnet: Path, in_context: Path) -> Iterator[Example]:
    """Describe a share of the questions and lists by each make-up of each model."""
    chance, relations = random.Random(0), Relations(wordnet)
    english = {
        "wordnet": list(questions(wordnet, "dev", 400, opposites=False)),
        "opposites": list(questions(wordnet, "dev", 400, opposites=True)),
        "written": read_items(single_file(WRITTEN))[::2],
        "semeval": [q for q in read_items(single_file(in_context)) if not is_kept_back(q.problem)],
    }
    text = Snapshot(folders[0]).require_english().tokens
    english = {
        source: [item._replace(context=item.context or _sentence(text, item)) for item in items]
        for source, items in english.items()
    }
    for folder in folders:
        for name, snapshot in make_ups(folder).items():
            label = f"{folder.name} {name}"
            thesaurus = Thesaurus(snapshot)
            for source, items in english.items():
                share = chance.sample(items, min(len(items), QUESTIONS))
                yield from (_question(thesaurus, source, label, item) for item in share)
            yield from english_lists(thesaurus, relations, label, "dev")
            if snapshot.corpora_in("zh") and not (name == "both" and "zh" not in snapshot.generals):
                yield from chinese(Thesaurus(snapshot, "zh"), relations, label, "dev")


def english_lists(
    thesaurus: Thesaurus, relations: Relations, label: str, wanted: str
) -> Iterator[Example]:
    """Describe the candidates of words that are not rare."""
    chance = random.Random(label)
    for part, words in relations.parts.items():
        common = [
            word
            for word in words.attested
            if words.counts[word] >= 4 and is_test(words.senses[word][0]) == (wanted == "test")
        ]
        for word in chance.sample(common, min(LISTS, len(common))):
            found = thesaurus.described_candidates(word, part)
            labels = [relations.english(word, part).get(each, OTHER) for each in found]
            yield Example("lists", label, word, [*found], [*found.values()], labels)


def chinese(
    thesaurus: Thesaurus, relations: Relations, label: str, wanted: str
) -> Iterator[Example]:
    """Describe Chinese lists, and questions with an opposite wherever the dictionary has one."""
    # The labels come from the dictionary, so its weight is learned from English alone.
    del thesaurus.kinds["dictionary"]
    reader, chance = thesaurus.reader, random.Random(label)
    store, senses = reader.corpus.tokens, reader.language.dictionary.senses
    glosses = cache(lambda word: [each.spellings[0].lower() for each in senses(word)[:5]])
    counts = store.postings.offsets[1:] - store.postings.offsets[:-1]
    by_part, by_gloss = defaultdict(list), defaultdict(list)
    for word in store.lemmas.take((-counts).argsort()[:CHINESE_WORDS]):
        if len(word) > 1 and glosses(word) and (parts := reader.usual_parts(word)):
            by_part[parts[0]].append(word)
            by_gloss[parts[0], glosses(word)[0]].append(word)
    for part, words in sorted(by_part.items()):
        own = [word for word in words if is_kept_back(word) == (wanted == "test")]
        for word in chance.sample(own, min(LISTS, len(own))):
            found = thesaurus.described_candidates(word, part)
            labels = [relations.glossed(glosses(word), glosses(each), part) for each in found]
            yield Example("zh lists", label, word, [*found], [*found.values()], labels)
            related = relations.english(glosses(word)[0], part)
            opposites = [w for g in related if related[g] == OPPOSITE for w in by_gloss[part, g]]
            if answers := [each for each in by_gloss[part, glosses(word)[0]] if each != word]:
                others = [*opposites[:2], *chance.sample(words, 3)][:3]
                item = Item(0, word, [chance.choice(answers), *others])
                yield _question(thesaurus, "zh", label, item)


def _sentence(store: TokenStore, item: Item) -> str | None:
    """Return some real use of a question's problem."""
    places = store.postings[store.lemma_id(item.problem)]
    return store.texts[int(store.sentence_of(places[len(places) // 2]))] if len(places) else None


def _question(thesaurus: Thesaurus, source: str, label: str, item: Item) -> Example:
    pairs = described_choices(thesaurus, item.problem, item.choices, item.context)
    return Example(source, label, item.problem, item.choices, pairs)
