"""The files that a command names, as inputs that can be read twice and recognised later."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from xgrasp.errors import DataError, UsageError
from xgrasp.readers.files.opening import InputFile, copy_stream, is_stream, printable
from xgrasp.store.manifest import File, Input
from xgrasp.store.naming import file_digest, locations, place_of

STDIN = "-"


@dataclass(frozen=True)
class NewInput:
    """An input that the command names: what the model will keep of it, and its files."""

    record: Input
    files: tuple[InputFile, ...]
    found_in: str | None = None
    """What messages call the folder or archive that it is in, beside other files."""
    parents: tuple[str, ...] = ()
    """The folders above its name, which tell it from another input of that name."""


class Argument:
    """A file, folder, archive or stream that the command names. A stream is copied to `scratch`."""

    def __init__(self, given: str | Path, scratch: Path, model: Path) -> None:
        self.path, self.name = Path(given), printable(Path(given))
        self._model = model
        self._is_stream = is_stream(given)
        if self._is_stream:
            self.path = scratch / str(len(list(scratch.iterdir())))
            self.name = copy_stream(given, self.path)
        self._is_folder = self.path.is_dir()
        self._place = place_of(self.path)
        self._archives: dict[Path, File] = {}

    @cached_property
    def file(self) -> File:
        """The argument itself, as a file that is read beside the inputs."""
        return self._unnamed(self.path, self._place)

    def input(self, files: Sequence[InputFile], found_in: str | None = None) -> NewInput:
        """Return some of the files that the argument holds as one input."""
        first = files[0]
        is_inside = self._is_folder or first.name != self.name
        # A member's name goes on from that of its archive.
        is_member = is_inside and not (self._is_folder and (self.path / first.input_name).exists())
        record = Input(
            first.input_name,
            tuple(self._described(file, is_inside, is_member) for file in files),
            folder=self._own_locations if is_inside else (),
            beside=(self._archive(first.path),) if is_member and not self._is_stream else (),
        )
        above = self._place if is_inside else self._place.parent
        parents = () if self._is_stream else tuple(map(printable, above.parts[1:]))
        return NewInput(record, tuple(files), found_in, parents)

    def _described(self, file: InputFile, is_inside: bool, is_member: bool) -> File:
        place = self._place / file.input_name if is_inside else self._place
        size = None if is_member else file.path.stat().st_size
        return File(file.input_name, file.sha256(), size, self._locations(place))

    def _archive(self, path: Path) -> File:
        if path not in self._archives:
            self._archives[path] = self._unnamed(path, place_of(path))
        return self._archives[path]

    def _unnamed(self, path: Path, place: Path) -> File:
        return File("", file_digest(path), path.stat().st_size, self._locations(place))

    @cached_property
    def _own_locations(self) -> tuple[str, ...]:
        return self._locations(self._place)

    def _locations(self, place: Path) -> tuple[str, ...]:
        return () if self._is_stream else locations(place, self._model)


def check_inputs(paths: Sequence[str | Path | None]) -> None:
    """Refuse missing inputs before anything is written."""
    names = [str(path) for path in paths if path is not None]
    if names.count(STDIN) > 1:
        raise UsageError("stdin-twice", "only one input can be read from stdin")
    for name in names:
        if name != STDIN and not Path(name).exists():
            raise DataError("no-such-input", "{file} does not exist", file=name)
