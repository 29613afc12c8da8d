"""How well a word or phrase fits a sentence: score 4's idea, with every context word."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.documents import document_starts
from xgrasp.index.words import query_tokens
from xgrasp.pmi.terms import Term, occurrences
from xgrasp.store.tokens import TokenStore
from xgrasp.thesaurus.pivoting import Pivot
from xgrasp.thesaurus.profiles import Profile, pooled
from xgrasp.thesaurus.spaces import Spaces
from xgrasp.thesaurus.term_reader import TermReader

_GAP = r"\[[^\[\]]*\]|_{2,}"
_SAMPLE = 3000
_WINDOW = 10
_CLOSE = 4
_SMOOTHING = 0.5
_SENSE_SAMPLE, _SENSE_SMOOTHING = 1500, 0.002
_MOST_RESEMBLANCE = 6
"""No single sentence, however alike, outweighs more than e to this power of the others."""

# The weights were fitted to half of the questions made from SemEval-2007, and then rounded.
_PLACE_WEIGHTS = {-2: 0.3, -1: 0.15, 1: 0.4, 2: 0.25}
_CLOSE_WEIGHT = 0.45
_WINDOW_WEIGHT = 0.6
_TOPIC_WEIGHT = 2.5
_RESEMBLANCE_WEIGHT = 0.25


class _Clue(NamedTuple):
    """A lemma of the sentence, and the offsets from a candidate at which it is looked for."""

    lemma: str
    offsets: range
    weight: float


class Context:
    """A sentence, less the place that has [brackets], ___, an untranslated word or `problem`."""

    def __init__(self, reader: TermReader, sentence: str, problem: str = "") -> None:
        self._reader = reader
        self._spaces = Spaces(reader.corpus) if "vectors" in reader.corpus.parts else None
        sides = self._sides(sentence, problem)
        self._has_gap = sides is not None
        before, after = sides or ([], self._tokens(sentence))
        self._words = dict([*enumerate(before, -len(before)), *enumerate(after, 1)])

    def content_words(self, excluded: Sequence[str] = ()) -> list[str]:
        """Return the sentence's content words, without any form of the words of `excluded`."""
        unwanted = {self._reader.lemma(word) for text in excluded for word in self._tokens(text)}
        return [
            word
            for word in dict.fromkeys(self._words.values())
            if self._reader.is_content(word) and self._reader.lemma(word) not in unwanted
        ]

    def fit(self, term: Term) -> float:
        """Return how much likelier than by chance the sentence's words are around a term."""
        clues = [clue for clue in self._clues if clue.lemma not in term.lemmas]
        counts = [_counts(store, term, clues) for store in self._reader.stores]
        seen, expected = np.sum(counts, axis=0) + _SMOOTHING
        fit = float(np.log(seen / expected) @ [clue.weight for clue in clues])
        if self._spaces:
            others = [lemma for lemma in self._content if lemma not in term.lemmas]
            topic = self._spaces.lsa(Term(tuple(others), None))
            fit += _TOPIC_WEIGHT * self._spaces.lsa(term).cosine(topic)
        return fit

    def resemblance(self, store: TokenStore, term: Term, starts: Array) -> Array:
        """Score some occurrences of a term by the words that they share with the sentence.

        Rare words and near ones count most. A sentence without a gap is like none.
        """
        around, scores = _around(store, term, starts), np.zeros(len(starts))
        for at, word in self._words.items() if self._has_gap else ():
            lemma = store.lemma_id(self._reader.lemma(word))
            if uses := len(store.postings[lemma]):
                surprise = math.log(store.token_count / uses)
                if at in _PLACE_WEIGHTS:
                    scores += surprise / abs(at) * (around[at + _WINDOW] == lemma)
                if self._reader.is_content(word):
                    scores += surprise / math.sqrt(abs(at)) * (around == lemma).any(axis=0)
        return _RESEMBLANCE_WEIGHT * scores

    @cached_property
    def _content(self) -> list[str]:
        return list(dict.fromkeys(map(self._reader.lemma, self.content_words())))

    @cached_property
    def _clues(self) -> list[_Clue]:
        # The words of a sentence are not independent, so their votes grow only with the root.
        clues = [
            _Clue(
                lemma, range(-_WINDOW, _WINDOW + 1), _WINDOW_WEIGHT / math.sqrt(len(self._content))
            )
            for lemma in self._content
        ]
        if not self._has_gap:
            return clues
        around = {at: word for at, word in self._words.items() if abs(at) <= _CLOSE}
        close = [at for at, word in around.items() if self._reader.is_content(word)]
        for at, word in around.items():
            lemma = self._reader.lemma(word)
            if at in _PLACE_WEIGHTS:
                clues.append(_Clue(lemma, range(at, at + 1), _PLACE_WEIGHTS[at]))
            if at in close:
                side = range(1, _CLOSE + 1) if at > 0 else range(-_CLOSE, 0)
                clues.append(_Clue(lemma, side, _CLOSE_WEIGHT / math.sqrt(len(close))))
        return clues

    def _sides(self, sentence: str, problem: str) -> tuple[list[str], list[str]] | None:
        """Return the tokens before the gap and those after it, if there is one."""
        gap = "|".join(filter(None, (_GAP, self._reader.language.semantics.untranslated)))
        if marked := re.search(gap, sentence):
            return self._tokens(sentence[: marked.start()]), self._tokens(sentence[marked.end() :])
        tokens = self._tokens(sentence)
        lemmas = [self._reader.lemma(token) for token in tokens]
        wanted = [self._reader.lemma(token) for token in self._tokens(problem)]
        for start in range(len(tokens)):
            if wanted and lemmas[start : start + len(wanted)] == wanted:
                return tokens[:start], tokens[start + len(wanted) :]
        return None

    def _tokens(self, text: str) -> list[str]:
        return list(map(self._reader.language.fold, query_tokens(self._reader.corpus.tokens, text)))


class Sense:
    """A term's translations, in general and with more weight for the sentences like a context."""

    def __init__(self, pivot: Pivot, context: Context, term: Term) -> None:
        starts = occurrences(pivot.side, term, _SENSE_SAMPLE)
        resemblance = context.resemblance(pivot.side, term, starts)
        weights = np.exp(np.minimum(resemblance, _MOST_RESEMBLANCE))
        rows, positions = pivot.links(term, starts)
        lemmas = pivot.foreign_lemmas(positions)
        self._usual, self._here = (
            pooled([Profile(lemmas, (each / each.sum()).take(rows))])
            for each in (np.ones(len(starts)), weights)
        )

    def fit(self, translations: Profile) -> float:
        """Return the log of how much likelier the context makes another word's translations."""
        here, usual = (each.projection(translations) for each in (self._here, self._usual))
        return math.log((here + _SENSE_SMOOTHING) / (usual + _SENSE_SMOOTHING))


def _around(store: TokenStore, term: Term, starts: Array) -> Array:
    """Return a row of lemmas for each place in the window; the term takes the middle one."""
    offsets = np.arange(-_WINDOW, _WINDOW + 1)
    positions = starts + (offsets + (offsets > 0) * (len(term.lemmas) - 1))[:, None]
    if len(store.document_names):
        # The next document is no context, and may lie outside the part that was asked for.
        edges = document_starts(store)
        following = edges.searchsorted(starts, "right")
        positions *= (positions >= edges.take(following - 1)) & (positions < edges.take(following))
    return store.word_lemmas.take(store.words.take(positions, mode="clip"))


def _counts(store: TokenStore, term: Term, clues: Sequence[_Clue]) -> Array:
    """Return a row of how often each clue is met around a term, and one of what chance gives."""
    around = _around(store, term, occurrences(store, term, _SAMPLE))
    counts = np.zeros((2, len(clues)))
    for column, clue in enumerate(clues):
        if lemma := store.lemmas.find(clue.lemma):
            places = around[clue.offsets.start + _WINDOW : clue.offsets.stop + _WINDOW]
            share = len(store.postings[lemma]) / (store.token_count + store.sentence_count)
            counts[:, column] = np.count_nonzero(places == lemma), places.size * share
    return counts
