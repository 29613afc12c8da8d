"""The one fitted model. `scripts/train_translation.py` writes its weights.

Its first layer is linear in a candidate's features, and a softmax shares belief among the
candidates and "none of these". Several translations may be right, so a logistic second layer turns
that share, and what a candidate has in common with better ones, into its own probability.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.rank.link_features import Features

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Weights(msgspec.Struct):
    """The two layers' weights by feature, and the probabilities at which a list ends."""

    scores: dict[str, float]
    probabilities: dict[str, float]
    least_first: float
    least_later: float


@cache
def fitted_weights() -> Weights:
    """Return the shipped weights."""
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)


def weighed(features: Features, weights: dict[str, float]) -> Array:
    """Return each candidate's weighted sum. A feature without a weight is not used."""
    return np.asarray(sum(weights[name] * features[name] for name in weights if name in features))


def overlaps(candidates: Sequence[Candidate], row_count: int) -> Array:
    """Return, for each two candidates, the share of the first's uses and words that both have."""
    rows = np.zeros((len(candidates), row_count), np.float32)
    for index, each in enumerate(candidates):
        rows[index, each.uses.rows] = 1
    lemmas = [set(each.citation.lemmas) for each in candidates]
    words = [[len(one & other) / len(one) for other in lemmas] for one in lemmas]
    return np.stack([rows @ rows.T / np.maximum(rows.sum(axis=1), 1)[:, None], np.array(words)])


def standing(scores: Array, shared: Array, features: Features) -> Features:
    """Return the second layer's features, given the first's scores and the `overlaps`."""
    best = max(scores.max(), 0)
    shares = scores - best - np.log(np.exp(scores - best).sum() + np.exp(-best))
    is_better = scores > scores[:, None]
    uses, words = shared
    # Wordings of one translation share its belief, which does not make that less likely.
    is_variant = ((words == 1) | (words.T == 1)) & (uses > 0.5) | np.eye(len(scores), dtype=bool)
    return {
        **features,
        "bias": np.ones(len(scores)),
        "score": scores,
        "share": np.maximum(shares, -10),
        "share_with_variants": np.log(is_variant @ np.exp(shares) + 1e-4),
        "best": ~is_better.any(axis=1),
        "uses_of_a_better": (uses * is_better).max(axis=1),
        "part_of_a_better": ((words == 1) & is_better).any(axis=1),
        "holds_a_better": ((words.T == 1) & is_better).any(axis=1),
    }


def probabilities(features: Features, shared: Array, weights: Weights) -> Array:
    """Return the probability that each candidate is a right and natural translation."""
    second = standing(weighed(features, weights.scores), shared, features)
    return np.asarray(1 / (1 + np.exp(-weighed(second, weights.probabilities).clip(-30, 30))))


def listed(confidences: Array, weights: Weights) -> list[int]:
    """Return the candidates that are likely enough to be shown, likeliest first."""
    order: list[int] = (-confidences).argsort(kind="stable").tolist()
    first = order[:1] * bool(order and confidences[order[0]] >= weights.least_first)
    return first + [index for index in order[1:] if confidences[index] >= weights.least_later]
