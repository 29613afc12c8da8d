"""Reads a search pattern into the matcher's steps."""

import math
import re
from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from xgrasp.errors import QueryError
from xgrasp.grasp.notation import ABBREVIATIONS, WRITTEN_TAGS
from xgrasp.grasp.noun_classes import CLASS_NAMES
from xgrasp.index.slots import Slot, any_slot, lemma_slot, spelling_slot, tag_slot, word_slot
from xgrasp.index.words import query_tokens
from xgrasp.languages.english.tagset import NOUNS
from xgrasp.store.tokens import TokenStore

SimilarWords = Callable[[str], Sequence[str]]

A_FEW = 3
"""The most words that `*` stands for."""
MAX_VARIANTS = 256
"""The most ways to choose the lengths of a pattern's `*` and `?` items."""
MAX_SIMILAR = 5
"""The most `~word` items, each of which is a thesaurus query."""

_ITEM = re.compile(r"(?:\\.|\S)+", re.DOTALL)
_CHOICE = re.compile(r"(?:^|/)((?:\\.|[^/])*)", re.DOTALL)
_WORD = r'(?:\\.|[^\\()\[\]"])+'
_ATOM = re.compile(
    rf'"(?P<exact>{_WORD})"|~(?P<similar>{_WORD})|(?P<word>{_WORD})'
    rf"|(?P<tag>[A-Z]+\$?)(?:\((?P<lemma>{_WORD})\)|\[(?P<noun_class>\w+)\])",
    re.DOTALL,
)


class Item(NamedTuple):
    """A step of the matcher, and what `search` must know about it."""

    slot: Slot
    least: int = 1
    most: int = 1
    noun_class: int | None = None
    open: bool = False
    """Whether it is a tag, which an instance of the pattern fills with a word."""


def parse(store: TokenStore, pattern: str, proximity: int, similar: SimilarWords) -> list[Item]:
    """Return the items of a pattern, or say what is wrong with it."""
    written = _ITEM.findall(pattern)
    if all(text in ("_", "*", "~") or _is_optional(text) for text in written):
        raise QueryError("a search needs a word, class or tag that is not optional")
    lengths = [A_FEW + 1 if text == "*" else 1 + _is_optional(text) for text in written]
    if math.prod(lengths) > MAX_VARIANTS:
        raise QueryError(f"the pattern has over {MAX_VARIANTS} variants; use fewer `*` and `?`")
    choices = [choice for text in written for choice in _CHOICE.findall(text.removeprefix("?"))]
    if sum(choice.startswith("~") and choice != "~" for choice in choices) > MAX_SIMILAR:
        raise QueryError(f"the pattern asks for words similar to more than {MAX_SIMILAR} words")
    gaps = {"_": (1, 1), "*": (0, A_FEW), "~": (1, proximity - 1)}
    reader = _Reader(store, similar)
    items = []
    for text in written:
        items += [Item(any_slot(store), *gaps[text])] if text in gaps else reader.items(text)
    return items


def _is_optional(text: str) -> bool:
    return text.startswith("?") and text != "?"


class _Reader:
    def __init__(self, store: TokenStore, similar: SimilarWords) -> None:
        self._store = store
        self._similar = similar

    def items(self, text: str) -> list[Item]:
        """Read what stands between two spaces."""
        optional = _is_optional(text)
        choices = [self._choice(choice, text) for choice in _CHOICE.findall(text[optional:])]
        if len(choices) == 1 and not optional:
            return choices[0]
        if any(len(items) != 1 or items[0].noun_class is not None for items in choices):
            raise QueryError(f"in `{text}`: `?` and `/` take single tokens, and no noun class")
        return [Item(reduce(or_, (items[0].slot for items in choices)), least=int(not optional))]

    def _choice(self, text: str, whole: str) -> list[Item]:
        store = self._store
        if text in WRITTEN_TAGS:
            return [Item(tag_slot(store, WRITTEN_TAGS[text]), open=True)]
        if text in ABBREVIATIONS:
            return [Item(tag_slot(store, *ABBREVIATIONS[text]), open=True)]
        atom = _ATOM.fullmatch(text)
        if atom is None or text in ("_", "*", "~") or _is_optional(text):
            raise QueryError(
                f'cannot read `{whole}`; write a word, "form", ~word, class, TAG, TAG(word) or '
                "NN[CLASS], and a backslash before a sign that is meant literally"
            )
        if atom["tag"]:
            return [self._tagged(atom, whole)]
        word = _unescaped(atom["word"] or atom["exact"] or atom["similar"])
        if atom["similar"]:
            slots = (word_slot(store, each) for each in (word, *self._similar(word)))
            return [Item(reduce(or_, slots))]
        slot_for = spelling_slot if atom["exact"] else word_slot
        # A backslash marks a token that is meant as it stands, if the corpus has it.
        is_literal = "\\" in text and slot_for(store, word).count
        tokens = [word] if is_literal else query_tokens(store, word) or [word]
        return [Item(slot_for(store, token)) for token in tokens]

    def _tagged(self, atom: re.Match[str], whole: str) -> Item:
        store, tag = self._store, atom["tag"]
        if tag not in WRITTEN_TAGS:
            raise QueryError(f"in `{whole}`: {tag} is not a Penn tag")
        if atom["lemma"]:
            word = _unescaped(atom["lemma"])
            tagged = tag_slot(store, WRITTEN_TAGS[tag])
            slot = lemma_slot(store, [store.lemma_id(word.lower())]) & tagged
            return Item(slot if slot.count else spelling_slot(store, word) & tagged, open=True)
        if tag not in NOUNS or atom["noun_class"] not in CLASS_NAMES:
            raise QueryError(f"in `{whole}`: NN and NNS take one of {', '.join(CLASS_NAMES)}")
        return Item(
            tag_slot(store, tag), noun_class=CLASS_NAMES.index(atom["noun_class"]), open=True
        )


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL)
