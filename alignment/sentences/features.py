"""What the fitted model knows about a group. Every feature treats the two sides alike."""

from collections.abc import Iterator, Sequence

import numpy as np

from alignment.arrays.ragged import Array, offsets_of, ranges
from alignment.sentences.evidence import MEASURES, Side, Table, weigh_groups
from alignment.sentences.search import length_misfit
from alignment.sentences.texts import MOST_SENTENCES, Groups, Text

LAYERS = ("words", "parts")
_BOUNDARIES = ("endings", "quotes", "breaks")
_PRIOR_GROUPS = 20
"""How many groups the texts must have to count as much as what is usual."""
_USUAL_MISFIT = 1.0
_NO_LINKS = np.zeros(0)


class Features:
    """Describes groups, by the habits that the two texts show in an earlier alignment."""

    def __init__(
        self,
        texts: tuple[Text, Text],
        sizes: tuple[Array, Array],
        layers: Sequence[tuple[Side, Side, Table]],
        earlier: Groups,
    ) -> None:
        self._layers = layers
        self._ends = [np.append(0.0, np.cumsum(each)) for each in sizes]
        self._totals = {
            name: [offsets_of(getattr(text, name)) for text in texts]
            for name in ("clauses", "is_open", "is_noise")
        }
        self._texts = texts
        earlier = earlier.take(earlier.is_matched)
        misfits = length_misfit(*earlier.sums(*self._ends))
        self._misfit = (np.sum(misfits) + _PRIOR_GROUPS * _USUAL_MISFIT) / (
            len(earlier.heights) + _PRIOR_GROUPS
        )
        self._shapes = _shape_odds(earlier)
        self._boundaries = {
            name: _BoundaryOdds(getattr(texts[0], name), getattr(texts[1], name), earlier)
            for name in _BOUNDARIES
        }

    def of(self, groups: Groups) -> Iterator[tuple[str, Array]]:
        """Yield each feature's name, and its value for each group."""
        matched = groups.is_matched
        for name, values in self._of_matches(groups):
            yield name, values * matched
        sizes, noise = (sum(groups.sums(*each)) for each in (self._ends, self._totals["is_noise"]))
        yield "omitted", ~matched
        yield "omitted.size", np.log(sizes / 100 + 0.1) * ~matched
        yield "omitted.noise", noise * ~matched

    def _of_matches(self, groups: Groups) -> Iterator[tuple[str, Array]]:
        heights, widths = groups.heights, groups.widths
        source, target = groups.sums(*self._ends)
        for layer, (own, other, table) in zip(LAYERS, self._layers, strict=True):
            measures = weigh_groups(own, other, table, groups, _NO_LINKS).T
            yield from zip((f"{layer}.{name}" for name in MEASURES), measures, strict=True)
            yield f"{layer}.density", measures[1] / np.sqrt((source + target) / 100 + 0.1)

        misfit = length_misfit(source, target)
        yield "length", np.asarray(misfit)
        yield "length.unusual", np.log1p((misfit / self._misfit) ** 2 / 4)
        yield "length.ratio", np.abs(np.log((source + 5) / (target + 5)))
        yield "length.total", np.log((source + target) / 200 + 0.1)
        clauses = groups.sums(*self._totals["clauses"])
        yield "clauses", np.asarray(length_misfit(*clauses))
        lacking = np.maximum(widths - clauses[0], 0) + np.maximum(heights - clauses[1], 0)
        yield "clauses.too_few", lacking

        yield "matched", np.ones(len(heights))
        yield "extra", heights + widths - 2
        yield "extra_on_both", np.minimum(heights, widths) - 1
        yield "shape", self._shapes[heights, widths]

        lasts = groups.source_stops - 1, groups.target_stops - 1
        is_open = [text.is_open[last] * 1 for text, last in zip(self._texts, lasts, strict=True)]
        yield "open.one", is_open[0] != is_open[1]
        yield "open.inside", sum(groups.sums(*self._totals["is_open"])) - is_open[0] - is_open[1]
        noise = groups.sums(*self._totals["is_noise"])
        yield "noise", np.abs(noise[0] - noise[1])
        for name, odds in self._boundaries.items():
            yield f"{name}.edge", odds.at_end(groups)
            yield f"{name}.inside", odds.inside(groups)


def _shape_odds(earlier: Groups) -> Array:
    """Return the log probability of each height and width."""
    extra = np.abs(np.arange(MOST_SENTENCES + 1) - 1.0)
    counts = np.exp(-2 * np.add.outer(extra, extra))
    counts *= _PRIOR_GROUPS / counts.sum()
    np.add.at(counts, (earlier.heights, earlier.widths), 1)
    return np.asarray(np.log(counts / counts.sum()))


class _BoundaryOdds:
    """How much likelier kinds of boundary are to meet at a group's end, or to lie inside one.

    As this is counted in the texts, paragraphs weigh much where the translator kept them, and
    nothing where one file has lost them.
    """

    def __init__(self, source: Array, target: Array, earlier: Groups) -> None:
        self._kinds = source, target
        count = int(max(source.max(), target.max())) + 1
        shares = [(np.bincount(each, minlength=count) + 0.1) / len(each) for each in self._kinds]
        chance = np.outer(*shares)
        met = _PRIOR_GROUPS * (chance + np.diag(np.minimum(*shares))) / 2
        np.add.at(met, (source[earlier.source_stops - 1], target[earlier.target_stops - 1]), 1)
        self._meeting = np.log(met / met.sum() / chance)
        self._inside = []
        bounds = earlier[:2], earlier[2:]
        for kinds, share, (starts, stops) in zip(self._kinds, shares, bounds, strict=True):
            inner = np.bincount(kinds[ranges(starts, stops - starts - 1)], minlength=count)
            odds = np.log((inner + 2) / (share * inner.sum() + 2))
            self._inside.append(np.append(0.0, np.cumsum(odds[kinds])))

    def at_end(self, groups: Groups) -> Array:
        source, target = self._kinds
        met = source[groups.source_stops - 1], target[groups.target_stops - 1]
        return np.asarray(self._meeting[met])

    def inside(self, groups: Groups) -> Array:
        shorter = groups._replace(
            source_stops=groups.source_stops - 1, target_stops=groups.target_stops - 1
        )
        return np.asarray(sum(shorter.sums(*self._inside)))
