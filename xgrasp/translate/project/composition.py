"""Translates two words one by one, keeping the combinations that text is seen to have."""

from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import largest
from xgrasp.store.collocations import RELATIONS, CollocationTable
from xgrasp.translate.cite.citation import Citation, Use, cite
from xgrasp.translate.cite.text import GAP, Word
from xgrasp.translate.direction import Direction
from xgrasp.translate.roles import ADJECTIVE, ADVERB, NOUN, VERB, reads_tags

PAIR_RELATIONS = ("verb-object", "adjective-noun", "noun-noun", "adverb-verb", "adverb-adjective")
ROLES = {"verb": VERB, "noun": NOUN, "adjective": ADJECTIVE, "adverb": ADVERB}

_TRANSLATIONS_PER_WORD = 12
_COUNT_POWER = 0.4
"""How far a pair's count makes up for less likely translations of its words."""
_LEAST_STRENGTH = 2e-4


class Pair(NamedTuple):
    """Two lemmas in one of the collocation table's relations."""

    relation: str
    first: str
    second: str


def combinations(direction: Direction, pieces: tuple[str, ...], most: int) -> list[Pair]:
    """Return the likeliest related pairs of two words' translations."""
    if len(pieces) != 2 or not reads_tags(direction.target):
        return []
    (firsts, first_strengths), (seconds, second_strengths) = (
        _choices(direction, piece) for piece in pieces
    )
    strengths = np.outer(first_strengths, second_strengths).ravel()
    rows = np.flatnonzero(strengths >= _LEAST_STRENGTH)
    ones, others = np.divmod(rows, max(len(seconds), 1))
    counts = np.zeros((len(PAIR_RELATIONS), len(rows)))
    for corpus in filter(None, (direction.general, direction.translated)):
        table, ids = CollocationTable(corpus.parts["collocations"]), corpus.tokens.lemma_ids
        lemmas = ids(firsts)[ones], ids(seconds)[others]
        counts += [table.counts(relation, *lemmas) for relation in PAIR_RELATIONS]
    scores = strengths[rows] * counts.max(axis=0) ** _COUNT_POWER
    pairs = [
        Pair(PAIR_RELATIONS[counts[:, row].argmax()], firsts[ones[row]], seconds[others[row]])
        for row in largest(scores, most).tolist()
        if scores[row]
    ]
    return [pair for pair in pairs if pair.first != pair.second]


def cite_pair(direction: Direction, pair: Pair) -> Citation | None:
    """Read a pair's article and number off the text, if that has its words side by side."""
    first, second = (
        Word(lemma, lemma, ROLES[part], "base verb" if part == "verb" else None)
        for lemma, part in zip(pair[1:], RELATIONS[pair.relation], strict=True)
    )
    citation = cite([Use((first, GAP, second), 1)], direction.text, direction.native_text)
    is_seen = citation.in_bitext or citation.in_general
    return citation if is_seen and GAP not in citation.words else None


def _choices(direction: Direction, piece: str) -> tuple[list[str], Array]:
    found = direction.lexicon.equivalents(
        direction.source.lemma_id(piece), 4 * _TRANSLATIONS_PER_WORD
    )
    # One link may be an accident.
    strengths = np.sqrt(found.forward * found.backward) * found.counts / (found.counts + 1)
    best = largest(strengths, _TRANSLATIONS_PER_WORD)
    return direction.target.lemmas.take(found.lemmas[best]), strengths[best]
