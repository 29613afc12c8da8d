"""The distinct ways in which words fill the holes of patterns.

An answer has dozens of patterns, most with few hits. They are worked out together, in shared
arrays, as a NumPy call for each would cost more than the counting.
"""

import weakref
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array, offsets_of, ranges
from xgrasp.grasp.patterns.frames import Frame
from xgrasp.index.counting import column_keys, group_within, largest_within, tally
from xgrasp.index.remembering import per_store
from xgrasp.index.words import shown_form, shown_keys
from xgrasp.store.tokens import TokenStore

FEW = 8
"""How many hits of one filling are looked at, for its wording or as examples."""
_LEAST_VARIETY = 3
"""A pattern's examples are chosen from the hits of at least so many fillings."""
_FIRST_FEW = np.arange(FEW)[:, None]


class Forms(dict[int, str]):
    """How each word is shown, worked out when it is first asked for."""

    def __init__(self, store: TokenStore) -> None:
        self._store = weakref.proxy(store)
        self.is_verb = store.language.tagset.mask("verb")
        self.join = store.language.join

    def __missing__(self, word: int) -> str:
        form = self[word] = shown_form(self._store, word)
        return form


forms_of = per_store(Forms)


class Found(NamedTuple):
    """A pattern, as those of a frame's hits that have it."""

    frame: Frame
    size: int
    hits: Array
    """Ascending. Without holes all hits are alike, so the first few may stand for them."""
    words: Array
    """A row for each hole, and a column for each of `hits`."""


class Fillings:
    """The hits of some patterns, grouped by the words in their holes.

    A *row* numbers the hits of all the patterns in turn, and a *filling* numbers their groups.
    """

    def __init__(self, store: TokenStore, patterns: Sequence[Found]) -> None:
        self._store, self._patterns = store, patterns
        self._frames = [each.frame for each in patterns]
        self.sizes = np.array([len(each.hits) for each in patterns])
        self.first_rows = offsets_of(self.sizes)
        """Where each pattern's rows begin, and where the last one's end."""
        self._starts = np.concatenate([each.frame.starts.take(each.hits) for each in patterns])
        self._ends = np.concatenate([each.frame.ends.take(each.hits) for each in patterns])
        keys = [
            column_keys(np.concatenate([each.words for each in alike], axis=1), *shown_keys(store))
            for _, alike in groupby(patterns, lambda each: len(each.words))
        ]
        owners = np.arange(len(patterns)).repeat(self.sizes)
        self._groups = group_within(owners, np.concatenate(keys))
        self.members = self._groups.members
        """The first row of each filling."""
        self.owners = owners.take(self.members)
        self.first_fillings = self._groups.offsets.searchsorted(self.first_rows)
        self.counts = self._groups.counts.copy()
        self.counts[self.first_fillings[:-1]] += [each.size - len(each.hits) for each in patterns]

    def commonest(self, top: int) -> Array:
        """Return each pattern's `top` commonest fillings, pattern after pattern."""
        return largest_within(self.owners, self.counts, top)

    def few(self, fillings: Array) -> tuple[Array, Array]:
        """Return the first rows of some fillings, laid end to end, and how many each has."""
        lengths = np.minimum(self._groups.counts.take(fillings), FEW)
        return self._first_rows_of(fillings, lengths), lengths

    def typical(self, commonest: Array, most: int) -> tuple[Array, Array]:
        """Return up to `most` ascending rows of each pattern, and how many each has."""
        owners = self.owners.take(commonest)
        lengths = np.minimum(self._groups.counts.take(commonest), most // _LEAST_VARIETY)
        taken = offsets_of(lengths)
        room = most - taken[:-1] + taken.take(owners.searchsorted(owners))
        rows = np.sort(self._first_rows_of(commonest, np.maximum(np.minimum(lengths, room), 0)))
        edges = rows.searchsorted(self.first_rows)
        return rows, edges[1:] - edges[:-1]

    def stretches(self, rows: Array) -> tuple[Array, Array]:
        """Return the first and the last position of some rows, holes included."""
        owners = self.first_rows.searchsorted(rows, "right") - 1
        before, after = np.array([frame.margins for frame in self._frames]).T.take(owners, axis=1)
        return self._starts.take(rows) + before, self._ends.take(rows) + after

    def written(self, fillings: Array) -> dict[int, tuple[str, str]]:
        """Return the text and the wording of each of some fillings."""
        fillings, _ = tally(fillings)
        forms, owners = forms_of(self._store), self.owners.take(fillings)
        columns = (self.members.take(fillings) - self.first_rows.take(owners)).tolist()
        usual = self._usual_words(fillings, owners)
        found = {}
        for filling, owner, column, own in zip(
            fillings.tolist(), owners.tolist(), columns, usual, strict=True
        ):
            frame, _, _, words = self._patterns[owner]
            pieces = frame.texts()
            for hole, index in enumerate(frame.hole_pieces):
                pieces[index] = forms[words.item(hole, column)]
            text = " ".join(pieces)
            if own[0]:
                for place, word in zip(frame.word_places, own, strict=False):
                    pieces[place.piece] = forms[word]
            found[filling] = text, forms.join(pieces)
        return found

    def _first_rows_of(self, fillings: Array, lengths: Array) -> Array:
        return self._groups.order.take(ranges(self._groups.offsets.take(fillings), lengths))

    def _usual_words(self, fillings: Array, owners: Array) -> list[list[int]]:
        """Return the query's words as each filling mostly has them, or 0s if the lemmas will do."""
        store, groups, forms = self._store, self._groups, forms_of(self._store)
        numbers: dict[str, int] = {}
        # The axes are the query's words, the first few hits, and the fillings.
        from_end, offsets, lemmas = self._word_places(numbers).take(owners, axis=2)[:, :, None]
        sizes = groups.counts.take(fillings)
        rows = groups.order.take(groups.offsets.take(fillings) + np.minimum(_FIRST_FEW, sizes - 1))
        is_hit = sizes > _FIRST_FEW
        edges = np.where(from_end, self._ends.take(rows), self._starts.take(rows))
        words = store.words.take(edges + offsets)
        distinct, _ = tally(words.ravel())
        shown = [numbers.setdefault(forms[word], len(numbers)) for word in distinct.tolist()]
        texts = np.array(shown, np.int32).take(distinct.searchsorted(words))
        # The lemmas will do if one hit has them so and another differs at most in its verbs.
        # None has "are make up of", and a lone "play key role" is a slip.
        is_lemma = texts == lemmas
        agrees = (is_lemma | forms.is_verb.take(store.word_tags.take(words))).all(axis=0) & is_hit
        is_plain = is_lemma.all(axis=0).any(axis=0) & (agrees.sum(axis=0) > 1)
        alike = (texts[:, :, None] == texts[:, None]).all(axis=0) & is_hit[:, None]
        usual = alike.sum(axis=0, dtype=np.uint8).argmax(axis=0)
        found: list[list[int]] = (words[:, usual, np.arange(len(usual))] * ~is_plain).T.tolist()
        return found

    def _word_places(self, numbers: dict[str, int]) -> Array:
        """Return each word's `from_end`, offset and text's number, in a column a pattern."""
        tables = {}
        most = max(len(frame.word_places) for frame in self._frames)
        for frame in set(self._frames):
            table = [
                (each.from_end, each.offset, numbers.setdefault(each.text, len(numbers)))
                for each in frame.word_places
            ]
            # A word that is repeated to fill the column changes no comparison.
            tables[frame] = table + table[:1] * (most - len(table))
        return np.array([tables[frame] for frame in self._frames]).T
