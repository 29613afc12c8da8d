"""Sentences that were cut and annotated by someone else."""

from typing import NamedTuple

from alignment.arrays.ragged import Array, Ragged

Word = tuple[str, str, str]
"""A form, a lemma and a Penn tag. The last two are empty where the file does not tell."""


class TaggedBlock(NamedTuple):
    """The sentences of one block of a file."""

    texts: list[str]
    sentences: Ragged
    """Each token's place in `words`."""
    starts: Array
    """Each token's offset in its sentence's text."""
    words: list[Word]
    documents: list[tuple[int, str]]
    """The first sentence and the name, which may be empty, of each document that starts here."""
