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
from xgrasp.translate.rank.link_features import Features

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_COMPARED = (
    *("uses", "support", "exact_uses", "backward", "in_table", "in_general", "as_cited"),
    *("query_words_tied", "least_tied_own_word", "rarest_word"),
)
_FAR_BEHIND = 2
"""So far behind the best score, a longer or shorter form of that wording cannot be the surer."""
_SHAPE = ("words", "length", "first_role", "last_role", "function_words", "query_words_tied")


class Trees(msgspec.Struct, dict=True):
    """Complete binary trees, each a row of nodes in which node n has children 2n+1 and 2n+2."""

    names: list[str]
    columns: list[list[int]]
    """The index in `names` of the feature that each node tests."""
    thresholds: list[list[float]]
    leaves: list[list[float]]
    linear: dict[str, float] = {}
    """Weights of the start that the trees correct. They carry evidence too rare to split on."""

    def sums(self, features: Features) -> Array:
        """Return each candidate's start plus the leaves that it reaches. An absent feature is 0."""
        absent, (columns, thresholds, leaves) = np.zeros(len(features["words"])), self._arrays
        values = np.array([features.get(name, absent) for name in self.names], np.float32)
        trees, width = columns.shape
        roots, candidates = np.arange(trees)[:, None] * width, np.arange(len(absent))
        nodes = np.zeros((trees, len(absent)), np.intp)
        for _ in range(width.bit_length()):
            tested = values.take(columns.take(roots + nodes) * len(absent) + candidates)
            nodes = 2 * nodes + 1 + (tested > thresholds.take(roots + nodes))
        reached = np.take_along_axis(leaves, nodes - width, axis=1)
        return np.asarray(weighed(features, self.linear) + reached.sum(axis=0))

    @cached_property
    def _arrays(self) -> tuple[Array, Array, Array]:
        return np.array(self.columns), np.array(self.thresholds, np.float32), np.array(self.leaves)


class Weights(msgspec.Struct):
    """The two layers, the probabilities at which a list ends, and what a context counts for."""

    scores: Trees
    probabilities: Trees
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
    behind = {
        f"{name}_behind": features[name].max() - features[name]
        for name in _COMPARED
        if name in features
    }
    return {
        **features,
        **behind,
        "uses_of_a_longer": (uses * longer).max(axis=1),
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
    features = standing(weights.scores.sums(features), shared, features)
    confidences = 1 / (1 + np.exp(-weights.probabilities.sums(features)))
    # The second layer has few examples of tiny bitexts, where it may prefer "drink tea" to "tea".
    is_nested = np.maximum(features["words_in_best"], features["words_of_best"]) == 1
    limit = np.nextafter(confidences[features["score"].argmax()], 0)
    confidences[is_nested & (features["score_behind"] > _FAR_BEHIND) & (confidences > limit)] = (
        limit
    )
    # The user's glossary is a decision, which no evidence outweighs.
    return features | {"confidence": np.maximum(confidences, features["in_glossary"])}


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
