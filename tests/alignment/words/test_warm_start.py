from itertools import product

import numpy as np
import pytest

from alignment.arrays.ragged import Ragged
from alignment.words import hmm, warm_start
from alignment.words.cells import Grid, Items, Table
from alignment.words.soft_links import SoftLinks, jumps_of


def random_grid(generator, shapes):
    rows = [[generator.integers(5, size=n) for n in side] for side in zip(*shapes, strict=True)]
    return Grid(*map(Ragged.from_rows, rows))


def random_side(generator, sentences):
    size = len(sentences.values)
    leeways, floors, scales, nulls = generator.uniform(0.02, 0.3, (4, size)).astype(np.float32)
    jumps = generator.uniform(0.1, 1, (2, 4, hmm.JUMP_KINDS)).astype(np.float32)
    classes = generator.integers(1, 4, size, np.int32)
    return hmm.Side(sentences.offsets, leeways, floors, scales, nulls, classes, jumps)


def posteriors_by_enumeration(counts, side, other, pair):
    """Sum over every alignment of a sentence's tokens; the last column is for no partner."""
    tokens, states = counts.shape
    own, others = (slice(*each.offsets[pair : pair + 2]) for each in (side, other))
    counts = counts + np.outer(side.leeways[own], other.leeways[others])
    chances = (counts + side.floors[own, None]) * other.scales[others]
    classes, stop = [0, *side.classes[own], 0], 1 / (2 + states / 6)

    def jump(token, step):
        weights = side.jumps[0, classes[token + 1]] * side.jumps[1, classes[token]]
        tail = stop * (1 - stop) ** (abs(step) - hmm.FAR) if abs(step) >= hmm.FAR else 1
        return weights[max(-hmm.FAR, min(step, hmm.FAR)) + hmm.FAR] / weights.sum() * tail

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
    shapes = [(7, 2), (1, 1), (3, 4), (2, 7), (1, 9)]
    grid = random_grid(generator, shapes)
    source, target = (random_side(generator, side) for side in (grid.source, grid.target))
    counts = generator.uniform(0, 2, grid.rows[-1]).astype(np.float32) ** 3
    blocks = np.split(counts, grid.rows[grid.source.offsets[1:-1]])
    expected, expected_nulls = [], []
    for pair, block in enumerate(map(np.reshape, blocks, shapes)):
        forward = posteriors_by_enumeration(block.T, target, source, pair)
        reverse = posteriors_by_enumeration(block, source, target, pair)
        expected += (forward[:, :-1].T * reverse[:, :-1]).ravel().tolist()
        expected_nulls += forward[:, -1].tolist()
    hmm.agree(grid, counts, source, target, use_jumps=True)
    assert counts == pytest.approx([p if p > 0.002 else 0 for p in expected], abs=1e-5)
    assert target.nulls == pytest.approx(expected_nulls, abs=1e-5)


def test_the_longest_sentences_do_not_underflow():
    generator = np.random.default_rng(1)
    grid = random_grid(generator, [(1023, 1023), (1023, 1), (1, 1023)])
    source, target = (random_side(generator, side) for side in (grid.source, grid.target))
    cells = grid.zeros()
    reversed_order = grid.cells(np.arange(1023), np.arange(1023)[::-1])
    cells[reversed_order] = 1e8
    hmm.agree(grid, cells, source, target, use_jumps=True)
    assert cells[reversed_order].min() > 0.9
    assert np.isfinite(source.nulls).all()
    assert np.isfinite(target.nulls).all()


def test_a_table_is_added_to_the_cells():
    generator = np.random.default_rng(2)
    grid = random_grid(generator, generator.integers(1, 6, (30, 2)))
    dense = generator.random((5, 5), np.float32) * (generator.random((5, 5)) < 0.5)
    sparse = warm_start.matrix(*dense.nonzero(), dense[dense > 0], dense.shape)
    source, target = (
        Items(
            generator.integers(5, size=100, dtype=np.int32),
            np.sort(generator.integers(len(side.values), size=100)),
            generator.random(100, np.float32),
        )
        for side in (grid.source, grid.target)
    )
    cells, expected = grid.zeros(), grid.zeros()
    table = Table(sparse.indptr.astype(np.int64), sparse.indices, sparse.data)
    grid.add(cells, table, source, target)
    target_sentences = grid.target.row_numbers()
    for row, i, weight in zip(*source, strict=True):
        for column, j, other_weight in zip(*target, strict=True):
            if grid.sentences[i] == target_sentences[j]:
                expected[grid.cells(i, j)] += weight * other_weight * dense[row, column]
    assert cells == pytest.approx(expected, abs=1e-5)
    assert grid.cells(*grid.tokens(np.arange(len(cells)))).tolist() == list(range(len(cells)))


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
    links = SoftLinks(np.array([0, 1, 1]), np.array([0, 1, 2]), weights, np.zeros(2), np.zeros(3))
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
    model = warm_start.estimate(words, words, seeds, [warm_start.Counts(pairs, side, side)], 25)
    assert sorted(model.words.values) == list(range(81, 101))
