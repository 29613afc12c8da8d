"""Judges each link by its signs, then again with the links that would attach a token to it.

Both passes are logistic regressions. A *term* is a product of up to three signs, such as
"next opens free", added up over the link's two tokens; "other.rare" is a sign of the other token.
So it does not matter which language is the source. `scripts/train_links.py` fits the weights.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from alignment.words.revision.signs import SIGNS, Candidates, Evidence
from alignment.words.soft_links import ONE_SIDED
from alignment.words.symmetrize import UNLINKED

METHOD = "grow-diag-final"
"""The way of symmetrizing whose links the weights were fitted on."""
SETTLED = 0.4
"""Where each token has a choice with this posterior, eflomal would add nothing to the revision."""
LEAST_BELIEF = 0.36
FEWEST_PAIRS = 500
"""In a smaller corpus every word is rare, and none shows its habits."""
WEIGHTS_FILE = Path(__file__).parent / "data" / "weights.json"

_LEAST_WEIGHT = 0.002
_HOPELESS, _TAKEN = 0.02, 0.9
_TARGET_BITS = 32
_TARGET = (1 << _TARGET_BITS) - 1
_NAMES = (*SIGNS, *(f"other.{name}" for name in SIGNS))

Weights = Mapping[str, float]


@cache
def fitted() -> Sequence[Weights]:
    """Return the weights of both passes."""
    passes: list[Weights] = json.loads(WEIGHTS_FILE.read_bytes())
    return passes


def revise(evidence: Evidence, links: Ragged, passes: Sequence[Weights], least: float) -> Ragged:
    """Return the links that are believed in, and with a probability of at least `least`."""
    found = judged(evidence, proposed(evidence, links), passes[0])
    found = judged(evidence, with_attachments(evidence, found), passes[1])
    kept = np.flatnonzero(found.beliefs >= max(least, LEAST_BELIEF))
    kept = kept[np.argsort(found.targets[kept], kind="stable")]
    sources, targets, grid = found.sources[kept], found.targets[kept], evidence.grid
    places = np.stack(grid.places(sources, targets), axis=1).astype(np.uint16)
    return Ragged(places, np.searchsorted(targets, grid.target.offsets))


def proposed(evidence: Evidence, links: Ragged) -> Candidates:
    """Return the soft links and both directions' links. The symmetrized `links` count for half."""
    grid = evidence.grid
    sources, targets, weights, forwards, *_ = evidence.soft_links
    both = np.stack([weights / forwards, forwards])
    kept = np.flatnonzero((weights >= _LEAST_WEIGHT) | (np.maximum(*both) > ONE_SIDED))
    chosen = (
        _keys(*_chosen(evidence.reverse, grid.target)),
        _keys(*_chosen(evidence.forward, grid.source)[::-1]),
    )
    keys, posteriors = _with_more(_keys(sources, targets), both, kept, chosen)
    beliefs = np.sqrt(posteriors[0] * posteriors[1]) / 2
    beliefs[np.searchsorted(keys, _keys(*grid.linked_tokens(links)))] += 0.5
    return Candidates(keys >> _TARGET_BITS, keys & _TARGET, posteriors, beliefs)


def with_attachments(evidence: Evidence, found: Candidates) -> Candidates:
    """Offer each token that is not surely linked the partners of its neighbours and its head."""
    grid, (sources, targets, posteriors, beliefs) = evidence.grid, found
    offered = (
        _keys(*_attachments(grid.source, evidence.source.heads, sources, targets, beliefs)),
        _keys(*_attachments(grid.target, evidence.target.heads, targets, sources, beliefs)[::-1]),
    )
    values, hopeful = np.vstack([posteriors, beliefs]), np.flatnonzero(beliefs > _HOPELESS)
    keys, values = _with_more(_keys(sources, targets), values, hopeful, offered)
    return Candidates(keys >> _TARGET_BITS, keys & _TARGET, values[:-1], values[-1])


def judged(evidence: Evidence, found: Candidates, weights: Weights) -> Candidates:
    """Return the candidates with new beliefs."""
    factors, values = factors_of(list(weights)), np.array(list(weights.values()), np.float32)
    scores = [weigh(signs, factors, values) for signs in evidence.signs(found)]
    return found._replace(beliefs=(1 + np.tanh(np.concatenate(scores) / 2)) / 2)


def factors_of(terms: Sequence[str]) -> Array:
    """Return the numbers of each term's three signs."""
    return np.array([list(map(_NAMES.index, f"{term} one one".split()[:3])) for term in terms])


@kernel
def weigh(signs: Array, factors: Array, weights: Array) -> Array:
    """Return the weighted sum of some terms for each candidate."""
    _, count, size = signs.shape
    rows, scores = signs.reshape(2 * count, size), np.zeros(size, np.float32)
    for term, weight in enumerate(weights):
        for side in (0, count):
            first = rows[(factors[term, 0] + side) % len(rows)]
            second = rows[(factors[term, 1] + side) % len(rows)]
            third = rows[(factors[term, 2] + side) % len(rows)]
            for link in range(size):
                scores[link] += weight * first[link] * second[link] * third[link]
    return scores


def _chosen(partners: Ragged, other: Ragged) -> tuple[Array, Array]:
    """Return the tokens that have a partner, and those partners as tokens."""
    tokens = np.flatnonzero(partners.values != UNLINKED)
    return tokens, (np.repeat(other.offsets[:-1], partners.lengths) + partners.values)[tokens]


def _attachments(
    sentences: Ragged, heads: Array, tokens: Array, others: Array, beliefs: Array
) -> tuple[Array, Array]:
    size = len(sentences.values)
    best = np.full(size, LEAST_BELIEF, np.float32)
    np.maximum.at(best, tokens, beliefs)
    wins = np.flatnonzero(beliefs == best[tokens])
    partners = np.full(size, UNLINKED)
    partners[tokens[wins]] = others[wins]
    is_first = np.zeros(size + 1, np.bool_)
    is_first[sentences.offsets] = True
    free = np.flatnonzero(best < _TAKEN)
    with_previous, with_next = free[~is_first[free]], free[~is_first[free + 1]]
    offered = partners[np.concatenate([with_previous - 1, with_next + 1, free + heads[free]])]
    kept = np.flatnonzero(offered != UNLINKED)
    return np.concatenate([with_previous, with_next, free])[kept], offered[kept]


def _keys(sources: Array, targets: Array) -> Array:
    """Return a number for each link, in the order of their cells."""
    return np.asarray(sources << _TARGET_BITS | targets)


def _with_more(
    keys: Array, values: Array, kept: Array, more: Sequence[Array]
) -> tuple[Array, Array]:
    """Return the kept keys merged with more, and their columns of values; a new key has zeros."""
    others = np.sort(np.concatenate(more))
    merged, origins = np.empty((2, len(kept) + len(others)), np.int64)
    count = _merge(keys, kept, others, merged, origins)
    return merged[:count], np.pad(values, ((0, 0), (0, 1))).take(origins[:count], axis=1)


@kernel
def _merge(keys: Array, kept: Array, others: Array, merged: Array, origins: Array) -> int:
    own = other = count = 0
    while own < len(kept) or other < len(others):
        if other == len(others) or (own < len(kept) and keys[kept[own]] <= others[other]):
            merged[count], origins[count] = keys[kept[own]], kept[own]
            own += 1
        else:
            merged[count], origins[count] = others[other], len(keys)
            other += 1
        count += count == 0 or merged[count] != merged[count - 1]
    return count
