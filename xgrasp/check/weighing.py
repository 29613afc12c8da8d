"""The fitted model, which shares out probability among a place's remedies and leaving it alone.

A small network scores each option. It sees counts and sorts of word, and knows no word but the
prepositions. `scripts/train_checker.py` fits it.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.languages import Language

Features = dict[str, Array]
"""Named columns. One with a further axis is several features."""


class Options(NamedTuple):
    """What could stand at some places: a row for each place, and first in it what is written."""

    places: Array
    """The position of the word that would change, or that a preposition would follow."""
    words: Array
    """Each option, as a lemma."""
    is_open: Array
    """Whether each is to be considered; the rest only fill up their rows."""
    own: Array
    """Each option's features."""
    shared: Array
    """Each place's features."""
    names: tuple[list[str], list[str]]
    """The name of each column of `own`, and of `shared`."""


def options_of(
    places: Array, words: Array, is_open: Array, own: Features, shared: Features, context: Features
) -> Options:
    """Put features side by side. Every option is weighed in view of the written one."""
    names = _names(own, 2)
    all_names = names, [*_names(context | shared, 1), *(f"written {name}" for name in names)]
    rows = np.concatenate([np.atleast_3d(each) for each in own.values()], axis=2, dtype=np.float32)
    beside = np.column_stack([*context.values(), *shared.values(), rows[:, 0]]).astype(np.float32)
    return Options(places, words, is_open, rows, beside, all_names)


def _names(features: Features, axis: int) -> list[str]:
    return [
        f"{name} {at}" if each.ndim > axis else name
        for name, each in features.items()
        for at in range(each.shape[axis] if each.ndim > axis else 1)
    ]


class Network(NamedTuple):
    """One hidden layer, and a direct way past it."""

    own: Array
    shared: Array
    bias: Array
    output: Array
    direct: Array
    fault: Array
    """The weights of a place's features for its having any fault."""
    fault_bias: Array

    def hidden(self, options: Options) -> Array:
        """Return the hidden layer's values for each option."""
        flat = options.own.reshape(-1, len(self.own))
        sums = (flat @ self.own).reshape(*options.is_open.shape, -1)
        sums += (options.shared @ self.shared + self.bias)[:, None]
        return np.asarray(np.maximum(sums, 0, out=sums))

    def odds(self, options: Options, hidden: Array | None = None) -> Array:
        """Return the odds that each option was meant, against the written one; 0 for that one."""
        hidden = self.hidden(options) if hidden is None else hidden
        scores = hidden @ self.output + options.own @ self.direct
        scores += (options.shared @ self.fault + self.fault_bias - scores[:, 0])[:, None]
        odds = np.exp(scores.astype(np.float64).clip(max=100)) * options.is_open
        odds[:, 0] = 0
        return np.asarray(odds)


@cache
def shipped_network(language: Language, name: str) -> Network:
    """Return what was fitted for one sort of remedy."""
    assert language.checking.weights
    with np.load(language.checking.weights) as arrays:
        return Network(*(arrays[f"{name}.{field}"] for field in Network._fields))


def probabilities(places: Sequence[Array], odds: Sequence[Array]) -> list[Array]:
    """Turn the odds of every sort of remedy into probabilities. Those for one place compete."""
    totals = 1 + np.bincount(
        np.concatenate(places), np.concatenate([each.sum(axis=1) for each in odds])
    )
    return [own / totals[where, None] for where, own in zip(places, odds, strict=True)]
