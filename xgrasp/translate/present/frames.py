"""Bilingual frames: a Chinese frame beside the English pattern that it is translated by.

English says with a preposition after a phrase what Chinese says with a coverb before it, so a frame
has both: `在 … 中 扮演 … 角色` is `play DT JJ role IN(in)`.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, ranges
from xgrasp.grasp.notation import notation_of
from xgrasp.index.counting import group, largest
from xgrasp.index.equivalents import lemmas_at
from xgrasp.index.hashing import row_keys
from xgrasp.index.remembering import per_store
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.present.examples import ExampleBook
from xgrasp.translate.project.spans import Uses
from xgrasp.translate.results import BilingualFrame
from xgrasp.translate.roles import BREAK

GAP = "…"
_KINDS = ("", "coverb", "placing coverb", "object marker", "localizer")
_PLACING_COVERB, _OBJECT_MARKER, _LOCALIZER = range(2, len(_KINDS))
_COVERB_REACH = 10
_LEAST_COUNT = 2


class _Side(NamedTuple):
    """A run of positions for each occurrence, and which of them are the phrase's."""

    store: TokenStore
    positions: Array
    marked: Array

    @property
    def first(self) -> Array:
        return np.asarray(self.positions[:, 0] + self.marked.argmax(axis=1))

    @property
    def last(self) -> Array:
        return np.asarray(self.positions[:, -1] - self.marked[:, ::-1].argmax(axis=1))


def find_frames(
    lookup: Lookup, book: ExampleBook, uses: Uses, top: int
) -> tuple[BilingualFrame, ...]:
    """Return the commonest frames of some uses, if one side has coverbs and the other tags."""
    direction, rows = lookup.direction, uses.rows
    languages = direction.source.language, direction.target.language
    is_forward = bool(languages[0].citing.frame_words)
    framing, tagged = languages if is_forward else languages[::-1]
    if len(rows) < _LEAST_COUNT or not (framing.citing.frame_words and tagged.is_analysed):
        return ()
    tokens = lookup.found.tokens[rows]
    marked = np.zeros((len(rows), int(np.ptp(tokens, axis=1).max()) + 1), np.bool_)
    first = tokens.min(axis=1, keepdims=True)
    marked[np.arange(len(rows))[:, None], tokens - first] = True
    asked = _Side(direction.source, first + np.arange(marked.shape[1]), marked)
    answer = _Side(direction.target, lookup.windows.positions[rows], uses.kept)
    if is_forward:
        frames = _Frames(asked, answer, direction.source_roles)
    else:
        frames = _Frames(answer, asked, direction.text.roles)

    telling = np.flatnonzero(frames.are_telling)
    groups = group(frames.keys[telling])
    found = []
    for index in largest(groups.counts, top).tolist():
        start, count = groups.offsets.item(index), groups.counts.item(index)
        if count >= _LEAST_COUNT:
            members = np.sort(telling[groups.order[start : start + count]])
            best = int(members[book.quality[rows[members]].argmax()])
            texts = frames.chinese(best), frames.english(best)
            count = round(count * lookup.found.scale)
            found.append(BilingualFrame(*texts, count, book.quote(uses, best)))
    return tuple(found)


class _Frames:
    """The frame of each occurrence."""

    def __init__(self, chinese: _Side, english: _Side, chinese_roles: Array) -> None:
        self._chinese, self._english = chinese, english
        self._first, last = english.first, english.last
        following = english.store.word_tags.take(english.store.words.take(last + 1))
        has_preposition = english.store.language.tagset.mask("preposition").take(following)
        self._notation = notation_of(english.store.language)
        self._widths = last - self._first + 1 + has_preposition
        self._coverbs, self._localizers = _coverbs(chinese, chinese_roles, has_preposition)
        self._after_gap = np.zeros_like(chinese.marked)
        self._after_gap[:, 1:] = chinese.marked[:, 1:] & ~chinese.marked[:, :-1]
        self._after_gap &= chinese.positions > chinese.first[:, None]
        has_gap = self._after_gap.any(axis=1)
        self.are_telling = (
            has_gap | (self._coverbs > 0) | (self._widths > english.marked.sum(axis=1))
        )
        # The factor keeps the two sides' symbols from standing in for each other.
        self.keys = 3 * self._chinese_keys() + self._english_keys()

    def chinese(self, row: int) -> str:
        store, marked = self._chinese.store, self._chinese.marked[row]

        def forms(positions: Iterable[int]) -> list[str]:
            return [store.forms[store.word_forms[store.words[each]]] for each in positions if each]

        words = [each for form in forms([self._coverbs[row]]) for each in (form, GAP)]
        words += forms([self._localizers[row]])
        own = forms(self._chinese.positions[row][marked].tolist())
        for form, after_gap in zip(own, self._after_gap[row][marked].tolist(), strict=True):
            words += [GAP, form] if after_gap else [form]
        return " ".join(words)

    def english(self, row: int) -> str:
        store, first = self._english.store, self._first.item(row)
        own = self._english.positions[row][self._english.marked[row]].tolist()
        pieces = []
        for position in range(first, first + self._widths.item(row)):
            word = store.words.item(position)
            lemma, tag = store.lemmas[store.word_lemmas.item(word)], store.word_tags.item(word)
            if store.language.tagset.has(store.language.tagset.names[tag], "pronoun"):
                lemma = store.spellings[store.word_spellings.item(word)]
            is_own = position in own
            pieces.append(self._notation.word(lemma) if is_own else self._notation.tag(tag, lemma))
        return " ".join(piece.notation for piece in pieces)

    def _chinese_keys(self) -> Array:
        store, positions, marked = self._chinese
        cells = np.flatnonzero(marked)
        symbols = 2 * lemmas_at(store, positions.take(cells)) + self._after_gap.take(cells)
        keys = row_keys(cells // marked.shape[1], symbols, len(marked), ordered=True)
        coverbs, localizers = (lemmas_at(store, each) for each in (self._coverbs, self._localizers))
        return np.asarray(keys + (coverbs.astype(np.uint64) << 32) + localizers.astype(np.uint64))

    def _english_keys(self) -> Array:
        store, positions, marked = self._english
        rows = np.arange(len(marked)).repeat(self._widths)
        places = ranges(self._first, self._widths)
        columns = places - positions[rows, 0]
        is_own = marked[rows, columns.clip(max=marked.shape[1] - 1)] & (columns < marked.shape[1])
        words = store.words.take(places)
        tags = store.word_tags.take(words)
        by_lemma = is_own | self._notation.is_lexicalized.take(tags)
        symbols = np.where(by_lemma, len(self._notation.tags) + store.word_lemmas.take(words), tags)
        return row_keys(rows, symbols, len(marked), ordered=True)


def _coverbs(chinese: _Side, roles: Array, has_preposition: Array) -> tuple[Array, Array]:
    """Return the positions of the coverb before each phrase and of its localizer, or 0."""
    first, rows = chinese.first, np.arange(len(has_preposition))
    words = chinese.store.words.take(first[:, None] - np.arange(1, _COVERB_REACH + 1), mode="clip")
    kinds = _frame_words(chinese.store).take(words)
    kinds *= np.logical_and.accumulate(roles.take(words) != BREAK, axis=1)
    coverbs = ((kinds > 0) & (kinds < _LOCALIZER)).argmax(axis=1)
    kind = kinds[rows, coverbs]
    is_framed = (kind == _OBJECT_MARKER) | ((kind > 0) & (kind < _OBJECT_MARKER) & has_preposition)
    is_framed &= coverbs > 0
    localizers = (kinds == _LOCALIZER).argmax(axis=1)
    is_placed = (kind == _PLACING_COVERB) & (kinds[rows, localizers] == _LOCALIZER)
    is_placed &= is_framed & (localizers < coverbs)
    return (first - 1 - coverbs) * is_framed, (first - 1 - localizers) * is_placed


@per_store
def _frame_words(store: TokenStore) -> Array:
    """Return each word's index in `_KINDS`."""
    kinds = np.zeros(len(store.word_tags), np.uint8)
    for kind, lemmas in store.language.citing.frame_words.items():
        for lemma in filter(None, map(store.lemmas.find, lemmas)):
            kinds[store.lemma_words[lemma]] = _KINDS.index(kind)
    return kinds
