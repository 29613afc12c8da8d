"""Merges the words of many shards into one word table with sorted vocabularies."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.arrow import as_arrow, as_ragged
from alignment.arrays.ragged import Array
from xgrasp.budget import costs
from xgrasp.build.runtime.stages import Build
from xgrasp.store.folder import Folder
from xgrasp.store.strings import pack_strings
from xgrasp.store.writing import ArrayWriter, save

_WORDS_AT_ONCE = 4_000_000
_SLICES_PER_GROUP = 8
_GROWTH = 0.7
"""Distinct words grow by up to this power of the text, so a refusal can allow for the rest."""
# A word is packed as (form, lemma, tag) into 63 bits, which allows 268 million forms.
_LEMMA_BITS, _TAG_BITS = 28, 7

_Words = tuple[pa.Array, pa.Array, Array]
"""The forms, lemmas and tags of some words."""


class _Numbering:
    """Numbers distinct values in the order in which they first come."""

    def __init__(self, kind: pa.DataType) -> None:
        self.values = pa.chunked_array([], kind)

    def add(self, parts: Sequence[pa.Array]) -> Array:
        """Return the number of each value of the parts."""
        encoded = pa.chunked_array(parts).dictionary_encode().combine_chunks()
        distinct = encoded.dictionary
        numbers = np.full(len(distinct), -1, np.int32)
        # A hash table of all the known values would take several times their size.
        places = pc.index_in(self.values, distinct).fill_null(-1).to_numpy()
        numbers[places[places >= 0]] = np.flatnonzero(places >= 0)
        new = np.flatnonzero(numbers < 0)
        numbers[new] = len(self.values) + np.arange(len(new))
        self.values = pa.chunked_array([*self.values.chunks, distinct.take(new)])
        return np.asarray(numbers.take(encoded.indices.to_numpy()))

    def pop_values(self) -> pa.Array:
        """Return the values, and keep no copy of them."""
        values, self.values = self.values.combine_chunks(), None
        pa.default_memory_pool().release_unused()
        return values


def merge_words(
    build: Build, folder: Path, shards: Mapping[Path, Array], numbers: ArrayWriter, room: int
) -> Array:
    """Write the vocabularies and the word table, reading as many words at once as fit in `room`.

    `shards` says which words of each folder are used, and `numbers` gets a number for each one.
    Return each number's place in the table.
    """
    forms, lemmas, words = _number_words(build, shards, numbers, room)
    word_tags = (words % (1 << _TAG_BITS)).astype(np.uint8)
    word_lemmas = ((words >> _TAG_BITS) % (1 << _LEMMA_BITS)).astype(np.int32)
    word_forms = (words >> (_LEMMA_BITS + _TAG_BITS)).astype(np.int32)
    del words
    word_lemmas = _save_vocabulary(folder, "lemmas", lemmas.pop_values())[word_lemmas]
    strings = forms.pop_values()
    table = {
        "word_spellings": _save_vocabulary(folder, "spellings", _lowered(strings))[word_forms],
        "word_forms": _save_vocabulary(folder, "forms", strings)[word_forms],
        "word_lemmas": word_lemmas,
        "word_tags": word_tags,
    }
    del strings
    pa.default_memory_pool().release_unused()
    order = np.lexsort(list(table.values())[::-1])
    save(folder, **{name: column[order] for name, column in table.items()})
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return places


def _number_words(
    build: Build, shards: Mapping[Path, Array], numbers: ArrayWriter, room: int
) -> tuple[_Numbering, _Numbering, Array]:
    """Return the distinct forms and lemmas, and the distinct words packed from their numbers."""
    forms, lemmas = _Numbering(pa.large_string()), _Numbering(pa.large_string())
    words = _Numbering(pa.int64())
    size = min(costs.MERGED_WORDS.fitting(room), _WORDS_AT_ONCE)
    for group in _groups(shards, size):
        group_forms, group_lemmas, tags = zip(*group, strict=True)
        packed = forms.add(group_forms).astype(np.int64) << _LEMMA_BITS | lemmas.add(group_lemmas)
        numbers.append(words.add([pa.array(packed << _TAG_BITS | np.concatenate(tags))]))
        pa.default_memory_pool().release_unused()
        if (needed := costs.DISTINCT_WORDS.of(len(words.values))) > build.memory.room(1):
            total = sum(map(np.count_nonzero, shards.values()))
            build.afford(int(needed * (total / numbers.rows) ** _GROWTH))
        build.require(needed)
    return forms, lemmas, words.pop_values().to_numpy()


def _groups(shards: Mapping[Path, Array], size: int) -> Iterator[list[_Words]]:
    """Yield the shards' words, about `size` at a time."""
    group, count = [], 0
    for shard, is_used in shards.items():
        for words in _slices(
            Folder(shard), np.flatnonzero(is_used), max(size // _SLICES_PER_GROUP, 1)
        ):
            group.append(words)
            count += len(words[0])
            if count >= size:
                yield group
                group, count = [], 0
    if group:
        yield group


def _slices(shard: Folder, words: Array, size: int) -> Iterator[_Words]:
    for first in range(0, len(words), size):
        rows = words[first : first + size]
        forms, lemmas = (
            as_arrow(shard.ragged(name)).take(shard[f"word_{name}"][rows])
            for name in ("forms", "lemmas")
        )
        tags = shard["word_tags"][rows]
        shard.release()
        yield forms, lemmas, tags


def _lowered(strings: pa.Array) -> pa.Array:
    """Lower-case as queries do; beyond ASCII, Arrow's rules are not Python's."""
    others = pc.invert(pc.string_is_ascii(strings))
    lowered = pack_strings(map(str.lower, strings.filter(others).to_pylist()))
    return pc.replace_with_mask(pc.ascii_lower(strings), others, as_arrow(lowered))


def _save_vocabulary(folder: Path, name: str, strings: pa.Array) -> Array:
    """Write the distinct strings in order, and return each string's id among them."""
    ids: Array = pc.rank(strings, tiebreaker="dense").to_numpy().astype(np.int32) - 1
    pa.default_memory_pool().release_unused()
    members = np.empty(ids.max() + 1, np.int32)
    members[ids] = np.arange(len(ids), dtype=np.int32)
    save(folder, **{name: as_ragged(strings.take(members))})
    return ids
