"""Reads a search pattern into the matcher's steps."""

import math
import re
from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, cast

from xgrasp.errors import QueryError
from xgrasp.grasp.notation import ABBREVIATIONS, notation_of
from xgrasp.grasp.search.globs import glob_slot
from xgrasp.index.matcher import Step, in_order
from xgrasp.index.phrases import A_FEW, combined, placeholder_readings, word_readings
from xgrasp.index.slots import Slot, any_slot, lemma_slot, spelling_slot, tag_slot, word_slot
from xgrasp.store.snapshot import needs_upgrade
from xgrasp.store.tokens import TokenStore

SimilarWords = Callable[[str], Sequence[str]]

MAX_VARIANTS = 256
"""The most ways to choose the lengths of a pattern's `*` and `?` items, and to read its words."""
MAX_SIMILAR = 5
"""The most `~word` items, each of which is a thesaurus query."""

_WILDCARDS = ("_", "*", "~")
_KEYBOARD_SIGNS = str.maketrans("？～〜／“”＂＊＿", '?~~/"""*_')
_ESCAPED_OR_NOT = re.compile(r"(\\.)|[^\\]+", re.DOTALL)
_PHRASE = r'"(?:\\.|[^\\"\s])(?:\\.|[^\\"])*"'
_ITEM = re.compile(rf"(?:(?<![^\s?/]){_PHRASE}(?![^\s/])|\\.|\S)+", re.DOTALL)
_CHOICE = re.compile(rf"(?:^|/)({_PHRASE}(?![^/])|(?:\\.|[^/])*)", re.DOTALL)
_GLOB = re.compile(r'(?=.*[^\W_])(?=.*(?:\*|\?\w))[^\\()\[\]"~]+')
"""Has letters and a wildcard. The `?` at the end of "why?" is none."""
_UNSPACED_SIGN = re.compile(r"(?<=[^\0-\x7f])[~_]+(?=[^\0-\x7f])")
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


Readings = list[list[Item]]
"""The runs of items that a pattern may be. Most have one, but a text may cut a word in two ways."""


def parse(store: TokenStore, pattern: str, proximity: int, similar: SimilarWords) -> Readings:
    """Return the readings of a pattern, or say what is wrong with it."""
    written = items_of(store.language.spelling.respaced(pattern))
    lengths = math.prod(A_FEW + 1 if text == "*" else 1 + _is_optional(text) for text in written)
    if all(text in _WILDCARDS or _is_optional(text) for text in written):
        raise QueryError("all-optional", "a search needs a word, class or tag that is not optional")
    _check_variants(lengths)
    choices = [choice for text in written for choice in _CHOICE.findall(text.removeprefix("?"))]
    if sum(choice.startswith("~") and choice != "~" for choice in choices) > MAX_SIMILAR:
        raise QueryError(
            "many-similar",
            "the pattern asks for words similar to more than {limit} words",
            limit=MAX_SIMILAR,
        )
    gaps = {"_": (1, 1), "*": (0, A_FEW), "~": (1, proximity - 1)}
    reader = _Reader(store, similar)
    readings = [
        [[Item(any_slot(store), *gaps[text])]]
        if text in gaps
        else _items(placeholder_readings(store, written, index)) or reader.read(text)
        for index, text in enumerate(written)
    ]
    _check_variants(lengths * math.prod(map(len, readings)))
    return combined(readings)


def items_of(pattern: str) -> list[str]:
    """Cut a pattern into its items, with the signs of a Chinese keyboard as those of ASCII."""
    pattern = _ESCAPED_OR_NOT.sub(lambda m: m[1] or m[0].translate(_KEYBOARD_SIGNS), pattern)
    # Chinese is typed without spaces, also around a gap: 扮演～角色.
    return _ITEM.findall(_UNSPACED_SIGN.sub(lambda signs: f" {' '.join(signs[0])} ", pattern))


def _check_variants(count: int) -> None:
    if count > MAX_VARIANTS:
        raise QueryError(
            "many-variants",
            "the pattern has over {limit} variants; use fewer `*` and `?`",
            limit=MAX_VARIANTS,
        )


def _is_optional(text: str) -> bool:
    return text.startswith("?") and text != "?"


def _items(readings: list[list[Step]]) -> Readings:
    return [
        [Item(cast(Slot, slot), least, most) for slot, least, most in each] for each in readings
    ]


class _Reader:
    def __init__(self, store: TokenStore, similar: SimilarWords) -> None:
        self._store = store
        self._similar = similar
        self._notation = notation_of(store.language)

    def read(self, text: str) -> Readings:
        """Read what stands between two spaces; as plain text, if it is no item but does occur."""
        try:
            return self._choices(text)
        except QueryError:
            literal = word_readings(self._store, text, word_slot)
            if not any(in_order(self._store, steps) for steps in literal):
                raise
            return _items(literal)

    def _choices(self, text: str) -> Readings:
        optional = _is_optional(text)
        choices = _CHOICE.findall(text[optional:])
        readings = [items for choice in choices for items in self._choice(choice, text)]
        if len(choices) == 1 and not optional:
            return readings
        # Choices of one plain token share a slot, and so one pass of the matcher.
        plain = [items for items in readings if len(items) == 1 and items[0].noun_class is None]
        others = [items for items in readings if len(items) > 1 or items[0].noun_class is not None]
        if not plain:
            return [*others, []] if optional else others
        return [[Item(reduce(or_, (each[0].slot for each in plain)), int(not optional))], *others]

    def _choice(self, text: str, whole: str) -> Readings:
        store, tags = self._store, self._notation.tags
        if text in tags:
            return [[Item(tag_slot(store, tags[text]), open=True)]]
        if text in ABBREVIATIONS:
            if store.lacks_tags:
                raise needs_upgrade("word classes for this language")
            slot = tag_slot(store, *store.language.tagset.tags(*ABBREVIATIONS[text]))
            return [[Item(slot, open=True)]]
        if _GLOB.fullmatch(text) and not _is_optional(text):
            return self._glob(text)
        atom = _ATOM.fullmatch(text)
        if atom is None or text in _WILDCARDS or _is_optional(text):
            raise QueryError(
                "unreadable-item",
                'cannot read `{item}`; write a word, "form", ~word, class, TAG, TAG(word) or '
                "NN[CLASS], and a backslash before a sign that is meant literally",
                item=whole,
            )
        if atom["tag"]:
            return [[self._tagged(atom, whole)]]
        word = _unescaped(atom["word"] or atom["exact"] or atom["similar"])
        if not word.strip():
            return [[Item(spelling_slot(store, word))]]
        if atom["similar"]:
            slots = (word_slot(store, each) for each in (word, *self._similar(word)))
            return [[Item(reduce(or_, slots))]]
        slot_for = spelling_slot if atom["exact"] else word_slot
        # A backslash marks a token that is meant as it stands, if the corpus has it.
        if "\\" in text and (slot := slot_for(store, word)).count:
            return [[Item(slot)]]
        return _items(combined([word_readings(store, each, slot_for) for each in word.split()]))

    def _glob(self, text: str) -> Readings:
        """Read parts of a word. Without spaces, a `*` may also stand between two words."""
        store, sides = self._store, text.split("*")
        readings = [[Item(glob_slot(store, text))]]
        if not store.language.is_spaced and len(sides) == 2 and all(map(str.isalpha, sides)):
            left, right = (word_readings(store, side, word_slot) for side in sides)
            readings += _items(combined([left, [[Step(any_slot(store), 0, A_FEW)]], right]))
        return readings

    def _tagged(self, atom: re.Match[str], whole: str) -> Item:
        store, name, classes = self._store, atom["tag"], self._notation.noun_classes
        if name not in self._notation.tags:
            raise QueryError("unknown-tag", "in `{item}`: {tag} is not a tag", item=whole, tag=name)
        tag = self._notation.tags[name]
        tagged = tag_slot(store, tag)
        if atom["lemma"]:
            word = _unescaped(atom["lemma"])
            slot = lemma_slot(store, [store.lemma_id(store.language.fold(word))]) & tagged
            return Item(slot if slot.count else spelling_slot(store, word) & tagged, open=True)
        if not store.language.tagset.has(tag, "noun") or atom["noun_class"] not in classes:
            raise QueryError(
                "unknown-class",
                "in `{item}`: the tags of nouns take one of {classes}",
                item=whole,
                classes=", ".join(classes),
            )
        return Item(tagged, noun_class=classes.index(atom["noun_class"]), open=True)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL)
