"""What a list is made of: how many words an item has, and which words may fill each place."""

from dataclasses import dataclass

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.errors import QueryError
from xgrasp.grasp.notation import ABBREVIATIONS, notation_of
from xgrasp.index.remembering import per_store
from xgrasp.index.slots import lemma_slot
from xgrasp.languages import Language
from xgrasp.languages.tagset import PARTS_OF_SPEECH, WordClass
from xgrasp.results import check_choice, check_range
from xgrasp.store.tokens import TokenStore

MAX_WORDS = 6
ANY, CONTENT = "_", "content"

_CLASSES: tuple[WordClass, ...] = (
    *("noun", "verb", "adjective", "adverb", "name", "modal", "preposition", "particle"),
    *("determiner", "pronoun", "number", "conjunction", "measure"),
)
# In UTF-8, the bytes from E4 to ED begin Chinese characters and Korean syllables.
_LETTER_BYTES = np.array([bytes([byte]).isalnum() or 0xE4 <= byte <= 0xED for byte in range(256)])


@dataclass(frozen=True)
class Shape:
    """Items of `n` words. `pos` has a class for each place, or one that some place must have."""

    n: int
    pos: tuple[str, ...]
    forms: bool
    tags: bool
    """Whether the words that `pos` does not name are written as their tags."""
    is_trimmed: bool = False
    """Whether a phrase begins and ends with content words, unless `pos` says otherwise."""

    @classmethod
    def of(cls, n: int | None, pos: str | None, forms: bool, tags: bool = False) -> "Shape":
        """Read a query's options. Without `n`, an item has a word for each class in `pos`."""
        classes = tuple((pos or "").replace("+", " ").split())
        size = max(len(classes), 1) if n is None else n
        check_range("n", size, 1, MAX_WORDS)
        if len(classes) not in (0, 1, size):
            raise QueryError(
                "classes-and-words",
                "`{pos}` names {classes} words, but an item has {n}; name one class, or one for "
                "each word",
                pos=pos,
                classes=len(classes),
                n=size,
            )
        return cls(size, classes, forms, tags)

    @property
    def places(self) -> tuple[str, ...]:
        """The class that each word must have."""
        if len(self.pos) == self.n:
            return self.pos
        inner = (ANY,) * (self.n - 2)
        return (CONTENT, *inner, CONTENT) if self.is_trimmed and self.n > 1 else (ANY,) * self.n


def words_in_class(store: TokenStore, name: str) -> Array:
    """Say of each word whether it is of a class. Signs are in none."""
    fits = are_words(store) & class_mask(store.language, name).take(store.word_tags)
    if name == CONTENT:
        fits[lemma_slot(store, store.lemma_ids(store.language.auxiliaries).tolist()).words] = False
    return np.asarray(fits)


def class_mask(language: Language, name: str) -> Array:
    """Return the tags that a class, its abbreviation or a tag stands for."""
    tagset, tags = language.tagset, notation_of(language).tags
    if name in tags:
        return tagset.mask_of(tags[name])
    if name == ANY:
        return tagset.mask_of(*tagset.names)
    if name == CONTENT:
        return tagset.mask(*PARTS_OF_SPEECH, "name", "foreign", "untagged")
    if name.lower() in ABBREVIATIONS:
        return tagset.mask(*ABBREVIATIONS[name.lower()])
    check_choice("part of speech", name.lower(), _CLASSES)
    return tagset.mask(*(each for each in _CLASSES if each == name.lower()))


@per_store
def are_words(store: TokenStore) -> Array:
    """Say of each of a store's words whether it has a letter or a digit, and so is no sign."""
    rows = store.spellings.rows
    is_word = _LETTER_BYTES.take(rows.values.take(rows.offsets[:-1], mode="clip"))
    is_word[0] = False
    others = (~is_word).nonzero()[0][1:]
    is_word[others] = _have(rows.take(others), _LETTER_BYTES)
    # Only the few that are left need to be decoded.
    others = others[~is_word[others]]
    others = others[_have(rows.take(others), np.arange(256) >= 128)]
    is_word[others] = [any(map(str.isalnum, each)) for each in store.spellings.take(others)]
    return is_word.take(store.word_spellings)


def _have(strings: Ragged, wanted: Array) -> Array:
    """Say of each string whether it has one of some bytes."""
    return np.bincount(strings.row_numbers(), wanted.take(strings.values), len(strings)) > 0
