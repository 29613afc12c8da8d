"""The one fitted model. `scripts/train_translation.py` writes its weights.

It has two layers of boosted trees. The first scores each candidate, and a softmax shares belief
among the candidates and "none of these". Several translations may be right, so the second turns
that share, and what a candidate has in common with better ones, into its own probability.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.rank.features import Features
from xgrasp.translate.results import SURE_ENOUGH

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_COMPARED = (
    *("uses", "support", "exact_uses", "backward", "in_table", "in_general", "as_cited"),
    *("query_words_tied", "least_tied_own_word", "rarest_word", "round_trip"),
    *("native_pairs", "native_tie"),
)
_SHAPE = ("words", "length", "first_role", "last_role", "function_words", "query_words_tied")


class BoostedTrees(msgspec.Struct, dict=True):
    """Complete binary trees, each a row of nodes in which node n has children 2n+1 and 2n+2."""

    names: list[str]
    depth: int
    columns: bytes
    """The index in `names` of the feature that each node tests."""
    thresholds: bytes
    """As 32-bit floats."""
    leaves: bytes
    """As 16-bit floats."""
    linear: dict[str, float] = {}
    """Weights of the start that the trees correct. They carry evidence too rare to split on."""

    def sums(self, features: Features) -> Array:
        """Return each candidate's start plus the leaves that it reaches. An absent feature is 0."""
        absent, (columns, thresholds, leaves) = np.zeros(len(features["words"])), self.arrays
        values = np.array([features.get(name, absent) for name in self.names], np.float32)
        width, candidates = 2**self.depth - 1, np.arange(len(absent))
        trees = np.arange(len(columns) // width)[:, None]
        nodes = np.zeros((len(trees), len(absent)), np.intp)
        for _ in range(self.depth):
            places = trees * width + nodes
            tested = values.take(columns.take(places) * len(absent) + candidates)
            nodes = 2 * nodes + 1 + (tested > thresholds.take(places))
        reached = leaves.take(trees * (width + 1) + nodes - width)
        return np.asarray(weighed(features, self.linear) + reached.sum(axis=0))

    @cached_property
    def arrays(self) -> tuple[Array, Array, Array]:
        """The columns, thresholds and leaves, tree after tree."""
        columns, leaves = np.frombuffer(self.columns, np.uint8), np.frombuffer(self.leaves, "<f2")
        return columns.astype(np.intp), np.frombuffer(self.thresholds, "<f4"), leaves.astype(float)


class Weights(msgspec.Struct):
    """The two layers, the probabilities at which a list ends, and what a context counts for."""

    scores: BoostedTrees
    probabilities: BoostedTrees
    least_first: float
    least_later: float
    least_worth: float
    """Of a later entry's confidence plus its share: the usual wording is worth a greater risk."""
    context: dict[str, float]


@cache
def fitted_weights() -> Weights:
    """Return the shipped weights."""
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)


def overlaps(candidates: Sequence[Candidate], row_count: int) -> Array:
    """Return, for each two candidates, the share of the first's uses and words that both have."""
    rows = np.zeros((len(candidates), row_count), np.float32)
    for index, each in enumerate(candidates):
        rows[index, each.uses.rows] = 1
    lemmas = [set(each.citation.lemmas) for each in candidates]
    words = [[len(one & other) / len(one) for other in lemmas] for one in lemmas]
    return np.stack([rows @ rows.T / np.maximum(rows.sum(axis=1), 1)[:, None], np.array(words)])


def among_rivals(features: Features, shared: Array) -> Features:
    """Return the first layer's features: a candidate's own, and how it compares with the others."""
    uses, words = shared
    longer = (words == 1) & (words.T < 1)
    is_listed, is_shorter = features["in_dictionary"] > 0, longer.T
    # "not only … but also" is whole where the query has a gap too, and "not only" is then not.
    is_frame = (features["slots"] > 0) & (features["query_has_slot"] > 0)
    # A wording is not cut short for lacking what translates the query's neighbours.
    is_fuller = 1 - np.minimum(features.get("adds_taken_words", 0), 1)
    behind = {
        f"{name}_behind": features[name].max() - features[name]
        for name in _COMPARED
        if name in features
    }
    return {
        **features,
        **behind,
        "uses_of_a_longer": (uses * longer * is_fuller).max(axis=1),
        "uses_of_a_shorter": np.where(is_shorter, uses.T, 1).min(axis=1),
        "uses_of_the_closest_shorter": (uses.T * is_shorter).max(axis=1),
        "uses_of_a_frame": (uses * longer * is_frame).max(axis=1),
        "is_frame": is_frame,
        "uses_of_a_listing": (uses * longer * is_listed).max(axis=1),
        "words_of_others": words.sum(axis=1) - 1,
    }


def standing(scores: Array, shared: Array, features: Features) -> Features:
    """Return the second layer's features, given the first's features and scores."""
    shares = scores - np.logaddexp.reduce(scores, initial=0)
    is_better, (uses, words) = scores > scores[:, None], shared
    behind, best = scores - scores[:, None], scores.argmax()
    # A second right wording is mostly built like the first, and stands in other sentences.
    unlike = {f"{name}_over_best": features[name] - features[name][best] for name in _SHAPE}
    return {
        **features,
        **unlike,
        "words_in_best": words[:, best],
        "words_of_best": words[best],
        "uses_of_best": uses[:, best],
        "score": scores,
        "share": shares,
        "score_behind": scores.max() - scores,
        "rank": is_better.sum(axis=1),
        "uses_of_a_better": (uses * is_better).max(axis=1),
        "behind_a_longer": (behind * (words == 1)).max(axis=1),
        "behind_a_shorter": (behind * (words.T == 1)).max(axis=1),
    }


def judged(features: Features, shared: Array, weights: Weights) -> Features:
    """Add each candidate's "score" and "confidence", the probability that it is right."""
    features = among_rivals(features, shared)
    return with_confidence(standing(weights.scores.sums(features), shared, features), weights)


def with_confidence(features: Features, weights: Weights) -> Features:
    """Apply the second layer."""
    confidences = 1 / (1 + np.exp(-weights.probabilities.sums(features)))
    # Native text may lack a right phrase too, so only a likely wrong one gets the warning.
    doubted_under = np.where(features["typical_fault"], SURE_ENOUGH, 0.5)
    return features | {
        # The user's glossary is a decision, which no evidence outweighs.
        "confidence": np.maximum(confidences, features["in_glossary"]),
        "unattested": features["unattested"] * (confidences < doubted_under),
    }


def weighed(features: Features, weights: dict[str, float]) -> Array:
    """Return each candidate's weighted sum of some features."""
    return np.asarray(sum(weight * features.get(name, 0) for name, weight in weights.items()))


def listed(features: Features, weights: Weights, least: float | None = None) -> list[int]:
    """Return the `judged` candidates that are likely enough to be shown, best first."""
    confidences = merits = features["confidence"]
    if "context_fit" in features:
        merits = weighed(features, weights.context)
    # What the reader is told to avoid cannot also be recommended first.
    order: list[int] = np.lexsort((-merits, features["unattested"])).tolist()
    if least is not None:
        return [index for index in order if confidences[index] >= least]
    order = [index for index in order if confidences[index] >= weights.least_first]
    is_worth = confidences + np.exp(features["share"]) >= weights.least_worth
    is_worth &= confidences >= weights.least_later
    return order[:1] + [index for index in order[1:] if is_worth[index]]
