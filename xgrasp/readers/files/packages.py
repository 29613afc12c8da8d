"""Documents that are zip archives of parts, as DOCX and EPUB are."""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from urllib.parse import unquote
from zipfile import ZipFile

from xgrasp.errors import DataError
from xgrasp.readers.files import archives
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.other_kinds import UnreadableError


class Package:
    """The parts of an open document."""

    def __init__(self, file: InputFile, archive: ZipFile) -> None:
        self._file, self._archive = file, archive
        self._members = {member.filename: member for member in archive.infolist()}

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def part(self, name: str) -> InputFile:
        """Return a part that the document must have."""
        if name not in self:
            raise UnreadableError(
                "missing-part",
                "{file} is damaged: it has no {part}; save or download it again",
                file=self._file.name,
                part=name,
            )
        shown, member = f"{self._file.name}/{name}", self._members[name]
        opener = partial(archives.open_member, self._archive, member, shown)
        with opener() as stream:
            # Both formats allow only UTF-8 and UTF-16.
            is_wide = archives.Unpacked(stream, shown).read(2) in (b"\xff\xfe", b"\xfe\xff")
        encoding = "utf-16" if is_wide else "utf-8"
        return replace(self._file, name=shown, open_packed=opener, given_encoding=encoding)


@contextmanager
def opened_package(file: InputFile) -> Iterator[Package]:
    """Open a document whose parts, all together, keep within the limit on expansion."""
    try:
        with file.seekable() as (copy, size), archives.open_zip(copy, size, file.name) as archive:
            yield Package(file, archive)
    except DataError as error:
        # So a damaged document in a folder is passed over and named.
        raise UnreadableError.like(error) from error


def linked_part(origin: str, link: str) -> str:
    """Return the name of the part that a link in another part leads to."""
    target = posixpath.join(posixpath.dirname(origin), unquote(link.partition("#")[0]))
    return posixpath.normpath(target).lstrip("/")
