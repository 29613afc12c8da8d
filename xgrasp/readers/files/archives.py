"""Compressed files and zip archives, with a limit on how far they may expand."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO, Any, Literal

from xgrasp.errors import DataError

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
"""Office documents of other kinds start so too."""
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


@dataclass(frozen=True, eq=False)
class Zip:
    """A zip archive whose members, all together, keep within the limit."""

    path: Path
    name: str

    @property
    def is_document(self) -> bool:
        """Whether it is really a spreadsheet, an e-book or the like."""
        return not set(_opened(self).namelist()).isdisjoint(_DOCUMENT_PARTS)

    def members(self) -> list[zipfile.ZipInfo]:
        """Return its files in order of name, without hidden ones."""
        return [
            member
            for member in sorted(_opened(self).infolist(), key=lambda member: member.filename)
            if not (member.is_dir() or any(map(is_hidden, PurePosixPath(member.filename).parts)))
        ]

    def open(self, member: zipfile.ZipInfo) -> IO[bytes]:
        """Open one of its files."""
        try:
            return _opened(self).open(member)
        except _ZIP_ERRORS as error:
            raise _damaged(f"{self.name}/{member.filename}", error) from error


# Opening takes time for each member, and a folder may have more archives than can be open at once.
@lru_cache(maxsize=2)
def _opened(archive: Zip) -> zipfile.ZipFile:
    try:
        opened = zipfile.ZipFile(archive.path)
    except _ZIP_ERRORS as error:
        raise _damaged(archive.name, error) from error
    if any(member.flag_bits & 1 for member in opened.infolist()):
        raise DataError(
            "archive-password", "{file} has a password; unpack it first", file=archive.name
        )
    # zipfile never reads past a member's declared size, so that size can be trusted.
    size = sum(member.file_size for member in opened.infolist())
    _check_expansion(archive.name, archive.path.stat().st_size, size)
    return opened


def is_hidden(name: str) -> bool:
    """Say whether a file or folder is one that systems and office programs keep for themselves."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _check_expansion(name: str, packed_size: int, unpacked_size: int) -> None:
    """Refuse an archive that grows more than text does."""
    if unpacked_size > FREE_EXPANSION_BYTES + MAX_EXPANSION * packed_size:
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
