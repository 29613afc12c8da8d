"""From frames to their commonest patterns, each with instances, examples and noun classes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from alignment.ragged import Array, ranges
from xgrasp.grasp.examples import CANDIDATES_AN_EXAMPLE, Examples
from xgrasp.grasp.frames import Frame
from xgrasp.grasp.notation import Piece, class_piece, preposition_piece, rounded, tag_piece
from xgrasp.grasp.noun_classes import CLASS_NAMES, class_shares, class_totals
from xgrasp.grasp.results import ClassPattern, Depth, Instance, Pattern
from xgrasp.index.counting import group, largest, run_keys, tally
from xgrasp.index.matcher import words_at
from xgrasp.index.words import shown_form
from xgrasp.settings import PatternSettings
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY, TokenStore
from xgrasp.text.tagset import NOUNS, TAG_IDS, TAGS

_PREPOSITION = TAG_IDS["IN"]
_WORDINGS = 8
"""How many hits of an instance are looked at for its wording."""
_SYMBOLS: WeakKeyDictionary[TokenStore, dict[bool, tuple[Array, int]]] = WeakKeyDictionary()


class _Candidate(NamedTuple):
    hit_count: int
    frame: Frame
    keys: Array
    key: int


class _Fillings(NamedTuple):
    """A pattern's hits, grouped by the words that fill its holes."""

    frame: Frame
    hits: Array
    """Group after group."""
    offsets: Array
    counts: Array

    def hits_of(self, filling: int, most: int) -> Array:
        start = self.offsets.item(filling)
        return self.hits[start : start + min(most, self.counts.item(filling))]

    def typical(self, fillings: Array, most: int) -> Array:
        """Return at most so many hits, ascending, from the first few of some fillings."""
        lengths = np.minimum(self.counts.take(fillings), most // 3)
        return np.sort(self.hits.take(ranges(self.offsets.take(fillings), lengths)[:most]))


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
        self._words = self._store.words.data
        self._forms: dict[int, str] = {}

    def families(self, frames: Iterable[Frame], top: int) -> list[list[Pattern]]:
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

    def _family(self, frame: Frame, hits: Array) -> list[Pattern]:
        words, origins = self._store.words, frame.origins.take(hits)
        order, offsets, counts = group(run_keys(words, origins, frame.holes, *self._spellings))
        fillings = _Fillings(frame, hits.take(order), offsets, counts)
        tags = [self._piece(words.item(origins.item(0) + offset)) for offset in frame.holes]
        wanted = self._depth.examples
        parent = Pattern(count=len(hits), **self._describe(fillings, tags, counts, wanted))
        family = [parent]
        for total, hole, noun_class, classes in self._commonest_classes(frame, origins, tags):
            shares = counts * class_shares(classes.take(order.take(offsets)), noun_class)
            pieces = list(tags)
            pieces[hole] = class_piece(tags[hole], CLASS_NAMES[noun_class])
            described = self._describe(fillings, pieces, shares, min(wanted, 1))
            family.append(ClassPattern(count=rounded(total), parent=parent.pattern, **described))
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

    def _describe(
        self, fillings: _Fillings, in_holes: Sequence[Piece], counts: Array, examples: int
    ) -> dict[str, Any]:
        """Return a pattern's fields, given what each filling counts for."""
        frame, candidates = fillings.frame, examples * CANDIDATES_AN_EXAMPLE
        filler = iter(in_holes)
        pieces = [piece or next(filler) for piece in frame.pieces]
        best = largest(counts, max(self._depth.instances, candidates))
        best = best[: np.count_nonzero(counts.take(best))]
        instances = [
            self._instance(frame, fillings.hits_of(index, _WORDINGS).tolist(), counts.item(index))
            for index in best[: self._depth.instances].tolist()
        ]
        stretches = frame.stretches(fillings.typical(best, candidates))
        citations = self._examples.best(*stretches, examples)
        return {
            "pattern": " ".join([piece.notation for piece in pieces]),
            "distance": frame.distance,
            "gloss": " + ".join([piece.gloss for piece in pieces]).replace("+ … +", "…"),
            "instances": tuple(instances),
            "examples": tuple([citation.text for citation in citations]),
            "citations": citations,
        }

    def _instance(self, frame: Frame, hits: list[int], count: float) -> Instance:
        origin = frame.origins.item(hits[0])
        filler = (self._form(origin + offset) for offset in frame.holes)
        words = [piece.text if piece else next(filler) for piece in frame.pieces]
        text = " ".join(words)
        # The lemmas will do if the corpus has them so; "are make up of" it does not have.
        for hit in hits:
            forms = [(index, self._form(position)) for index, position in frame.word_places(hit)]
            if all([form == words[index] for index, form in forms]):
                break
        for index, form in forms:
            words[index] = form
        return Instance(text, rounded(count), " ".join(words))

    def _piece(self, word: int) -> Piece:
        store = self._store
        tag = store.word_tags.item(word)
        if tag == _PREPOSITION and self._settings.lexicalize:
            return preposition_piece(store.lemmas[store.word_lemmas.item(word)])
        return tag_piece(tag)

    def _form(self, position: int) -> str:
        word = self._words[position]
        if word not in self._forms:
            self._forms[word] = shown_form(self._store, word)
        return self._forms[word]


def _symbols(store: TokenStore, lexicalize: bool) -> tuple[Array, int]:
    """Return a number from 1 for each word, the same where patterns write the same, and a bound."""
    known = _SYMBOLS.setdefault(store, {})
    if lexicalize not in known:
        prepositions = (
            (store.word_tags == _PREPOSITION).nonzero()[0] if lexicalize else np.arange(0)
        )
        lemmas = store.word_lemmas[prepositions]
        distinct, _ = tally(lemmas)
        count = len(TAGS) + 1 + len(distinct)
        symbols = np.add(store.word_tags, 1, dtype=np.min_scalar_type(count))
        symbols[prepositions] = len(TAGS) + 1 + distinct.searchsorted(lemmas)
        symbols[BOUNDARY] = 0
        known[lexicalize] = symbols, count
    return known[lexicalize]
