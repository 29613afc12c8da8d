"""Frames: the query's words in one arrangement, with holes for the words around them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.notation import GAP, Piece
from xgrasp.index.counting import group, stretch_keys
from xgrasp.index.matcher import Placement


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

    def stretches(self, hits: Array) -> tuple[Array, Array]:
        """Return the first and the last position of some hits, holes included."""
        return self.starts.take(hits) + self.margins[0], self.ends.take(hits) + self.margins[1]

    def written(self, in_holes: Sequence[Piece]) -> tuple[str, str]:
        """Return the notation and the gloss of the pattern that has these pieces in the holes."""
        filler = iter(in_holes)
        notations, glosses, _ = zip(*[piece or next(filler) for piece in self.pieces], strict=True)
        return " ".join(notations), " + ".join(glosses).replace("+ … +", "…")

    @cached_property
    def template(self) -> list[str]:
        """The text of each piece, and none for a hole."""
        return [piece.text if piece else "" for piece in self.pieces]

    @cached_property
    def hole_places(self) -> list[tuple[int, int]]:
        """Each hole's index among the pieces, and its offset from the origin."""
        indices = (index for index, piece in enumerate(self.pieces) if piece is None)
        return list(zip(indices, self.holes, strict=True))

    @cached_property
    def word_places(self) -> list[tuple[int, Array, int, str]]:
        """Each query word's index, offset from `starts` or `ends` (if that is fixed) and text."""
        pieces, found = self.pieces, []
        for index, piece in enumerate(pieces):
            if piece is None or piece == GAP:
                continue
            if GAP not in pieces[:index]:
                found.append((index, self.starts, self.margins[0] + index, piece.text))
            elif GAP not in pieces[index:]:
                offset = self.margins[1] + index + 1 - len(pieces)
                found.append((index, self.ends, offset, piece.text))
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
