"""A word's collocations: one relation, or a sketch of all."""

from collections import Counter
from collections.abc import Collection

from xgrasp.grasp.collocations.headword import Headword, allowed_parts, check_relation, readings
from xgrasp.grasp.collocations.partners import Partners, ranked, sides_for
from xgrasp.grasp.results import Collocation, Collocations
from xgrasp.index.words import parts_of_speech
from xgrasp.settings import CollocationSettings
from xgrasp.store.collocations import FIRST, MEASURE_NOUN, CollocationTable
from xgrasp.store.snapshot import Corpus

SKETCH_TOP = 8
RELATION_TOP = 20

_NOTABLE_SHARE = 0.1
"""A part of speech with less of a word's tokens goes unmentioned."""
_LEADS = {
    "verb": ("verb-object", "verb-preposition", "phrasal-verb"),
    "noun": ("verb-object", "noun-preposition"),
    "adjective": ("adjective-noun", "adjective-preposition"),
    "adverb": ("adverb-verb", "adverb-adjective"),
}


def find_collocations(
    corpus: Corpus,
    query: str,
    settings: CollocationSettings,
    pos: str | None = None,
    relation: str | None = None,
    top: int | None = None,
) -> Collocations:
    """Return the `top` collocations of a word in one relation, or in each of them."""
    store, allowed = corpus.tokens, allowed_parts(pos, relation)
    check_relation(store, relation)
    word = readings(corpus, query, allowed)[0]
    if not word.lemma:
        return Collocations(query, None, pos, corpus.label)
    pos = next((part for part, _ in word.parts.most_common() if part in allowed), pos)
    if top is None:
        top = RELATION_TOP if relation else SKETCH_TOP
    relations = [relation] if relation else store.language.grammar.relations
    found = _collocations(corpus, word, pos, relations, settings, top)
    others = tuple(part for part in _notable(word.parts) if part != pos)
    name, count = word.name(store), word.frequency(store, pos)
    if pos == "measure":
        # Most uses of 项 are inside tokens such as 一项, which the table has counted.
        table = CollocationTable(corpus.parts["collocations"])
        count = max(count, table.frequencies(MEASURE_NOUN, FIRST, word.lemma).item())
    return Collocations(query, name, pos, corpus.label, count, others, ranked(found, settings))


def leading_collocations(
    corpus: Corpus, name: str, settings: CollocationSettings, top: int
) -> tuple[Collocation, ...]:
    """Return the collocations by which a lone lemma is narrowed: above all, verb-noun ones."""
    store = corpus.tokens
    lemma = store.lemmas.find(store.language.fold(name))
    if not lemma:
        return ()
    found = []
    for pos in _notable(parts_of_speech(store, store.lemma_words[lemma])):
        leads = [each for each in _LEADS.get(pos, ()) if each in store.language.grammar.relations]
        found += _collocations(corpus, Headword(lemma), pos, leads, settings, top)
    return ranked(found, settings)


def _collocations(
    corpus: Corpus,
    word: Headword,
    pos: str | None,
    relations: Collection[str],
    settings: CollocationSettings,
    top: int,
) -> list[Collocation]:
    found: list[Collocation] = []
    for relation in relations:
        both_sides = []
        for side in sides_for(word, pos, relation):
            partners = Partners(corpus, relation, side, word, settings, len(relations) > 1)
            both_sides += partners.describe(partners.best(top))
        found += ranked(both_sides, settings)[:top]
    return found


def _notable(parts: Counter[str]) -> list[str]:
    return [part for part, count in parts.most_common() if count >= _NOTABLE_SHARE * parts.total()]
