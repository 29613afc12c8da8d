"""Reads off the stored arcs whether some words belong together, and what follows them.

A *complement* is a phrase that comes straight after the words and depends on one of them. Here
`places` has a row for each query word and a column for each use. Position 0 stands for none.
"""

from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.remembering import per_store
from xgrasp.index.restricted import whole_of
from xgrasp.index.words import shown_form
from xgrasp.languages.arcs import LABEL_IDS, LABELS, distances_in, labels_in
from xgrasp.store.tokens import TokenStore

# The kinds of word, and of a phrase by its head. Those that have a gloss can be complements.
OTHER, NOUN, ADJECTIVE, GERUND, CLAUSE, PARTICIPLE, VERB, ADVERB, MARKER, PARTICLE = range(10)
GLOSSES = ("", "noun phrase", "adjective", "-ing form", "clause", "past participle", "verb")

_KIND_BITS = 4
_DEEPEST = 4
"""How many arcs are followed from a phrase's first word to its head."""
_LOOSE_LABELS = """
    root punct conj cc parataxis appos nsubj discourse obl:unmarked acl:relcl
    nummod compound flat det
"""
_IS_COMPLEMENT = np.isin(LABELS, ["", *_LOOSE_LABELS.split()], invert=True)
_IS_SUBJECT = np.isin(LABELS, ["nsubj", "nsubj:pass", "expl", "csubj"])


class Complements(NamedTuple):
    """For each use: a phrase's kind with the lemma that opens it, or 0, and the phrase's head."""

    codes: Array
    heads: Array


class _Tokens(NamedTuple):
    positions: Array
    kinds: Array
    heads: Array
    labels: Array


class ArcReader:
    """Reads a store that has arcs."""

    def __init__(self, store: TokenStore, arcs: Array) -> None:
        self._store, self._arcs, self._kinds = store, arcs, _word_kinds(whole_of(store))

    def are_joined(self, places: Array) -> Array:
        """Say whether arcs join the words of each hit into one tree."""
        words = self._tokens(places)
        # A preposition depends on its own noun, and through that on the word that governs it.
        nouns = words.heads * (words.kinds == MARKER)
        governors = _heads(nouns, self._arcs.take(nouns, mode="clip"))
        is_inside = _among(words.heads, places) | _among(governors, places)
        is_joined = is_inside.sum(axis=0, dtype=np.int16) >= len(places) - 1
        # "To write" is no use of "write to", where the preposition was typed after its head.
        for row, (own, kinds, heads, _) in enumerate(zip(*words, strict=True)):
            if row:
                is_joined &= ~((kinds == MARKER) & (heads > own) & _among(heads, places[:row]))
        return np.asarray(is_joined)

    def is_object_between(self, lefts: Array, rights: Array) -> Array:
        """Say whether a noun phrase of its own ends between two words: "provide them with"."""
        found = np.zeros(len(lefts), np.bool_)
        apart = (rights - lefts > 1).nonzero()[0]
        lefts, rights = lefts.take(apart), rights.take(apart)
        left, last, right = map(self._kinds_at, (lefts, rights - 1, rights))
        found[apart] = (last == NOUN) & (left != NOUN) & (right != NOUN) & (right != ADJECTIVE)
        return found

    def complements(self, lasts: Array, places: Array) -> Complements:
        """Return the complement of each use that begins after a position, if one does."""
        last, first = self._tokens(lasts), self._tokens(lasts + 1)
        # An adverb may come between: "depend heavily on".
        if (is_adverb := (first.kinds == ADVERB) & (first.heads <= lasts)).any():
            first = self._tokens(first.positions + is_adverb)
        is_marked = (first.kinds == MARKER) & (first.heads > first.positions)
        heads, has_subject = self._climb(first.positions + is_marked, first.positions)
        # What follows a preposition of the query belongs to it, wherever the parser put that.
        is_governed = last.kinds == MARKER
        is_governed &= (first.kinds != MARKER) | (first.labels == LABEL_IDS["mark"])
        np.copyto(heads, last.heads, where=is_governed & (last.heads >= first.positions))
        head = self._tokens(heads)
        depends = _among(head.heads, places) & _IS_COMPLEMENT.take(head.labels)
        kinds = self._phrase_kinds(head, has_subject, np.where(is_marked, first.positions, lasts))
        is_complement = (is_governed | depends) & (kinds != OTHER) & (kinds < len(GLOSSES))
        is_particle = (first.kinds == PARTICLE) & (heads == first.positions) & depends
        codes = (kinds * is_complement).astype(np.int64)
        named = (is_marked & is_complement | is_particle).nonzero()[0]
        openers = self._store.words.take(first.positions.take(named))
        codes[named] |= self._store.word_lemmas.take(openers).astype(np.int64) << _KIND_BITS
        return Complements(codes, heads)

    def gloss(self, code: int, head: int) -> str:
        """Return a complement in words, such as "in + -ing form", given the head of one."""
        store, (lemma, kind) = self._store, divmod(code, 1 << _KIND_BITS)
        if not lemma:
            return GLOSSES[kind]
        while store.word_lemmas.item(store.words.item(head)) != lemma:
            head -= 1
        opener = shown_form(store, store.words.item(head)).lower()
        return f"{opener} + {GLOSSES[kind]}" if kind else opener

    def _climb(self, tokens: Array, starts: Array) -> tuple[Array, Array]:
        """Follow arcs up while they stay at or after `starts`; say if one was that of a subject."""
        has_subject, rising = np.zeros(len(tokens), np.bool_), np.arange(len(tokens))
        for _ in range(_DEEPEST):
            own = tokens.take(rising)
            arcs = self._arcs.take(own, mode="clip")
            steps = distances_in(arcs)
            above = own + steps
            kept = ((steps != 0) & (above >= starts.take(rising))).nonzero()[0]
            if not len(rising := rising.take(kept)):
                break
            tokens[rising] = above.take(kept)
            has_subject[rising.compress(_IS_SUBJECT.take(labels_in(arcs.take(kept))))] = True
        return tokens, has_subject

    def _phrase_kinds(self, head: _Tokens, has_subject: Array, markers: Array) -> Array:
        """After a marker, a verb tells more than the head does: "to being here", "to be seen"."""
        following = self._kinds_at(markers + 1)
        is_marker = self._kinds_at(markers) == MARKER
        is_verb = is_marker & ((following == GERUND) | (following == VERB))
        is_verb &= self._labels(markers + 1) != LABEL_IDS["amod"]
        # With an adverb first, as in "to really see", only a subject would make a clause.
        is_clause = is_marker & (following != ADVERB) & (self._labels(markers) == LABEL_IDS["mark"])
        return np.where(is_verb, following, np.where(has_subject | is_clause, CLAUSE, head.kinds))

    def _tokens(self, positions: Array) -> _Tokens:
        arcs = self._arcs.take(positions, mode="clip")
        return _Tokens(
            positions, self._kinds_at(positions), _heads(positions, arcs), labels_in(arcs)
        )

    def _kinds_at(self, positions: Array) -> Array:
        return self._kinds.take(self._store.words.take(positions, mode="clip"))

    def _labels(self, positions: Array) -> Array:
        return labels_in(self._arcs.take(positions, mode="clip"))


@per_store
def _word_kinds(store: TokenStore) -> Array:
    tagset = store.language.tagset
    kinds = np.zeros(len(tagset.names), np.uint8)
    kinds[tagset.mask("noun", "name", "pronoun", "number", "symbol", "determiner")] = NOUN
    kinds[tagset.mask("verb")] = VERB
    kinds[tagset.mask("adjective")] = ADJECTIVE
    kinds[tagset.mask("gerund")] = GERUND
    kinds[tagset.mask("participle")] = PARTICIPLE
    kinds[tagset.mask("finite")] = CLAUSE
    kinds[tagset.mask("adverb")] = ADVERB
    kinds[tagset.mask("preposition")] = MARKER
    kinds[tagset.mask("particle")] = PARTICLE
    return kinds.take(store.word_tags)


def _heads(positions: Array, arcs: Array) -> Array:
    distances = distances_in(arcs)
    return np.asarray((positions + distances) * (distances != 0))


def _among(positions: Array, places: Array) -> Array:
    """Say of each position whether its use has it."""
    found = positions == places[0]
    for row in places[1:]:
        found |= positions == row
    return np.asarray(found)
