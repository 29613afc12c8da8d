"""The list of the input pairs that are not in a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from xgrasp.store.folder import Folder
from xgrasp.store.strings import Strings, pack_strings
from xgrasp.store.writing import save


@dataclass(frozen=True, slots=True)
class LeftOut:
    """An input pair that is not in the model."""

    file: str
    line: int
    reason: str


def save_left_out(folder: Path, pairs: Sequence[LeftOut]) -> None:
    """Write the list, with each file's and reason's name stored once."""
    names: dict[str, int] = {}
    rows = [
        (
            names.setdefault(pair.file, len(names)),
            pair.line,
            names.setdefault(pair.reason, len(names)),
        )
        for pair in pairs
    ]
    table = np.array(rows, np.int64).reshape(-1, 3)
    save(folder, left_out=table, left_out_names=pack_strings(names))


def read_left_out(folder: Folder) -> Iterator[LeftOut]:
    """Yield the list in the order of the input."""
    names = Strings(folder.ragged("left_out_names"))
    for file, line, reason in folder["left_out"]:
        yield LeftOut(names[file], int(line), names[reason])
