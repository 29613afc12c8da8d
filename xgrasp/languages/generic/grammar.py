"""Finds the arcs between a language's tokens, and says which words can stand in a relation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.languages.arcs import Role, labels_in
from xgrasp.languages.parts import Part
from xgrasp.languages.tagset import WordClass

if TYPE_CHECKING:
    from xgrasp.languages.generic.parser import Parser
    from xgrasp.languages.tokens import Tokens

_CLASSES: dict[Role, tuple[WordClass, ...]] = {
    Role.VERB: ("verb",),
    Role.NOUN: ("noun",),
    Role.ADJECTIVE: ("adjective",),
    Role.ADVERB: ("adverb",),
    Role.PREPOSITION: ("preposition",),
    Role.PARTICLE: ("particle",),
    Role.MEASURE: ("measure",),
    Role.INFINITIVE_MARKER: ("infinitive marker",),
    Role.AMOUNT: ("number",),
}
# The coarse classes that the parser sees. It expects punctuation first, and then verbs.
_PARSER_CLASSES: tuple[tuple[WordClass, ...], ...] = (
    ("punctuation",),
    ("verb", "modal"),
    ("noun", "name", "pronoun"),
    ("adjective",),
    ("adverb",),
)


class Grammar(Part):
    """Has no parser, so that text keeps only the arcs that its file gives."""

    weights: ClassVar[Path | None] = None
    """What `scripts/parser_training.py` made for the language."""
    relations: ClassVar[dict[str, str]] = {}
    """Those of `store.collocations.RELATIONS` that it has, each with how its pairs are written."""
    has_chunks: ClassVar[bool] = False
    """Whether its analysis also marks noun, verb and prepositional phrases."""
    fuses_words: ClassVar[bool] = False
    """Whether a token may hold two words; see `bare_measure` and `cuts_before_noun`."""
    with_role: ClassVar[dict[Role, str]] = {}
    """Lemmas that have a role whatever their tag."""
    without_role: ClassVar[dict[Role, str]] = {}
    """Lemmas that lack a role in spite of their tag, as they would be no use as collocates."""

    def complete(self, tokens: "Tokens") -> "Tokens":
        """Parse tagged tokens. A sentence keeps its own arcs if each has a label that we know."""
        own = tokens.arcs
        if self.weights is None or (own is not None and labels_in(own).all()):
            return tokens
        sentences = tokens.sentences
        arcs = self.parse(sentences, tokens.lemmas, tokens.tags)
        if own is not None:
            is_whole = np.diff(offsets_of(labels_in(own) == 0)[sentences.offsets]) == 0
            arcs = np.where(np.repeat(is_whole, sentences.lengths), own, arcs)
        return replace(tokens, arcs=arcs)

    def parse(self, sentences: Ragged, lemmas: Sequence[str], tags: Array) -> Array:
        """Return each token's arc, given its index in `lemmas` and `tags`. This imports numba."""
        if self.weights is None:
            return np.zeros(len(sentences.values), np.uint16)
        return self._parser.parse(sentences, self.parser_words(lemmas, tags))

    def parser_words(self, lemmas: Sequence[str], tags: Array) -> Array:
        """Return words as the parser reads them."""
        from xgrasp.languages.generic.parser import describe_words

        tagset = self.language.tagset
        classes = np.arange(len(tagset.names)) + len(_PARSER_CLASSES)
        for number, names in enumerate(_PARSER_CLASSES):
            classes[tagset.mask(*names)] = number
        return describe_words(lemmas, tags, classes[tags])

    def roles(self, tags: Array, words_of: Callable[[str], Array]) -> Array:
        """Return each word's `Role` bits, given its tag and a way to find a lemma's words."""
        tagset = self.language.tagset
        by_tag = np.zeros(len(tagset.names), np.uint16)
        for role, classes in _CLASSES.items():
            by_tag[tagset.mask(*classes)] |= role.value
        roles = by_tag.take(tags)
        for role, lemmas in self.with_role.items():
            roles[np.concatenate([*map(words_of, lemmas.split())])] |= role.value
        for role, lemmas in self.without_role.items():
            roles[np.concatenate([*map(words_of, lemmas.split())])] &= ~np.uint16(role.value)
        return roles

    def bare_measure(self, lemma: str) -> str:
        """Return the measure word in a token that may hold a number as well."""
        return lemma

    def cuts_before_noun(self, lemma: str) -> Iterator[tuple[str, str]]:
        """Yield each way in which a token might be a short word and a noun."""
        return iter(())

    @cached_property
    def _parser(self) -> "Parser":
        from xgrasp.languages.generic.parser import Parser

        assert self.weights is not None
        return Parser.load(self.weights)
