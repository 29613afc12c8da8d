"""The signs for and against a link, as seen from each of its two tokens.

A *belief* is the probability that a link has so far.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged
from alignment.words.cells import Grid
from alignment.words.revision.traits import TOKEN_TRAITS, WORD_TRAITS, Side
from alignment.words.soft_links import SoftLinks

_LINK_SIGNS = (
    "one",
    "belief",
    "posterior",  # In the warm start.
    "own",  # The posterior in the token's own direction.
    "null",  # The token's posterior of having no link.
    "chose",  # The token chose this partner, in its direction of the alignment.
    "free",  # It has no other link.
    "next",  # The belief that the next token is linked to the same partner.
    "previous",
    "head",
    "child",
    "near_head",  # That its head is linked to a token near the partner.
    "diagonal",  # That a token beside it is linked beside the partner, in the same order.
    "crossed",  # The same, in the other order.
)
SIGNS = (*_LINK_SIGNS, *WORD_TRAITS, *TOKEN_TRAITS)

_FIRST_TRAIT = len(_LINK_SIGNS)
_MARGIN = 2
_LINKS_AT_ONCE = 4096
"""Few enough for their signs to stay in the processor's cache."""


class Candidates(NamedTuple):
    """Pairs of a grid's tokens, in the order of their cells."""

    sources: Array
    targets: Array
    posteriors: Array
    """A row for the source tokens' direction, and one for the target tokens'."""
    beliefs: Array


class _View(NamedTuple):
    """The candidates as one side sees them."""

    tokens: Array
    others: Array
    offsets: Array
    other_offsets: Array
    partners: Array
    nulls: Array
    posteriors: Array
    heads: Array
    traits: Array


@dataclass(frozen=True)
class Evidence:
    """All that is known of some sentence pairs."""

    grid: Grid
    soft_links: SoftLinks
    forward: Ragged
    reverse: Ragged
    source: Side
    target: Side

    def signs(self, found: Candidates) -> Iterator[Array]:
        """Yield an array by side, sign and candidate, for one run of candidates after another."""
        offsets = self.grid.source.offsets.copy(), self.grid.target.offsets.copy()
        tokens, soft = (found.sources, found.targets), self.soft_links
        source = self.reverse.values, soft.source_nulls, found.posteriors[0], *self.source
        target = self.forward.values, soft.target_nulls, found.posteriors[1], *self.target
        views = _View(*tokens, *offsets, *source), _View(*tokens[::-1], *offsets[::-1], *target)
        firsts = np.searchsorted(found.sources, offsets[0])
        size = max(np.diff(each).max() for each in offsets) + 2 * _MARGIN
        beliefs, children = np.zeros((2, size, size), np.float32)
        scratch = beliefs, children, np.zeros(size, np.float32)
        for run in runs(firsts, _LINKS_AT_ONCE):
            signs = np.empty((2, len(SIGNS), firsts[run.stop] - firsts[run.start]), np.float32)
            for view, own in zip(views, signs, strict=True):
                _describe(view, found, firsts, run.start, run.stop, own, *scratch)
            yield signs


@kernel
def _describe(
    view: _View,
    found: Candidates,
    firsts: Array,
    start: int,
    stop: int,
    signs: Array,
    beliefs: Array,
    children: Array,
    totals: Array,
) -> None:
    """Spread each pair's beliefs out by its tokens' places, read the signs, and wipe them again."""
    tokens, others, offsets, other_offsets, partners, nulls, posteriors, heads, traits = view
    for pair in range(start, stop):
        top, left = offsets[pair] - _MARGIN, other_offsets[pair] - _MARGIN
        for link in range(firsts[pair], firsts[pair + 1]):
            i, j, step = tokens[link] - top, others[link] - left, heads[tokens[link]]
            beliefs[i, j] = found.beliefs[link]
            totals[i] += found.beliefs[link]
            children[i + step if step else 0, j] += found.beliefs[link]
        for link in range(firsts[pair], firsts[pair + 1]):
            token, column = tokens[link], link - firsts[start]
            i, j = token - top, others[link] - left
            head = i + heads[token] if heads[token] else 0
            before = beliefs[head, j - 2] + beliefs[head, j - 1]
            signs[0, column] = 1
            signs[1, column] = beliefs[i, j]
            signs[2, column] = np.sqrt(found.posteriors[0, link] * found.posteriors[1, link])
            signs[3, column] = posteriors[link]
            signs[4, column] = nulls[token]
            signs[5, column] = partners[token] == j - _MARGIN
            signs[6, column] = max(1 - totals[i] + beliefs[i, j], 0)
            signs[7, column] = beliefs[i + 1, j]
            signs[8, column] = beliefs[i - 1, j]
            signs[9, column] = beliefs[head, j]
            signs[10, column] = min(children[i, j], 1)
            signs[11, column] = min(before + beliefs[head, j + 1] + beliefs[head, j + 2], 1)
            signs[12, column] = beliefs[i - 1, j - 1] + beliefs[i + 1, j + 1]
            signs[13, column] = beliefs[i - 1, j + 1] + beliefs[i + 1, j - 1]
            for trait in range(traits.shape[1]):
                signs[_FIRST_TRAIT + trait, column] = traits[token, trait]
        for link in range(firsts[pair], firsts[pair + 1]):
            i, j, step = tokens[link] - top, others[link] - left, heads[tokens[link]]
            beliefs[i, j] = totals[i] = children[i + step if step else 0, j] = 0
