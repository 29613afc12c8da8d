"""Where an export goes: a stream, or a file that gets its name only when it is whole."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from xopen import xopen

from xgrasp.errors import UsageError
from xgrasp.store.manifest import MANIFEST, STAGES
from xgrasp.store.writing import replacing

Output = str | Path | BinaryIO | None
"""A file's name, a binary stream, or None or "-" for stdout."""

# Higher levels take many times as long as the export itself.
_LEVELS = {".gz": 2, ".xz": 1, ".zst": 3, ".bz2": 9}
# No program could open plain text under these names.
_NOT_PLAIN_TEXT = ("doc", "docx", "ods", "parquet", "tbx", "tmx", "xlf", "xliff", "xls", "xlsx")


def choose_format(format: str | None, output: Output, formats: Sequence[str]) -> str:
    """Return the format asked for, else the one in the file's name, else the first of `formats`."""
    if format is None:
        name = Path(output if isinstance(output, str | Path) else "")
        named = (name.with_suffix("") if name.suffix in _LEVELS else name).suffix[1:]
        if named not in formats and named in _NOT_PLAIN_TEXT:
            raise UsageError(
                f"this cannot be written as .{named}; its formats are {', '.join(formats)}"
            )
        return named if named in formats else formats[0]
    if format not in formats:
        raise UsageError(f"the format {format} is not one of {', '.join(formats)}")
    return format


@contextmanager
def opened(output: Output) -> Iterator[BinaryIO]:
    """Yield a binary file, compressed if its name ends in .gz, .xz, .zst or .bz2."""
    if output is None or output == "-":
        sys.stdout.flush()
        output = sys.stdout.buffer
    if not isinstance(output, str | Path):
        yield output
        output.flush()
        return
    path = Path(output)
    _check_name(path)
    try:
        with _raw(path) as file, _compressed(file, path.suffix) as stream:
            yield stream
    except OSError as error:
        # The error would name the partial file, or none.
        raise OSError(error.errno, error.strerror, str(path)) from error


def _check_name(path: Path) -> None:
    real = path.resolve()
    if real.is_dir():
        raise UsageError(f"{path} is a folder; give the name of a file to write")
    if not real.parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {real.parent}")
    for part in (real, *real.parents):
        if part.name in (MANIFEST, STAGES) and (part.parent / MANIFEST).exists():
            raise UsageError(f"{path} is part of a model; give another name to write")


@contextmanager
def _raw(path: Path) -> Iterator[BinaryIO]:
    names_descriptor = path.parent.resolve() in (Path("/dev"), Path("/dev/fd").resolve())
    if names_descriptor or (path.exists() and not path.is_file()):
        # Appending respects a shell's `>>`.
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_APPEND), "wb") as file:
            yield file
    else:
        with replacing(path.resolve()) as partial, partial.open("wb") as file:
            yield file


@contextmanager
def _compressed(file: BinaryIO, suffix: str) -> Iterator[BinaryIO]:
    if suffix not in _LEVELS:
        yield file
        return
    with xopen(file, "wb", compresslevel=_LEVELS[suffix], threads=0, format=suffix[1:]) as stream:
        yield stream
