"""The part of a text that `--where` selects, as a token store that any engine can read."""

import weakref
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, fields
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.store.collocations import Recounted
from xgrasp.store.folder import Stage
from xgrasp.store.origins import Origin, Where
from xgrasp.store.snapshot import Corpus, Snapshot
from xgrasp.store.tokens import BOUNDARY, TokenStore

_TOKENS_AT_ONCE = 1 << 17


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
    def rest(self) -> "Restricted":
        """The other documents."""
        return Restricted(self.whole, ~self.documents)

    @cached_property
    def _word_counts(self) -> Array:
        """Count the part, or the rest if that is less to read."""
        if 2 * self.token_count > self.whole.token_count:
            return np.asarray(self.whole.word_counts - self.rest.word_counts)
        # The narrower type is quicker, as more of it stays in the processor's cache.
        kind = np.uint32 if self.token_count < 2**32 else np.uint64
        counts = np.zeros(len(self.whole.word_counts), kind)
        for block in text_blocks(self):
            np.add.at(counts, block.words.astype(np.intp), kind(1))
        counts[BOUNDARY] = 0
        return counts.astype(np.int64)


class Block(NamedTuple):
    """Whole sentences of a store, each followed by its boundary."""

    words: Array
    first: int
    inside: Array | None = None
    """Whether each position from `first` is among the words, unless they all are."""

    def positions(self, indices: Array) -> Array:
        """Return the positions of some of the words."""
        return self.first + (indices if self.inside is None else self.inside.nonzero()[0][indices])


def text_blocks(store: TokenStore) -> Iterator[Block]:
    """Yield all the text of a store, which may be restricted, a little at a time."""
    offsets = store.sentence_offsets
    for run in runs(offsets, _TOKENS_AT_ONCE):
        first, stop = offsets.item(run.start), offsets.item(run.stop)
        words = store.words[first:stop]
        if not isinstance(store, Restricted):
            yield Block(words, first)
            continue
        low, high = store._edges.searchsorted([first + 1, stop]).tolist()
        if low < high:
            edges = store._edges[low - low % 2 : high]
            inside = _between((edges - first).clip(0), len(words))
            yield Block(words[inside], first, inside)
        elif low % 2:
            yield Block(words, first)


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
    """A corpus whose `tokens` are `Restricted`. Its word vectors are still those of the whole."""

    selected: Array
    """Whether each record is selected, so that a segment is cited by a pair that is."""

    def origin(self, document: int, among: Array | None = None) -> Origin | None:
        """Return a document's first selected origin."""
        return super().origin(document, self.selected if among is None else among)


def restrict(corpus: Corpus, where: Where) -> RestrictedCorpus:
    """Return the part of a corpus whose records meet some conditions."""
    tokens = Restricted(corpus.tokens, corpus.select(where))
    parts = dict(corpus.parts)
    if stage := parts.get("collocations"):
        parts["collocations"] = Recounted(stage, partial(_recount, stage, tokens))
    kept = {each.name: getattr(corpus, each.name) for each in fields(Corpus)}
    changed: dict[str, Any]
    changed = {"tokens": tokens, "parts": parts, "selected": corpus.origins.select(where)}
    return RestrictedCorpus(**kept | changed)


def with_part(snapshot: Snapshot, part: Corpus) -> Snapshot:
    """Return a snapshot in which a part stands for the first text of its language."""
    narrowed, language = copy(snapshot), part.tokens.language.code
    if part.general:
        narrowed.generals = snapshot.generals | {language: part}
    else:
        whole = snapshot.corpora_in

        def corpora_in(code: str) -> list[Corpus]:
            return [part] if code == language else whole(code)

        vars(narrowed)["corpora_in"] = corpora_in
    return narrowed


def _recount(stage: Stage, part: Restricted, relation: str) -> dict[str, Array]:
    from xgrasp.index.recounting import recount

    return recount(stage, part, relation)


def whole_of(store: TokenStore) -> TokenStore:
    """Return the store that a restricted one is a part of, and any other as it is."""
    return store.whole if isinstance(store, Restricted) else store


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
