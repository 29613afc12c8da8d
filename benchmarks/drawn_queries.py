"""Queries for every feature, drawn at random from a model's own text."""

import random
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from xgrasp.languages import get_language
from xgrasp.languages.tagset import PARTS_OF_SPEECH
from xgrasp.store.snapshot import Corpus, Snapshot
from xgrasp.store.tokens import TokenStore

BANDS = ("common", "middle", "rare")
CHECKED_WORDS = 100

_CHECK_TARGET = 20
"""Milliseconds for `CHECKED_WORDS`, at 5,000 words a second."""
_BAND_EDGES = (0, 0.55, 0.8, 1)
"""Powers of the number of words: of 60,000, the first 400 are common and the last 53,000 rare."""
_LEAST_COUNT = 3
_COMMONEST = 10
_CONTEXT_CHARACTERS = 300
_CHOICES = 4
_IS_CONTENT_TAG = get_language("en").tagset.mask(*PARTS_OF_SPEECH)


class Query(NamedTuple):
    """A command's arguments and options."""

    words: list[str]
    options: dict[str, str] | None = None

    @property
    def line(self) -> str:
        """The arguments as stdin and HTTP take them."""
        return "\t".join(self.words)


class Band:
    """The words of one range of frequency ranks; in English, only content words."""

    def __init__(self, store: TokenStore, band: int) -> None:
        self._store, self._random = store, random.Random(band)
        is_content = _IS_CONTENT_TAG[store.word_tags] | (store.language.code != "en")
        counts = np.bincount(store.word_lemmas, store.word_counts * is_content)
        counts[2 * counts < store.postings.lengths] = 0
        ranked = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= _LEAST_COUNT)]
        start, stop = list(pairwise(int(len(ranked) ** edge) for edge in _BAND_EDGES))[band]
        self._lemmas = ranked[start - 1 : stop]
        commonest = store.lemmas.take(np.argsort(store.postings.lengths)[-_COMMONEST:])
        self._commonest = [lemma for lemma in commonest if lemma.isalpha()]

    def word(self) -> str:
        """Return a lemma."""
        return self.phrase(1)[0]

    def commonest(self, count: int) -> list[str]:
        """Return some of the whole text's commonest words, whatever the band."""
        return self._random.sample(self._commonest, count)

    def phrase(self, *offsets: int) -> list[str]:
        """Return the lemmas at some places around an occurrence of a word, whose own place is 1."""
        return self._in_use(*offsets)[0]

    def pair(self) -> list[str]:
        """Return a word and one that follows it closely."""
        return self.phrase(1, self._random.randint(2, 4))

    def question(self, method: str, with_context: bool = False) -> Query:
        """Return a word with its choices, and a sentence that has it."""
        words, sentence = self._in_use(1)
        options = {"method": method}
        if with_context:
            options["context"] = self._store.texts[sentence][:_CONTEXT_CHARACTERS]
        return Query([*words, *(self.word() for _ in range(_CHOICES))], options)

    def sentence(self) -> Query:
        """Return a sentence that has a word of the band, less its first few characters."""
        return Query(
            [" ".join(self._store.texts[self._in_use(1)[1]][3:_CONTEXT_CHARACTERS].split())]
        )

    def text(self) -> str:
        """Return `CHECKED_WORDS` words of the sentences that have some words of the band."""
        words: list[str] = []
        while len(words) < CHECKED_WORDS:
            words += self._store.texts[self._in_use(1)[1]].split()
        return " ".join(words[:CHECKED_WORDS])

    def _in_use(self, *offsets: int) -> tuple[list[str], int]:
        store = self._store
        while True:
            positions = store.postings[self._lemmas[self._random.randrange(len(self._lemmas))]]
            position = int(positions[self._random.randrange(len(positions))])
            words = store.words.take(np.add(offsets, position - 1), mode="clip")
            lemmas = store.lemmas.take(store.word_lemmas[words])
            if all(map(str.isalpha, lemmas)):
                return lemmas, int(store.sentence_of(np.array(position)))


class Feature(NamedTuple):
    """A kind of query, with its targets in milliseconds when warm.

    With a target for the 95th percentile, the median is of all queries; without, of each band.
    """

    name: str
    draw: Callable[[Band], Query]
    median: float | None = None
    slow: float | None = None
    text: str = "english"
    """What it is drawn from: "english", that with "vectors", the bitext's "source" or "target",
    or the "foreign" text that queries about usage read in the source's language."""
    slowest: float | None = None

    @property
    def command(self) -> str:
        """Its name on the command line and in the HTTP API."""
        return self.name.split()[0]

    def corpus(self, snapshot: Snapshot) -> Corpus | None:
        """Return the text to draw from, if the model has the feature."""
        if self.text in ("english", "vectors"):
            corpus = next(iter(snapshot.corpora_in("en")), None)
            return corpus if corpus and self.text in ("english", *corpus.parts) else None
        if not snapshot.bitext:
            return None
        source, target = snapshot.bitext.sides
        if self.text != "foreign":
            return source if self.text == "source" else target
        language = source.tokens.language
        return snapshot.corpora_in(language.code)[0] if language.is_analysed else None


def _spaced(words: list[str]) -> Query:
    return Query([" ".join(words)])


FEATURES = (
    Feature("translate-query word", lambda band: Query([band.word()]), 10, 50, "source"),
    Feature("translate-query phrase", lambda band: _spaced(band.phrase(1, 2)), 10, 50, "source"),
    Feature("translate-query back", lambda band: _spaced(band.phrase(1, 2)), 10, 50, "target"),
    Feature(
        "translate-query commonest",
        lambda band: Query(band.commonest(1)),
        text="source",
        slowest=200,
    ),
    Feature("complete", lambda band: Query([band.word()[:2]]), text="source"),
    Feature("concordance bilingual", lambda band: Query([band.word()]), text="source"),
    Feature("match", Band.sentence, 20, text="source"),
    Feature("match back", Band.sentence, 20, text="target"),
    Feature("patterns foreign", lambda band: _spaced(band.pair()), 10, 300, "foreign"),
    Feature("collocations foreign", lambda band: Query([band.word()]), 20, text="foreign"),
    Feature("search foreign", lambda band: Query([" * ".join(band.pair())]), 20, text="foreign"),
    Feature("patterns", lambda band: _spaced(band.pair()), 10, 300),
    Feature("patterns commonest", lambda band: _spaced(band.commonest(2)), 50),
    Feature("patterns of three", lambda band: _spaced(band.phrase(1, 2, 4)), 10, 300),
    Feature("patterns of one", lambda band: Query([band.word()])),
    Feature("concordance", lambda band: _spaced(band.pair())),
    Feature("collocations", lambda band: Query([band.word()]), 20),
    Feature("compare", lambda band: Query([band.word(), band.word()])),
    Feature("search a * b", lambda band: Query([" * ".join(band.pair())]), 20),
    Feature("search _ a prep. n.", lambda band: Query([f"_ {band.word()} prep. n."]), 20),
    Feature("search ~a b", lambda band: Query(["~{} {}".format(*band.phrase(1, 2))]), 20),
    Feature("hits", lambda band: Query(['"{}" NEAR "{}"'.format(*band.pair())]), 20),
    Feature("synonym score1", lambda band: band.question("score1"), 20),
    Feature("synonym score2", lambda band: band.question("score2"), 20),
    Feature("synonym score3", lambda band: band.question("score3"), 20),
    Feature("synonym score4", lambda band: band.question("score4", with_context=True), 20),
    Feature("synonym lsa", lambda band: band.question("lsa"), text="vectors"),
    Feature("synonym best", lambda band: band.question("best"), 20),
    Feature("synonym best, context", lambda band: band.question("best", with_context=True)),
    Feature("similar", lambda band: Query([band.word()]), 20),
    Feature(f"check {CHECKED_WORDS} words", lambda band: Query([band.text()]), _CHECK_TARGET),
)
