"""How an export divides its memory."""

from dataclasses import dataclass
from typing import Self

from xgrasp.budget import costs
from xgrasp.budget.bound import MemoryBound
from xgrasp.store.paging import Pager
from xgrasp.store.snapshot import Bitext

_LEAST_ROWS = 6000
_MOST_ROWS = 100_000


@dataclass(frozen=True)
class Budget:
    """What an export holds at once, beside the program and the vocabularies."""

    rows: int
    """Of a table."""
    pager: Pager
    """For the bitext's tokens and links, which rows point into at random."""

    @classmethod
    def within(cls, memory: str | int | None, bitext: Bitext) -> Self:
        """Give up to half of the room to rows, and the rest to mapped pages."""
        bound = MemoryBound.of(memory, "export")
        vocabularies = costs.EXPORT_FORMS.of(len(bitext.source.forms) + len(bitext.target.forms))
        bound.afford(vocabularies + 2 * costs.EXPORT_ROWS.of(_LEAST_ROWS))
        room = bound.room(jobs=1) - vocabularies
        rows = min(costs.EXPORT_ROWS.fitting(room // 2), _MOST_ROWS)
        room -= costs.EXPORT_ROWS.of(rows)
        mapped = [bitext.links.values, bitext.links.offsets]
        for side in (bitext.source, bitext.target):
            mapped += [side.words, side.sentence_offsets]
        return cls(rows, Pager(room if sum(array.nbytes for array in mapped) > room else None))
