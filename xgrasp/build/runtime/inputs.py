"""A build's inputs as files that can be read twice and told apart by their content."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from xgrasp.build.runtime.stages import file_digest
from xgrasp.errors import DataError, UsageError
from xgrasp.readers.files.opening import copy_stream, files_below, is_stream, printable
from xgrasp.store.manifest import File, Input

STDIN = "-"


@dataclass(frozen=True)
class BuildInput:
    """A file to read, and the name that messages give it."""

    path: Path
    name: str
    sha256: str
    found_in_folder: bool = False

    @property
    def record(self) -> Input:
        """What a model keeps of it, and what a stage that reads it depends on."""
        return Input(self.name, (File(self.name, self.sha256, self.path.stat().st_size),))


def check_inputs(paths: Sequence[str | Path | None]) -> None:
    """Refuse missing inputs before anything is written."""
    names = [str(path) for path in paths if path is not None]
    if names.count(STDIN) > 1:
        raise UsageError("only one input can be read from stdin")
    for name in names:
        if name != STDIN and not Path(name).exists():
            raise DataError(f"{name} does not exist")


def take_input(given: str | Path, scratch: Path) -> BuildInput:
    """Return a file or folder as one input, first copying stdin or a pipe into `scratch`."""
    path, name = Path(given), printable(Path(given))
    if is_stream(given):
        path = scratch / str(len(list(scratch.iterdir())))
        name = copy_stream(given, path)
    elif path.is_dir():
        members = [(file.relative_to(path).parts, file_digest(file)) for file in files_below(path)]
        return BuildInput(path, name, hashlib.sha256(repr(members).encode()).hexdigest())
    return BuildInput(path.resolve(), name, file_digest(path))


def expand_input(given: str | Path, scratch: Path) -> list[BuildInput]:
    """Return a folder's files in order of name, or else the one input."""
    if is_stream(given) or Path(given).is_file():
        return [take_input(given, scratch)]
    return [
        BuildInput(path.resolve(), printable(path), file_digest(path), found_in_folder=True)
        for path in files_below(Path(given))
    ]
