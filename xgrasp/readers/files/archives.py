"""Compressed files, and zip and tar archives, with a limit on how far they may expand."""

import io
import os
import re
import shutil
import tempfile
import weakref
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, Any, Literal, NamedTuple

from xgrasp.errors import DataError

if TYPE_CHECKING:
    from tarfile import TarFile, TarInfo

MAX_EXPANSION = 200
"""Text packs about 3 to 1, and the most repetitive XML about 50 to 1."""
FREE_EXPANSION_BYTES = 64 << 20
"""An archive may grow by this much whatever its size."""

COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")

Compression = Literal["gz", "bz2", "xz", "zst"]

_SIGNATURES: dict[Compression, tuple[bytes, ...]] = {
    "gz": (b"\x1f\x8b",),
    "bz2": tuple(b"BZh%d" % level for level in range(1, 10)),
    "xz": (b"\xfd7zXZ\x00",),
    "zst": (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"),
}
ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
WORKBOOK_SIGNATURES = (*ZIP_SIGNATURES, b"\xd0\xcf\x11\xe0")
TAR_SIGNATURE = re.compile(rb"(?s:.{257})ustar *\x00")
_ZIP_ERRORS = (zipfile.BadZipFile, NotImplementedError, EOFError, OSError, ValueError)
_DOCUMENT_PARTS = (
    "xl/workbook.xml",
    "xl/workbook.bin",
    "word/document.xml",
    "ppt/presentation.xml",
    "content.xml",  # OpenDocument
    "META-INF/container.xml",  # EPUB
)


def _compression_of(stream: IO[bytes]) -> Compression | None:
    """Say how a stream is compressed, whatever its file is called."""
    start = stream.read(6)
    stream.seek(0)
    return next((name for name, marks in _SIGNATURES.items() if start.startswith(marks)), None)


class Unpacked(io.RawIOBase):
    """The content of a stream, compressed or not. Any failure to read it is a `DataError`."""

    def __init__(self, packed: IO[bytes], name: str) -> None:
        self._packed = self._content = packed
        self._name = name
        self._size = 0
        with self._reporting_damage():
            if compression := _compression_of(packed):
                from xopen import xopen

                # With no threads, xopen starts no program that could outlive us.
                self._content = xopen(packed, "rb", format=compression, threads=0)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self._reporting_damage():
            block = self._content.read(len(buffer))
        self._size += len(block)
        _check_expansion(self._name, self._packed.tell(), self._size)
        buffer[: len(block)] = block
        return len(block)

    def close(self) -> None:
        self._content.close()
        super().close()

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each decompressor has exception classes of its own.
            raise _damaged(self._name, error) from error


class Member(NamedTuple):
    """A file in an archive."""

    name: str
    packed_size: int
    open: Callable[[], IO[bytes]]


@dataclass(frozen=True, eq=False)
class Zip:
    """A zip archive whose members, all together, keep within the limit."""

    path: Path
    name: str

    @property
    def is_document(self) -> bool:
        """Whether it is really a spreadsheet, an e-book or the like."""
        return not set(_opened(self).namelist()).isdisjoint(_DOCUMENT_PARTS)

    def members(self) -> list[Member]:
        """Return its files in order of name, without hidden ones."""
        return _visible(
            Member(member.filename, member.compress_size, partial(self._open, member))
            for member in _opened(self).infolist()
            if not member.is_dir()
        )

    def _open(self, member: zipfile.ZipInfo) -> IO[bytes]:
        return open_member(_opened(self), member, f"{self.name}/{member.filename}")


# Opening takes time for each member, and a folder may have more archives than can be open at once.
@lru_cache(maxsize=2)
def _opened(archive: Zip) -> zipfile.ZipFile:
    return open_zip(archive.path, archive.path.stat().st_size, archive.name)


def open_zip(content: Path | IO[bytes], size: int, name: str) -> zipfile.ZipFile:
    """Open a zip archive of some size, unless it has a password or expands too far."""
    try:
        opened = zipfile.ZipFile(content)
    except _ZIP_ERRORS as error:
        raise _damaged(name, error) from error
    if any(member.flag_bits & 1 for member in opened.infolist()):
        raise DataError("archive-password", "{file} has a password; unpack it first", file=name)
    # zipfile never reads past a member's declared size, so that size can be trusted.
    _check_expansion(name, size, sum(member.file_size for member in opened.infolist()))
    return opened


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> IO[bytes]:
    """Open a file of a zip archive, which messages call `name`."""
    try:
        return archive.open(member)
    except _ZIP_ERRORS as error:
        raise _damaged(name, error) from error


@dataclass(frozen=True, eq=False)
class Tar:
    """A tar archive, compressed or not. No path in it is ever written to, and no link followed."""

    path: Path
    name: str

    def members(self) -> list[Member]:
        """Return its files in order of name, without hidden ones."""
        # Of two with one name, the later is the newer.
        files = {member.name: member for member in _unpacked(self) if member.isfile()}
        # A sparse file is larger than the room that it takes.
        size = sum(member.size for member in files.values())
        _check_expansion(self.name, self.path.stat().st_size, size)
        return _visible(
            Member(os.fsencode(name).decode(errors="replace"), each.size, partial(self._open, each))
            for name, each in files.items()
        )

    def _open(self, member: "TarInfo") -> IO[bytes]:
        content = _unpacked(self).extractfile(member)
        assert content
        return content


@lru_cache(maxsize=2)
def _unpacked(archive: Tar) -> "TarFile":
    """Copy an archive to a temporary file, since a compressed one can only be read in order."""
    import tarfile

    with ExitStack() as unless_whole:
        copy = unless_whole.enter_context(tempfile.TemporaryFile())
        with archive.path.open("rb") as packed, Unpacked(packed, archive.name) as content:
            shutil.copyfileobj(content, copy)
        copy.seek(0)
        try:
            opened = tarfile.TarFile(fileobj=copy)
            opened.getmembers()
            # tarfile takes a header that is cut short or damaged for the archive's end.
            copy.seek(opened.offset)
            if copy.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise tarfile.ReadError("its end is missing")
        except (tarfile.TarError, ValueError, RecursionError, MemoryError, OverflowError) as error:
            raise _damaged(archive.name, error) from error
        weakref.finalize(opened, unless_whole.pop_all().close)
    return opened


def _visible(members: Iterable[Member]) -> list[Member]:
    paths = ((PurePosixPath(member.name.lstrip("/")), member) for member in members)
    named = (each._replace(name=str(at)) for at, each in paths if not any(map(is_hidden, at.parts)))
    return sorted(named, key=lambda member: member.name)


def is_hidden(name: str) -> bool:
    """Say whether a file or folder is one that systems and office programs keep for themselves."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def most_unpacked(packed_size: int) -> int:
    """Return the size that a file may grow to."""
    return FREE_EXPANSION_BYTES + MAX_EXPANSION * packed_size


def _check_expansion(name: str, packed_size: int, unpacked_size: int) -> None:
    """Refuse an archive that grows more than text does."""
    if unpacked_size > most_unpacked(packed_size):
        raise DataError(
            "large-expansion",
            "{file} expands past the limit of {limit} times its size; "
            "if you trust it, unpack it first",
            file=name,
            limit=MAX_EXPANSION,
        )


def _damaged(name: str, error: Exception) -> DataError:
    return DataError(
        "damaged-archive",
        "{file} is cut short or damaged ({cause}); copy or download it again",
        file=name,
        cause=str(error),
    )
