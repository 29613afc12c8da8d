"""The words of a text as a citation needs them, and the ways in which the text writes a phrase."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.sampling import evenly, scale_of
from xgrasp.index.words import query_tokens, shown_form
from xgrasp.languages.tagset import WordClass
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.roles import ARTICLE, BREAK, OTHER, POSSESSIVE, reads_tags

_INFLECTIONS: tuple[WordClass, ...] = ("base verb", "finite", "gerund", "participle", "plural")
_REMEMBERED_WORDS, _REMEMBERED_PHRASES = 1 << 15, 1 << 12
_MOST_ANCHORS = 3000
_HITS_TO_READ, _WORDINGS = 24, 8


class Word(NamedTuple):
    """A word of a citation."""

    text: str
    lemma: str
    role: int
    inflection: str | None = None
    is_optional: bool = False
    """Whether a phrase is the same without it, as it is without an article."""

    @property
    def is_participle(self) -> bool:
        """Whether it ends in "-ing" or is a past participle."""
        return self.inflection in ("gerund", "participle")


GAP = Word("…", "…", BREAK)
Wording = tuple[Word, ...]


class Sightings(NamedTuple):
    """How often a text has a phrase, and some of its wordings, as rows of words with shares."""

    total: float
    shares: dict[tuple[int, ...], float]
    neighbours: tuple[list[int], list[int]] = [], []
    """The words before and after some of its uses."""
    spans: list[tuple[int, int]] = []  # noqa: RUF012
    """The first and last position of those."""


UNSEEN = Sightings(0, {})


class Text:
    """A token store, with the role of each of its words."""

    def __init__(self, store: TokenStore, roles: Array) -> None:
        self.store, self.roles, self.language = store, roles, store.language
        self._fillers = (*self.language.usage.owners, *self.language.placeholders)
        self.word = lru_cache(_REMEMBERED_WORDS)(self._word)
        """Describes a word of the store."""
        self.sightings = lru_cache(_REMEMBERED_PHRASES)(self._search)
        """Looks for some lemmas in a row, with at most an optional word between any two."""

    def read(self, phrase: str) -> Wording:
        """Return the words of a phrase from elsewhere, each in its commonest reading here."""
        tokens = phrase.split()
        if self.language.is_spaced and not all(map(str.isalpha, tokens)):
            fillers = (*self._fillers, GAP.text)
            cuts = (
                [each] if each in fillers else query_tokens(self.store, each) for each in tokens
            )
            tokens = [token for cut in cuts for token in cut]
        return tuple(map(self._reading, tokens))

    def wordings(self, lemmas: tuple[str, ...]) -> dict[Wording, float]:
        """Return the share of each common wording of some lemmas in a row, commonest first."""
        found: dict[Wording, float] = {}
        for row, share in self.sightings(lemmas).shares.items():
            wording = tuple(map(self.word, row))
            found[wording] = found.get(wording, 0) + share
        return found

    def in_usual_case(self, words: Wording) -> Wording:
        """Undo the capitals of words from a title, unless they are a name such as "World Bank"."""
        if len(words) > 1 and not any(word.role >= OTHER and word.text.islower() for word in words):
            return words
        return tuple(
            word._replace(text=self._usual(word.text)) if word.text.istitle() else word
            for word in words
        )

    def written(self, words: Sequence[Word]) -> str:
        """Return some words as running text."""
        return self.language.join([word.text for word in words])

    def _reading(self, token: str) -> Word:
        if token in self._fillers:
            return Word(token, token, POSSESSIVE, is_optional=True)
        if not len(words := self.store.words_spelled(token)):
            return Word(token, token.lower(), OTHER if token[0].isalnum() else BREAK)
        return self.word(words.item(self.store.word_counts[words].argmax()))._replace(text=token)

    def _word(self, word: int) -> Word:
        store, tagset = self.store, self.language.tagset
        text, tag = (
            store.forms[store.word_forms.item(word)],
            tagset.names[store.word_tags.item(word)],
        )
        if text != text.lower():
            # An adjective such as "Armenian" is never seen without its capital.
            is_proper = tagset.has(tag, "adjective") and not store.forms.find(text.lower())
            is_known = reads_tags(store) and not is_proper
            text = shown_form(store, word) if is_known else self._usual(text)
        lemma, role = store.lemmas[store.word_lemmas.item(word)], self.roles.item(word)
        return Word(text, lemma, role, self._inflections.get(tag), self.is_optional.item(word))

    @cached_property
    def _inflections(self) -> dict[str, WordClass | None]:
        tagset = self.language.tagset
        tags = tagset.tags(*_INFLECTIONS) if reads_tags(self.store) else ()
        return {tag: tagset.class_of(tag, *_INFLECTIONS) for tag in tags}

    def _usual(self, spelling: str) -> str:
        store, words = self.store, self.store.words_spelled(spelling)
        if not len(words):
            return spelling
        return store.forms[store.word_forms.item(words.item(store.word_counts[words].argmax()))]

    @cached_property
    def is_optional(self) -> Array:
        """Whether a phrase is the same without each word."""
        table: Array = (self.roles == ARTICLE) | (self.roles == POSSESSIVE)
        for marker in self.language.citing.markers:
            table[self.store.words_spelled(marker)] = True
        return table

    def _search(self, lemmas: tuple[str, ...]) -> Sightings:
        # A query searches dozens of times, and the general matcher takes several times as long.
        store, wanted = self.store, list(map(self.store.lemma_id, lemmas))
        postings = [store.postings[lemma] for lemma in wanted]
        if not (rarest := min(map(len, postings), default=0)):
            return UNSEEN
        if len(wanted) == 1:
            words = store.lemma_words[wanted[0]][:_WORDINGS]
            shares = (store.word_counts[words] / rarest).tolist()
            return Sightings(rarest, dict(zip(zip(words.tolist()), shares, strict=True)))
        anchor = list(map(len, postings)).index(rarest)
        near = far = evenly(postings[anchor], _MOST_ANCHORS).astype(np.int64)
        for step, others in ((1, wanted[anchor + 1 :]), (-1, wanted[:anchor][::-1])):
            near, far = far, near
            for lemma in others:
                near, fits = self._next(near, step, lemma)
                near, far = near.compress(fits), far.compress(fits)
                if not len(near):
                    return UNSEEN
        firsts, lasts = (evenly(each, _HITS_TO_READ).tolist() for each in (near, far))
        spans = list(zip(firsts, lasts, strict=True))
        rows = [store.words[first - 1 : last + 2].tolist() for first, last in spans]
        counts = Counter(tuple(row[1:-1]) for row in rows)
        commonest = {row: n / counts.total() for row, n in counts.most_common(_WORDINGS)}
        neighbours = [row[0] for row in rows], [row[-1] for row in rows]
        return Sightings(len(near) * scale_of(rarest, _MOST_ANCHORS), commonest, neighbours, spans)

    def _next(self, positions: Array, step: int, lemma: int) -> tuple[Array, Array]:
        """Step on, past an optional word, and say which positions then have a lemma."""
        words, lemmas = self.store.words, self.store.word_lemmas
        positions = positions + step
        found = words.take(positions, mode="clip")
        fits = lemmas.take(found) == lemma
        passed = (self.is_optional.take(found) > fits).nonzero()[0]
        positions[passed] += step
        fits[passed] = lemmas.take(words.take(positions.take(passed), mode="clip")) == lemma
        return positions, fits
