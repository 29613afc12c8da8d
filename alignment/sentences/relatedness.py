"""Whether a passage translates the one opposite at all.

A group's probability only compares it with other ways to cut the same passages. Two different
prefaces, or two unrelated files, have likeliest groups too. One group cannot show that, but a run
of them does: a hidden Markov model goes along the groups, in the state *related* or *unrelated*.
"""

from collections.abc import Mapping

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array

FEATURES = ("words.density", "parts.density", "words.weakest", "length.unusual", "clauses")
"""Those of `features` that are signs, beside the group's probability."""
_RELATED_AT_FIRST, _SWITCH = 0.9, 0.002
_MOST_EVIDENCE = 2.0
"""In log odds, for one group. Neighbours err together, and a free translation is still one."""


def signs(features: Mapping[str, Array], probabilities: Array, known: float) -> dict[str, Array]:
    """Return what is weighed for each matched group, in texts with a share of `known` words."""
    ones = np.ones(len(probabilities))
    own = {name: np.arcsinh(features[name]) for name in FEATURES}
    # Little can be learnt from a short text, so without a dictionary it is bound to look unsure.
    blind = ones * (1 - known) ** 2 / np.sqrt(1 + len(ones) / 10)
    own |= {"bias": ones, "doubt": np.log(1.02 - probabilities)}
    return own | {f"blind.{name}": blind * values for name, values in own.items()}


def relatedness(signs: Mapping[str, Array], weights: Mapping[str, float]) -> Array:
    """Return the probability that each group lies in passages that translate each other."""
    evidence = np.sum([weights[name] * values for name, values in signs.items()], axis=0)
    ratios = np.exp(np.clip(evidence, -_MOST_EVIDENCE, _MOST_EVIDENCE))
    before = _odds_before(ratios, _RELATED_AT_FIRST / (1 - _RELATED_AT_FIRST))
    odds = before * ratios * _odds_before(ratios[::-1].copy(), 1.0)[::-1]
    return np.asarray(odds / (1 + odds))


@kernel
def _odds_before(ratios: Array, odds: float) -> Array:
    """Return the odds of *related* at each group, given the groups before it."""
    found = np.empty(len(ratios))
    for group, ratio in enumerate(ratios):
        found[group] = odds
        odds = (odds * ratio + _SWITCH) / (1 + odds * ratio * _SWITCH)
    return found
