"""JMdict as pairs of a Japanese word and one English word of its definitions."""

import numpy as np
import pyarrow as pa

from alignment.arrays.ragged import Ragged, offsets_of
from xgrasp.languages.glosses import Glosses, words_of_senses
from xgrasp.languages.japanese.dictionary import select

# A reading is a headword only where the word is written in kana: は is not 歯, "tooth".
_HEADWORDS = """
    SELECT idseq, text FROM Kanji UNION ALL
    SELECT idseq, text FROM Kana WHERE idseq NOT IN (SELECT idseq FROM Kanji)
        OR idseq IN (SELECT idseq FROM Sense JOIN misc ON sid = ID WHERE text LIKE '%kana alone')
"""
_DEFINITIONS = """
    SELECT idseq, group_concat(text, '/') FROM Sense JOIN SenseGloss ON sid = ID
    GROUP BY idseq ORDER BY idseq
"""


def read_jmdict() -> Glosses:
    """Return the dictionary, with a headword for each spelling of an entry."""
    numbers, definitions = zip(*select(_DEFINITIONS), strict=True)
    entries, english, weights = words_of_senses(pa.array(definitions, pa.string()))
    owners, spellings = zip(*select(_HEADWORDS), strict=True)
    headwords = pa.array(spellings, pa.string()).dictionary_encode()
    by_entry = Ragged(
        np.arange(len(entries)), offsets_of(np.bincount(entries, minlength=len(numbers)))
    )
    words = by_entry.take(np.searchsorted(numbers, owners))
    pairs = (
        np.asarray(headwords.indices)[words.row_numbers()],
        np.asarray(english.indices)[words.values],
    )
    return Glosses(headwords.dictionary, english.dictionary, pairs, weights[words.values])
