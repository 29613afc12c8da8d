"""The list of the input pairs that are not in a model."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from xgrasp.store.folder import Folder
from xgrasp.store.strings import Strings, pack_strings
from xgrasp.store.writing import ArrayWriter, save


@dataclass(frozen=True, slots=True)
class LeftOut:
    """An input pair that is not in the model."""

    file: str
    line: int
    reason: str


class LeftOutWriter(ArrayWriter):
    """Writes the list as it comes, with each file's and reason's name stored once."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "left_out", np.int64, (3,))
        self.reasons = Counter[str]()
        self._names: dict[str, int] = {}

    def add(self, pair: LeftOut) -> None:
        """Add a pair."""
        file, reason = (
            self._names.setdefault(name, len(self._names)) for name in (pair.file, pair.reason)
        )
        self.append(np.array([[file, pair.line, reason]]))
        self.reasons[pair.reason] += 1

    def __exit__(self, *exception: object) -> None:
        super().__exit__(*exception)
        save(self.path.parent, left_out_names=pack_strings(self._names))


def read_left_out(folder: Folder) -> Iterator[LeftOut]:
    """Yield the list in the order of the input."""
    names = Strings(folder.ragged("left_out_names"))
    for file, line, reason in folder["left_out"]:
        yield LeftOut(names[file], int(line), names[reason])
