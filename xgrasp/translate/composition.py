"""Translates two words one by one, keeping the combinations that English is seen to have."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import largest
from xgrasp.index.matcher import any_order
from xgrasp.index.slots import Slot, lemma_slot
from xgrasp.index.words import WORD_CLASSES
from xgrasp.languages.english.tagset import CHUNK_IDS
from xgrasp.store.collocations import RELATIONS, CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.translate.candidates import Candidate
from xgrasp.translate.citation import Citation, Citations
from xgrasp.translate.direction import Direction
from xgrasp.translate.roles import BREAK, JOINER, PARTICLE, PREPOSITION
from xgrasp.translate.usage import Pair
from xgrasp.translate.wording import Uses, Wordings

_TRANSLATIONS_A_WORD = 20
_RELATIONS = ("verb-object", "adjective-noun", "noun-noun", "adverb-verb", "adverb-adjective")
# How far a pair's count in English makes up for less likely translations of its words.
_COUNT_POWER = 0.6
_LEAST_STRENGTH = 2e-4
_LEAST_SHARE = 0.05
_PROXIMITY = 4
_HITS_TO_READ = 100
_MARGIN = 2
"""Room beside a pair for a preposition and an article."""


class _Choices(NamedTuple):
    lemmas: list[str]
    strengths: Array


class _Combination(NamedTuple):
    score: float
    pair: Pair
    corpus: Corpus


def compose(
    direction: Direction, pieces: tuple[str, ...], known: set[frozenset[str]], most: int
) -> list[Candidate]:
    """Return the best attested combinations of two words' translations that are not `known`."""
    if len(pieces) != 2 or direction.english is None:
        return []
    first, second = (_choices(direction, piece) for piece in pieces)
    combinations = [
        each for corpus in direction.snapshot.corpora for each in _attested(corpus, first, second)
    ]
    combinations.sort(key=lambda each: -each.score)
    seen = set(known)
    candidates: list[Candidate] = []
    for each in combinations:
        if len(candidates) == most or each.score < _LEAST_SHARE * combinations[0].score:
            break
        if frozenset(each.pair[1:]) not in seen:
            seen.add(frozenset(each.pair[1:]))
            writer = direction.general_citations if each.corpus.general else direction.citations
            citation = as_written(writer, each.pair)
            if citation and (candidate := Candidate(citation)).content not in known:
                candidates.append(candidate)
    return candidates


def _choices(direction: Direction, piece: str) -> _Choices:
    found = direction.lexicon.equivalents(direction.source.lemma_id(piece))
    strengths = np.sqrt(found.forward * found.backward)
    # One link may be an accident.
    strengths *= found.counts / (found.counts + 1)
    best = largest(strengths, _TRANSLATIONS_A_WORD)
    return _Choices(direction.target.lemmas.take(found.lemmas[best]), strengths[best])


def _attested(corpus: Corpus, first: _Choices, second: _Choices) -> Iterator[_Combination]:
    table = CollocationTable(corpus.parts["collocations"])
    firsts, seconds = (corpus.tokens.lemma_ids(side.lemmas) for side in (first, second))
    strengths = np.outer(first.strengths, second.strengths).ravel()
    firsts, seconds = firsts.repeat(len(seconds)), np.tile(seconds, len(firsts))
    rows = np.flatnonzero((strengths >= _LEAST_STRENGTH) & (firsts != seconds))
    for relation in _RELATIONS:
        counts = table.counts(relation, firsts[rows], seconds[rows])
        for row, count in zip(rows[counts > 0].tolist(), counts[counts > 0].tolist(), strict=True):
            one, other = divmod(row, len(second.lemmas))
            pair = Pair(relation, first.lemmas[one], second.lemmas[other])
            yield _Combination(strengths[row] * count**_COUNT_POWER, pair, corpus)


def as_written(citations: Citations, pair: Pair) -> Citation | None:
    """Read a pair's article and word order off the sentences that have it."""
    store = citations.store
    slots: list[Slot] = [
        lemma_slot(store, [store.lemma_id(lemma)]).tagged(WORD_CLASSES[part])
        for lemma, part in zip(pair[1:], RELATIONS[pair.relation], strict=True)
    ]
    found = any_order(store, slots, _PROXIMITY)
    if not found:
        return None
    hits = np.concatenate([each.starts[:, None] + np.array(each.offsets) for each in found])
    hits = hits[:: -(-len(hits) // _HITS_TO_READ)]
    firsts, lasts = hits.min(axis=1, keepdims=True), hits.max(axis=1, keepdims=True)
    positions = firsts + np.arange(-_MARGIN, _PROXIMITY + _MARGIN)
    roles = citations.roles.take(store.words.take(positions, mode="clip"))
    kept = (positions == hits[:, :1]) | (positions == hits[:, 1:])
    inside = (positions > firsts) & (positions < lasts)
    particles = inside & (roles == PARTICLE) & (positions == hits[:, :1] + 1)
    separates = (roles == BREAK) | (roles == JOINER) | (roles == PREPOSITION)
    is_related = ~(inside & separates).any(axis=1)
    if pair.relation == "verb-object":
        is_related &= store.chunks.take(hits[:, 0] + 1) != CHUNK_IDS["I-NP"]
    rows = np.flatnonzero(is_related)
    if not len(rows):
        return None
    wordings = Wordings(
        store, Uses(positions, roles, kept | particles, kept, np.zeros(len(hits), np.int64))
    )
    return citations.cite(wordings.variants(rows, hits[rows, 0] > hits[rows, 1]))
