import numpy as np
import pytest

from alignment.arrays.ragged import Ragged
from alignment.words import pieces
from alignment.words.cells import Grid
from alignment.words.soft_links import LIKELY, SoftLinks
from alignment.words.symmetrize import UNLINKED


def grid_of(*shapes):
    return Grid(*(Ragged.from_rows([[0] * n for n in side]) for side in zip(*shapes, strict=True)))


def soft_links(grid, cells, weights):
    none = SoftLinks.none(grid)
    sources, targets = grid.tokens(np.asarray(cells, np.int64))
    return none._replace(sources=sources, targets=targets, weights=np.asarray(weights, np.float32))


@pytest.mark.parametrize(
    ("crossing_weight", "offsets"), [(0.005, [0, 1, 4, 8, 9]), (0.5, [0, 1, 8, 9])]
)
def test_only_an_unlikely_link_is_cut_through(crossing_weight, offsets):
    grid = grid_of((9, 9))
    weights = np.eye(9, dtype=np.float32)
    weights[1, 7] = crossing_weight
    cut = pieces.cut(grid, soft_links(grid, np.flatnonzero(weights), weights[weights > 0]))
    assert cut.source.offsets.tolist() == cut.target.offsets.tolist() == offsets


@pytest.mark.parametrize("cells", [[], [3]])
def test_pairs_with_a_link_or_none_stay_whole(cells):
    grid = grid_of((5, 6), (1, 1))
    cut = pieces.cut(grid, soft_links(grid, cells, [1] * len(cells)))
    assert cut.source.offsets.tolist() == [0, 5, 6]
    assert cut.target.offsets.tolist() == [0, 6, 7]


@pytest.mark.parametrize(("settled", "expected"), [(0.3, []), (0.5, [1]), (np.inf, [0, 1, 2])])
def test_a_piece_is_doubtful_if_a_token_has_no_likely_choice(settled, expected):
    grid = grid_of((1, 1), (1, 2), (1, 1))
    links = soft_links(grid, [0, 1, 2], [0.81, 0.4, 0.4])
    links = links._replace(forwards=np.array([0.9, 1, 1]))
    links.source_nulls[2] = links.target_nulls[3] = 0.95
    assert pieces.doubtful(grid, links, settled).tolist() == expected


@pytest.mark.parametrize("seed", range(5))
def test_links_found_in_pieces_are_the_same_in_the_whole_pairs(seed):
    generator = np.random.default_rng(seed)
    grid = grid_of(*generator.integers(1, 20, (200, 2)))
    cells = np.flatnonzero(generator.random(grid.rows[-1]) < 0.04)
    links = soft_links(grid, cells, generator.random(len(cells)) * 4 * LIKELY)
    cut = pieces.cut(grid, links)
    assert len(cut.source) == len(cut.target) > len(grid.source)
    assert min(cut.source.lengths.min(), cut.target.lengths.min()) > 0
    joined = pieces.join(grid, cut, *links.partners(cut))
    for found, expected in zip(joined, links.partners(grid), strict=True):
        assert (expected.values != UNLINKED).any()
        assert found.values.tolist() == expected.values.tolist()
        assert found.offsets.tolist() == expected.offsets.tolist()
