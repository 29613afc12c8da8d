"""From frames to their commonest patterns, each with instances, examples and noun classes."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.examples import CANDIDATES_PER_EXAMPLE, Examples
from xgrasp.grasp.notation import Piece, notation_of, rounded
from xgrasp.grasp.noun_classes import CLEAR_SHARE, class_shares, class_totals, classes_of
from xgrasp.grasp.patterns.fillings import Fillings, forms_of
from xgrasp.grasp.patterns.frames import Frame
from xgrasp.grasp.results import Citation, ClassPattern, Depth, Instance, Pattern
from xgrasp.index.counting import group, largest, run_keys, tally
from xgrasp.index.matcher import words_at
from xgrasp.index.remembering import per_item, per_store
from xgrasp.index.sentence_ends import in_one_sentence
from xgrasp.index.words import shown_keys, shown_lemma
from xgrasp.settings import PatternSettings
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY, TokenStore


class _Candidate(NamedTuple):
    hit_count: int
    frame: Frame
    keys: Array
    key: int


class Draft(NamedTuple):
    """A pattern that lacks only its examples, which are quicker to choose for all at once."""

    frame: Frame
    notation: str
    gloss: str
    hit_count: int | float
    instances: tuple[Instance, ...]
    hits: list[int]
    """Those of the frame's hits that may serve as examples."""
    parent: str | None = None
    clear_hits: int = 0


class EntryWriter:
    """Counts a corpus's patterns, and describes the commonest."""

    def __init__(self, corpus: Corpus, settings: PatternSettings, depth: Depth) -> None:
        self._corpus, self._store = corpus, corpus.tokens
        self._notation = notation_of(self._store.language)
        self._noun_tags = self._store.language.tagset.tags("noun")
        self._settings = settings
        self._depth = depth
        self._examples = Examples(corpus)
        self._symbols = _symbols(self._store, settings.lexicalize)
        self._spellings = shown_keys(self._store)
        self._forms = forms_of(self._store)

    def families(self, frames: Iterable[Frame], top: int) -> list[list[Draft]]:
        """Return the commonest patterns of some frames, each followed by its noun classes."""
        best: list[_Candidate] = []
        for frame in sorted(frames, key=lambda frame: -len(frame.origins)) if top else ():
            if len(best) == top and len(frame.origins) <= best[-1].hit_count:
                break
            keys = self._keys(frame)
            distinct, counts = tally(keys)
            skipped = int(distinct[0] == 0)
            for index in (largest(counts[skipped:], top) + skipped).tolist():
                best.append(_Candidate(counts.item(index), frame, keys, distinct.item(index)))
            best = sorted(best, key=lambda candidate: -candidate.hit_count)[:top]
        return [self._family(each.frame, (each.keys == each.key).nonzero()[0]) for each in best]

    def finish(self, drafts: Sequence[Draft]) -> list[Pattern]:
        """Give patterns their examples; a noun class gets only one."""
        if not drafts:
            return []
        stretches = [
            frame.stretches(np.array([hit for each in alike for hit in each.hits], np.int64))
            for frame, alike in groupby(drafts, lambda each: each.frame)
        ]
        firsts, lasts = map(np.concatenate, zip(*stretches, strict=True))
        most = self._depth.examples
        wanted = [min(most, 1) if each.parent else most for each in drafts]
        lengths = [len(each.hits) for each in drafts]
        citations = self._examples.best_of_each(firsts, lasts, lengths, wanted)
        return list(map(_pattern, drafts, citations))

    def _keys(self, frame: Frame) -> Array:
        """Return a key for each hit's pattern, or 0 if its holes are not all in its sentence."""
        keys = run_keys(self._store.words, frame.origins, frame.holes, *self._symbols)
        # The matcher has vouched for the holes between the words, which have a distance.
        if frame.distance is None and frame.holes:
            back, width = min(frame.holes[0], 0), len(frame.holes) + 1
            whole = in_one_sentence(self._store, frame.origins + back, width)
            keys = keys if whole is None else keys * whole
        return keys

    def _family(self, frame: Frame, hits: Array) -> list[Draft]:
        words, origins, depth = self._store.words, frame.origins.take(hits), self._depth
        groups = group(run_keys(words, origins, frame.holes, *self._spellings))
        fillings = Fillings(frame, hits, groups, self._forms)
        origin, lexicalize = origins.item(0), self._settings.lexicalize
        tags = [_piece(self._store, words.item(origin + hole), lexicalize) for hole in frame.holes]
        candidates = depth.examples * CANDIDATES_PER_EXAMPLE
        best = largest(groups.counts, max(depth.instances, candidates))
        leading = best[: depth.instances]
        instances = fillings.instances(leading.tolist(), groups.counts.take(leading).tolist())
        typical = fillings.typical(best, candidates)
        family = [Draft(frame, *frame.written(tags), len(hits), instances, typical)]
        if not (found := self._commonest_classes(frame, origins, tags)):
            return family
        members = groups.members
        classes = np.array([each.take(members) for *_, each in found])
        shares = class_shares(classes, np.array([[each[2]] for each in found], "u4"))
        clear = ((shares >= CLEAR_SHARE) @ groups.counts).tolist()
        largest_shares = _largest_in_rows(groups.counts * shares, max(depth.instances, 1))
        for (total, hole, noun_class, _), (firsts, counts), clear_hits in zip(
            found, largest_shares, clear, strict=True
        ):
            instances = fillings.instances(firsts[: depth.instances], counts)
            pieces = list(tags)
            pieces[hole] = self._notation.classified(tags[hole], noun_class)
            few, parent = fillings.few(firsts[0]), family[0].notation
            family.append(
                Draft(
                    frame,
                    *frame.written(pieces),
                    rounded(total),
                    instances,
                    few,
                    parent,
                    clear_hits,
                )
            )
        return family

    def _commonest_classes(
        self, frame: Frame, origins: Array, tags: Sequence[Piece]
    ) -> list[tuple[float, int, int, Array]]:
        """Return each one's count, hole and number, and the classes in that hole of every hit."""
        found = []
        wanted = (
            self._depth.classes
            if self._settings.noun_classes and self._notation.noun_classes
            else 0
        )
        for hole, (offset, tag) in enumerate(zip(frame.holes, tags, strict=True)):
            if wanted and tag.notation in self._noun_tags:
                words = words_at(self._store.words, origins, offset)
                classes = classes_of(self._corpus, words)
                totals = class_totals(*tally(classes))
                best = [at for at in largest(totals, wanted).tolist() if totals.item(at)]
                found += [(totals.item(at), hole, at, classes) for at in best]
        return sorted(found, key=lambda each: -each[0])[:wanted]


def _largest_in_rows(table: Array, top: int) -> Iterable[tuple[list[int], list[float]]]:
    """Return the columns of each row's few largest values, and those. This changes the table."""
    rows, columns, values = np.arange(len(table)), [], []
    for _ in range(min(top, table.shape[1])):
        best = table.argmax(axis=1)
        columns.append(best)
        values.append(table[rows, best])
        table[rows, best] = 0
    return zip(np.transpose(columns).tolist(), np.transpose(values).tolist(), strict=True)


@per_item
def _piece(store: TokenStore, word: int, lexicalize: bool) -> Piece:
    lemma = shown_lemma(store, store.word_lemmas.item(word)) if lexicalize else None
    return notation_of(store.language).tag(store.word_tags.item(word), lemma)


def _pattern(draft: Draft, citations: tuple[Citation, ...]) -> Pattern:
    frame, notation, gloss, count, instances, _, parent, clear_hits = draft
    examples = tuple([citation.text for citation in citations])
    fields = notation, count, frame.distance, gloss, instances, examples, citations
    return ClassPattern(*fields, parent, clear_hits) if parent else Pattern(*fields)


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
