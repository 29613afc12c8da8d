"""Cuts new pairs as the bitext was cut, finds their words in the model, and links them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.arrow import as_arrow
from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of, ranges
from alignment.words.cells import Grid
from alignment.words.likeness import likeness_counts
from alignment.words.new_pairs import (
    equal_counts,
    link_pairs,
    model_of_links,
    settled,
    with_new_words,
)
from alignment.words.warm_start import matrix
from xgrasp.build.links.seeds import EQUAL_STRING_WEIGHT, find_seeds, read_dictionaries
from xgrasp.build.links.shards import is_revised
from xgrasp.build.links.stage import stored_glossary
from xgrasp.build.links.traits import corpus_traits, side_of
from xgrasp.build.links.words import LinkWords
from xgrasp.export.strings import link_text
from xgrasp.index.equivalents import split_keys
from xgrasp.index.pair_scores import PairScores, segment_lemmas
from xgrasp.index.sampling import evenly
from xgrasp.languages import Language
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS
from xgrasp.link.results import LinkedPair
from xgrasp.readers.bitext.screening import clean_pair
from xgrasp.store.snapshot import Bitext
from xgrasp.store.strings import pack_strings

Item = TypeVar("Item")

MAX_TOKENS = 1000
"""A pair with a longer side is not linked, as the work grows with the product of its lengths."""

_STEM_LENGTH = 4
_TOKENS_TO_TELL = 30
_SAMPLED_SEGMENTS = 30_000
_FEW_TOKENS = 200_000
_CELLS_AT_ONCE = 8_000_000


class _Cut(NamedTuple):
    """One side of some pairs. The lists and arrays have an entry for each distinct form."""

    sentences: Ragged
    shown: list[str]
    keys: list[str]
    lemmas: Array
    """The model's lemma, or 0."""
    classes: Array
    arcs: Array | None
    """For each token, if it is parsed."""

    def take(self, rows: Array) -> "_Cut":
        arcs = self.arcs
        if arcs is not None:
            arcs = Ragged(arcs, self.sentences.offsets).take(rows).values
        return self._replace(sentences=self.sentences.take(rows), arcs=arcs)


@dataclass(frozen=True)
class Linked:
    """A batch of linked pairs."""

    sides: tuple[_Cut, _Cut]
    links: Ragged
    scores: Array
    too_long: Array
    """The pairs that have no links because of their length."""

    def pairs(self) -> Iterator[LinkedPair]:
        """Yield each pair."""
        tokens = (
            _rows(np.array(side.shown, object)[side.sentences.values].tolist(), side.sentences)
            for side in self.sides
        )
        links = _rows(list(zip(*self.links.values.T.tolist(), strict=True)), self.links)
        return map(LinkedPair, *tokens, links, self.scores.tolist())

    @property
    def is_foreign(self) -> bool:
        """Whether the model lacks most of one side's tokens, and they are enough to tell."""
        known = (side.lemmas[side.sentences.values] > 0 for side in self.sides)
        return any(len(each) >= _TOKENS_TO_TELL and each.mean() < 0.5 for each in known)

    def lines(self, least: float = 0) -> pa.Array:
        """Return each pair's `i-j` links; none if it scores under `least`."""
        lines = link_text(self.links.values[:, 0], self.links.values[:, 1], self.links.offsets)
        return pc.if_else(self.scores >= least, lines, "")


class Linker:
    """Counts a bitext's stored links into an aligner, which takes a few seconds, once."""

    def __init__(self, bitext: Bitext) -> None:
        self._settings, self._scores = bitext.settings, PairScores(bitext)
        self._words = source, target = LinkWords(bitext.source), LinkWords(bitext.target)
        self._lemmas = [_lemmas_by_text(side) for side in self._words]
        stage = bitext.parts["equivalents"]
        shape = len(source.lemmas), len(target.lemmas)
        counts = matrix(*split_keys(stage["source/keys"]), stage["source/counts"], shape)
        dictionaries = read_dictionaries(bitext.source, bitext.target, bitext.settings)
        glossary = stored_glossary(bitext.parts["links"])
        seeds = find_seeds(source, target, dictionaries, glossary, bitext.settings)
        segments = evenly(np.arange(len(bitext)), _SAMPLED_SEGMENTS)
        lengths = (np.diff(side.store.sentence_offsets)[segments] - 1 for side in self._words)
        whole = segments[np.minimum(*lengths) > 0]
        sample = Grid(*(segment_lemmas(side.store, whole) for side in self._words))
        classes = _classes(source, whole), _classes(target, whole)
        words, links = (source.words, target.words), bitext.links.take(whole)
        self._model = model_of_links(*words, seeds, counts, sample, classes, links)
        self._traits = None
        if is_revised(self._settings.alignment, len(bitext)):
            if bitext.source.token_count <= _FEW_TOKENS and len(segments) == len(bitext):
                alike = likeness_counts(sample, source.letters(), target.letters())
                self._model = settled(*words, seeds, self._model, sample, classes, links, alike)
            self._traits = corpus_traits(source, target, self._model, len(segments) / len(bitext))

    def link(self, pairs: Sequence[tuple[str, str]], pretokenized: bool) -> Linked:
        """Link one or more pairs. One with an empty side has no links, and scores 0."""
        is_raw = self._settings.text.tokens == "raw" and not pretokenized
        is_huge = np.array([max(map(len, pair)) > MAX_SENTENCE_CHARACTERS for pair in pairs])
        pairs = [("", "") if huge else pair for pair, huge in zip(pairs, is_huge, strict=True)]
        if is_raw:
            languages = [side.store.language for side in self._words]
            pairs = [clean_pair(*pair, *languages) for pair in pairs]
        sides = tuple(self._cut(at, [pair[at] for pair in pairs], is_raw) for at in (0, 1))
        heights, widths = (side.sentences.lengths for side in sides)
        too_long = is_huge | (np.maximum(heights, widths) > MAX_TOKENS)
        rows = np.flatnonzero(heights * widths * ~too_long)
        found, scores = [Ragged(np.zeros((0, 2), np.uint16), offsets_of([]))], np.zeros(len(pairs))
        for run in runs(offsets_of((heights * widths)[rows]), _CELLS_AT_ONCE):
            some = rows[run.start : run.stop]
            links, scores[some] = self._link([each.take(some) for each in sides])
            found.append(links)
        links, counts = Ragged.concatenate(found), np.zeros(len(pairs), np.int64)
        counts[rows] = links.lengths
        links = Ragged(links.values, offsets_of(counts))
        return Linked((sides[0], sides[1]), links, scores, np.flatnonzero(too_long))

    def _cut(self, side: int, texts: list[str], is_raw: bool) -> _Cut:
        """Take each form for its commonest lemma."""
        language, known = self._words[side].store.language, self._lemmas[side]
        tokens = language.analysis.cut(texts, is_raw)
        tokens = language.analysis.annotate(tokens, self._settings.text)
        lowered = [form.lower() for form in tokens.forms]
        keys = [
            language.fold(lemma or form) for lemma, form in zip(tokens.lemmas, lowered, strict=True)
        ]
        lemmas = [
            known.get(form) or known.get(key) or _inflected(language, form, known)
            for form, key in zip(lowered, keys, strict=True)
        ]
        shown = lowered if is_raw else list(tokens.forms)
        ids, forms = np.array(lemmas, np.int32), as_arrow(pack_strings(tokens.forms))
        classes = self._words[side].classes.of(forms, tokens.tags, ids)
        return _Cut(tokens.sentences, shown, keys, ids, classes, tokens.arcs)

    def _link(self, sides: list[_Cut]) -> tuple[Ragged, Array]:
        unknown = [np.flatnonzero(side.lemmas == 0) for side in sides]
        new = [
            [side.keys[at] for at in own.tolist()] for side, own in zip(sides, unknown, strict=True)
        ]
        stems = {_stem(key) for keys in new for key in keys}
        numbers = {stem: number for number, stem in enumerate(stems, 1)}
        lemmas, words, strings = [], [], []
        for side, known, own in zip(sides, self._words, unknown, strict=True):
            forms, offsets, ids = side.sentences.values, side.sentences.offsets, side.lemmas.copy()
            ids[own] = len(known.lemmas) + np.arange(len(own))
            lemmas.append(Ragged(side.lemmas[forms], offsets))
            words.append(Ragged(ids[forms], offsets))
            strings.append(np.array([numbers.get(_stem(key), 0) for key in side.keys])[forms])
        model = with_new_words(self._model, *map(LinkWords.parts_of, self._words, new))
        grid, described = Grid(*words), None
        cells = equal_counts(grid, (strings[0], strings[1]), EQUAL_STRING_WEIGHT)
        if self._traits:
            cells += self._likeness(sides)
            described = (
                side_of(lemmas[0], sides[0].arcs, self._traits[0]),
                side_of(lemmas[1], sides[1].arcs, self._traits[1]),
            )
        source, target = (side.classes[side.sentences.values] for side in sides)
        method = self._settings.alignment.symmetrize
        links = link_pairs(grid, (source, target), model, cells, method, described)
        return links, self._scores.of_new(lemmas[0], lemmas[1], links)

    def _likeness(self, sides: list[_Cut]) -> Array:
        source, target = (
            known.letters_of(pa.array(side.keys, pa.string()), known.words.counts[side.lemmas])
            for side, known in zip(sides, self._words, strict=True)
        )
        return likeness_counts(Grid(sides[0].sentences, sides[1].sentences), source, target)


def _classes(side: LinkWords, segments: Array) -> Array:
    offsets = side.store.sentence_offsets
    positions = ranges(offsets[segments], offsets[segments + 1] - offsets[segments] - 1)
    return side.classes.stored.take(side.store.words[positions])


def _inflected(language: Language, form: str, known: dict[str, int]) -> int:
    """Return a known lemma that a new form may be of, or 0."""
    return next(filter(None, map(known.get, language.morphology.possible_lemmas(form))), 0)


def _stem(key: str) -> str:
    """Names and loans often differ between two languages only in their endings."""
    return key[:_STEM_LENGTH] if key.isalpha() else key


def _lemmas_by_text(side: LinkWords) -> dict[str, int]:
    """Return each spelling's commonest lemma, and each other lemma itself."""
    store = side.store
    rarest_first = np.argsort(store.word_counts, kind="stable")
    spellings = as_arrow(store.spellings.rows).take(store.word_spellings[rarest_first])
    lemmas = {text: number for number, text in enumerate(side.lemmas.to_pylist())}
    lemmas.update(zip(spellings.to_pylist(), store.word_lemmas[rarest_first].tolist(), strict=True))
    return lemmas


def _rows(items: list[Item], rows: Ragged) -> Iterator[tuple[Item, ...]]:
    return (tuple(items[start:stop]) for start, stop in pairwise(rows.offsets.tolist()))
