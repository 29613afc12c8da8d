"""Turns batches of tokens into shards, and merges shards into a token store."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, starmap
from pathlib import Path

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.build.runtime.stages import Build
from xgrasp.build.tokens.postings import write_postings
from xgrasp.build.tokens.vocabularies import merge_words
from xgrasp.languages.tokens import Tokens
from xgrasp.store.folder import Folder, release_pages
from xgrasp.store.strings import pack_strings
from xgrasp.store.tokens import BOUNDARY, COLUMNS, TokenStore
from xgrasp.store.writing import ArrayWriter, RaggedWriter, save

_SENTENCES_AT_ONCE = 100_000
_TOKENS_AT_ONCE = 500_000
_FOLDERS_KEPT_OPEN = 2
"""An old half's segments take turns with its variants."""
_POSTINGS_SHARE = 3
"""Postings take one part in so many of the room; the rest is for the word table."""


@dataclass(frozen=True)
class Shard:
    """What `save_shard` wrote, or a whole token store, which has the same arrays and more."""

    path: Path
    kept: Array | range
    """The numbers of the sentences to merge, in their new order."""


class _Cover:
    """Some ranges of an array. Most go on from the one before, and are copied together."""

    def __init__(self, starts: Array, lengths: Array) -> None:
        ends = starts + lengths
        breaks = np.flatnonzero(starts[1:] != ends[:-1])
        firsts, stops = starts[np.append(0, breaks + 1)], ends[np.append(breaks, -1)]
        self._slices = list(map(slice, firsts.tolist(), stops.tolist()))

    def of(self, array: Array) -> Array:
        return np.concatenate([array[each] for each in self._slices])


def save_shard(folder: Path, tokens: Tokens) -> None:
    """Write a batch in the token store's layout, but with vocabularies that are plain lists."""
    sentences = tokens.sentences
    sentence_offsets = offsets_of(sentences.lengths + 1) + 1
    is_token = np.ones(sentence_offsets[-1], np.bool_)
    is_token[sentence_offsets - 1] = False

    def with_boundaries(values: Array, dtype: type) -> Array:
        spread: Array = np.zeros(len(is_token), dtype)
        spread[is_token] = values
        return spread

    own_entry = np.arange(len(tokens.forms) + 1, dtype=np.int32)
    save(
        folder,
        words=with_boundaries(sentences.values + 1, np.int32),
        sentence_offsets=sentence_offsets,
        texts=pack_strings(tokens.texts),
        forms=pack_strings(["", *tokens.forms]),
        lemmas=pack_strings(["", *map(str.lower, tokens.lemmas)]),
        word_forms=own_entry,
        word_lemmas=own_entry,
        word_tags=np.append(BOUNDARY, tokens.tags).astype(np.uint8),
    )
    for name, dtype in COLUMNS.items():
        if (values := getattr(tokens, name)) is not None:
            save(folder, **{name: with_boundaries(values, dtype)})


def write_token_store(
    build: Build, folder: Path, shards: Sequence[Shard], language: str, at_once: int = 1
) -> None:
    """Write the store that has the shards' sentences in order, all but its documents.

    Its vocabularies have only the words of those sentences, so that none outlasts its text.
    `at_once` is the number of stores that share the build's room.
    """
    # Copying, hashing and sorting all release the GIL.
    with ThreadPoolExecutor(1) as helper, build.scratch() as scratch:
        copied = helper.submit(_copy_sentences, folder, shards)
        used = _used_words(shards)
        with ArrayWriter(scratch, "numbers", np.int32) as numbers:
            places = merge_words(build, folder, used, numbers, build.room // at_once)
        word_counts = _renumber(folder, shards, used, Folder(scratch)["numbers"], places)
        copied.result()
    store = TokenStore(Folder(folder), language)
    lemmas = store.word_lemmas
    lemma_words = Ragged(
        np.lexsort((-word_counts, lemmas)).astype(np.int32), offsets_of(np.bincount(lemmas))
    )
    save(folder, word_counts=word_counts, lemma_words=lemma_words)
    lemma_counts = np.bincount(lemmas, word_counts).astype(np.int64)
    del places, word_counts, lemma_words
    room = build.room // at_once // _POSTINGS_SHARE
    write_postings(folder, store.words, lemmas, lemma_counts, room)


def _copy_sentences(folder: Path, shards: Sequence[Shard]) -> None:
    """Write the arrays that do not depend on the vocabularies."""
    names = [name for name in COLUMNS if any(name in arrays for _, arrays in _opened(shards))]
    with ExitStack() as stack:
        columns = {n: stack.enter_context(ArrayWriter(folder, n, COLUMNS[n])) for n in names}
        sentence_offsets = stack.enter_context(ArrayWriter(folder, "sentence_offsets", np.int64))
        texts = stack.enter_context(RaggedWriter(folder, "texts", np.uint8))
        for writer in columns.values():
            writer.append(np.array([BOUNDARY]))
        sentence_offsets.append(np.array([1]))
        for shard, arrays in _opened(shards):
            for rows, lengths, cover in _blocks(arrays, shard.kept):
                sentence_offsets.append(np.cumsum(lengths) + columns["starts"].rows)
                for name, writer in columns.items():
                    # In a language with no parser, only some files may have come with arcs.
                    is_stored = name in arrays
                    writer.append(cover.of(arrays[name]) if is_stored else np.zeros(lengths.sum()))
                texts.append(_rows(arrays.ragged("texts"), rows))


def _used_words(shards: Sequence[Shard]) -> dict[Path, Array]:
    """Return whether each word of each folder is in a sentence that is merged."""
    used: dict[Path, Array] = {}
    for shard, arrays in _opened(shards):
        if shard.path not in used:
            used[shard.path] = np.zeros(len(arrays["word_tags"]), np.bool_)
        for _, _, cover in _blocks(arrays, shard.kept):
            used[shard.path][cover.of(arrays["words"]).astype(np.intp)] = True
    return used


def _renumber(
    folder: Path, shards: Sequence[Shard], used: dict[Path, Array], numbers: Array, places: Array
) -> Array:
    """Write the word at each position, and return each word's count; see `merge_words`."""
    bounds = offsets_of([int(np.count_nonzero(flags)) for flags in used.values()])
    own_numbers = dict(zip(used, starmap(slice, pairwise(bounds)), strict=True))

    @lru_cache(_FOLDERS_KEPT_OPEN)
    def new_words(path: Path) -> Array:
        words = np.zeros(len(used[path]), np.int32)
        words[used[path]] = places.take(numbers[own_numbers[path]])
        release_pages(numbers)
        return words

    counts = np.zeros(len(places), np.int64)
    with ArrayWriter(folder, "words", np.int32) as writer:
        writer.append(np.array([BOUNDARY]))
        for shard, arrays in _opened(shards):
            for _, _, cover in _blocks(arrays, shard.kept):
                block = new_words(shard.path).take(cover.of(arrays["words"]))
                np.add.at(counts, block, 1)
                writer.append(block)
    counts[BOUNDARY] = 0
    return counts


def _opened(shards: Sequence[Shard]) -> Iterator[tuple[Shard, Folder]]:
    opened = lru_cache(_FOLDERS_KEPT_OPEN)(Folder)
    return ((shard, opened(shard.path)) for shard in shards)


def _blocks(arrays: Folder, kept: Array | range) -> Iterator[tuple[Array, Array, _Cover]]:
    """Yield some sentences at a time, with their lengths and positions, boundaries included."""
    offsets = arrays["sentence_offsets"]
    for first in range(0, len(kept), _SENTENCES_AT_ONCE):
        part = kept[first : first + _SENTENCES_AT_ONCE]
        rows = np.arange(part.start, part.stop) if isinstance(part, range) else part
        lengths = offsets[rows + 1] - offsets[rows]
        for run in runs(offsets_of(lengths), _TOKENS_AT_ONCE):
            some = slice(run.start, run.stop)
            yield rows[some], lengths[some], _Cover(offsets[rows[some]], lengths[some])
            arrays.release()


def _rows(ragged: Ragged, rows: Array) -> Ragged:
    lengths = ragged.offsets[rows + 1] - ragged.offsets[rows]
    return Ragged(_Cover(ragged.offsets[rows], lengths).of(ragged.values), offsets_of(lengths))
