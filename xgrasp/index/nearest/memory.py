"""Finds the stored segments that are nearest to a sentence, by edit distance.

A text's *units* are its words and marks, or in a language without spaces its characters. Segments
pass three sieves: they have some of the query's rarest units, then many of all its units, and the
few that are left are compared in full.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from alignment.arrays.ragged import Array, offsets_of, ranges
from xgrasp.index.counting import largest, runs
from xgrasp.index.equivalents import frequencies
from xgrasp.index.marks import Span, marks_of
from xgrasp.index.nearest.results import Match
from xgrasp.index.restricted import Restricted, documents_of
from xgrasp.index.words import query_tokens, word_cuts
from xgrasp.languages import Language
from xgrasp.languages.scripts import HAN, KANA, THAI
from xgrasp.store.characters import CharacterIndex
from xgrasp.store.snapshot import Bitext, Corpus

_UNSPACED = HAN + KANA + THAI
_UNIT = re.compile(rf"[^\W{_UNSPACED}]+|\S")
_PLAIN_MARKS = str.maketrans("‘’“”", "''\"\"")
_NEARLY_SAME = 0.99
"""The most for a text that differs only in case, script, width or spacing."""

_POSITIONS_READ = 60_000
"""Rare units are read until their postings are this long."""
_SHARE_MISSING = 0.3
_MOST_POSITIONS = 150_000
_TOKENS_COUNTED = 80_000
_UNITS_COMPARED = 4000
_LEAST_COMPARED = 40


def units_of(language: Language, text: str) -> list[str]:
    """Return the folded units of a text."""
    return _UNIT.findall(language.fold(text).translate(_PLAIN_MARKS))


class _Stored(NamedTuple):
    """A segment, or all the segments of a long pair, as it compares with the query."""

    similarity: float
    closeness: float
    """The same by characters, which settles ties."""
    segments: tuple[int, ...]
    record: int | None


class Memory:
    """One side of a bitext, or a part of it, as the text to match."""

    def __init__(self, bitext: Bitext, side: Corpus, index: CharacterIndex | None) -> None:
        self._bitext, self._side, self._index = bitext, side, index
        self._store = side.tokens.whole if isinstance(side.tokens, Restricted) else side.tokens
        self._language = self._store.language
        self._is_source = self._store is bitext.source

    def nearest(self, query: str, top: int, least: float) -> tuple[Match, ...]:
        """Return the `top` best matches whose similarity is `least` or more."""
        units = units_of(self._language, query)
        keys = self._as_stored(query, units)
        lemmas = {key: self._lemmas_with(key) for key in set(keys)}
        segments = self._sharing_rare_units(Counter(keys), lemmas, self._size_in_tokens(keys))
        if not len(segments):
            return ()
        shared, lengths = self._shared_units(segments, list(lemmas.values()))
        shared = np.minimum(shared, len(keys))
        most = max(_LEAST_COMPARED, _UNITS_COMPARED // len(keys)) + 2 * top
        best = segments[largest(shared / np.maximum(lengths, len(keys)), most)]
        # A long pair is stored in pieces, and one of those may be all in the query.
        pieces = segments[largest(shared**2 / np.maximum(lengths, 1), _LEAST_COMPARED)]
        candidates = [*(((each,), None) for each in best.tolist()), *self._long_pairs(pieces)]
        compared = (self._compared(query, units, *candidate) for candidate in candidates)
        ranked = sorted(
            (each for each in compared if each.similarity >= max(least, 1e-9)),
            key=lambda each: (-each.similarity, -each.closeness, each.segments),
        )
        return tuple(self._match(query, units, each) for each in ranked[:top])

    def _as_stored(self, query: str, units: list[str]) -> list[str]:
        """Return the units that the sieves look up: tokens, where the store has no others."""
        store = self._store
        if self._index or not units:
            return units
        if not self._language.is_spaced:
            return query_tokens(store, query)
        return [
            token
            for unit in units
            for token in ([unit] if len(store.words_spelled(unit)) else word_cuts(store, unit)[0])
        ]

    def _lemmas_with(self, unit: str) -> Array:
        store = self._store
        if self._index and len(unit) == 1 and not unit.isascii():
            return self._index.lemmas_with(unit)
        spelled = store.word_lemmas.take(store.words_spelled(unit))
        lemmas = np.append(spelled, store.lemma_id(unit))
        return np.asarray(np.unique(lemmas[lemmas > 0]))

    def _size_in_tokens(self, units: Sequence[str]) -> float:
        """Estimate how many tokens a segment as long as the query has."""
        return len(units) / (self._index.characters_per_token if self._index else 1)

    def _sharing_rare_units(
        self, units: Counter[str], lemmas: dict[str, Array], size: float
    ) -> Array:
        """Return the segments that have most of the query's rare units, for their length."""
        store = self._store
        counts = {unit: int(frequencies(store, lemmas[unit]).sum()) for unit in units}
        lists, read = list[Array](), 0
        for unit in sorted(filter(counts.get, units), key=lambda each: (counts[each], each)):
            # A match lacks a few of the units, so one more than that must be read in any case.
            is_needed = len(lists) <= _SHARE_MISSING * len(units)
            if lists and read + counts[unit] > (_MOST_POSITIONS if is_needed else _POSITIONS_READ):
                break
            positions = np.sort(store.postings.take(lemmas[unit]).values)
            own = store.sentence_of(positions)
            lists.append(own.take(runs(own)[0]).astype(np.int32))
            read += counts[unit]
        if not lists:
            return np.arange(0)
        found = np.sort(np.concatenate(lists))
        starts, hits = runs(found)
        segments = found.take(starts).astype(np.int64)
        if self._side.tokens is not store:
            is_selected = documents_of(self._side.tokens).take(segments)
            segments, hits = segments[is_selected], hits[is_selected]
        offsets = store.sentence_offsets
        lengths = offsets.take(segments + 1) - offsets.take(segments) - 1
        fit = np.minimum(lengths, size) / np.maximum(lengths, size)
        return segments[largest(hits * fit, max(_LEAST_COMPARED, int(_TOKENS_COUNTED / size)))]

    def _shared_units(self, segments: Array, lemmas: list[Array]) -> tuple[Array, Array]:
        """Count about how many of each segment's units are in the query, and all that it has."""
        store = self._store
        starts = store.sentence_offsets.take(segments)
        lengths = store.sentence_offsets.take(segments + 1) - starts
        own = store.word_lemmas.take(store.words.take(ranges(starts, lengths)))
        shared = np.zeros(len(store.lemmas), np.int16)
        for each in lemmas:
            shared[each] += 1
        edges = offsets_of(lengths)[:-1]
        sizes = (
            np.add.reduceat(self._index.lemma_lengths(own), edges) if self._index else lengths - 1
        )
        return np.add.reduceat(shared.take(own), edges, dtype=np.int64), sizes

    def _long_pairs(self, segments: Array) -> Iterator[tuple[tuple[int, ...], int]]:
        """Yield the segments and the record of each split pair that has one of some segments."""
        if not self._side.has_origins:
            return
        selected = getattr(self._side, "selected", None)
        seen = set()
        for segment in segments.tolist():
            for record in self._side.records(segment)[:_LEAST_COMPARED]:
                whole = tuple(self._bitext.segments[record].tolist())
                if len(whole) > 1 and whole not in seen and (selected is None or selected[record]):
                    seen.add(whole)
                    yield whole, record

    def _compared(
        self, query: str, units: list[str], segments: tuple[int, ...], record: int | None
    ) -> _Stored:
        text = _joint(self._language).join(map(self._store.texts.__getitem__, segments))
        similarity = Levenshtein.normalized_similarity(units, units_of(self._language, text))
        if text != query:
            similarity = min(similarity, _NEARLY_SAME)
        closeness = Levenshtein.normalized_similarity(query, text)
        return _Stored(round(similarity, 4), closeness, segments, record)

    def _match(self, query: str, units: list[str], stored: _Stored) -> Match:
        bitext, language = self._bitext, self._language
        sides = [_Text.of(bitext, side, stored.segments) for side in (0, 1)]
        own, other = sides if self._is_source else sides[::-1]
        added: list[int] = []
        lost: list[int] = []
        for change in Levenshtein.opcodes(units, units_of(language, own.text)):
            if change.tag != "equal":
                added += range(change.src_start, change.src_end)
                lost += range(change.dest_start, change.dest_end)
        own_marks = marks_of(_unit_spans(language, own.text), lost)
        other_marks = marks_of(
            other.tokens,
            (
                theirs
                for mine, theirs in zip(own.linked, other.linked, strict=True)
                if any(a < own.tokens[mine][1] and own.tokens[mine][0] < b for a, b in own_marks)
            ),
        )
        origin = (
            self._side.origin(stored.segments[0])
            if stored.record is None
            else self._side.origins[stored.record]
        )
        return Match(
            sides[0].text,
            sides[1].text,
            stored.similarity,
            origin,
            marks_of(_unit_spans(language, query), added),
            *((own_marks, other_marks) if self._is_source else (other_marks, own_marks)),
        )


class _Text(NamedTuple):
    """One side of some segments, joined."""

    text: str
    tokens: list[Span]
    linked: list[int]
    """The token that each link has on this side."""

    @classmethod
    def of(cls, bitext: Bitext, side: int, segments: Sequence[int]) -> "_Text":
        store = bitext.sides[side].tokens
        text, tokens, linked = "", list[Span](), list[int]()
        for segment in segments:
            text += _joint(store.language) if text else ""
            linked += [len(tokens) + token for token in bitext.links[segment][:, side].tolist()]
            tokens += [(len(text) + start, len(text) + end) for start, end in store.spans(segment)]
            text += store.texts[segment]
        return cls(text, tokens, linked)


def _joint(language: Language) -> str:
    return " " if language.is_spaced else ""


def _unit_spans(language: Language, text: str) -> list[Span]:
    """Folding may lengthen a letter, as with İ, so each is traced to its place in the text."""
    places = [at for at, letter in enumerate(text) for _ in language.fold(letter)]
    found = _UNIT.finditer(language.fold(text))
    return [(places[unit.start()], places[unit.end() - 1] + 1) for unit in found]
