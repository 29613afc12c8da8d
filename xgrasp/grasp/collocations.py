"""A word's collocations: one relation, or a sketch of all."""

from collections import Counter
from collections.abc import Collection, Iterable
from operator import attrgetter
from typing import TypeVar

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.errors import QueryError
from xgrasp.grasp import measures
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.phrasing import shown_pair
from xgrasp.grasp.results import Collocation, Collocations
from xgrasp.index.counting import largest
from xgrasp.index.words import WORD_CLASSES, lemmas_of, parts_of_speech, query_words
from xgrasp.results import check_choice
from xgrasp.settings import CollocationSettings
from xgrasp.store.collocations import FIRST, RELATIONS, SECOND, CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY, TokenStore

SKETCH_TOP = 8
RELATION_TOP = 20

_NOTABLE_SHARE = 0.1
"""A part of speech with less of a word's tokens goes unmentioned."""
_USUAL_PREPOSITION_SHARE = 0.025
"""Any preposition may follow any word by chance, so an overview leaves out the rarer ones."""
_LEADS = {
    "verb": ("verb-object", "verb-preposition", "phrasal-verb"),
    "noun": ("verb-object", "noun-preposition"),
    "adjective": ("adjective-noun", "adjective-preposition"),
    "adverb": ("adverb-verb", "adverb-adjective"),
}

Entry = TypeVar("Entry", bound=Collocation)


class Partners:
    """The listed collocates of a lemma on one side of one relation, with their measures.

    `overview` is for a page that shows several relations.
    """

    def __init__(
        self,
        corpus: Corpus,
        relation: str,
        side: int,
        lemma: int,
        settings: CollocationSettings,
        overview: bool = False,
    ) -> None:
        self.corpus, self.relation, self.side, self.lemma = corpus, relation, side, lemma
        self.table = table = CollocationTable(corpus.parts["collocations"])
        lemmas, counts = table.collocates(relation, side, lemma)
        own, others = table.totals(relation, side, lemma), table.totals(relation, 1 - side, lemmas)
        own_frequency = table.frequencies(relation, side, lemma)
        frequencies = table.frequencies(relation, 1 - side, lemmas)
        total = max(1, table.total(relation))
        self.total = int(own[0])
        self.lemmas, self.counts = lemmas, counts
        self.scores = {
            "mi": measures.mutual_information(
                counts, own_frequency, frequencies, corpus.tokens.token_count
            ),
            "log_dice": measures.log_dice(counts, own_frequency, frequencies),
            "log_likelihood": measures.log_likelihood(counts, own, others, total),
            "t_score": measures.t_score(counts, own, others, total),
        }
        self.merits = self.scores[settings.order]
        self.reliable = (counts >= settings.min_count) & (self.scores["mi"] > settings.min_mi)
        if overview and RELATIONS[relation][1 - side] == "preposition":
            self.reliable &= counts >= _USUAL_PREPOSITION_SHARE * self.total

    def best(self, top: int, among: Array | bool = True) -> Array:
        """Return the indices of the best reliable collocates, of those that `among` marks."""
        while True:
            indices = (self.reliable & among).nonzero()[0]
            best = indices[largest(self.merits[indices], top)]
            # A tagger gives signs such as "@" and "%" the tags of words.
            names = self.corpus.tokens.lemmas.take(self.lemmas[best])
            signs = best[[not any(map(str.isalnum, name)) for name in names]]
            if not len(signs):
                return best
            self.reliable[signs] = False

    def counts_with(self, lemmas: Array) -> Array:
        """Return the word's count with each of some lemmas, listed or not."""
        return self.table.counts(self.relation, *self._pairs(lemmas))

    def describe(self, indices: Array) -> list[Collocation]:
        """Return the collocations at some indices."""
        store, examples = self.corpus.tokens, Examples(self.corpus)
        lemmas = self.lemmas[indices]
        places = self.table.examples(self.relation, *self._pairs(lemmas))
        rows = zip(
            store.lemmas.take(lemmas),
            self.counts[indices].tolist(),
            np.column_stack([each[indices] for each in self.scores.values()]).round(3).tolist(),
            store.sentence_of(places[:, FIRST]).tolist(),
            places.tolist(),
            strict=True,
        )
        found = []
        for other, count, scores, sentence, (first, second) in rows:
            phrase = shown_pair(store, (first, second), count)
            collocate_first = self.side == SECOND
            if self.relation == "adverb-verb" and second < first:
                phrase.reverse()  # "Take seriously", as its example has it.
                collocate_first = not collocate_first
            left, right = sorted((first, second))
            stretches = [(left, right)] if right == left + 1 else [(left, left), (right, right)]
            measured = dict(zip(self.scores, scores, strict=True))
            example = examples.cite(sentence, stretches)
            fields = self.relation, other, " ".join(phrase), count
            found.append(
                Collocation(*fields, **measured, example=example, collocate_first=collocate_first)
            )
        return found

    def _pairs(self, lemmas: Array) -> tuple[Array | int, Array | int]:
        return (self.lemma, lemmas) if self.side == FIRST else (lemmas, self.lemma)


def find_collocations(
    corpus: Corpus,
    query: str,
    settings: CollocationSettings,
    pos: str | None = None,
    relation: str | None = None,
    top: int | None = None,
) -> Collocations:
    """Return the `top` collocations of a word in one relation, or in each of them."""
    allowed = allowed_parts(pos, relation)
    lemma, parts = read_word(corpus.tokens, query, allowed)
    if lemma == BOUNDARY:
        return Collocations(query, None, pos, corpus.label)
    name = corpus.tokens.lemmas[lemma]
    pos = next((part for part, _ in parts.most_common() if part in allowed), pos)
    if top is None:
        top = RELATION_TOP if relation else SKETCH_TOP
    found = _collocations(corpus, lemma, pos, [relation] if relation else RELATIONS, settings, top)
    others = tuple(part for part in _notable(parts) if part != pos)
    count = frequency_as(corpus.tokens, lemma, pos)
    return Collocations(query, name, pos, corpus.label, count, others, ranked(found, settings))


def leading_collocations(
    corpus: Corpus, name: str, settings: CollocationSettings, top: int
) -> tuple[Collocation, ...]:
    """Return the collocations by which a lone lemma is narrowed: above all, verb-noun ones."""
    store = corpus.tokens
    lemma = store.lemmas.find(name)
    if not lemma:
        return ()
    found = []
    for pos in _notable(parts_of_speech(store, store.lemma_words[lemma])):
        found += _collocations(corpus, lemma, pos, _LEADS.get(pos, ()), settings, top)
    return ranked(found, settings)


def allowed_parts(pos: str | None, relation: str | None) -> list[str]:
    """Return the parts of speech that a word may be taken as, refusing what makes no sense."""
    check_choice("part of speech", pos, WORD_CLASSES)
    check_choice("relation", relation, RELATIONS)
    if pos and relation and pos not in RELATIONS[relation]:
        raise QueryError(f"the relation {relation} has no {pos}")
    return [pos] if pos else list(RELATIONS[relation] if relation else WORD_CLASSES)


def read_word(store: TokenStore, query: str, allowed: list[str]) -> tuple[int, Counter[str]]:
    """Return a typed word's lemma, or the boundary's, and how often it has each part of speech."""
    words = query_words(store, query)
    if len(query.split()) > 1:
        raise QueryError(f"`{query}` is more than one word; ask for its patterns instead")
    lemmas = lemmas_of(store, words[0], *allowed) if len(words) == 1 else []
    if not lemmas:
        return BOUNDARY, Counter()
    forms = store.lemma_words[lemmas[0]]
    if store.lemmas[lemmas[0]] != words[0].lower():
        # An inflected form tells which part of speech is meant.
        spelled = store.words_spelled(words[0])
        forms = spelled[store.word_lemmas[spelled] == lemmas[0]]
    return lemmas[0], parts_of_speech(store, forms)


def frequency_as(store: TokenStore, lemma: int, pos: str | None) -> int:
    """Return how often a lemma has a part of speech."""
    return parts_of_speech(store, store.lemma_words[lemma])[pos] if pos else 0


def roles(pos: str | None, relations: Iterable[str]) -> list[tuple[str, int]]:
    """Return each relation and side on which a part of speech can stand."""
    return [
        (relation, side)
        for relation in relations
        for side in (FIRST, SECOND)
        if RELATIONS[relation][side] == pos
    ]


def ranked(found: Iterable[Entry], settings: CollocationSettings) -> tuple[Entry, ...]:
    """Return collocations best first."""
    return tuple(sorted(found, key=attrgetter(settings.order), reverse=True))


def _collocations(
    corpus: Corpus,
    lemma: int,
    pos: str | None,
    relations: Collection[str],
    settings: CollocationSettings,
    top: int,
) -> list[Collocation]:
    found: list[Collocation] = []
    for relation in relations:
        both_sides = []
        for _, side in roles(pos, [relation]):
            partners = Partners(corpus, relation, side, lemma, settings, len(relations) > 1)
            both_sides += partners.describe(partners.best(top))
        found += ranked(both_sides, settings)[:top]
    return found


def _notable(parts: Counter[str]) -> list[str]:
    return [part for part, count in parts.most_common() if count >= _NOTABLE_SHARE * parts.total()]
