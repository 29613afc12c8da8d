"""Aligns two texts: roughly by what is known, then again by what their surest groups teach."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array
from alignment.sentences import search
from alignment.sentences.anchors import find_anchors
from alignment.sentences.band import Band, band_through
from alignment.sentences.evidence import Matrix, Side, Table
from alignment.sentences.features import Features
from alignment.sentences.lattice import Lattice
from alignment.sentences.learning import expected_links, learn_links
from alignment.sentences.relatedness import FEATURES, relatedness, signs
from alignment.sentences.texts import Groups, Text

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
Weights = Mapping[str, Mapping[str, float]]
"""Each feature's weight in the `search`, in the `model` of what that finds, and in `related`."""

_SURE = 0.6
_FIRST_MARGIN, _LATER_MARGIN = 4, 3
_ANCHOR_RUN = 4
"""How many sure groups in a row make an anchor."""
_MOST_PASSES = 6
_SETTLED = 0.9
"""A pass that keeps this share of the groups of the one before is the last."""
_GROUPS_AT_ONCE = 1 << 18


@cache
def fitted_weights() -> Weights:
    """Return what `scripts/train_sentences.py` wrote."""
    weights: Weights = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def align_texts(source: Text, target: Text, strengths: Sequence[Matrix]) -> tuple[Groups, Array]:
    """Return groups that cover both texts in order, and the probability that each is exactly right.

    `strengths` says for each layer how surely two words translate each other, from 0 to 1.
    """
    if not (len(source) and len(target)):
        rows, columns = (
            np.arange(len(source) + len(target) + 1) * bool(len(text)) for text in (source, target)
        )
        return Groups(rows[:-1], rows[1:], columns[:-1], columns[1:]), np.ones(len(rows) - 1)
    aligner = Aligner(source, target, strengths, fitted_weights())
    aligner.run()
    return aligner.groups, aligner.scores()


class Aligner:
    """The passes over two texts, neither of which is empty."""

    def __init__(
        self, source: Text, target: Text, strengths: Sequence[Matrix], weights: Weights
    ) -> None:
        self._texts, self._weights = (source, target), weights
        self._sides = [
            (Side.of(own, matrix.shape[0]), Side.of(other, matrix.shape[1]))
            for own, other, matrix in zip(source.layers, target.layers, strengths, strict=True)
        ]
        self._known = [
            expected_links(matrix, *sides)
            for matrix, sides in zip(strengths, self._sides, strict=True)
        ]
        self._sizes = source.sizes + 1.0, target.sizes + 1.0
        self.groups, self.probabilities = Groups(*np.zeros((4, 0), np.int32)), np.zeros(0)

    def run(self) -> None:
        """Align until little changes. `lattice` and `features` are then those of the last pass."""
        self._scale_sizes(*self._sizes, most=1.3)
        anchors = find_anchors(self._sides[0], self._sizes, self._known[0])
        steps = [np.diff(np.cumsum(s)[a]) for s, a in zip(self._sizes, anchors, strict=True)]
        is_short = np.maximum(*map(np.diff, anchors)) < 30
        self._scale_sizes(steps[0][is_short], steps[1][is_short])
        self._align(self._known, self._band(*anchors, _FIRST_MARGIN), self._weights["search"])
        for _ in range(_MOST_PASSES - 1):
            earlier = self.groups
            is_sure = earlier.is_matched & (self.probabilities > _SURE)
            sure = earlier.take(is_sure)
            self._scale_sizes(*sure.sums(*(np.append(0, each.cumsum()) for each in self._sizes)))
            links = [
                learn_links(known, *sides, sure)
                for known, sides in zip(self._known, self._sides, strict=True)
            ]
            in_runs = np.convolve(is_sure, np.ones(_ANCHOR_RUN))[_ANCHOR_RUN // 2 - 1 :]
            middles = earlier.take(in_runs[: len(is_sure)] == _ANCHOR_RUN)
            band = self._band(middles.source_starts, middles.target_starts, _LATER_MARGIN)
            self._align(links, band, self._weights["model"])
            if _share_kept(earlier, self.groups) >= _SETTLED:
                break

    def signs(self) -> dict[str, Array]:
        """Return what tells whether each matched group of the last pass is a translation at all."""
        is_matched = self.groups.is_matched
        features = self.features.of(self.groups.take(is_matched))
        used = {name: values for name, values in features if name in FEATURES}
        counts = self._sides[0][0].counts
        known = counts[np.diff(self._known[0].indptr) > 0].sum() / max(counts.sum(), 1)
        return signs(used, self.probabilities[is_matched], known)

    def scores(self) -> Array:
        """Return the groups' probabilities, lowered in passages that seem unrelated."""
        scores = self.probabilities.copy()
        scores[self.groups.is_matched] *= relatedness(self.signs(), self._weights["related"])
        return scores

    def _band(self, rows: Array, columns: Array, margin: int) -> Band:
        return band_through(rows, columns, len(self._texts[0]), len(self._texts[1]), margin)

    def _scale_sizes(self, source: Array, target: Array, most: float = 10) -> None:
        """Make the sizes of some passages that translate each other equal on average."""
        prior = 300
        ratio = np.clip((target.sum() + prior) / (source.sum() + prior), 1 / most, most)
        self._sizes = self._sizes[0] * np.sqrt(ratio), self._sizes[1] / np.sqrt(ratio)

    def _align(self, links: Sequence[Matrix], band: Band, weights: Mapping[str, float]) -> None:
        layers = [
            (*sides, Table.of(each, *sides)) for each, sides in zip(links, self._sides, strict=True)
        ]
        source, target, table = layers[0]
        backward = Table.of(links[0].T, target, source)
        candidates = search.find_candidates(
            band,
            search.runs_in(band, source, target, table, self._sizes[0]),
            search.runs_in(band.transposed(), target, source, backward, self._sizes[1]),
            np.array([self._weights["search"][name] for name in search.FEATURES]),
        )
        self.lattice = Lattice(candidates)
        self.features = Features(self._texts, self._sizes, layers, self.groups)
        scores = np.zeros(len(candidates.source_starts))
        for start in range(0, len(scores), _GROUPS_AT_ONCE):
            rows = slice(start, start + _GROUPS_AT_ONCE)
            for name, values in self.features.of(candidates.take(rows)):
                scores[rows] += weights.get(name, 0.0) * values
        probabilities = self.lattice.weigh(scores, weights["gap"])[0]
        self.groups, self.probabilities = self.lattice.choose(probabilities)


def _share_kept(earlier: Groups, later: Groups) -> float:
    """Return the share of the later ends of matched groups that were such ends before."""
    before, now = (
        (each.source_stops.astype(np.int64) << 32 | each.target_stops)[each.is_matched]
        for each in (earlier, later)
    )
    return float(np.isin(now, before).mean()) if len(now) else 1.0
