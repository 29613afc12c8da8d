"""From frames to their commonest patterns, each with instances, examples and noun classes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from alignment.ragged import Array
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.frames import Frame
from xgrasp.grasp.notation import Piece, class_piece, preposition_piece, rounded, tag_piece
from xgrasp.grasp.noun_classes import CLASS_NAMES, class_shares, class_totals
from xgrasp.grasp.results import ClassPattern, Depth, Instance, Pattern
from xgrasp.index.counting import group, largest, run_keys, tally
from xgrasp.index.words import shown_form
from xgrasp.settings import PatternSettings
from xgrasp.store.collocations import CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY, TokenStore
from xgrasp.text.tagset import NOUNS, TAG_IDS, TAGS

_PREPOSITION = TAG_IDS["IN"]
_SYMBOLS: WeakKeyDictionary[TokenStore, dict[bool, tuple[Array, int]]] = WeakKeyDictionary()


class _Candidate(NamedTuple):
    hit_count: int
    frame: Frame
    keys: Array
    key: int


class _Fillings(NamedTuple):
    """A pattern's hits, and the distinct ways in which they fill its holes."""

    frame: Frame
    hits: Array
    origins: Array
    """Of each hit."""
    distinct: Array
    """The origin of one hit for each way."""
    counts: Array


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
        origins = frame.origins.take(hits)
        groups = group(run_keys(self._store.words, origins, frame.holes, *self._spellings))
        fillings = _Fillings(frame, hits, origins, origins.take(groups.members), groups.counts)
        tags = [self._piece(word) for word in self._words(frame, origins.item(0))]
        parent = Pattern(count=len(hits), **self._describe(fillings, tags, groups.counts, hits))
        family = [parent]
        for total, hole, noun_class, classes in self._commonest_classes(fillings, tags):
            shares = class_shares(classes.take(groups.members), noun_class)
            pieces = list(tags)
            pieces[hole] = class_piece(tags[hole], CLASS_NAMES[noun_class])
            members = hits.compress(classes & (1 << noun_class))
            described = self._describe(fillings, pieces, groups.counts * shares, members)
            family.append(ClassPattern(count=rounded(total), parent=parent.pattern, **described))
        return family

    def _commonest_classes(
        self, fillings: _Fillings, tags: Sequence[Piece]
    ) -> list[tuple[float, int, int, Array]]:
        """Return each one's count, hole and number, and the classes in that hole of every hit."""
        found = []
        wanted = self._depth.classes if self._settings.noun_classes else 0
        for hole, (offset, tag) in enumerate(zip(fillings.frame.holes, tags, strict=True)):
            if wanted and tag.notation in NOUNS:
                words = self._store.words.take(fillings.origins + offset)
                classes = self._lemma_classes.take(self._store.word_lemmas.take(words))
                totals = class_totals(*tally(classes)).tolist()
                found += [(n, hole, index, classes) for index, n in enumerate(totals) if n]
        return sorted(found, key=lambda each: -each[0])[:wanted]

    def _describe(
        self, fillings: _Fillings, in_holes: Sequence[Piece], counts: Array, hits: Array
    ) -> dict[str, Any]:
        """Return a pattern's fields, given the count of each filling and the hits to quote from."""
        frame = fillings.frame
        filler = iter(in_holes)
        pieces = [piece or next(filler) for piece in frame.pieces]
        instances = tuple(
            Instance(self._text(frame, fillings.distinct.item(index)), rounded(counts.item(index)))
            for index in largest(counts, self._depth.instances).tolist()
            if counts.item(index)
        )
        wanted = self._depth.examples
        sample = self._examples.sample(hits, wanted)
        citations = self._examples.best(*frame.stretches(sample), wanted) if wanted else ()
        return {
            "pattern": " ".join([piece.notation for piece in pieces]),
            "distance": frame.distance,
            "gloss": " + ".join([piece.gloss for piece in pieces]).replace("+ … +", "…"),
            "instances": instances,
            "examples": tuple([citation.text for citation in citations]),
            "citations": citations,
        }

    def _words(self, frame: Frame, origin: int) -> list[int]:
        words = self._store.words
        return [words.item(origin + offset) for offset in frame.holes]

    def _piece(self, word: int) -> Piece:
        store = self._store
        tag = store.word_tags.item(word)
        if tag == _PREPOSITION and self._settings.lexicalize:
            return preposition_piece(store.lemmas[store.word_lemmas.item(word)])
        return tag_piece(tag)

    def _text(self, frame: Frame, origin: int) -> str:
        forms = map(self._form, self._words(frame, origin))
        return " ".join([piece.text if piece else next(forms) for piece in frame.pieces])

    def _form(self, word: int) -> str:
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
