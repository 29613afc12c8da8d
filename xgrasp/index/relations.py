"""The grammatical relations of a store's tokens, asked for by position."""

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.index.counting import tally
from xgrasp.index.fused import fused_words
from xgrasp.index.remembering import per_store
from xgrasp.index.trees import Pairs, Trees
from xgrasp.languages.arcs import Role
from xgrasp.store.collocations import FIRST
from xgrasp.store.sorted_keys import is_among
from xgrasp.store.tokens import BOUNDARY, TokenStore


class Relations:
    """The relations in the sentences that hold some positions of a store.

    Every method takes positions of any shape in those sentences, and returns an array of that
    shape. Position 0 stands for none, in a question and in an answer.
    """

    def __init__(self, store: TokenStore, positions: Array) -> None:
        sentences, _ = tally(store.sentence_of(positions[positions != BOUNDARY]))
        starts = store.sentence_offsets.take(sentences)
        lengths = store.sentence_offsets.take(sentences + 1) - starts
        self._positions = np.append(BOUNDARY, ranges(starts, lengths))
        self._starts = np.append(0, starts)
        self._local_starts = np.append(0, offsets_of(lengths) + 1)
        self._trees = trees_at(store, self._positions, word_roles(store))

    def pairs(self, relation: str) -> Pairs:
        """Return all the pairs in a relation, in the order of their first words."""
        firsts, seconds = self._trees.pairs(relation)
        return self._positions.take(firsts), self._positions.take(seconds)

    def partners(self, relation: str, side: int, positions: Array) -> Array:
        """Return the nearest partner of each token as the word on `side` of a relation, or 0."""
        pairs = self._trees.pairs(relation)
        own, others = pairs if side == FIRST else pairs[::-1]
        furthest_first = (-abs(own - others)).argsort(kind="stable")
        table = np.zeros(len(self._positions), np.int64)
        table[own[furthest_first]] = others[furthest_first]
        return self._positions.take(table.take(self._local(positions)))

    def hold(self, relation: str, firsts: Array, seconds: Array) -> Array:
        """Say of each pair of tokens whether it is in a relation."""
        size = len(self._positions)
        found_firsts, found_seconds = self._trees.pairs(relation)
        wanted = self._local(firsts) * size + self._local(seconds)
        return is_among(found_firsts * size + found_seconds, wanted)

    def particles(self, verbs: Array) -> Array:
        """Return the particle of each verb, or 0."""
        return self._positions.take(self._trees.particles.take(self._local(verbs)))

    def heads(self, positions: Array) -> Array:
        """Return the token that each token depends on, or 0."""
        return self._positions.take(self._trees.heads(self._local(positions)))

    def labels(self, positions: Array) -> Array:
        """Return the index in `arcs.LABELS` of each token's arc."""
        return self._trees.labels.take(self._local(positions))

    def dependent(self, heads: Array, *labels: str) -> Array:
        """Return the first dependent of each token that has one of some labels, or 0."""
        return self._positions.take(self._trees.dependent(self._local(heads), *labels))

    def _local(self, positions: Array) -> Array:
        rows = self._starts.searchsorted(positions, "right") - 1
        return np.asarray(positions - self._starts.take(rows) + self._local_starts.take(rows))


def trees_at(store: TokenStore, positions: Array | slice, roles: Array) -> Trees:
    """Return the trees of whole sentences, given their positions and those of their boundaries."""
    return Trees(_arcs_at(store, positions), roles.take(store.words[positions]))


def arcs_between(store: TokenStore, first: int, stop: int) -> Array:
    """Return the arcs of a run of sentences, each followed by its boundary's."""
    offsets = store.sentence_offsets
    return _arcs_at(store, slice(offsets[first] - 1, offsets[stop]))[1:]


@per_store
def word_roles(store: TokenStore) -> Array:
    """Return the `Role` bits of each word of a store."""

    def words_of(name: str) -> Array:
        lemma = store.lemmas.find(name)
        return store.lemma_words[lemma] if lemma else np.arange(0)

    roles = store.language.grammar.roles(store.word_tags, words_of)
    if fused := fused_words(store):
        is_verb = roles & Role.VERB.value != 0
        roles[is_verb & (fused.verbs.take(store.word_lemmas) != 0)] |= Role.HOLDS_OBJECT.value
        is_counted = fused.nouns.take(store.word_lemmas) != store.word_lemmas
        roles[is_counted] = (Role.NOUN | Role.HOLDS_MEASURE).value
    return roles


def _arcs_at(store: TokenStore, positions: Array | slice) -> Array:
    """Return the stored arcs. A model of format 1 has none, so its sentences are parsed now."""
    if store.arcs is not None:
        return store.arcs[positions]
    words = store.words[positions]
    is_token = words != BOUNDARY
    boundaries = (~is_token).nonzero()[0]
    distinct, numbers = np.unique(words[is_token], return_inverse=True)
    sentences = Ragged(numbers, boundaries - np.arange(len(boundaries)))
    lemmas = store.lemmas.take(store.word_lemmas.take(distinct))
    arcs = np.zeros(len(words), np.uint16)
    arcs[is_token] = store.language.grammar.parse(sentences, lemmas, store.word_tags.take(distinct))
    return arcs
