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
from scipy.special import expit

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from alignment.words.cells import Grid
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
    soft = grid.cells(sources[kept], targets[kept])
    cells = _union(
        grid,
        soft,
        grid.cells(*_chosen(evidence.reverse, grid.target)),
        grid.cells(*_chosen(evidence.forward, grid.source)[::-1]),
    )
    posteriors = _spread(both.take(kept, axis=1), soft, cells)
    beliefs = np.sqrt(posteriors[0] * posteriors[1]) / 2
    beliefs[np.searchsorted(cells, grid.cells(*grid.linked_tokens(links)))] += 0.5
    return Candidates(*grid.tokens(cells), posteriors, beliefs)


def with_attachments(evidence: Evidence, found: Candidates) -> Candidates:
    """Offer each token that is not surely linked the partners of its neighbours and its head."""
    grid = evidence.grid
    hopeful = np.flatnonzero(found.beliefs > _HOPELESS)
    sources, targets, posteriors, beliefs = (each.take(hopeful, axis=-1) for each in found)
    old = grid.cells(sources, targets)
    cells = _union(
        grid,
        old,
        grid.cells(*_attachments(grid.source, evidence.source.heads, sources, targets, beliefs)),
        grid.cells(
            *_attachments(grid.target, evidence.target.heads, targets, sources, beliefs)[::-1]
        ),
    )
    spread = _spread(np.vstack([posteriors, beliefs]), old, cells)
    return Candidates(*grid.tokens(cells), spread[:-1], spread[-1])


def judged(evidence: Evidence, found: Candidates, weights: Weights) -> Candidates:
    """Return the candidates with new beliefs."""
    factors, values = factors_of(list(weights)), np.array(list(weights.values()), np.float32)
    scores = [weigh(signs, factors, values) for signs in evidence.signs(found)]
    return found._replace(beliefs=expit(np.concatenate(scores)))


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


def _union(grid: Grid, *cells: Array) -> Array:
    is_given = np.zeros(grid.rows[-1], np.bool_)
    for each in cells:
        is_given[each] = True
    return np.flatnonzero(is_given)


def _spread(values: Array, own_cells: Array, cells: Array) -> Array:
    """Return the values of some cells among more cells, the rest of which get 0."""
    spread = np.zeros((*values.shape[:-1], len(cells)), np.float32)
    spread[..., np.searchsorted(cells, own_cells)] = values
    return spread
