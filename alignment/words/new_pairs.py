"""Links new sentence pairs by the links of a corpus, which stay as they are.

The corpus's links are counted into the warm start's model, and that reads the pairs.
"""

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from alignment.words import warm_start
from alignment.words.cells import Grid, diagonal
from alignment.words.revision.revise import fitted, revise
from alignment.words.revision.signs import Evidence
from alignment.words.revision.traits import Side
from alignment.words.soft_links import SoftLinks
from alignment.words.symmetrize import symmetrize
from alignment.words.warm_start import Classes, Matrix, Model, Seeds, SideModel, Words

LEAST_CONFIDENCE = 0.2
"""The least posterior of a link."""
_ROUNDS_TO_SETTLE = 3


def model_of_links(
    source: Words,
    target: Words,
    seeds: Seeds,
    counts: Matrix,
    sample: Grid,
    classes: Classes,
    links: Ragged,
) -> Model:
    """Return the model of a corpus, given how often its words are linked.

    The `links` of a `sample` of its pairs show how words jump, and which are left unlinked.
    """
    sure = _as_soft(sample, links)
    blank = warm_start.estimate(source, target, Seeds(counts * 0, seeds.parts * 0), [], 1)
    found = warm_start.count(sample, classes, blank, sure, is_first=False)._replace(links=counts)
    return warm_start.estimate(source, target, seeds, [found], counts.nnz + 1)


def settled(
    source: Words,
    target: Words,
    seeds: Seeds,
    model: Model,
    grid: Grid,
    classes: Classes,
    links: Ragged,
    alike: Array,
) -> Model:
    """Return the model of a whole corpus's links after more rounds on it, with `alike` counts.

    In a small corpus many links are wrong, and it pays to count each only as far as it is likely.
    """
    soft = _as_soft(grid, links)
    for _ in range(_ROUNDS_TO_SETTLE):
        soft = warm_start.expect(grid, classes, model, soft, is_first=False, cells=alike.copy())
        found = warm_start.count(grid, classes, model, soft, is_first=False)
        model = warm_start.estimate(source, target, seeds, [found], found.links.nnz + 1)
    return model


def _as_soft(grid: Grid, links: Ragged) -> SoftLinks:
    sources, targets = grid.linked_tokens(links)
    nulls = [
        (np.bincount(tokens, minlength=len(side.values)) == 0).astype(np.float32)
        for side, tokens in ((grid.source, sources), (grid.target, targets))
    ]
    return SoftLinks(sources, targets, *np.ones((2, len(sources)), np.float32), *nulls)


def with_new_words(model: Model, source_parts: Ragged, target_parts: Ragged) -> Model:
    """Add words that the corpus lacks, and that are known only by their parts."""
    offsets = np.pad(model.words.offsets, (0, len(source_parts)), "edge")
    sides = _extended(model.source, source_parts), _extended(model.target, target_parts)
    return Model(*sides, model.words._replace(offsets=offsets), *model[3:])


def _extended(side: SideModel, parts: Ragged) -> SideModel:
    weights = side.part_scales[parts.values] / np.repeat(parts.lengths, parts.lengths)
    return side._replace(
        totals=np.pad(side.totals, (0, len(parts))),
        leeways=np.pad(side.leeways, (0, len(parts))),
        nulls=np.pad(side.nulls, (0, len(parts))),
        echoes=np.pad(side.echoes, (0, len(parts))),
        part_weights=np.concatenate([side.part_weights, weights.astype(np.float32)]),
        parts=np.concatenate([side.parts, parts.values.astype(side.parts.dtype)]),
        part_offsets=np.concatenate([side.part_offsets, len(side.parts) + parts.offsets[1:]]),
    )


def equal_counts(grid: Grid, weight: float) -> Array:
    """Return `weight` for each cell whose two tokens have the same number, unless that is 0."""
    size = max(grid.source.values.max(), grid.target.values.max()) + 1
    weights = np.full(size, weight, np.float32)
    weights[0] = 0
    cells, same = grid.zeros(), diagonal(np.ones_like(weights))
    grid.add(cells, diagonal(weights), same, same)
    return cells


def link_pairs(
    grid: Grid,
    classes: Classes,
    model: Model,
    known: Array,
    method: str,
    sides: tuple[Side, Side] | None,
) -> Ragged:
    """Return the links of some pairs, which are revised if their `sides` are given.

    `known` has, for each cell, any count that the model lacks.
    """
    soft = warm_start.expect_new(grid, classes, model, known)
    directions = soft.partners(grid)
    links = symmetrize(*soft.screen(grid, *directions, LEAST_CONFIDENCE), method)
    return revise(Evidence(grid, soft, *directions, *sides), links, fitted(), 0) if sides else links
