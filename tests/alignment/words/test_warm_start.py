from itertools import product

import numpy as np
import pytest

from alignment.arrays.ragged import Ragged
from alignment.words import hmm, warm_start
from alignment.words.cells import Grid, Table
from alignment.words.soft_links import FAR, JUMP_KINDS, ONE_SIDED, SoftLinks, jumps_of


def random_grid(generator, shapes):
    rows = [[generator.integers(5, size=n) for n in side] for side in zip(*shapes, strict=True)]
    return Grid(*map(Ragged.from_rows, rows))


def random_side(generator, sentences):
    size = len(sentences.values)
    leeways, scales, nulls = generator.uniform(0.02, 0.3, (3, size)).astype(np.float32)
    jumps = generator.uniform(0.1, 1, (2, 4, JUMP_KINDS)).astype(np.float32)
    classes = generator.integers(1, 4, size, np.uint8)
    return hmm.Side(sentences.offsets, leeways, generator.random(), scales, nulls, classes, jumps)


def posteriors_by_enumeration(counts, affinities, gains, side, other, pair):
    """Sum over every alignment of a sentence's tokens; the last column is for no partner."""
    tokens, states = counts.shape
    own, others = (slice(*each.offsets[pair : pair + 2]) for each in (side, other))
    affinities = affinities[np.ix_(side.classes[own], other.classes[others])]
    lent = (np.outer(side.leeways[own], other.leeways[others]) + side.floor) * affinities**4
    chances = (counts + lent) * affinities * other.scales[others] * gains
    classes, stop = [0, *side.classes[own], 0], 1 / (2 + states / 6)

    def jump(token, step):
        weights = side.jumps[0, classes[token + 1]] * side.jumps[1, classes[token]]
        tail = stop * (1 - stop) ** (abs(step) - FAR) if abs(step) >= FAR else 1
        return weights[max(-FAR, min(step, FAR)) + FAR] / weights.sum() * tail

    totals = np.zeros((tokens, states + 1))
    for partners in product(range(states + 1), repeat=tokens):
        weight, last = 1.0, -1
        for token, partner in enumerate(partners):
            if partner == states:
                weight *= side.nulls[own][token]
            else:
                weight, last = (
                    weight * chances[token, partner] * jump(token, partner - last),
                    partner,
                )
        totals[range(tokens), partners] += weight * jump(tokens, states - last)
    return totals / totals.sum(axis=1, keepdims=True)


def test_posteriors_equal_the_sum_over_all_alignments():
    generator = np.random.default_rng(0)
    shapes = [(7, 2), (1, 1), (3, 4), (2, 7), (1, 9), (4, 3), (2, 2), (5, 1), (3, 3), (2, 3)]
    grid = random_grid(generator, shapes)
    sides = source, target = tuple(random_side(generator, it) for it in (grid.source, grid.target))
    counts, factors = generator.uniform(0, 2, (2, grid.rows[-1])).astype(np.float32) ** 3
    affinities = generator.uniform(0.5, 1.5, (4, 4)).astype(np.float32)
    blocks = np.split(np.stack([counts, factors]), grid.rows[grid.source.offsets[1:-1]], axis=1)
    forwards, reverses, nulls = [], [], []
    for pair, shape in enumerate(shapes):
        block, gains = blocks[pair].reshape(2, *shape)
        forward = posteriors_by_enumeration(block.T, affinities.T, gains.T, target, source, pair)
        reverse = posteriors_by_enumeration(block, affinities, gains, source, target, pair)
        forwards += forward[:, :-1].T.ravel().tolist()
        reverses += reverse[:, :-1].ravel().tolist()
        nulls += forward[:, -1].tolist()
    gains = hmm.Gains(*grid.tokens(np.arange(len(counts))), factors)
    links = hmm.agree(grid, counts, sides, affinities, gains, use_jumps=True)
    products = np.multiply(forwards, reverses)
    kept = np.flatnonzero((products > 0.002) | (np.maximum(forwards, reverses) > ONE_SIDED))
    assert grid.cells(links.sources, links.targets).tolist() == kept.tolist()
    assert links.weights == pytest.approx(products[kept], abs=1e-5)
    assert links.forwards == pytest.approx(np.take(forwards, kept), abs=1e-5)
    assert links.target_nulls == pytest.approx(nulls, abs=1e-5)


def test_the_longest_sentences_do_not_underflow():
    generator = np.random.default_rng(1)
    grid = random_grid(generator, [(1023, 1023), (1023, 1), (1, 1023)])
    sides = tuple(random_side(generator, side) for side in (grid.source, grid.target))
    cells = grid.zeros()
    reversed_order = grid.cells(np.arange(1023), np.arange(1023)[::-1])
    cells[reversed_order] = 1e8
    no_gains = hmm.Gains(*SoftLinks.none(grid)[:3])
    links = hmm.agree(grid, cells, sides, np.ones((4, 4), np.float32), no_gains, use_jumps=True)
    assert grid.cells(*links.above(0.9)[:2])[:1023].tolist() == reversed_order.tolist()
    assert np.isfinite(links.source_nulls).all()
    assert np.isfinite(links.target_nulls).all()


def test_a_table_is_added_to_the_cells():
    generator = np.random.default_rng(2)
    grid = random_grid(generator, generator.integers(1, 6, (30, 2)))
    dense = generator.random((3, 5, 5), np.float32) * (generator.random((3, 5, 5)) < 0.4)
    sparse = (warm_start.matrix(*it.nonzero(), it[it > 0], it.shape) for it in dense)
    cells = grid.zeros()
    grid.add(cells, *(Table(it.indptr.astype(np.int64), it.indices, it.data) for it in sparse))
    sources, targets = grid.tokens(np.arange(len(cells)))
    words = grid.source.values[sources], grid.target.values[targets]
    assert cells == pytest.approx((dense[1] @ dense[0] @ dense[2].T)[words], abs=1e-5)
    assert grid.cells(sources, targets).tolist() == list(range(len(cells)))


def test_jumps_pass_over_unlinked_tokens_and_reach_the_end():
    partners = Ragged.from_rows([[2, -1, 0], [-1]], np.int16)
    other = Ragged.from_rows([[0] * 4, [0] * 2])
    assert jumps_of(partners, other).tolist() == [[0, 2, 3, 5], [3, -2, 4, 3]]


@pytest.mark.parametrize(
    ("confidence", "expected"), [(0, [0, 1, 0]), (0.1, [0, 1, -1]), (0.5, [0, -1, -1])]
)
def test_screening_only_removes_links(confidence, expected):
    grid = Grid(Ragged.from_rows([[0, 0]]), Ragged.from_rows([[0, 0, 0]]))
    weights = np.array([0.9, 0.04, 0.9], np.float32)
    tokens = np.array([0, 1, 1]), np.array([0, 1, 2])
    links = SoftLinks(*tokens, weights, weights, np.zeros(2), np.zeros(3))
    forward, reverse = (Ragged.from_rows([row], np.int16) for row in ([0, 1, 0], [0, -1]))
    forward, reverse = links.screen(grid, forward, reverse, confidence)
    assert forward.values.tolist() == expected
    assert reverse.values.tolist() == [0, -1]


def test_the_table_keeps_its_commonest_pairs_within_a_limit():
    words = warm_start.Words(np.ones(10), Ragged.from_rows([[]] * 10), 1)
    none = np.arange(0)
    seeds = warm_start.Seeds(*(warm_start.matrix(none, none, none, (n, n)) for n in (10, 1)))
    pairs = warm_start.matrix(*np.divmod(np.arange(100), 10), np.arange(100) + 1, (10, 10))
    side = warm_start.SideCounts(np.zeros(10), 0)
    model = warm_start.estimate(words, words, seeds, [warm_start.Counts(pairs, 0, side, side)], 25)
    assert sorted(model.words.values) == list(range(81, 101))
