"""The hits behind a count that another query gave, for a concordance of exactly that many lines.

Each function returns the first and the last position of every hit.
"""

from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.collocations.compare import read_words
from xgrasp.grasp.collocations.headword import check_relation
from xgrasp.grasp.frequencies.grams import Grams
from xgrasp.grasp.frequencies.shapes import Shape
from xgrasp.grasp.noun_classes import CLEAR_SHARE
from xgrasp.grasp.patterns.grammar import uses_of_pattern
from xgrasp.grasp.patterns.hierarchy import query_pieces
from xgrasp.grasp.search.phrases import Stretches, extents
from xgrasp.index.matcher import words_at
from xgrasp.index.phrases import match_phrase
from xgrasp.index.recounting import sightings_of
from xgrasp.index.slots import words_shown_as
from xgrasp.index.words import shown_keys, shown_name
from xgrasp.results import check_choice
from xgrasp.store.collocations import FIRST, RELATIONS, SECOND, pair_keys, verb_side
from xgrasp.store.snapshot import Corpus

Extents = tuple[Array, Array]

_NONE = np.arange(0), np.arange(0)


def of_collocation(corpus: Corpus, lemmas: Sequence[str], relation: str) -> Extents:
    """Find a pair by the `lemmas` of its collocation, of which a phrasal verb has two."""
    store = corpus.tokens
    check_choice("relation", relation, RELATIONS)
    check_relation(store, relation)
    ids = store.lemma_ids(map(store.language.fold, lemmas)).tolist()
    side = verb_side(relation)
    if len(ids) not in (2, 2 + (side is not None)) or not all(ids):
        return _NONE
    seen = sightings_of(corpus.parts["collocations"], store, relation)
    keys = seen.keys(store, relation)
    # An adverb is listed on the side of its verb where its example has it.
    for is_turned in (False, True) if relation == "adverb-verb" else (False,):
        pair = list(ids)
        particle = pair.pop(1 if is_turned or side == FIRST else 2) if len(ids) == 3 else 0
        first, second = pair[::-1] if is_turned else pair
        alike = seen.take((keys == pair_keys(relation, first, second)).nonzero()[0])
        alike = alike.take(alike.particle_lemmas(store, relation) == particle)
        if len(firsts := alike.positions.astype(np.int64)):
            return _between(firsts, firsts + alike.distances)
    return _NONE


def of_contrast(
    corpus: Corpus,
    words: tuple[str, str],
    pos: str | None,
    relation: str,
    collocate: str,
    is_collocate_first: bool,
) -> Extents:
    """Find the first of two compared words with a collocate."""
    store, read = corpus.tokens, read_words(corpus, words, pos, None)
    check_choice("relation", relation, RELATIONS)
    sides = [side for side in (FIRST, SECOND) if RELATIONS[relation][side] == read.parts[FIRST]]
    # Only a relation of two like words, such as two nouns, leaves the side open.
    side = int(is_collocate_first) if len(sides) != 1 else sides[0]
    if read.pairings is None:
        lemmas = read.names[FIRST], collocate
        return of_collocation(corpus, " ".join(lemmas[:: -1 if side else 1]).split(), relation)
    alike = [uses for name, (uses, _) in read.pairings if name == relation]
    if not alike:
        return _NONE
    uses = alike[side if len(alike) > 1 else 0]
    if read.keeps_forms and relation != "adverb-verb":
        partners = shown_keys(store)[0].take(words_shown_as(store, collocate))
    else:
        partners = store.lemma_ids([store.language.fold(collocate)])
    uses = uses.take(np.isin(uses.collocates, partners))
    return _between(uses.own, uses.others)


def of_main_pattern(
    corpus: Corpus, query: str, reach: int, pattern: str, instance: str | None
) -> Extents:
    """Find the uses of one of a query's main patterns, or of one instance of that."""
    store = corpus.tokens
    names, placements = match_phrase(store, query, reach)
    if not placements:
        return _NONE
    words = query_pieces(store, [shown_name(store, name) for name in names], placements)
    firsts, lasts = uses_of_pattern(corpus, words, placements, pattern)
    if instance is not None:
        lemmas = store.lemma_ids(map(store.language.fold, instance.split()))
        fits = lasts - firsts + 1 == len(lemmas)
        for offset, lemma in enumerate(lemmas.tolist()):
            fits &= store.word_lemmas.take(words_at(store.words, firsts, offset)) == lemma
        firsts, lasts = firsts[fits], lasts[fits]
    return firsts, lasts


def of_clear_classes(found: Sequence[Stretches]) -> Extents:
    """Keep the hits of a pattern whose noun is clearly of the class that it names."""
    clear = [each._replace(starts=each.starts[each.weights >= CLEAR_SHARE]) for each in found]
    return extents(clear)


def of_phrase(corpus: Corpus, found: Sequence[Stretches], phrase: str) -> Extents:
    """Keep those hits of a search that one of its phrases counts."""
    store, words = corpus.tokens, phrase.split()
    firsts, _ = extents([each for each in found if each.width == len(words)])
    for offset, word in enumerate(words):
        firsts = firsts[np.isin(words_at(store.words, firsts, offset), words_shown_as(store, word))]
    return firsts, firsts + len(words) - 1


def of_item(corpus: Corpus, shape: Shape, text: str) -> Extents:
    """Find an item of a word list, or a keyword."""
    firsts = Grams(corpus.tokens, shape).starts_of(text.split())
    return firsts, firsts + shape.n - 1


def _between(ones: Array, others: Array) -> Extents:
    return np.minimum(ones, others), np.maximum(ones, others)
