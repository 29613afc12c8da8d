"""How much likelier some words are beside their supposed translation than anywhere in the text.

A word that the lexicon accounts for with probability c has the likelihood ratio
`1 - TRUST * c + TRUST * r`, where r is the mean of P(word | other) / P(word) over the tokens of the
other side. So an unknown word says nothing, and a known one whose translation is missing counts
against the group.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from alignment.arrays.kernels import approximate_kernel, kernel
from alignment.arrays.ragged import Array, Ragged
from alignment.sentences.texts import MOST_SENTENCES, Groups

Matrix = Any
"""A SciPy CSR array with a row for each source word and a column for each target word."""

TRUST = 0.6
MEASURES = ("bag", "order", "weakest", "edges")
"""The columns of `weigh_groups`."""

_MOST_TRANSLATIONS = 12
_ORDER_WIDTH, _ORDER_SLACK = 0.1, 1.5
"""How far a word strays from its place: as a share of the group, and in tokens."""
_EDGE_TOKENS = 5
_LARGEST_PRODUCT = 1e200


class Side(NamedTuple):
    """One side's tokens, in the form that kernels take."""

    words: Array
    offsets: Array
    previous: Array
    """The last position before each token that has the same word, or -1."""
    counts: Array

    @classmethod
    def of(cls, sentences: Ragged, word_count: int) -> "Side":
        """Index some sentences."""
        words = sentences.values.astype(np.int32, copy=False)
        counts = np.bincount(words, minlength=word_count).astype(np.float64)
        return cls(words, sentences.offsets, _previous(words, word_count), counts)


class Table(NamedTuple):
    """A lexicon for one pair of texts, as the rows of a sparse matrix."""

    offsets: Array
    others: Array
    ratios: Array
    """P(word, other) / (P(word) P(other)), times `TRUST`."""
    floors: Array
    """Each word's likelihood ratio when none of its translations is there."""
    other_floors: Array

    @classmethod
    def of(cls, links: Matrix, own: Side, other: Side) -> "Table":
        """Make a table from how often each pair of words is thought to be linked."""
        links = links.tocsr()
        rows = np.repeat(np.arange(links.shape[0]), np.diff(links.indptr))
        tokens = np.sqrt(len(own.words) * len(other.words))
        ratios = TRUST * links.data * tokens / (own.counts[rows] * other.counts[links.indices])
        floors = (
            1 - TRUST * links.sum(axis=axis) / np.maximum(side.counts, 1)
            for axis, side in ((1, own), (0, other))
        )
        return cls(links.indptr.astype(np.int64), links.indices.astype(np.int32), ratios, *floors)


def feasible(links: Matrix, source: Side, target: Side) -> Matrix:
    """Keep each word's likeliest links, scaled so that it has no more than it has occurrences."""
    links = links.tocsr()
    (rows, columns), counts = links.tocoo().coords, links.data.astype(np.float64)
    strengths = counts / np.sqrt(np.maximum(source.counts[rows] * target.counts[columns], 1))
    kept = _strongest(links.indptr.astype(np.int64), strengths)
    rows, columns, counts = rows[kept], columns[kept], counts[kept]
    excess = np.ones(len(counts))
    for words, side in ((rows, source), (columns, target)):
        excess = np.maximum(excess, np.bincount(words, counts)[words] / side.counts[words])
    return sparse.csr_array((counts / excess, (rows, columns)), shape=links.shape)


@kernel
def _strongest(offsets: Array, strengths: Array) -> Array:
    """Flag the few strongest entries of each row."""
    kept: Array = strengths > 0
    for row in range(len(offsets) - 1):
        start, stop = offsets[row], offsets[row + 1]
        if stop - start > _MOST_TRANSLATIONS:
            for place in np.argsort(strengths[start:stop])[:-_MOST_TRANSLATIONS]:
                kept[start + place] = False
    return kept


@kernel
def _previous(words: Array, word_count: int) -> Array:
    last, previous = np.full(word_count, -1, np.int32), np.empty(len(words), np.int32)
    for position, word in enumerate(words):
        previous[position], last[word] = last[word], position
    return previous


@approximate_kernel
def weigh_runs(
    own: Side, other: Side, table: Table, firsts: Array, stops: Array, places: Array
) -> Array:
    """Return each sentence's log ratio beside each run of up to six of the other side's.

    Sentence `i` is tried with the runs inside `firsts[i]:stops[i]`, which never move back. The run
    of `n` that starts at `j` is at `[places[i] + j - firsts[i], n - 1]`.
    """
    scores = np.zeros((places[-1], MOST_SENTENCES), np.float32)
    last, indexed = np.full(len(other.counts), -1, np.int32), 0
    longest = max(1, np.diff(own.offsets).max())
    totals, floors = np.empty(longest), np.empty(longest)
    buffer = np.empty(((stops - firsts) * np.diff(own.offsets)).max(), np.float32)
    for sentence in range(len(firsts)):
        first, stop = firsts[sentence], stops[sentence]
        start, length = own.offsets[sentence], own.offsets[sentence + 1] - own.offsets[sentence]
        for position in range(indexed, other.offsets[stop]):
            last[other.words[position]] = position
        indexed = other.offsets[stop]
        buffer[: (stop - first) * length] = 0
        for token in range(length):
            word = own.words[start + token]
            floors[token] = table.floors[word]
            for entry in range(table.offsets[word], table.offsets[word + 1]):
                position, holder = last[table.others[entry]], stop - 1
                while position >= other.offsets[first]:
                    while other.offsets[holder] > position:
                        holder -= 1
                    buffer[(holder - first) * length + token] += table.ratios[entry]
                    position = other.previous[position]
        for run in range(first, stop):
            totals[:length] = 0
            for extra in range(min(MOST_SENTENCES, stop - run)):
                share = 1 / max(other.offsets[run + extra + 1] - other.offsets[run], 1)
                row, product = np.uint64((run + extra - first) * length), 1.0
                for token in range(np.uint64(length)):
                    totals[token] += buffer[row + token]
                    product *= floors[token] + totals[token] * share
                scores[places[sentence] + run - first, extra] = np.log(
                    min(product, _LARGEST_PRODUCT)
                )
    return scores


@approximate_kernel
def weigh_groups(source: Side, target: Side, table: Table, groups: Groups, links: Array) -> Array:
    """Return the `MEASURES` of each group. If `links` is not empty, add each entry's links to it.

    They are the log ratio of all words; the same, trusting translations less the further they are
    from the diagonal; that of the worst sentence; and that of the words at either end.
    """
    measures = np.zeros((len(groups.source_starts), len(MEASURES)), np.float32)
    last = np.full(len(target.counts), -1, np.int32)
    longest = MOST_SENTENCES * max(np.diff(source.offsets).max(), np.diff(target.offsets).max())
    bags, orders = np.empty((2, longest)), np.empty((2, longest))
    for group in range(len(measures)):
        top, bottom = groups.source_starts[group], groups.source_stops[group]
        left, right = groups.target_starts[group], groups.target_stops[group]
        start, height = source.offsets[top], source.offsets[bottom] - source.offsets[top]
        first, width = target.offsets[left], target.offsets[right] - target.offsets[left]
        if top == bottom or left == right:
            continue
        for token in range(height):
            bags[0, token] = orders[0, token] = table.floors[source.words[start + token]]
        for token in range(width):
            last[target.words[first + token]] = first + token
            bags[1, token] = orders[1, token] = table.other_floors[target.words[first + token]]
        down, across = 1 / max(height, 1), 1 / max(width, 1)
        spread = _ORDER_WIDTH + _ORDER_SLACK * np.sqrt(down * across)
        area = spread * (2 * np.arctan(1 / spread) - spread * np.log1p(1 / spread**2))
        for is_counting in range(2 if len(links) else 1):
            for token in range(height):
                word = source.words[start + token]
                for entry in range(table.offsets[word], table.offsets[word + 1]):
                    position = last[table.others[entry]]
                    while first <= position < first + width:
                        other, ratio = position - first, table.ratios[entry]
                        distance = ((token + 0.5) * down - (other + 0.5) * across) / spread
                        near = ratio / (area * (1 + distance * distance))
                        if is_counting:
                            both = orders[0, token] * orders[1, other] * height * width
                            links[entry] += near / np.sqrt(both)
                        else:
                            bags[0, token] += ratio * across
                            bags[1, other] += ratio * down
                            orders[0, token] += near * across
                            orders[1, other] += near * down
                        position = target.previous[position]
        _add_side(measures[group], bags[0], orders[0], source.offsets[top : bottom + 1])
        _add_side(measures[group], bags[1], orders[1], target.offsets[left : right + 1])
    return measures


@approximate_kernel
def _add_side(measures: Array, bag: Array, order: Array, offsets: Array) -> None:
    weakest, length = np.inf, offsets[-1] - offsets[0]
    for sentence in range(len(offsets) - 1):
        start, stop = offsets[sentence] - offsets[0], offsets[sentence + 1] - offsets[0]
        ordered = _log_product(order, start, stop)
        measures[0] += _log_product(bag, start, stop)
        measures[1] += ordered
        weakest = min(weakest, ordered / np.sqrt(stop - start + 1))
    measures[2] += weakest
    edge = min(_EDGE_TOKENS, length)
    measures[3] += _log_product(order, 0, edge) + _log_product(order, length - edge, length)


@approximate_kernel
def _log_product(ratios: Array, start: int, stop: int) -> float:
    product = 1.0
    for token in range(start, stop):
        product *= ratios[token]
    return float(np.log(min(product, _LARGEST_PRODUCT)))
