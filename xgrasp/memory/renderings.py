"""Finds how each hit of a query is translated, with the engine of `translate-query`."""

from collections import Counter
from dataclasses import replace

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.index.counting import group
from xgrasp.index.hashing import row_keys
from xgrasp.memory.results import Rendering
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.present.counting import renderings
from xgrasp.translate.project.locating import Locator
from xgrasp.translate.project.windows import Windows, between, project
from xgrasp.translate.roles import is_content

UNLINKED = -1

_HITS_AT_ONCE = 4096


class Renderings:
    """The counterpart of each hit, given as a row of its tokens' positions.

    A hit counts for the translation that `translate-query` lists for it. Any other is named by
    its own linked words, so that an odd rendering is not lost among the usual ones.
    """

    def __init__(self, lookup: Lookup, tokens: Array, kinds: Array) -> None:
        self._lookup, self._target = lookup, lookup.direction.target
        self._listed = renderings(lookup)
        self._names = [each.citation.text for each, _ in self._listed]
        blocks = [
            self._read(tokens[at : at + _HITS_AT_ONCE], kinds[at : at + _HITS_AT_ONCE])
            for at in range(0, len(tokens), _HITS_AT_ONCE)
        ] or [(np.arange(0), Ragged.from_rows([], np.int64))]
        self.numbers = np.concatenate([numbers for numbers, _ in blocks])
        """Each hit's rendering, or `UNLINKED`."""
        self.positions = Ragged.concatenate(positions for _, positions in blocks)
        """Each hit's tokens on the other side."""
        self._name_the_rest(np.array_equal(tokens, lookup.found.tokens))

    def name(self, number: int) -> str | None:
        """Return a rendering's text."""
        return None if number == UNLINKED else self._names[number]

    def counted(self) -> tuple[Rendering, ...]:
        """Return the renderings, commonest first, and last the hits that have none."""
        counts = Counter(self.numbers.tolist())
        return tuple(Rendering(self.name(number), counts[number]) for number in self._ranked())

    def ranks(self) -> Array:
        """Return the place in `counted` of each hit's rendering."""
        places, ranked = np.zeros(len(self._names) + 1, np.int64), self._ranked()
        places[ranked] = np.arange(len(ranked))
        return places.take(self.numbers)

    def having(self, text: str) -> Array:
        """Say which hits have a rendering, however it is spelled. An empty text asks for none."""
        if not text.strip():
            return np.asarray(self.numbers == UNLINKED)
        identity = self._target.language.citing.identity
        numbers = [at for at, name in enumerate(self._names) if name == text] or [
            at for at, name in enumerate(self._names) if identity(name) == identity(text)
        ]
        return np.isin(self.numbers, numbers)

    def _ranked(self) -> list[int]:
        counts = Counter(self.numbers.tolist())
        return sorted(counts, key=lambda number: (number == UNLINKED, -counts[number], number))

    def _read(self, tokens: Array, kinds: Array) -> tuple[Array, Ragged]:
        lookup = self._lookup
        segments = lookup.direction.source.sentence_of(tokens[:, 0])
        hits = replace(
            lookup.hits, tokens=tokens, kinds=kinds, segments=segments, all_segments=segments
        )
        _, windows = project(lookup.direction, hits)
        numbers, kept = self._among_listed(windows)
        # The engine has weighed its own sample more finely, and its counts are the ones shown.
        if self._listed and len(lookup.found):
            firsts, sampled = tokens.min(axis=1), lookup.found.tokens.min(axis=1)
            is_sampled = np.isin(firsts, sampled)
            numbers[is_sampled], kept[is_sampled] = UNLINKED, windows.core[is_sampled]
            for number, (_, uses) in enumerate(self._listed):
                _, rows, own = np.intersect1d(firsts, sampled[uses.rows], return_indices=True)
                numbers[rows] = number
                wanted = lookup.windows.positions[uses.rows[own]]
                is_same = windows.positions[rows, :, None] == wanted[:, None]
                kept[rows] = (is_same & uses.kept[own][:, None]).any(axis=2)
        # Function words between the kept ones belong to the wording: "compensation for damage".
        kept = (kept | between(kept) & ~is_content(windows.roles)) & windows.inside
        return numbers, Ragged(windows.positions[kept], offsets_of(kept.sum(axis=1)))

    def _among_listed(self, windows: Windows) -> tuple[Array, Array]:
        """Give each hit the listed translation that it has and that covers its links best."""
        numbers, kept = np.full(len(windows.core), UNLINKED), windows.core.copy()
        best = np.full(len(numbers), -np.inf)
        linked = windows.core & is_content(windows.roles)
        locator = Locator(self._lookup.direction.text, windows)
        for number, (candidate, _) in enumerate(self._listed):
            uses = locator.uses(candidate.citation.words)
            if len(uses.rows):
                covered = (uses.kept & linked[uses.rows]).sum(axis=1)
                cover = covered + (uses.kept & ~windows.taken[uses.rows]).sum(axis=1)
                is_linked_elsewhere = linked[uses.rows].any(axis=1) & (covered == 0)
                wins = (cover > best[uses.rows]) & ~is_linked_elsewhere
                rows = uses.rows[wins]
                numbers[rows], kept[rows], best[rows] = number, uses.kept[wins], cover[wins]
        return numbers, kept

    def _name_the_rest(self, keeps_counts: bool) -> None:
        """Group the other hits by the lemmas of their linked words.

        With `keeps_counts`, none joins a listed translation that the engine did not count it for.
        """
        store = self._target
        rest = np.flatnonzero((self.numbers == UNLINKED) & (self.positions.lengths > 0))
        positions = self.positions.take(rest)
        lemmas = store.word_lemmas.take(store.words.take(positions.values))
        groups = group(row_keys(positions.row_numbers(), lemmas, len(rest), ordered=True))
        identity = store.language.citing.identity
        known = {identity(name): number for number, name in reversed([*enumerate(self._names)])}
        for start, count in zip(groups.offsets.tolist(), groups.counts.tolist(), strict=True):
            rows = np.sort(groups.order[start : start + count])
            name = self._written(positions[rows[0]])
            number = known.setdefault(identity(name), len(self._names))
            if number == len(self._names):
                self._names.append(name)
            if number >= len(self._listed) or not keeps_counts:
                self.numbers[rest[rows]] = number

    def _written(self, positions: Array) -> str:
        store = self._target
        forms = store.forms.take(store.word_forms.take(store.words.take(positions)))
        for gap in np.flatnonzero(np.diff(positions) > 1)[::-1].tolist():
            forms.insert(gap + 1, "…")
        return store.language.join(forms)
