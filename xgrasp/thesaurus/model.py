"""The fitted models, which `scripts/train_synonyms.py` writes."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from alignment.arrays.ragged import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_MOST_LEAD, _STEP = 12, 0.5
TIMES = np.exp(np.arange(-12, _MOST_LEAD + 3, _STEP))

Evidence = dict[str, float]
"""What is known of two words. A kind of evidence that does not know both is left out."""


class Network(msgspec.Struct):
    """One hidden layer. More likeness never lowers its result, and more contrast never lifts it."""

    names: list[str]
    hidden: list[list[float]]
    output: list[float]

    def log_odds(self, pairs: Sequence[Evidence]) -> Array:
        """Return the log-odds that each pair are synonyms."""
        given = inputs(self.names, pairs)
        return np.asarray(np.hstack([given, np.tanh(given @ self.hidden)]) @ self.output)

    def chances(self, pairs: Sequence[Evidence]) -> Array:
        """Return the same as probabilities."""
        return np.asarray(1 / (1 + np.exp(-self.log_odds(pairs))))


def shares(chances: Array, merits: Array) -> Array:
    """Return the probability that each choice is a synonym, and beats all others that are.

    The synonyms run a race at speeds exp(merits), which is a softmax over them alone. So however
    well a word suits a sentence, its share stays below its chance of being a synonym.
    """
    rates = np.exp(np.maximum(merits - merits.max(), -_MOST_LEAD))[:, None] * TIMES
    unfinished = 1 - chances[:, None] * (1 - np.exp(-rates)) + 1e-12
    wins = rates * np.exp(-rates) * unfinished.prod(axis=0) / unfinished
    return np.asarray(chances * np.minimum(wins.sum(axis=1) * _STEP, 1))


def inputs(names: Sequence[str], pairs: Sequence[Mapping[str, float]]) -> Array:
    """Return a row for each pair: the root of each value, whether each is missing, and 1."""
    rows = [[pair.get(name, np.nan) for name in names] for pair in pairs]
    values = np.reshape(rows, (-1, len(names)))
    is_signed = [name in ("context", "sense") for name in names]
    values = np.sqrt(np.where(is_signed, np.log1p(np.exp(values)), values))
    return np.hstack([np.nan_to_num(values), np.isnan(values), np.ones((len(pairs), 1))])


@cache
def fitted(name: str) -> Network:
    """Return the network for `choices`, for choices `in context`, or for `lists`."""
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, Network])[name]
