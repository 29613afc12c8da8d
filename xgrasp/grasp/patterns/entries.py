"""From frames to their commonest patterns, each with instances, examples and noun classes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array, offsets_of
from xgrasp.grasp.examples import CANDIDATES_PER_EXAMPLE, Examples
from xgrasp.grasp.notation import Piece, notation_of, rounded
from xgrasp.grasp.patterns.classes import Classes, NounHole, commonest_classes
from xgrasp.grasp.patterns.fillings import FEW, Fillings, Found
from xgrasp.grasp.patterns.frames import Frame
from xgrasp.grasp.results import Citation, ClassPattern, Depth, Instance, Pattern
from xgrasp.index.counting import column_keys, first_within, largest, tally, words_along
from xgrasp.index.remembering import per_item, per_store
from xgrasp.index.sentence_ends import in_one_sentence
from xgrasp.index.threads import mapped
from xgrasp.index.words import shown_lemma
from xgrasp.settings import PatternSettings
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY, TokenStore

_HITS_AT_ONCE = 1 << 16
_NONE = np.arange(0)
_NO_CLASSES = Classes(_NONE, _NONE, _NONE, _NONE, _NONE, _NONE, np.zeros(1, np.int64))


class _Candidate(NamedTuple):
    size: int
    frame: Frame
    words: Array
    keys: Array
    key: int

    def found(self) -> Found:
        hits = (self.keys == self.key).nonzero()[0]
        return Found(self.frame, self.size, hits, self.words.take(hits, axis=1))


class EntryWriter:
    """Counts a corpus's patterns, and describes the commonest."""

    def __init__(self, corpus: Corpus, settings: PatternSettings, depth: Depth) -> None:
        self._corpus, self._store = corpus, corpus.tokens
        self._notation = notation_of(self._store.language)
        self._settings = settings
        self._depth = depth
        self._symbols = _symbols(self._store, settings.lexicalize)
        self._candidates = depth.examples * CANDIDATES_PER_EXAMPLE

    def commonest(self, frames: Iterable[Frame], top: int) -> list[Found]:
        """Return the commonest patterns of some frames."""
        best: list[_Candidate] = []
        for frame in sorted(frames, key=lambda frame: -len(frame.origins)) if top else ():
            if len(best) == top and len(frame.origins) <= best[-1].size:
                break
            if frame.holes:
                words = words_along(self._store.words, frame.origins, frame.holes)
                keys = self._keys(frame, words)
                distinct, counts = tally(keys)
                skipped = int(distinct.item(0) == 0)
                for index in (largest(counts[skipped:], top) + skipped).tolist():
                    size, key = counts.item(index), distinct.item(index)
                    best.append(_Candidate(size, frame, words, keys, key))
            else:
                enough = min(len(frame.origins), max(FEW, self._candidates))
                words, keys = np.zeros((0, enough), np.int32), np.zeros(enough)
                best.append(_Candidate(len(frame.origins), frame, words, keys, 0))
            best = sorted(best, key=lambda candidate: -candidate.size)[:top]
        return [candidate.found() for candidate in best]

    def families(self, found: Sequence[Found]) -> Iterator[list[Pattern]]:
        """Describe each pattern, and after it its noun classes."""
        offsets = offsets_of([len(each.hits) for each in found])
        batches = [found[run.start : run.stop] for run in runs(offsets, _HITS_AT_ONCE)]
        return chain.from_iterable(mapped(self._described, batches, offsets.item(-1)))

    def _described(self, found: Sequence[Found]) -> list[list[Pattern]]:
        fillings, depth = Fillings(self._store, found), self._depth
        tags = list(map(self._tags, found))
        holes = self._noun_holes(found, tags)
        classes = _NO_CLASSES
        if holes:
            most = max(depth.instances, 1)
            classes = commonest_classes(self._corpus, fillings, holes, depth.classes, most)
        commonest = fillings.commonest(max(depth.instances, self._candidates))
        details = self._details(fillings, commonest, classes)
        families = []
        for (frame, size, _, _), own in zip(found, tags, strict=True):
            notation, gloss = frame.written(own)
            families.append([Pattern(notation, size, frame.distance, gloss, *next(details))])
        for at, number, total, clear_hits in zip(*(a.tolist() for a in classes[:4]), strict=True):
            pattern, hole, _ = holes[at]
            frame, own, family = found[pattern].frame, tags[pattern].copy(), families[pattern]
            own[hole] = self._notation.classified(own[hole], number)
            notation, gloss = frame.written(own)
            fields = notation, rounded(total), frame.distance, gloss, *next(details)
            family.append(ClassPattern(*fields, family[0].pattern, clear_hits))
        return families

    def _keys(self, frame: Frame, words: Array) -> Array:
        """Return a key for each hit's pattern, or 0 if its holes are not all in its sentence."""
        keys = column_keys(words, *self._symbols)
        # The matcher has vouched for the holes between the words, which have a distance.
        if frame.distance is None:
            back, width = min(frame.holes[0], 0), len(frame.holes) + 1
            whole = in_one_sentence(self._store, frame.origins + back, width)
            keys = keys if whole is None else keys * whole
        return keys

    def _tags(self, found: Found) -> list[Piece]:
        store, lexicalize = self._store, self._settings.lexicalize
        return [_piece(store, word, lexicalize) for word in found.words[:, 0].tolist()]

    def _noun_holes(self, found: Sequence[Found], tags: Sequence[list[Piece]]) -> list[NounHole]:
        if not (
            self._depth.classes and self._settings.noun_classes and self._notation.noun_classes
        ):
            return []
        nouns = self._store.language.tagset.tags("noun")
        return [
            NounHole(pattern, hole, found[pattern].words[hole])
            for pattern, own in enumerate(tags)
            for hole, tag in enumerate(own)
            if tag.notation in nouns
        ]

    def _details(
        self, fillings: Fillings, commonest: Array, classes: Classes
    ) -> Iterator[tuple[tuple[Instance, ...], tuple[str, ...], tuple[Citation, ...]]]:
        """Yield the instances, examples and citations of each pattern, and then of each class."""
        instances = self._instances(fillings, commonest, classes)
        for own, cited in zip(
            instances, self._citations(fillings, commonest, classes), strict=True
        ):
            yield own, tuple([each.text for each in cited]), cited

    def _instances(
        self, fillings: Fillings, commonest: Array, classes: Classes
    ) -> list[tuple[Instance, ...]]:
        patterns, top = len(fillings.sizes), self._depth.instances
        leading = commonest[first_within(fillings.owners.take(commonest), top)]
        edges = fillings.owners.take(leading).searchsorted(np.arange(patterns)).tolist()
        edges += (classes.first_fillings + len(leading)).tolist()
        listed = np.concatenate([leading, classes.fillings])
        counts = [*fillings.counts.take(leading).tolist(), *map(rounded, classes.shares.tolist())]
        written = fillings.written(listed)
        instances = tuple(
            [
                Instance(written[filling][0], count, written[filling][1])
                for filling, count in zip(listed.tolist(), counts, strict=True)
            ]
        )
        return [instances[start:stop][:top] for start, stop in pairwise(edges)]

    def _citations(
        self, fillings: Fillings, commonest: Array, classes: Classes
    ) -> Iterator[tuple[Citation, ...]]:
        """A noun class gets only one, of its first filling."""
        rows, lengths = fillings.typical(commonest, self._candidates)
        firsts = classes.first_fillings
        has_filling = firsts[1:] > firsts[:-1]
        class_lengths = np.zeros(len(has_filling), np.int64)
        class_rows, class_lengths[has_filling] = fillings.few(
            classes.fillings.take(firsts[:-1][has_filling])
        )
        most = self._depth.examples
        return Examples(self._corpus).best_of_each(
            *fillings.stretches(np.concatenate([rows, class_rows])),
            [*lengths.tolist(), *class_lengths.tolist()],
            [most] * len(lengths) + [min(most, 1)] * len(class_lengths),
        )


@per_item
def _piece(store: TokenStore, word: int, lexicalize: bool) -> Piece:
    lemma = shown_lemma(store, store.word_lemmas.item(word)) if lexicalize else None
    return notation_of(store.language).tag(store.word_tags.item(word), lemma)


@per_store
def _symbols(store: TokenStore, lexicalize: bool) -> tuple[Array, int]:
    """Return a number from 1 for each word, the same where patterns write the same, and a bound."""
    is_named = notation_of(store.language).is_lexicalized & lexicalize
    tags, named = len(is_named), is_named.take(store.word_tags).nonzero()[0]
    pairs = store.word_lemmas[named].astype(np.int64) * tags + store.word_tags[named]
    distinct, _ = tally(pairs)
    count = tags + 1 + len(distinct)
    symbols = np.add(store.word_tags, 1, dtype=np.min_scalar_type(count))
    symbols[named] = tags + 1 + distinct.searchsorted(pairs)
    symbols[BOUNDARY] = 0
    return symbols, count
