"""Merges the words of many shards into one word table with sorted vocabularies."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.ragged import Array
from xgrasp.store.arrow import as_arrow, as_ragged
from xgrasp.store.folder import Folder
from xgrasp.store.strings import pack_strings
from xgrasp.store.writing import save

_WORDS_AT_ONCE = 4_000_000
# A word is packed as (form, lemma, tag) into 63 bits, which allows 268 million forms.
_LEMMA_BITS, _TAG_BITS = 28, 7


class _Numbering:
    """Numbers distinct values in the order in which they first come."""

    def __init__(self, kind: pa.DataType) -> None:
        self.values = pa.nulls(0, kind)

    def add(self, parts: Sequence[pa.Array]) -> Array:
        """Return the number of each value of the parts."""
        known = len(self.values)
        encoded = pa.chunked_array([self.values, *parts]).dictionary_encode()
        self.values = encoded.chunks[-1].dictionary
        return np.concatenate([_as_numpy(chunk.indices) for chunk in encoded.chunks])[known:]


def merge_words(folder: Path, shards: Sequence[Path]) -> tuple[dict[str, Array], list[Array]]:
    """Write the vocabularies; return the word table, and each shard's words' places in it."""
    forms, lemmas, words, numbers = _number_words(shards)
    word_forms, word_lemmas = words >> (_LEMMA_BITS + _TAG_BITS), words >> _TAG_BITS
    spellings = _Numbering(pa.large_string())
    form_spellings = spellings.add([_lowered(forms)])
    form_spellings = _save_sorted(folder, "spellings", spellings.values)[form_spellings]
    table = {
        "word_spellings": form_spellings[word_forms],
        "word_forms": _save_sorted(folder, "forms", forms)[word_forms],
        "word_lemmas": _save_sorted(folder, "lemmas", lemmas)[word_lemmas % (1 << _LEMMA_BITS)],
        "word_tags": (words % (1 << _TAG_BITS)).astype(np.uint8),
    }
    order = np.lexsort(list(table.values())[::-1])
    places = _inverse(order)
    for shard_numbers in numbers:
        shard_numbers[:] = places[shard_numbers]
    pa.default_memory_pool().release_unused()
    return {name: column[order] for name, column in table.items()}, numbers


def _number_words(shards: Sequence[Path]) -> tuple[pa.Array, pa.Array, Array, list[Array]]:
    """Return the distinct forms, lemmas and packed words, and each shard's words' numbers."""
    forms, lemmas = _Numbering(pa.large_string()), _Numbering(pa.large_string())
    words = _Numbering(pa.int64())
    numbers: list[Array] = []
    for group in _groups(shards, words):
        group_forms, group_lemmas, tags = zip(*group, strict=True)
        packed = forms.add(group_forms).astype(np.int64) << _LEMMA_BITS | lemmas.add(group_lemmas)
        packed = packed << _TAG_BITS | np.concatenate(tags)
        ends = np.cumsum([len(each) for each in tags])
        numbers += np.split(words.add([pa.array(packed)]), ends[:-1])
    return forms.values, lemmas.values, _as_numpy(words.values), numbers


def _groups(
    shards: Sequence[Path], known: _Numbering
) -> Iterator[list[tuple[pa.Array, pa.Array, Array]]]:
    """Yield shards' words in groups that outweigh the known ones, which are hashed again."""
    group, size = [], 0
    for shard in shards:
        arrays = Folder(shard)
        forms, lemmas = (
            as_arrow(arrays.ragged(name)).take(arrays[f"word_{name}"])
            for name in ("forms", "lemmas")
        )
        group.append((forms, lemmas, arrays["word_tags"].copy()))
        size += len(forms)
        if size >= max(_WORDS_AT_ONCE, len(known.values)):
            yield group
            group, size = [], 0
    if group:
        yield group


def _lowered(strings: pa.Array) -> pa.Array:
    """Lower-case as queries do; beyond ASCII, Arrow's rules are not Python's."""
    others = pc.invert(pc.string_is_ascii(strings))
    lowered = pack_strings(map(str.lower, strings.filter(others).to_pylist()))
    return pc.replace_with_mask(pc.ascii_lower(strings), others, as_arrow(lowered))


def _save_sorted(folder: Path, name: str, strings: pa.Array) -> Array:
    """Write a vocabulary, and return each string's id in it."""
    order = pc.sort_indices(strings)
    save(folder, **{name: as_ragged(strings.take(order))})
    return _inverse(_as_numpy(order))


def _inverse(order: Array) -> Array:
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order))
    return places


def _as_numpy(integers: pa.Array) -> Array:
    return np.from_dlpack(integers)
