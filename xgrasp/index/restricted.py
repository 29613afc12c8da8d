"""The part of a text that `--where` selects, as a token store that any engine can read."""

import weakref
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.store.origins import Origin, Where
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY, TokenStore

_TOKENS_AT_ONCE = 1 << 21


class Restricted(TokenStore):
    """Some documents of a store. Postings, counts and totals are those of the part.

    Positions and the numbers of words, sentences and documents stay those of the whole, so the
    totals are not the lengths of any arrays.
    """

    def __init__(self, whole: TokenStore, documents: Array) -> None:
        vars(self).update(vars(whole))
        self.whole = whole
        self.documents = documents
        """Whether each document of the whole is in the part."""
        changes = np.diff(documents, prepend=False, append=False).nonzero()[0]
        self._sentence_edges = whole.document_offsets.take(changes)
        self._edges = whole.sentence_offsets.take(self._sentence_edges)
        """The positions at which the part starts, stops, starts again, and so on."""
        self.postings = _Postings(self)

    def __reduce__(self) -> tuple[type, tuple[TokenStore, Array]]:  # type: ignore[override]
        return Restricted, (self.whole, self.documents)

    @property
    def word_counts(self) -> Array:
        """How often each word occurs in the part."""
        return self._word_counts

    @property
    def document_count(self) -> int:
        """The number of documents in the part."""
        return int(np.count_nonzero(self.documents))

    @property
    def sentence_count(self) -> int:
        """The number of sentences in the part."""
        return _covered(self._sentence_edges)

    @property
    def token_count(self) -> int:
        """The number of tokens in the part, without boundaries."""
        return _covered(self._edges) - self.sentence_count

    def holds(self, positions: Array) -> Array:
        """Say of ascending positions whether each is in the part."""
        edges = self._edges
        if len(positions) <= len(edges):
            return np.asarray(edges.searchsorted(positions, "right") & 1, np.bool_)
        return _between(positions.searchsorted(edges.astype(positions.dtype)), len(positions))

    @cached_property
    def _word_counts(self) -> Array:
        """Count the part, or the rest if that is less to read."""
        whole = self.whole
        counts_rest = 2 * self.token_count > whole.token_count
        counts = np.zeros(len(whole.word_counts), np.int64)
        for first in range(0, len(self.words), _TOKENS_AT_ONCE):
            block = self.words[first : first + _TOKENS_AT_ONCE]
            inside = _between((self._edges - first).clip(0, len(block)), len(block))
            counts += np.bincount(block[inside != counts_rest], minlength=len(counts))
        counts[BOUNDARY] = 0
        return whole.word_counts - counts if counts_rest else counts


class _Postings(Ragged):
    """Filters a lemma's positions when they are asked for, and all of them only if it must."""

    _part: Restricted

    def __init__(self, part: Restricted) -> None:
        # `Ragged` is frozen, and a cycle with the store would keep its files mapped.
        vars(self)["_part"] = weakref.proxy(part)

    def __len__(self) -> int:
        return len(self._part.whole.postings)

    def __getitem__(self, row: int) -> Array:
        positions = self._part.whole.postings[row]
        return positions.compress(self._part.holds(positions))

    @cached_property
    def values(self) -> Array:
        return np.concatenate([self[lemma] for lemma in range(len(self))])

    @cached_property
    def offsets(self) -> Array:
        counts = np.bincount(self._part.word_lemmas, self._part.word_counts, len(self))
        return offsets_of(counts.astype(np.int64))


@dataclass(frozen=True, eq=False)
class RestrictedCorpus(Corpus):
    """A corpus whose `tokens` are `Restricted`. Its stored tables are still those of the whole."""

    selected: Array
    """Whether each record is selected, so that a segment is cited by a pair that is."""

    def origin(self, document: int, among: Array | None = None) -> Origin | None:
        """Return a document's first selected origin."""
        return super().origin(document, self.selected if among is None else among)


def restrict(corpus: Corpus, where: Where) -> RestrictedCorpus:
    """Return the part of a corpus whose records meet some conditions."""
    tokens = Restricted(corpus.tokens, corpus.select(where))
    return RestrictedCorpus(tokens, corpus.parts, corpus.general, corpus.origins.select(where))


def documents_of(store: TokenStore) -> Array:
    """Say of each document number whether the store has it."""
    if isinstance(store, Restricted):
        return store.documents
    return np.ones(store.document_count, np.bool_)


def _covered(edges: Array) -> int:
    return int(edges[1::2].sum() - edges[::2].sum())


def _between(edges: Array, length: int) -> Array:
    """Say of each index below `length` whether an odd number of edges are at or before it."""
    is_odd = np.zeros(len(edges) + 1, np.bool_)
    is_odd[1::2] = True
    return is_odd.repeat(np.diff(edges, prepend=0, append=length))
