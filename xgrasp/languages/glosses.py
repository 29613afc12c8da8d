"""A dictionary's English definitions as pairs of words, which guide the aligner."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.ragged import Array

# Remarks in brackets, all after a comma, and senses that only point to other entries.
_NO_TRANSLATION = (
    r"\([^)/]*\)|,[^/;]*|/(?:cl:|see |abbr|used in|[a-z ]*variant of|[a-z ]*pr\.)[^/]*"
)
_FUNCTION_WORDS = (
    "a an the to of sb sth one one's sb's be or and in on for with at by as etc up oneself is that "
    "from it surname"
)


class Glosses(NamedTuple):
    """Folded headwords, lower-cased English words, and the pairs of the two."""

    headwords: pa.Array
    english: pa.Array
    pairs: tuple[Array, Array]
    weights: Array
    """Each pair's weight: 1 if the word is a whole sense, and less the longer the sense is."""


def words_of_senses(definitions: pa.Array) -> tuple[Array, pa.DictionaryArray, Array]:
    """Return the entry, the text and the weight of each word that helps to translate an entry."""
    cleaned = pc.replace_substring_regex(pc.ascii_lower(definitions), _NO_TRANSLATION, "")
    senses = pc.split_pattern(pc.replace_substring(cleaned, ";", "/"), "/")
    split = pc.ascii_split_whitespace(pc.ascii_trim(senses.flatten(), ' !?."~\r'))
    words, owners = split.flatten(), np.asarray(pc.list_parent_indices(split))
    is_alone = np.bincount(owners)[owners] == 1
    is_function = np.asarray(pc.is_in(words, pa.array(_FUNCTION_WORDS.split())))
    kept = (is_alone | ~is_function) & (np.asarray(pc.binary_length(words)) > 0)
    owners = owners[kept]
    return (
        np.asarray(pc.list_parent_indices(senses))[owners],
        words.filter(kept).dictionary_encode(),
        np.bincount(owners)[owners] ** -0.5,
    )
