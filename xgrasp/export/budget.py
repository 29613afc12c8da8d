"""How an export divides its memory."""

import math
from dataclasses import dataclass
from typing import Self

from xgrasp.errors import BuildError
from xgrasp.store.paging import Pager
from xgrasp.store.snapshot import Bitext

_PROGRAM_BYTES = 220 << 20
_LEAST_ROOM = 48 << 20
_BYTES_A_FORM = 100
"""Spelled for each table, escaped, and ranked."""
_BYTES_A_ROW = 4000
_MOST_ROWS = 100_000


@dataclass(frozen=True)
class Budget:
    """What an export holds at once, beside the program and the vocabularies."""

    rows: int
    """Of a table."""
    pager: Pager
    """For the bitext's tokens and links, which rows point into at random."""

    @classmethod
    def within(cls, memory: int, bitext: Bitext) -> Self:
        """Give up to half of the room to rows, and the rest to mapped pages."""
        least = least_memory(bitext)
        if memory < least:
            needed = math.ceil(least / 2**20)
            raise BuildError(f"this model's vocabularies need --memory {needed}M to be exported")
        room = memory - least + _LEAST_ROOM
        rows = min(room // 2 // _BYTES_A_ROW, _MOST_ROWS)
        room -= rows * _BYTES_A_ROW
        mapped = [bitext.links.values, bitext.links.offsets]
        for side in (bitext.source, bitext.target):
            mapped += [side.words, side.sentence_offsets]
        return cls(rows, Pager(room if sum(array.nbytes for array in mapped) > room else None))


def least_memory(bitext: Bitext) -> int:
    """Return the bytes without which a bitext cannot be exported."""
    forms = len(bitext.source.forms) + len(bitext.target.forms)
    return _PROGRAM_BYTES + _BYTES_A_FORM * forms + _LEAST_ROOM
