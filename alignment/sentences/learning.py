"""Learns which words translate each other from the surest groups of the texts themselves."""

import numpy as np
from scipy import sparse

from alignment.arrays.ragged import Array, offsets_of, ranges
from alignment.sentences.evidence import Matrix, Side, Table, feasible, weigh_groups
from alignment.sentences.texts import Groups

_MOST_WORD_PAIRS = 8_000_000
"""In the groups that are learnt from."""
_LEAST_ASSOCIATION = 9.0
"""The log-likelihood ratio G² from which two words may be a pair."""
_ROUNDS = 2
_PRIOR_OCCURRENCES = 6.0
"""From so many occurrences on, the texts count for more than what was known before."""


def expected_links(strengths: Matrix, source: Side, target: Side) -> Matrix:
    """Turn how surely two words translate each other, from 0 to 1, into a number of links."""
    pairs = sparse.coo_array(strengths)
    counts = pairs.data * np.minimum(source.counts[pairs.row], target.counts[pairs.col])
    return feasible(sparse.coo_array((counts, pairs.coords), shape=pairs.shape), source, target)


def learn_links(known: Matrix, source: Side, target: Side, groups: Groups) -> Matrix:
    """Return how often each pair of words is linked, by what was `known` and by some groups."""
    heights, widths = groups.sums(source.offsets, target.offsets)
    groups = groups.take(slice(None, None, int(heights @ widths) // _MOST_WORD_PAIRS + 1))
    if not len(groups.source_starts):
        return known
    sources = _holders(source, groups.source_starts, groups.source_stops)
    targets = _holders(target, groups.target_starts, groups.target_stops)
    together = (sources.T @ targets).tocsr()
    seen = groups.sums(source.offsets, target.offsets)[0].sum() / max(len(source.words), 1)
    prior = _faded(known, source, target)
    links = _associated(together, sources, targets) / max(seen, 1e-9) + known
    for _ in range(_ROUNDS):
        links = feasible(links, source, target)
        if not links.nnz:
            return known
        counts = np.zeros(links.nnz)
        weigh_groups(source, target, Table.of(links, source, target), groups, counts)
        # Without its share of one group, a pair cannot vouch for the group that it was learnt from.
        others = 1 - 1 / np.maximum(together[links.tocoo().coords], 1)
        links.data = counts * others / seen
        links = links + prior
    return feasible(links, source, target)


def _faded(known: Matrix, source: Side, target: Side) -> Matrix:
    pairs = known.tocoo(copy=True)
    occurrences = np.minimum(source.counts[pairs.row], target.counts[pairs.col])
    pairs.data *= _PRIOR_OCCURRENCES / (_PRIOR_OCCURRENCES + occurrences - 1)
    return pairs.tocsr()


def _holders(side: Side, starts: Array, stops: Array) -> Matrix:
    """Return whether each group has each word."""
    lengths = side.offsets[stops] - side.offsets[starts]
    words = side.words[ranges(side.offsets[starts], lengths)]
    rows = np.ones(len(words), np.float32), words, offsets_of(lengths)
    holders = sparse.csr_array(rows, shape=(len(starts), len(side.counts)))
    holders.sum_duplicates()
    holders.data[:] = 1
    return holders


def _associated(together: Matrix, sources: Matrix, targets: Matrix) -> Matrix:
    """Return a first guess at the links of words that meet more often than by chance."""
    pairs, total = together.tocoo(), sources.shape[0]
    repeated = pairs.data > 1
    rows, columns, both = pairs.row[repeated], pairs.col[repeated], pairs.data[repeated]
    own, other = (
        holders.sum(axis=0).astype(np.float64)[words]
        for holders, words in ((sources, rows), (targets, columns))
    )

    def entropy(*counts: Array) -> Array:
        return np.asarray(sum(count * np.log(np.maximum(count, 1)) for count in counts))

    cells = entropy(both, own - both, other - both, total - own - other + both)
    margins = entropy(own, total - own, other, total - other) - total * np.log(total)
    excess = both - own * other / total
    kept = (2 * (cells - margins) > _LEAST_ASSOCIATION) & (excess > 0)
    guesses = (excess * excess / np.sqrt(own * other))[kept]
    return sparse.csr_array((guesses, (rows[kept], columns[kept])), shape=together.shape)
