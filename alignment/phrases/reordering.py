"""Moses's lexicalised reordering model `wbe-msd-bidirectional-fe` (Koehn et al. 2005)."""

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.prefetch import prefetch_ahead, prefetch_rows
from alignment.arrays.ragged import Array
from alignment.phrases.places import AlignedText, Pairs

_SMOOTHING = 0.5


def count_orientations(text: AlignedText, pairs: Pairs, ids: Array, count: int) -> Array:
    """Count how often each of `count` contiguous pairs is monotone or swapped.

    The columns are monotone and swap against the previous target word, then against the next.
    """
    counts = np.zeros((count, 4), np.uint32)
    _count(text, pairs, pairs.source.lengths, pairs.target.lengths, ids, counts)
    return counts


def orientation_probabilities(orientations: Array, totals: Array) -> Array:
    """Return monotone, swap and discontinuous against the previous word, then against the next."""
    counted = orientations.reshape(-1, 2, 2).astype(np.float64)
    totals = totals[:, None, None].astype(np.float64)
    counts = np.concatenate([counted, totals - counted.sum(axis=2, keepdims=True)], axis=2)
    return np.asarray((counts + _SMOOTHING) / (totals + 3 * _SMOOTHING)).reshape(-1, 6)


@kernel
def _count(
    text: AlignedText,
    pairs: Pairs,
    source_lengths: Array,
    target_lengths: Array,
    ids: Array,
    counts: Array,
) -> None:
    source_offsets, target_offsets = text.source.offsets, text.target.offsets
    for row in range(len(ids)):
        prefetch_rows(text.links, text.link_offsets, pairs.sentences, row)
        prefetch_ahead(source_offsets, pairs.sentences, row)
        prefetch_ahead(target_offsets, pairs.sentences, row)
        sentence = pairs.sentences[row]
        left = pairs.source.starts[row] - source_offsets[sentence] - 1
        before = pairs.target.starts[row] - target_offsets[sentence] - 1
        right, after = left + source_lengths[row] + 1, before + target_lengths[row] + 1
        # The corners of the sentence pair count as links.
        before_left = left == -1 and before == -1
        after_right = (
            source_offsets[sentence] + right + 1 == source_offsets[sentence + 1]
            and target_offsets[sentence] + after + 1 == target_offsets[sentence + 1]
        )
        before_right = after_left = False
        for link in range(text.link_offsets[sentence], text.link_offsets[sentence + 1]):
            source, target = text.links[link, 0], text.links[link, 1]
            before_left |= (target == before) & (source == left)
            before_right |= (target == before) & (source == right)
            after_left |= (target == after) & (source == left)
            after_right |= (target == after) & (source == right)
        counts[ids[row], 0] += before_left and not before_right
        counts[ids[row], 1] += before_right and not before_left
        counts[ids[row], 2] += after_right and not after_left
        counts[ids[row], 3] += after_left and not after_right
