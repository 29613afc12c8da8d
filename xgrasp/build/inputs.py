"""A build's inputs as files that can be read twice and told apart by their content."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from xgrasp.build.stages import file_digest
from xgrasp.errors import DataError, UsageError
from xgrasp.readers.opening import copy_stream, is_stream
from xgrasp.store.manifest import MANIFEST, Input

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
        return Input(self.name, self.sha256)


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
    path, name = Path(given), _printable(Path(given))
    if is_stream(given):
        path = scratch / str(len(list(scratch.iterdir())))
        name = copy_stream(given, path)
    elif path.is_dir():
        members = [(file.name, file.sha256) for file in expand_input(path, scratch)]
        return BuildInput(path, name, hashlib.sha256(repr(members).encode()).hexdigest())
    return BuildInput(path.resolve(), name, file_digest(path))


def expand_input(given: str | Path, scratch: Path) -> list[BuildInput]:
    """Return a folder's files in order of name, or else the one input."""
    if is_stream(given) or Path(given).is_file():
        return [take_input(given, scratch)]
    return [
        BuildInput(path.resolve(), _printable(path), file_digest(path), found_in_folder=True)
        for path in _files_below(Path(given))
    ]


def _files_below(folder: Path) -> Iterator[Path]:
    if (folder / MANIFEST).exists():
        return
    for path in sorted(folder.iterdir()):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not path.name.startswith("."):
            yield from _files_below(path)


def _printable(path: Path) -> str:
    return str(path).encode(errors="replace").decode()
