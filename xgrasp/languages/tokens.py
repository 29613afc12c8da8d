"""What every language's analysis returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from alignment.arrays.ragged import Array, Ragged

MAX_SENTENCE_CHARACTERS = 65_535


@dataclass(frozen=True)
class Tokens:
    """A batch of analysed sentences.

    A *word* is a (form, lemma, tag) triple; `forms`, `lemmas` and `tags` have one entry a word.
    A token ends where the next one starts, less any white space.
    """

    texts: Sequence[str]
    """Each sentence as it was written."""
    sentences: Ragged
    """The int32 word of each token."""
    starts: Array
    """Each token's offset in its sentence's text, in code points."""
    chunks: Array
    """Each token's uint8 index in `tagset.CHUNKS`."""
    forms: Sequence[str]
    """The token's text, normalised, with its case and script kept."""
    lemmas: Sequence[str]
    """The dictionary form. Chinese has its folded characters; a language with none, the form."""
    tags: Array
    """The uint8 index in the language's `tagset.names`; 0 for no tag."""
    arcs: Array | None = None
    """Each token's head and relation (see `arcs`), or None if the text is not parsed."""

    @classmethod
    def untagged(
        cls, texts: Sequence[str], sentences: Ragged, starts: Array, forms: Sequence[str]
    ) -> Self:
        """Return tokens that are their own lemmas, with no tags or chunks."""
        chunks, tags = np.zeros(len(starts), np.uint8), np.zeros(len(forms), np.uint8)
        return cls(texts, sentences, starts, chunks, forms, forms, tags)

    def tokens_at(self, offsets: Ragged) -> Array:
        """Return the first token at or after each offset, given a row of offsets for each text.

        Tokens are numbered through the batch. An offset past a text's last token gives none.
        """
        rows = offsets.row_numbers()
        places = self.sentences.row_numbers().astype(np.int64) << 32 | self.starts
        found = np.searchsorted(places, rows.astype(np.int64) << 32 | offsets.values)
        return np.unique(found[found < self.sentences.offsets[rows + 1]])


def number_words(forms: Array, tags: Array) -> tuple[Array, Array, Array]:
    """Number the distinct (form, tag) pairs of some tokens; return each token's, and the pairs."""
    tag_count = int(tags.max(initial=0)) + 1
    keys = forms.astype(np.int64) * tag_count + tags
    is_met = np.zeros((int(forms.max(initial=0)) + 1) * tag_count, np.bool_)
    is_met[keys] = True
    pairs = np.flatnonzero(is_met)
    numbers = np.empty(len(is_met), np.int32)
    numbers[pairs] = np.arange(len(pairs))
    return numbers[keys], pairs // tag_count, (pairs % tag_count).astype(np.uint8)
