"""How elaborate a sentence is. Elaborate ones are misread more, and learners write fewer."""

from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.passage import Passage
from xgrasp.check.reference import Reference
from xgrasp.languages.tagset import PARTS_OF_SPEECH
from xgrasp.store.tokens import BOUNDARY

_RARE_SHARES = (1e-7, 3e-5)
"""A word that is rarer still is most likely misspelt."""


class Style(NamedTuple):
    """Two counts for each sentence of a passage."""

    lengths: Array
    ornaments: Array
    """Names, numbers, rare words, and marks other than commas and full stops."""


def style_of(passage: Passage, reference: Reference) -> Style:
    """Measure a passage's sentences."""
    shares = reference.shares(passage.lemmas)
    is_known = reference.lemma_ids(passage.lemmas) != BOUNDARY
    is_rare = is_known & (shares > _RARE_SHARES[0]) & (shares < _RARE_SHARES[1])
    mask, tags = passage.language.tagset.mask, passage.word_tags
    is_marked = mask("name", "number", "punctuation") & ~mask("comma", "full stop")
    is_ornament = is_marked[tags] | (is_rare & mask(*PARTS_OF_SPEECH)[tags])
    is_word = np.arange(len(shares)) > 0
    return Style(passage.sentence_sums(is_word), passage.sentence_sums(is_ornament))
