"""Turns batches of tokens into shards, and merges shards into a token store."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.build.postings import write_postings
from xgrasp.store.folder import Folder
from xgrasp.store.strings import pack_strings
from xgrasp.store.tokens import BOUNDARY
from xgrasp.store.writing import ArrayWriter, RaggedWriter, save
from xgrasp.text.tokens import Tokens

_VOCABULARIES = ("spellings", "forms", "lemmas")
_SENTENCES_AT_ONCE = 100_000


@dataclass(frozen=True)
class Shard:
    """What `save_shard` wrote, or a whole token store, which has the same arrays and more."""

    path: Path
    kept: Array | None = None
    """The numbers of the sentences to merge; all if None."""


def save_shard(folder: Path, tokens: Tokens) -> None:
    """Write a batch in the token store's layout, but with vocabularies that are plain lists."""
    sentences = tokens.sentences
    places = np.arange(len(sentences.values)) + sentences.row_numbers() + 1

    def with_boundaries(values: Array, dtype: type) -> Array:
        spread: Array = np.zeros(len(values) + len(sentences) + 1, dtype)
        spread[places] = values
        return spread

    own_entry = np.arange(len(tokens.forms) + 1, dtype=np.int32)
    save(
        folder,
        words=with_boundaries(sentences.values + 1, np.int32),
        chunks=with_boundaries(tokens.chunks, np.uint8),
        starts=with_boundaries(tokens.starts, np.uint16),
        sentence_offsets=offsets_of(sentences.lengths + 1) + 1,
        texts=pack_strings(tokens.texts),
        forms=pack_strings(["", *tokens.forms]),
        spellings=pack_strings(["", *map(str.lower, tokens.forms)]),
        lemmas=pack_strings(["", *map(str.lower, tokens.lemmas)]),
        word_forms=own_entry,
        word_spellings=own_entry,
        word_lemmas=own_entry,
        word_tags=np.append(BOUNDARY, tokens.tags).astype(np.uint8),
    )


def merge_shards(
    folder: Path, shards: Sequence[Shard], document_offsets: Array, document_names: Ragged
) -> None:
    """Write the token store that has the shards' sentences, in order."""
    word_table, new_words = _merge_words(folder, shards)
    word_counts = _merge_sentences(folder, shards, new_words, len(word_table["word_tags"]))
    lemmas = word_table["word_lemmas"]
    lemma_words = Ragged(
        np.lexsort((-word_counts, lemmas)).astype(np.int32), offsets_of(np.bincount(lemmas))
    )
    save(
        folder,
        **word_table,
        word_counts=word_counts,
        lemma_words=lemma_words,
        document_offsets=document_offsets,
        document_names=document_names,
    )
    lemma_counts = np.bincount(lemmas, word_counts).astype(np.int64)
    write_postings(folder, Folder(folder)["words"], lemmas, lemma_counts)


def as_arrow(strings: Ragged) -> pa.Array:
    """View packed strings as an Arrow array."""
    offsets, values = pa.py_buffer(strings.offsets), pa.py_buffer(strings.values)
    return pa.LargeStringArray.from_buffers(len(strings), offsets, values)


def _merge_words(folder: Path, shards: Sequence[Shard]) -> tuple[dict[str, Array], list[Array]]:
    """Write the vocabularies; return the word table, and each shard's words' places in it."""
    columns = {f"word_{name}": _merge_vocabulary(folder, shards, name) for name in _VOCABULARIES}
    tags = [Folder(shard.path)["word_tags"].copy() for shard in shards]
    columns["word_tags"] = np.concatenate(tags)
    order = np.lexsort(list(columns.values())[::-1])
    is_new = np.zeros(len(order), np.bool_)
    is_new[0] = True
    for column in columns.values():
        is_new[1:] |= np.diff(column[order]) != 0
    new_words = np.empty(len(order), np.int32)
    new_words[order] = np.cumsum(is_new) - 1
    table = {name: column[order[is_new]] for name, column in columns.items()}
    return table, np.split(new_words, np.cumsum([len(each) for each in tags[:-1]], dtype=np.int64))


def _merge_vocabulary(folder: Path, shards: Sequence[Shard], name: str) -> Array:
    """Write one sorted vocabulary, and return the id in it of each word of each shard."""
    entries = []
    for shard in shards:
        arrays = Folder(shard.path)
        entries.append(as_arrow(arrays.ragged(name)).take(arrays[f"word_{name}"]))
    encoded = pa.chunked_array(entries).dictionary_encode().combine_chunks()
    order = pc.sort_indices(encoded.dictionary)
    _, offsets, values = encoded.dictionary.take(order).buffers()
    offsets = np.frombuffer(offsets, np.int64, len(order) + 1)
    save(folder, **{name: Ragged(np.frombuffer(values, np.uint8, offsets[-1]), offsets)})
    ids = np.empty(len(order), np.int32)
    ids[order.to_numpy()] = np.arange(len(order))
    return np.asarray(ids[encoded.indices.to_numpy()])


def _merge_sentences(
    folder: Path, shards: Sequence[Shard], new_words: list[Array], word_count: int
) -> Array:
    """Write the arrays of positions and of sentences, and return each word's count."""
    counts = np.zeros(word_count, np.int64)
    with (
        ArrayWriter(folder, "words", np.int32) as words,
        ArrayWriter(folder, "chunks", np.uint8) as chunks,
        ArrayWriter(folder, "starts", np.uint16) as starts,
        ArrayWriter(folder, "sentence_offsets", np.int64) as sentence_offsets,
        RaggedWriter(folder, "texts", np.uint8) as texts,
    ):
        for writer in (words, chunks, starts):
            writer.append(np.array([BOUNDARY]))
        sentence_offsets.append(np.array([1]))
        for shard, renumbered in zip(shards, new_words, strict=True):
            arrays = Folder(shard.path)
            offsets = arrays["sentence_offsets"]
            kept = np.arange(len(offsets) - 1) if shard.kept is None else shard.kept
            for first in range(0, len(kept), _SENTENCES_AT_ONCE):
                rows = kept[first : first + _SENTENCES_AT_ONCE]
                lengths = offsets[rows + 1] - offsets[rows]
                positions = _cover(offsets[rows], lengths)
                block = arrays["words"][positions]
                np.add.at(counts, renumbered, np.bincount(block, minlength=len(renumbered)))
                sentence_offsets.append(np.cumsum(lengths) + words.rows)
                words.append(renumbered[block])
                chunks.append(arrays["chunks"][positions])
                starts.append(arrays["starts"][positions])
                texts.append(_rows(arrays.ragged("texts"), rows))
    counts[BOUNDARY] = 0
    return counts


def _cover(starts: Array, lengths: Array) -> slice | Array:
    """Index ascending ranges; a slice, which copies nothing, where they leave no gap."""
    stop = starts[-1] + lengths[-1]
    return slice(starts[0], stop) if stop - starts[0] == lengths.sum() else ranges(starts, lengths)


def _rows(ragged: Ragged, rows: Array) -> Ragged:
    lengths = ragged.offsets[rows + 1] - ragged.offsets[rows]
    return Ragged(ragged.values[_cover(ragged.offsets[rows], lengths)], offsets_of(lengths))
