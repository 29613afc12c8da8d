"""A user's texts, annotated and laid out as a token store is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.results import MAX_TEXT_CHARACTERS
from xgrasp.index.trees import Trees
from xgrasp.languages import Language
from xgrasp.languages.arcs import Role
from xgrasp.languages.tagset import WordClass
from xgrasp.settings import TextSettings

_BREAKS = ("\n\n", "\n\r\n", ".\n", ". ", "\n", " ")


@dataclass(frozen=True)
class Token:
    """A token, with its place in the text that has it."""

    owner: int
    """The number of that text."""
    start: int
    end: int
    written: str
    lemma: str
    tag: str


class Passage:
    """The sentences of some texts, with a boundary before and after each."""

    def __init__(self, texts: Sequence[str], language: Language, settings: TextSettings) -> None:
        self.language = language
        self.texts = texts
        self._sentences = [
            (owner, *span)
            for owner, text in enumerate(texts)
            for span in _sentence_spans(language, text)
        ]
        sentences = [texts[owner][at:end] for owner, at, end in self._sentences]
        tokens = language.analysis.analyze(sentences, settings)
        edges = tokens.sentences.offsets
        self.words: Array = np.insert(tokens.sentences.values + 1, edges, 0)
        self.chunks: Array = np.insert(tokens.chunks, edges, 0)
        self.word_tags: Array = np.insert(tokens.tags, 0, 0)
        self.spellings = ["", *map(str.lower, tokens.forms)]
        self.lemmas = ["", *map(str.lower, tokens.lemmas)]
        by_lemma = np.array(self.lemmas, np.dtypes.StringDType())
        roles = language.grammar.roles(
            self.word_tags, lambda lemma: (by_lemma == lemma).nonzero()[0]
        )
        assert tokens.arcs is not None
        self.trees = Trees(np.insert(tokens.arcs, edges, 0), roles[self.words])
        self._starts = np.insert(tokens.starts, edges, 0)
        self._boundaries = edges + np.arange(len(edges))

    def lemma(self, position: int) -> str:
        """Return the lower-cased lemma at a position."""
        return self.lemmas[int(self.words[position])]

    def spelling(self, position: int) -> str:
        """Return the lower-cased form at a position."""
        return self.spellings[int(self.words[position])]

    def tag(self, position: int) -> str:
        """Return the tag at a position."""
        return self.language.tagset.names[int(self.word_tags[self.words[position]])]

    def has(self, position: int, *classes: WordClass) -> bool:
        """Say whether the word at a position is of any of some classes."""
        return self.language.tagset.has(self.tag(position), *classes)

    def plays(self, position: int, role: Role) -> bool:
        """Say whether the word at a position can have a role in a relation."""
        return bool(self.trees.roles.item(position) & role)

    def sentence_of(self, positions: Array) -> Array:
        """Return the number of each position's sentence."""
        return np.asarray(self._boundaries.searchsorted(positions) - 1)

    def sentence_sums(self, word_values: Array) -> Array:
        """Add up a number for each word over each sentence. The boundary's must be 0."""
        return np.diff(word_values[self.words].cumsum()[self._boundaries])

    def token(self, position: int) -> Token:
        """Return the token at a position that is no boundary."""
        owner, offset, end = self._sentences[self._boundaries.searchsorted(position) - 1]
        start = offset + int(self._starts[position])
        if self.words[position + 1]:
            end = offset + int(self._starts[position + 1])
        written = self.texts[owner][start:end].rstrip()
        lemma, tag = self.lemma(position), self.tag(position)
        return Token(owner, start, start + len(written), written, lemma, tag)


def _sentence_spans(language: Language, text: str) -> Iterator[tuple[int, int]]:
    """Find the sentences in the text again; splitting has changed only their white space."""
    end = 0
    for sentence in language.sentences.split(text):
        pieces = sentence.split()
        start = text.index(pieces[0], end)
        for piece in pieces:
            end = text.index(piece, end) + len(piece)
        yield start, end


def parts_of(text: str) -> Iterator[tuple[int, str]]:
    """Cut a text into parts that are short enough to check, and yield each with its start."""
    start = 0
    while len(text) - start > MAX_TEXT_CHARACTERS:
        limit = start + MAX_TEXT_CHARACTERS
        cuts = (text.rfind(mark, start + MAX_TEXT_CHARACTERS // 2, limit) for mark in _BREAKS)
        end = next((cut + 1 for cut in cuts if cut >= 0), limit)
        yield start, text[start:end]
        start = end
    yield start, text[start:]
