"""Links new sentence pairs by the links of a corpus, which stay as they are.

The corpus's links are counted into the warm start's model, and one round of that reads the pairs.
"""

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from alignment.words import warm_start
from alignment.words.cells import Grid, Items, Table
from alignment.words.soft_links import SoftLinks
from alignment.words.symmetrize import symmetrize
from alignment.words.warm_start import Matrix, Model, Seeds, SideModel, Words

LEAST_CONFIDENCE = 0.2
"""The least posterior of a link."""


def model_of_links(
    source: Words, target: Words, seeds: Seeds, counts: Matrix, sample: Grid, links: Ragged
) -> Model:
    """Return the model of a corpus, given how often its words are linked.

    The `links` of a `sample` of its pairs show how words jump, and which are left unlinked.
    """
    pairs = links.row_numbers()
    sources = sample.source.offsets[pairs] + links.values[:, 0]
    targets = sample.target.offsets[pairs] + links.values[:, 1]
    nulls = [
        np.bincount(tokens, minlength=len(side.values)) == 0
        for side, tokens in ((sample.source, sources), (sample.target, targets))
    ]
    sure = SoftLinks(sources, targets, np.ones(len(pairs), np.float32), *nulls)
    blank = warm_start.estimate(source, target, Seeds(counts * 0, seeds.parts * 0), [], 1)
    found = warm_start.count(sample, blank, sure, is_first=False)._replace(links=counts)
    return warm_start.estimate(source, target, seeds, [found], counts.nnz + 1)


def with_new_words(model: Model, source_parts: Ragged, target_parts: Ragged) -> Model:
    """Add words that the corpus lacks, and that are known only by their parts."""
    offsets = np.pad(model.words.offsets, (0, len(source_parts)), "edge")
    sides = _extended(model.source, source_parts), _extended(model.target, target_parts)
    return Model(*sides, model.words._replace(offsets=offsets), model.parts)


def _extended(side: SideModel, parts: Ragged) -> SideModel:
    return side._replace(
        totals=np.pad(side.totals, (0, len(parts))),
        leeways=np.pad(side.leeways, (0, len(parts))),
        nulls=np.pad(side.nulls, (0, len(parts))),
        shares=np.pad(side.shares, (0, len(parts)), constant_values=side.shares[1:].min()),
        classes=np.pad(side.classes, (0, len(parts)), constant_values=1),
        parts=np.concatenate([side.parts, parts.values.astype(side.parts.dtype)]),
        part_offsets=np.concatenate([side.part_offsets, len(side.parts) + parts.offsets[1:]]),
    )


def link_pairs(
    grid: Grid, model: Model, strings: tuple[Array, Array], equal_weight: float, method: str
) -> Ragged:
    """Return the links of some pairs.

    `strings` numbers the tokens of each side, from 1 where they have a word that the model lacks
    on either side, and else 0. Two with the same number count as `equal_weight` links.
    """
    size = max(int(each.max()) for each in strings) + 1
    weights = np.full(size, equal_weight, np.float32)
    same = Table(np.arange(size + 1), np.arange(size, dtype=np.int32), weights)
    items = [
        Items(each[tokens].astype(np.int32), tokens, np.ones(len(tokens), np.float32))
        for each, tokens in zip(strings, map(np.flatnonzero, strings), strict=True)
    ]
    known = grid.zeros()
    grid.add(known, same, *items)
    soft = warm_start.expect(grid, model, SoftLinks.none(grid), is_first=False, cells=known)
    return symmetrize(*soft.screen(grid, *soft.partners(grid), LEAST_CONFIDENCE), method)
