"""From frames to their commonest patterns, each with instances, examples and noun classes."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.examples import CANDIDATES_AN_EXAMPLE, Examples
from xgrasp.grasp.fillings import Fillings, Forms
from xgrasp.grasp.frames import Frame
from xgrasp.grasp.notation import Piece, class_piece, preposition_piece, rounded, tag_piece
from xgrasp.grasp.noun_classes import CLASS_NAMES, class_shares, class_totals
from xgrasp.grasp.results import Citation, ClassPattern, Depth, Instance, Pattern
from xgrasp.index.counting import group, largest, run_keys, tally
from xgrasp.index.matcher import words_at
from xgrasp.index.remembering import per_store
from xgrasp.languages.english.tagset import NOUNS, TAG_IDS, TAGS
from xgrasp.settings import PatternSettings
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY, TokenStore

_PREPOSITION = TAG_IDS["IN"]
_forms = per_store(Forms)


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


class EntryWriter:
    """Counts a corpus's patterns, and describes the commonest."""

    def __init__(self, corpus: Corpus, settings: PatternSettings, depth: Depth) -> None:
        self._store = corpus.tokens
        self._settings = settings
        self._depth = depth
        self._examples = Examples(corpus)
        self._lemma_classes = CollocationTable(corpus.parts["collocations"]).lemma_classes
        self._symbols = _symbols(self._store, settings.lexicalize)
        self._spellings = self._store.word_spellings, len(self._store.spellings)
        self._forms = _forms(self._store)

    def families(self, frames: Iterable[Frame], top: int) -> list[list[Draft]]:
        """Return the commonest patterns of some frames, each followed by its noun classes."""
        best: list[_Candidate] = []
        for frame in sorted(frames, key=lambda frame: -len(frame.origins)) if top else ():
            if len(best) == top and len(frame.origins) <= best[-1].hit_count:
                break
            keys = run_keys(self._store.words, frame.origins, frame.holes, *self._symbols)
            distinct, counts = tally(keys)
            # A hit too near the sentence's edge to fill its holes has key 0, and no pattern.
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

    def _family(self, frame: Frame, hits: Array) -> list[Draft]:
        words, origins, depth = self._store.words, frame.origins.take(hits), self._depth
        groups = group(run_keys(words, origins, frame.holes, *self._spellings))
        fillings = Fillings(frame, hits, groups, self._forms)
        tags = [self._piece(words.item(origins.item(0) + offset)) for offset in frame.holes]
        candidates = depth.examples * CANDIDATES_AN_EXAMPLE
        best = largest(groups.counts, max(depth.instances, candidates))
        instances = fillings.instances(best[: depth.instances], groups.counts)
        typical = fillings.typical(best, candidates)
        family = [Draft(frame, *frame.written(tags), len(hits), instances, typical)]
        for total, hole, noun_class, classes in self._commonest_classes(frame, origins, tags):
            shares = groups.counts * class_shares(classes.take(groups.members), noun_class)
            best = largest(shares, max(depth.instances, 1))
            instances = fillings.instances(best[: depth.instances], shares)
            pieces = list(tags)
            pieces[hole] = class_piece(tags[hole], CLASS_NAMES[noun_class])
            few, parent = fillings.few(best.item(0)), family[0].notation
            family.append(
                Draft(frame, *frame.written(pieces), rounded(total), instances, few, parent)
            )
        return family

    def _commonest_classes(
        self, frame: Frame, origins: Array, tags: Sequence[Piece]
    ) -> list[tuple[float, int, int, Array]]:
        """Return each one's count, hole and number, and the classes in that hole of every hit."""
        found = []
        wanted = self._depth.classes if self._settings.noun_classes else 0
        for hole, (offset, tag) in enumerate(zip(frame.holes, tags, strict=True)):
            if wanted and tag.notation in NOUNS:
                words = words_at(self._store.words, origins, offset)
                classes = self._lemma_classes.take(self._store.word_lemmas.take(words))
                totals = class_totals(*tally(classes)).tolist()
                found += [(n, hole, index, classes) for index, n in enumerate(totals) if n]
        return sorted(found, key=lambda each: -each[0])[:wanted]

    def _piece(self, word: int) -> Piece:
        store = self._store
        tag = store.word_tags.item(word)
        if tag == _PREPOSITION and self._settings.lexicalize:
            return preposition_piece(store.lemmas[store.word_lemmas.item(word)])
        return tag_piece(tag)


def _pattern(draft: Draft, citations: tuple[Citation, ...]) -> Pattern:
    frame, notation, gloss, count, instances, _, parent = draft
    examples = tuple([citation.text for citation in citations])
    fields = notation, count, frame.distance, gloss, instances, examples, citations
    return ClassPattern(*fields, parent) if parent else Pattern(*fields)


@per_store
def _symbols(store: TokenStore, lexicalize: bool) -> tuple[Array, int]:
    """Return a number from 1 for each word, the same where patterns write the same, and a bound."""
    prepositions = (store.word_tags == _PREPOSITION).nonzero()[0] if lexicalize else np.arange(0)
    lemmas = store.word_lemmas[prepositions]
    distinct, _ = tally(lemmas)
    count = len(TAGS) + 1 + len(distinct)
    symbols = np.add(store.word_tags, 1, dtype=np.min_scalar_type(count))
    symbols[prepositions] = len(TAGS) + 1 + distinct.searchsorted(lemmas)
    symbols[BOUNDARY] = 0
    return symbols, count
