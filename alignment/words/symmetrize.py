"""Combining the two directions of a word alignment as Moses's symal does (Koehn et al. 2003)."""

import numpy as np

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array, Ragged

UNLINKED = -1
"""In one direction's alignment, each token has the int16 position of its partner, or this."""

METHODS = ("intersection", "union", "grow-diag", "grow-diag-final", "grow-diag-final-and")
_UNION, _GROW, _FINAL, _FINAL_AND = range(1, len(METHODS))

# (source, target) steps, in symal's order, which decides between rival links.
_NEIGHBOURS = ((0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))


def symmetrize(forward: Ragged, reverse: Ragged, method: str) -> Ragged:
    """Return links, given the partner of each target token and that of each source token."""
    links = np.empty((len(forward.values) + len(reverse.values), 2), np.uint16)
    offsets = np.zeros(len(forward) + 1, np.int64)
    longest = int(max(forward.lengths.max(initial=0), reverse.lengths.max(initial=0)))
    _symmetrize(
        (forward.values, forward.offsets, reverse.values, reverse.offsets),
        METHODS.index(method),
        np.zeros((longest, longest), np.bool_),
        np.zeros((2, longest), np.bool_),
        links,
        offsets,
    )
    return Ragged(links[: offsets[-1]].copy(), offsets)


@kernel
def _symmetrize(
    directions: tuple[Array, Array, Array, Array],
    method: int,
    accepted: Array,
    covered: Array,
    links: Array,
    offsets: Array,
) -> None:
    forwards, target_offsets, reverses, source_offsets = directions
    for pair in range(len(offsets) - 1):
        forward = forwards[target_offsets[pair] : target_offsets[pair + 1]]
        reverse = reverses[source_offsets[pair] : source_offsets[pair + 1]]
        end = offsets[pair]
        union = links[end : end + _list_union(forward, reverse, links[end:])]
        for source, target in union:
            if method == _UNION or (forward[target] == source and reverse[source] == target):
                _accept(accepted, covered, source, target)
        if method >= _GROW:
            while _grow(forward, reverse, union, accepted, covered):
                pass
        if method >= _FINAL:
            _finish(forward, reverse, union, accepted, covered, method == _FINAL_AND)
        for source, target in union:
            if accepted[source, target]:
                accepted[source, target] = covered[0, source] = covered[1, target] = False
                links[end, 0], links[end, 1] = source, target
                end += 1
        offsets[pair + 1] = end


@kernel
def _list_union(forward: Array, reverse: Array, union: Array) -> int:
    count = 0
    for target in range(len(forward)):
        for source in range(len(reverse)):
            if forward[target] == source or reverse[source] == target:
                union[count, 0], union[count, 1] = source, target
                count += 1
    return count


@kernel
def _accept(accepted: Array, covered: Array, source: int, target: int) -> None:
    accepted[source, target] = covered[0, source] = covered[1, target] = True


@kernel
def _grow(forward: Array, reverse: Array, union: Array, accepted: Array, covered: Array) -> bool:
    """Sweep the accepted links once, and say whether a neighbour was added."""
    grew = False
    for link in range(len(union)):
        if not accepted[union[link, 0], union[link, 1]]:
            continue
        for source_step, target_step in _NEIGHBOURS:
            source, target = union[link, 0] + source_step, union[link, 1] + target_step
            if (
                0 <= source < len(reverse)
                and 0 <= target < len(forward)
                and (forward[target] == source or reverse[source] == target)
                and not (covered[0, source] and covered[1, target])
            ):
                _accept(accepted, covered, source, target)
                grew = True
    return grew


@kernel
def _finish(
    forward: Array, reverse: Array, union: Array, accepted: Array, covered: Array, both: bool
) -> None:
    """Add forward links, then reverse links, of which one word is uncovered, or `both`."""
    for is_forward in (True, False):
        for source, target in union:
            proposed = forward[target] == source if is_forward else reverse[source] == target
            if proposed and covered[0, source] + covered[1, target] <= (0 if both else 1):
                _accept(accepted, covered, source, target)
