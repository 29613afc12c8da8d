"""Where an export goes: a stream, or a file that gets its name only when it is whole."""

import errno
import os
import stat
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from xopen import xopen

from xgrasp.errors import UsageError
from xgrasp.export.names import COMPRESSION_LEVELS, choose_format, endings
from xgrasp.export.protection import check_unprotected
from xgrasp.store.snapshot import Snapshot
from xgrasp.store.writing import replacing
from xgrasp.system import copy_owners

Output = str | Path | BinaryIO | None
"""A file's name, a binary stream, or None or "-" for stdout."""


class Destination:
    """The output of one export, checked before any work is done."""

    def __init__(
        self,
        output: Output,
        snapshot: Snapshot | None,
        format: str | None,
        formats: Sequence[str],
        also_valid_as: Mapping[str, str] | None = None,
    ) -> None:
        """`snapshot` is the model that is read, if any. The rest is for `choose_format`."""
        self._output = None if output == "-" else output
        self.file: Path | None = None
        """The file that is made or replaced; None for a stream, a pipe or a device."""
        self.name = ""
        """The name that says what the content is."""
        if isinstance(self._output, str | Path):
            path = Path(self._output)
            _check_folder(path)
            check_unprotected(path, snapshot)
            self.file = None if _is_stream(path) else path.resolve()
            # Through a link, it is the linked file that keeps the content.
            is_linked = self.file is not None and path.is_symlink() and self.file.suffix
            self.name = str(self.file if is_linked else path)
        self.format = choose_format(self.name, format, formats, also_valid_as or {})

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        """Yield a binary file, compressed if the name says so."""
        if not isinstance(self._output, str | Path):
            with flushed(self._output) as stream:
                yield stream
            return
        try:
            with self._raw(Path(self._output)) as file, self._compressed(file) as stream:
                yield stream
        except OSError as error:
            # The error would name the partial file, or none.
            raise OSError(error.errno, error.strerror, str(self._output)) from error

    @contextmanager
    def _raw(self, path: Path) -> Iterator[BinaryIO]:
        if self.file is None:
            # Appending respects a shell's `>>`.
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_APPEND), "wb") as file:
                yield file
        else:
            with replacing_users_file(self.file) as partial, partial.open("wb") as file:
                yield file

    def _compressed(self, file: BinaryIO) -> AbstractContextManager[BinaryIO]:
        _, compression = endings(self.name)
        if compression is None:
            return nullcontext(file)
        level = COMPRESSION_LEVELS[compression]
        return xopen(file, "wb", compresslevel=level, threads=0, format=compression)


@contextmanager
def flushed(stream: BinaryIO | None = None) -> Iterator[BinaryIO]:
    """Yield a stream, by default stdout, and flush it afterwards."""
    if stream is None:
        sys.stdout.flush()
        stream = sys.stdout.buffer
    yield stream
    stream.flush()


@contextmanager
def replacing_users_file(path: Path) -> Iterator[Path]:
    """Do as `replacing` does, but follow a link, and keep the old file's mode and owners."""
    real = path.resolve()
    old = real.stat() if real.exists() else None
    if old and not os.access(real, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    with replacing(real) as partial:
        if old:
            partial.touch(0o600)  # Nobody else may read it until it has the old file's mode.
        yield partial
        if old:
            copy_owners(old, partial)
            partial.chmod(stat.S_IMODE(old.st_mode))


def _check_folder(path: Path) -> None:
    real = Path(os.path.realpath(path))
    if real.is_symlink():
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), str(path))
    if real.is_dir():
        raise UsageError(
            "output-is-folder",
            "{path} is a folder; give the name of a file to write",
            path=str(path),
        )
    if not real.parent.is_dir():
        raise UsageError(
            "no-output-folder",
            "cannot write {path}: there is no folder {folder}",
            path=str(path),
            folder=str(real.parent),
        )


def _is_stream(path: Path) -> bool:
    names_descriptor = path.parent.resolve() in (Path("/dev"), Path("/dev/fd").resolve())
    return names_descriptor or (path.exists() and not path.is_file())
