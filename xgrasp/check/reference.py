"""A model's English as the judge of a user's words."""

from collections.abc import Callable, Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.sampling import evenly
from xgrasp.languages.tagset import PartOfSpeech
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY
from xgrasp.store.vectors import VectorSpace

_FITTED_TOKENS = 4e6, 8e7
_MOST_USES = 8000
_NEIGHBOURS = 24
_COMMON_WORDS = 5000
"""Only the commonest words have enough uses to speak for a neighbour."""


class Reference:
    """Looks a passage's words up in a corpus."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.store = corpus.tokens
        self.table = CollocationTable(corpus.parts["collocations"])
        self._ids = {"": BOUNDARY}

    def lemma_id(self, lemma: str) -> int:
        """Return a lemma's id, which is the boundary's if the corpus lacks it."""
        if (found := self._ids.get(lemma)) is None and (found := self.store.lemma_id(lemma)):
            self._ids[lemma] = found
        return found or BOUNDARY

    def lemmas_of(self, ids: Array) -> list[str]:
        """Return the lemmas that have some ids."""
        lemmas = self.store.lemmas.take(ids)
        self._ids.update(zip(lemmas, ids.tolist(), strict=True))
        return lemmas

    def lemma_ids(self, lemmas: Sequence[str]) -> Array:
        """Return each lemma's id."""
        return np.fromiter(map(self.lemma_id, lemmas), np.int64, len(lemmas))

    def counts(self, relation: str, firsts: Sequence[str], seconds: Sequence[str]) -> Array:
        """Return how often each pair of lemmas stands in a relation."""
        return self.table.counts(relation, self.lemma_ids(firsts), self.lemma_ids(seconds))

    def meetings(self, first: int, second: int, reach: int) -> tuple[Array, Array]:
        """Return where one lemma is within `reach` before another, and where that one is."""
        firsts, seconds = (self.store.postings[max(each, 0)] for each in (first, second))
        if len(firsts) <= len(seconds):
            firsts = evenly(firsts, _MOST_USES)
            seconds = seconds.take(seconds.searchsorted(firsts, "right"), mode="clip")
        else:
            seconds = evenly(seconds, _MOST_USES)
            firsts = firsts.take(firsts.searchsorted(seconds) - 1)
        firsts, seconds = firsts.astype(np.int64), seconds.astype(np.int64)
        is_near = (seconds > firsts) & (seconds - firsts <= reach)
        return firsts[is_near], seconds[is_near]

    def id_rows(self, rows: Sequence[Sequence[str]]) -> Array:
        """Return the `lemma_ids` of rows of one length."""
        return self.lemma_ids([lemma for row in rows for lemma in row]).reshape(len(rows), -1)


def size_of(references: Sequence[Reference]) -> float:
    """Return how much text there is, as a feature: 0 for the most that was fitted on, else less."""
    tokens = sum(each.store.token_count for each in references)
    return float(np.log(np.clip(tokens, *_FITTED_TOKENS) / _FITTED_TOKENS[1]) / 2)


class Likeness:
    """Which words of one part of speech are used alike. Without word vectors, none are."""

    def __init__(self, reference: Reference, part: PartOfSpeech) -> None:
        self._reference = reference
        stage = reference.corpus.parts.get("vectors")
        space = VectorSpace(stage / part) if stage else None
        self._space = space if space and len(space.lemmas) > _NEIGHBOURS + 1 else None
        self._known: dict[int, list[str]] = {-1: [""] * _NEIGHBOURS}
        self._rows = np.full(len(reference.store.lemmas), -1, np.int32)
        if self._space:
            self._rows[self._space.lemmas] = np.arange(len(self._space.lemmas))
            self._common = self._space.vectors(slice(_COMMON_WORDS))

    def vectors(self, lemmas: Array) -> Array:
        """Return the vector of each lemma's id: of length 1, or else all zeros."""
        rows = self._rows[lemmas]
        if not self._space:
            return np.zeros((*rows.shape, 1), np.float32)
        vectors = self._space.vectors(rows)
        vectors[rows < 0] = 0
        return vectors

    def neighbours(self, words: Sequence[str]) -> list[list[str]]:
        """Return the words that are likest each word, likest first; "" where there is none."""
        rows = self._rows[self._reference.lemma_ids(words)].tolist()
        if self._space and (new := sorted(set(rows) - self._known.keys())):
            distances = -self._space.vectors(np.array(new)) @ self._common.T
            for row, own in zip(new, distances, strict=True):
                nearest = own.argpartition(_NEIGHBOURS)[: _NEIGHBOURS + 1]
                nearest = nearest[own[nearest].argsort()]
                lemmas = self._space.lemmas[nearest[nearest != row][:_NEIGHBOURS]]
                self._known[row] = self._reference.lemmas_of(lemmas)
        return [self._known[row] for row in rows]


Likenesses = Callable[[PartOfSpeech], Likeness]
