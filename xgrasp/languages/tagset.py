"""A language's tags, and the classes of word through which engines speak of them."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from alignment.arrays.ragged import Array

PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]
WordClass = Literal[
    PartOfSpeech,
    # No tag is in two of the classes on these lines and the parts of speech.
    "name", "modal", "preposition", "particle", "determiner", "possessive", "genitive", "pronoun",
    "number", "conjunction", "existential", "question determiner", "question pronoun",
    "question adverb", "foreign", "symbol", "punctuation", "untagged", "measure",
    # These narrow the ones above, or cut across them.
    "plural", "base verb", "finite", "gerund", "participle", "infinitive marker", "graded",
    "predeterminer", "comma", "hyphen", "full stop",
]  # fmt: skip

PARTS_OF_SPEECH: tuple[PartOfSpeech, ...] = ("noun", "verb", "adjective", "adverb")
"""The classes that a user can name with `--pos`."""

# Models store the indices, so this list only grows at the end.
CHUNKS = ("O", "B-NP", "I-NP", "B-VP", "I-VP", "B-PP", "I-PP")
CHUNK_IDS = {chunk: index for index, chunk in enumerate(CHUNKS)}


class Tagset:
    """Tags, in the order of the ids that models store. Id 0 is "", which is no tag.

    A class that the language lacks has no tags, so asking for it is never an error.
    """

    def __init__(self, glosses: Mapping[str, str], classes: Mapping[WordClass, str]) -> None:
        self.glosses = {"": "no tag", **glosses}
        self.names = tuple(self.glosses)
        self.ids = {tag: index for index, tag in enumerate(self.names)}
        self._classes = {name: tuple(tags.split()) for name, tags in classes.items()}
        self._classes["untagged"] = ("",)

    def tags(self, *classes: WordClass) -> tuple[str, ...]:
        """Return the tags that are in any of some classes."""
        return tuple(dict.fromkeys(tag for name in classes for tag in self._classes.get(name, ())))

    def mask(self, *classes: WordClass) -> Array:
        """Return a table that, indexed by a tag's id, says whether it is in any of some classes."""
        return self.mask_of(*self.tags(*classes))

    def mask_of(self, *tags: str) -> Array:
        """Return a table that, indexed by a tag's id, says whether it is one of some tags."""
        mask = np.zeros(len(self.names), np.bool_)
        mask[[self.ids[tag] for tag in tags]] = True
        return mask

    def bits(self, *tags: str) -> int:
        """Return some tags as the bits of an integer."""
        return sum(1 << self.ids[tag] for tag in set(tags))

    def has(self, tag: str, *classes: WordClass) -> bool:
        """Say whether a tag is in any of some classes."""
        return any(tag in self._classes.get(name, ()) for name in classes)

    def part_of_speech(self, tag: str) -> PartOfSpeech | None:
        """Return the part of speech that has a tag."""
        return next((part for part in PARTS_OF_SPEECH if self.has(tag, part)), None)

    def class_of(self, tag: str, *classes: WordClass) -> WordClass | None:
        """Return the first of some classes that has a tag; by default, its part of speech."""
        return next((name for name in classes or PARTS_OF_SPEECH if self.has(tag, name)), None)
