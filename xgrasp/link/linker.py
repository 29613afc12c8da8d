"""Cuts new pairs as the bitext was cut, finds their words in the model, and links them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from alignment.arrays.arrow import as_arrow
from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, Ragged, offsets_of, ranges
from alignment.words.cells import Grid
from alignment.words.likeness import Letters, likeness_counts
from alignment.words.new_pairs import (
    equal_counts,
    link_pairs,
    model_of_links,
    settled,
    with_new_words,
)
from alignment.words.warm_start import Model, matrix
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
from xgrasp.system import cores

Item = TypeVar("Item")

MAX_TOKENS = 1000
"""A pair with a longer side is not linked, as the work grows with the product of its lengths."""

_STEM_LENGTH = 4
_TOKENS_TO_TELL = 30
_SAMPLED_SEGMENTS = 30_000
_FEW_TOKENS = 200_000
_CELLS_AT_ONCE = 1_000_000
_PAIRS_WORTH_THREADS, _MOST_THREADS = 1000, 4


class _Cut(NamedTuple):
    """One side of some pairs. The lists and arrays have an entry for each distinct form."""

    sentences: Ragged
    shown: list[str]
    stems: list[str]
    lemmas: Array
    """The model's lemma, or 0."""
    words: Array
    """The same, but the forms that the model lacks are numbered on from its lemmas."""
    new_parts: Ragged
    """The parts of those forms."""
    classes: Array
    letters: Letters
    arcs: Array | None
    """For each token, if it is parsed."""

    def by_token(self, values: Array) -> Ragged:
        return Ragged(values.take(self.sentences.values), self.sentences.offsets)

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
        languages = [side.store.language for side in self._words]
        if is_raw:
            pairs = [clean_pair(*pair, *languages) for pair in pairs]
        texts = [[pair[side] for pair in pairs] for side in (0, 1)]
        with ThreadPoolExecutor(min(cores(), _MOST_THREADS)) as threads:
            apply = threads.map if len(pairs) >= _PAIRS_WORTH_THREADS else map
            # A language's cutter may serve only one thread at a time.
            cut = map if languages[0] is languages[1] else apply
            sides = tuple(cut(partial(self._cut, is_raw=is_raw), (0, 1), texts))
            heights, widths = (side.sentences.lengths for side in sides)
            too_long = is_huge | (np.maximum(heights, widths) > MAX_TOKENS)
            rows = np.flatnonzero(heights * widths * ~too_long)
            blocks = runs(offsets_of((heights * widths)[rows]), _CELLS_AT_ONCE)
            model = with_new_words(self._model, sides[0].new_parts, sides[1].new_parts)
            link = partial(self._link, model, sides, _stem_numbers(sides))
            linked = list(apply(link, (rows[block.start : block.stop] for block in blocks)))
        found = [Ragged(np.zeros((0, 2), np.uint16), offsets_of([])), *(it[0] for it in linked)]
        scores = np.zeros(len(pairs))
        scores[rows] = np.concatenate([[], *(it[1] for it in linked)])
        links, counts = Ragged.concatenate(found), np.zeros(len(pairs), np.int64)
        counts[rows] = links.lengths
        links = Ragged(links.values, offsets_of(counts))
        return Linked((sides[0], sides[1]), links, scores, np.flatnonzero(too_long))

    def _cut(self, side: int, texts: list[str], is_raw: bool) -> _Cut:
        """Take each form for its commonest lemma."""
        known, numbers = self._words[side], self._lemmas[side]
        language = known.store.language
        tokens = language.analysis.cut(texts, is_raw)
        tokens = language.analysis.annotate(tokens, self._settings.text)
        lowered = list(map(str.lower, tokens.forms))
        keys = [
            language.fold(lemma or form) for lemma, form in zip(tokens.lemmas, lowered, strict=True)
        ]
        found = [
            numbers.get(form) or numbers.get(key) or _inflected(language, form, numbers)
            for form, key in zip(lowered, keys, strict=True)
        ]
        lemmas = np.array(found, np.int32)
        words, new = lemmas.copy(), np.flatnonzero(lemmas == 0)
        words[new] = len(known.lemmas) + np.arange(len(new))
        return _Cut(
            tokens.sentences,
            shown=lowered if is_raw else list(tokens.forms),
            stems=list(map(_stem, keys)),
            lemmas=lemmas,
            words=words,
            new_parts=known.parts_of([keys[at] for at in new.tolist()]),
            classes=known.classes.of(as_arrow(pack_strings(tokens.forms)), tokens.tags, lemmas),
            letters=known.letters_of(pa.array(keys, pa.string()), known.words.counts[lemmas]),
            arcs=tokens.arcs,
        )

    def _link(
        self, model: Model, sides: Sequence[_Cut], stems: list[Array], rows: Array
    ) -> tuple[Ragged, Array]:
        source, target = (side.take(rows) for side in sides)
        grid = Grid(source.by_token(source.words), target.by_token(target.words))
        lemmas = source.by_token(source.lemmas), target.by_token(target.lemmas)
        strings = Grid(source.by_token(stems[0]), target.by_token(stems[1]))
        cells, described = equal_counts(strings, EQUAL_STRING_WEIGHT), None
        if self._traits:
            forms = Grid(source.sentences, target.sentences)
            cells += likeness_counts(forms, source.letters, target.letters)
            described = (
                side_of(lemmas[0], source.arcs, self._traits[0]),
                side_of(lemmas[1], target.arcs, self._traits[1]),
            )
        classes = source.by_token(source.classes).values, target.by_token(target.classes).values
        method = self._settings.alignment.symmetrize
        links = link_pairs(grid, classes, model, cells, method, described)
        return links, self._scores.of_new(*lemmas, links)


def _stem_numbers(sides: Sequence[_Cut]) -> list[Array]:
    """Number each form's stem, if a form that the model lacks has it too, and give the rest 0."""
    stems = {side.stems[at] for side in sides for at in np.flatnonzero(side.lemmas == 0).tolist()}
    numbers = {stem: number for number, stem in enumerate(stems, 1)}
    return [np.array([numbers.get(stem, 0) for stem in side.stems], np.int32) for side in sides]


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
