"""The links inside phrase pairs, and the choice among those that one pair was seen with."""

import numpy as np

from alignment.arrays.grouping import PhraseIndex
from alignment.arrays.kernels import kernel
from alignment.arrays.prefetch import prefetch_ahead, prefetch_rows
from alignment.arrays.ragged import Array, Ragged
from alignment.phrases.places import AlignedText, Pairs, Phrases


def inner_links(
    links: Ragged, source_offsets: Array, target_offsets: Array, pairs: Pairs, limit: int
) -> Array:
    """Return, for each pair and each step from its target's start, a mask of linked sources."""
    linked = np.zeros((len(pairs.sentences), limit), np.int32)
    _mark_links(links.values, links.offsets, source_offsets, target_offsets, pairs, linked)
    return linked


def typical_occurrences(
    text: AlignedText, pairs: Pairs, ids: Array, count: int, limit: int
) -> tuple[Array, Array]:
    """Return, for each of `count` pairs, an occurrence that has its commonest inner links.

    Moses settles ties one way for lex(t|s) and the printed links, and another for lex(s|t); the
    two choices are returned in that order.
    """
    chosen = np.empty(count, np.intp)
    chosen[ids[::-1]] = np.arange(len(ids))[::-1]
    # Two single words can be linked in only one way.
    may_vary = pairs.source.masks | pairs.target.masks > 1
    rows = np.flatnonzero((np.bincount(ids) > 1).take(ids) & may_vary)
    links = Ragged(text.links, text.link_offsets)
    linked = inner_links(links, text.source.offsets, text.target.offsets, pairs.take(rows), limit)
    linked.flags.writeable = False  # Like a text's symbols, so that one compiled kernel serves.
    whole = Phrases(np.arange(len(rows)) * limit, np.full(len(rows), (1 << limit) - 1, np.int32))
    variants = PhraseIndex(linked.ravel(), whole, ids[rows])

    owners, seen = ids[rows[variants.firsts]], np.bincount(variants.ids)
    most = np.zeros(count, seen.dtype)
    np.maximum.at(most, owners, seen)
    best = variants.firsts[seen == most[owners]]
    owners = ids[rows[best]]
    chosen[owners] = rows[best]

    tied = best[(np.bincount(owners) > 1)[owners]]
    choices = chosen, chosen.copy()
    for choice, masks in zip(choices, (linked[tied], _transposed(linked[tied])), strict=True):
        winners = rows[tied[_greatest(ids[rows[tied]], masks)]]
        choice[ids[winners]] = winners
    return choices


def _transposed(linked: Array) -> Array:
    steps = np.arange(linked.shape[1], dtype=np.int32)
    transposed = np.zeros_like(linked)
    for step in steps:
        transposed |= (linked[:, step, None] >> steps & 1) << step
    return transposed


def _greatest(groups: Array, masks: Array) -> Array:
    """Return each group's greatest row, reading every mask as the sorted list of its bits."""
    width = masks.shape[1]
    mirrored = np.zeros_like(masks)
    for bit in range(width):
        mirrored |= (masks >> bit & 1) << width - 1 - bit
    # The number of subsets that come before this one in the order of lists.
    ranks = np.bitwise_count(masks) + (-(mirrored + (mirrored & -mirrored)) & (1 << width) - 1)
    order = np.lexsort((*ranks.T[::-1], groups))
    return np.asarray(order[np.diff(groups[order], append=-1) != 0])


@kernel
def _mark_links(
    links: Array,
    link_offsets: Array,
    source_offsets: Array,
    target_offsets: Array,
    pairs: Pairs,
    linked: Array,
) -> None:
    limit = linked.shape[1]
    for row in range(len(linked)):
        prefetch_rows(links, link_offsets, pairs.sentences, row)
        prefetch_ahead(source_offsets, pairs.sentences, row)
        prefetch_ahead(target_offsets, pairs.sentences, row)
        sentence = pairs.sentences[row]
        source_origin = pairs.source.starts[row] - source_offsets[sentence]
        target_origin = pairs.target.starts[row] - target_offsets[sentence]
        for link in range(link_offsets[sentence], link_offsets[sentence + 1]):
            source, target = links[link, 0] - source_origin, links[link, 1] - target_origin
            if target >= limit:
                break
            if target >= 0 and 0 <= source < limit and pairs.target.masks[row] >> target & 1:
                linked[row, target] |= 1 << source & pairs.source.masks[row]
