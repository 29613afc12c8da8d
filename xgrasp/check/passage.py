"""Some sentences of a user's texts, annotated and laid out as a token store is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.check.markup import prose_of
from xgrasp.check.reference import Reference
from xgrasp.index.equivalents import frequencies
from xgrasp.index.matcher import words_at
from xgrasp.index.trees import Trees
from xgrasp.languages import Language
from xgrasp.languages.arcs import Role
from xgrasp.languages.tagset import CHUNK_IDS, WordClass
from xgrasp.languages.tokens import Tokens
from xgrasp.settings import TextSettings

_RARE_SHARES = 1e-7, 2e-5
"""A word that is rarer still is most likely misspelt."""
_REACH = 4
"""Short, so that a longer sentence is judged as a short one is."""


class Sentence(NamedTuple):
    """A sentence without its markup, and its place in the text that has it."""

    owner: int
    """The number of that text."""
    start: int
    prose: str


class Token(NamedTuple):
    """A token, with its place in the text that has it."""

    owner: int
    start: int
    end: int
    written: str


def sentences_of(language: Language, texts: Sequence[str]) -> Iterator[Sentence]:
    """Split texts, and find the sentences again; splitting has changed only their white space."""
    for owner, text in enumerate(map(prose_of, texts)):
        end = 0
        for sentence in language.sentences.split(text):
            pieces = sentence.split()
            start = text.index(pieces[0], end)
            for piece in pieces:
                end = text.index(piece, end) + len(piece)
            yield Sentence(owner, start, text[start:end])


def _cut(language: Language, texts: list[str]) -> Tokens:
    """Cut sentences as queries are cut, since the build's tokenizer is slow to load."""
    rows = list(map(language.query.placed_tokens, texts))
    numbers: dict[str, int] = {}
    words = [numbers.setdefault(form, len(numbers)) for row in rows for form in row.values()]
    sentences = Ragged(np.array(words, np.int32), offsets_of([len(row) for row in rows]))
    starts = np.array([start for row in rows for start in row], np.int64)
    return Tokens.untagged(texts, sentences, starts, list(numbers))


class Passage:
    """Sentences with a boundary before and after each."""

    def __init__(
        self, sentences: Sequence[Sentence], language: Language, settings: TextSettings
    ) -> None:
        self.language = language
        self._sentences = sentences
        tokens = language.analysis.annotate(_cut(language, [s.prose for s in sentences]), settings)
        edges = tokens.sentences.offsets
        self.words: Array = np.insert(tokens.sentences.values + 1, edges, 0)
        self.chunks: Array = np.insert(tokens.chunks, edges, 0)
        self.word_tags: Array = np.insert(tokens.tags, 0, 0)
        self.forms = ["", *tokens.forms]
        self.lemmas = ["", *map(str.lower, tokens.lemmas)]
        by_lemma = np.array(self.lemmas, np.dtypes.StringDType())
        roles = language.grammar.roles(
            self.word_tags, lambda lemma: (by_lemma == lemma).nonzero()[0]
        )
        assert tokens.arcs is not None
        self.arcs: Array = np.insert(tokens.arcs, edges, 0)
        self.trees = Trees(self.arcs, roles[self.words])
        self._starts = np.insert(tokens.starts, edges, 0)
        self._boundaries = edges + np.arange(len(edges))

    def lemma(self, position: int) -> str:
        """Return the lower-cased lemma at a position."""
        return self.lemmas[int(self.words[position])]

    def lemmas_at(self, positions: Array) -> list[str]:
        """Return the lower-cased lemma at each position."""
        return [self.lemmas[word] for word in self.words[positions].tolist()]

    def tag(self, position: int) -> str:
        """Return the tag at a position."""
        return self.language.tagset.names[int(self.word_tags[self.words[position]])]

    def have(self, positions: Array, *classes: WordClass) -> Array:
        """Say of each position whether its word is of any of some classes."""
        tags = self.word_tags.take(words_at(self.words, positions, 0))
        return self.language.tagset.mask(*classes).take(tags)

    def are(self, positions: Array, lemmas: Sequence[str]) -> Array:
        """Say of each position whether it has one of some lemmas."""
        return np.array([lemma in lemmas for lemma in self.lemmas_at(positions)], np.bool_)

    def follow(self, positions: Array, *classes: WordClass) -> Array:
        """Say of each position whether a word of some classes comes before it in its sentence."""
        sums = self.have(np.arange(len(self.words)), *classes).cumsum()
        starts = self._boundaries[self._boundaries.searchsorted(positions, "right") - 1]
        return np.asarray(sums[positions] > sums[starts])

    def are_capitalized(self, positions: Array) -> Array:
        """Say of each position whether it has a capital that does not start the sentence."""
        capitals = [self.forms[word][:1].isupper() for word in self.words[positions].tolist()]
        return np.asarray(capitals & (self.words[positions - 1] > 0))

    def adjacent_objects(self) -> tuple[Array, Array]:
        """Return the verbs that a noun phrase follows, and its noun, unless that has other work."""
        trees, inside = self.trees, self.chunks == CHUNK_IDS["I-NP"]
        starts = (self.chunks == CHUNK_IDS["B-NP"]).nonzero()[0]
        outside = (~inside).nonzero()[0]
        verbs, heads = starts - 1, outside[outside.searchsorted(starts, "right")] - 1
        # In "make him a question", the first phrase is the receiver.
        is_second = self.have(verbs, "pronoun")
        verbs = verbs - is_second
        kept = trees.have(verbs, Role.VERB) & trees.have(heads, Role.NOUN)
        kept &= ~trees.have(heads, Role.INDEFINITE) & ~self.have(heads + 1, "verb", "modal")
        # In "give the boy a book" and "sleep all night", the noun is no object.
        kept &= ~trees.are(heads, "iobj", "obl:unmarked", "nsubj", "nsubj:pass")
        return verbs[kept], heads[kept]

    def ornaments(self, reference: Reference) -> Array:
        """Count the names, numbers, marks and rare words near each position, in its sentence."""
        uses = frequencies(reference.store, reference.lemma_ids(self.lemmas))
        shares = uses / (reference.store.token_count + 1)
        mask = self.language.tagset.mask
        is_marked = mask("name", "number", "punctuation") & ~mask("comma", "full stop")
        is_rare = (shares > _RARE_SHARES[0]) & (shares < _RARE_SHARES[1])
        sums = (is_marked[self.word_tags] | is_rare)[self.words].cumsum()
        everywhere = np.arange(len(sums))
        sentences = self._boundaries.searchsorted(everywhere)
        ends = np.minimum(everywhere + _REACH, self._boundaries[sentences])
        starts = np.maximum(everywhere - _REACH, self._boundaries[(sentences - 1).clip(min=0)])
        return np.asarray((sums[ends] - sums[starts]) / 2)

    def token(self, position: int) -> Token:
        """Return the token at a position that is no boundary."""
        owner, offset, prose = self._sentences[int(self._boundaries.searchsorted(position)) - 1]
        start = int(self._starts[position])
        end = int(self._starts[position + 1]) if self.words[position + 1] else len(prose)
        written = prose[start:end].rstrip()
        return Token(owner, offset + start, offset + start + len(written), written)
