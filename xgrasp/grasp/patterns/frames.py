"""Frames: the query's words in one arrangement, with holes for the words around them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.notation import GAP, Piece
from xgrasp.index.counting import group, stretch_keys
from xgrasp.index.matcher import Placement

_HOLE = Piece("", "")


class WordPlace(NamedTuple):
    """Where a query word stands in each of a frame's hits."""

    piece: int
    from_end: bool
    """Whether `offset` counts from the frame's `ends`, or else from its `starts`."""
    offset: int
    text: str


@dataclass(eq=False)
class Frame:
    """Hits that differ only in what fills the holes."""

    pieces: tuple[Piece | None, ...]
    """None is a hole."""
    origins: Array
    holes: Sequence[int]
    """Each hole's offset from the hit's origin."""
    starts: Array
    ends: Array
    margins: tuple[int, int]
    """What to add to `starts` and `ends` for each hit's first and last position."""
    distance: int | None = None

    def written(self, in_holes: Sequence[Piece]) -> tuple[str, str]:
        """Return the notation and the gloss of the pattern that has these pieces in the holes."""
        notations, glosses, _ = self._columns
        notations, glosses = notations.copy(), glosses.copy()
        for index, piece in zip(self.hole_pieces, in_holes, strict=True):
            notations[index], glosses[index], _ = piece
        return " ".join(notations), " + ".join(glosses).replace("+ … +", "…")

    def texts(self) -> list[str]:
        """Return the text of each piece, and none for a hole."""
        return self._columns[2].copy()

    @cached_property
    def _columns(self) -> list[list[str]]:
        return [*map(list, zip(*[piece or _HOLE for piece in self.pieces], strict=True))]

    @cached_property
    def hole_pieces(self) -> list[int]:
        """Each hole's index among the pieces."""
        return [index for index, piece in enumerate(self.pieces) if piece is None]

    @cached_property
    def word_places(self) -> list[WordPlace]:
        """The query's words, but for those between two gaps, which have no fixed place."""
        pieces, found = self.pieces, []
        for index, piece in enumerate(pieces):
            if piece is None or piece == GAP:
                continue
            if GAP not in pieces[:index]:
                found.append(WordPlace(index, False, self.margins[0] + index, piece.text))
            elif GAP not in pieces[index:]:
                offset = self.margins[1] + index + 1 - len(pieces)
                found.append(WordPlace(index, True, offset, piece.text))
        return found


def between_frame(words: Sequence[Piece], placement: Placement) -> Frame:
    """Return the frame whose holes are the tokens between the query's words."""
    offsets, width, starts = placement
    word_at = _words_by_offset(words, offsets)
    pieces = tuple(word_at.get(offset) for offset in range(width))
    holes = [offset for offset in range(width) if offset not in word_at]
    return Frame(pieces, starts, holes, starts, starts, (0, width - 1), width - 1)


def context_frames(
    words: Sequence[Piece], placements: Sequence[Placement], context: int
) -> tuple[list[Frame], list[Frame]]:
    """Return the frames with holes before the match, and those with holes after it."""
    alike: dict[tuple[Piece, ...], list[Placement]] = {}
    for placement in placements:
        alike.setdefault(_outline(words, placement), []).append(placement)
    before, after = [], []
    holes = (None,) * context
    for outline, shapes in alike.items():
        starts, ends = _extents(shapes)
        before.append(
            Frame(holes + outline, starts, range(-context, 0), starts, ends, (-context, 0))
        )
        after.append(
            Frame(outline + holes, ends, range(1, context + 1), starts, ends, (0, context))
        )
    return before, after


def _words_by_offset(words: Sequence[Piece], offsets: Sequence[int]) -> dict[int, Piece]:
    """Return the piece at each offset. Two words share one where they are one token: 打电话."""
    found: dict[int, Piece] = {}
    for offset, word in zip(offsets, words, strict=True):
        found[offset] = Piece(*map(str.__add__, found[offset], word)) if offset in found else word
    return found


def _outline(words: Sequence[Piece], placement: Placement) -> tuple[Piece, ...]:
    """Return the words in their order, with a gap wherever they are not adjacent."""
    placed = sorted(_words_by_offset(words, placement.offsets).items())
    pieces = [placed[0][1]]
    for (previous, _), (offset, word) in pairwise(placed):
        pieces += [word] if offset == previous + 1 else [GAP, word]
    return tuple(pieces)


def _extents(shapes: list[Placement]) -> tuple[Array, Array]:
    """Return the first and the last position of each distinct stretch of text."""
    if len(shapes) == 1:
        _, width, starts = shapes[0]
        return starts, starts + (width - 1) if width > 1 else starts
    starts = np.concatenate([shape.starts for shape in shapes])
    ends = np.concatenate([shape.starts + (shape.width - 1) for shape in shapes])
    if len({shape.width for shape in shapes}) == len(shapes):
        return starts, ends
    # In "a b b c", the query "a b c" fits one stretch in two ways.
    distinct = group(stretch_keys(starts, ends)).members
    return starts[distinct], ends[distinct]
