"""The list of the records that were read and are not in a model."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from xgrasp.store.folder import Folder
from xgrasp.store.strings import Strings, pack_strings
from xgrasp.store.writing import ArrayWriter, save

_ROWS_AT_ONCE = 10_000


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A pair or document that is not in the model."""

    file: str
    line: int
    """0 for a whole file."""
    reason: str


class LeftOutWriter(ArrayWriter):
    """Writes the list as it comes, with each name stored once."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "left_out", np.int64, (4,))
        self.reasons = Counter[str]()
        self._names: dict[str, int] = {}

    def add(self, record: LeftOut, input: str) -> None:
        """Add a record of the input that has that name."""
        file, reason, owner = (
            self._names.setdefault(name, len(self._names))
            for name in (record.file, record.reason, input)
        )
        self.append(np.array([[file, record.line, reason, owner]]))
        self.reasons[record.reason] += 1

    def __exit__(self, *exception: object) -> None:
        super().__exit__(*exception)
        save(self.path.parent, left_out_names=pack_strings(self._names))


class LeftOutList:
    """The list in the order of the input. A corpus of format 1 has none."""

    def __init__(self, folder: Folder) -> None:
        is_stored = "left_out" in folder
        self._rows = folder["left_out"] if is_stored else np.zeros((0, 4), np.int64)
        self._names = Strings(folder.ragged("left_out_names") if is_stored else pack_strings([]))

    def __iter__(self) -> Iterator[LeftOut]:
        return self.read(range(len(self._rows)))

    def read(self, rows: range | list[int]) -> Iterator[LeftOut]:
        """Yield some of the records."""
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            for file, line, reason, *_ in self._rows[rows[first : first + _ROWS_AT_ONCE]].tolist():
                yield LeftOut(self._names[file], line, self._names[reason])

    def rows_by_input(self) -> dict[str, list[int]]:
        """Return the rows of each input that has any."""
        rows: dict[int, list[int]] = {}
        for row, owner in enumerate(self._rows[:, 3].tolist()):
            rows.setdefault(owner, []).append(row)
        return {self._names[owner]: own for owner, own in rows.items()}
