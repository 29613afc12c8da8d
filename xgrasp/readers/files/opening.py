"""From a path to bytes, text and lines."""

import codecs
import hashlib
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path, PurePath
from typing import IO, cast

from xgrasp.errors import DataError
from xgrasp.readers.files import archives
from xgrasp.readers.files.encodings import detect_encoding, known_encoding

MAX_LINE_CHARACTERS = 1 << 24
STDIN_NAME = "<stdin>"

Notice = Callable[[str], None]

_BLOCK_BYTES = 1 << 18
_SMALL_ARCHIVE_BYTES = 1 << 20
_MODEL_MARK = "xgrasp-model.json"
"""The same as `store.manifest.MANIFEST`, which readers may not import."""


def unheard(message: str) -> None:
    """The `Notice` that tells nobody, as when a file is read a second time."""


@dataclass(frozen=True, eq=False)
class InputFile:
    """A file, or a member of an archive. It can be read any number of times."""

    name: str
    """What messages call the file. Its suffix hints at the format."""
    open_packed: Callable[[], AbstractContextManager[IO[bytes]]]
    given_encoding: str | None
    input_name: str
    """Its name under the folder or archive that was named; never an absolute path."""
    path: Path
    """Where it is on disk, or where its archive is."""
    languages: tuple[str, ...] = ()
    """The languages that it should be in, whose old encodings it may then have."""

    def sha256(self) -> str:
        """Return the digest of its bytes."""
        with self.open_packed() as stream:
            return hashlib.file_digest(cast(io.BufferedIOBase, stream), "sha256").hexdigest()

    @property
    def plain_name(self) -> PurePath:
        """The name without `.gz` and the like."""
        name = PurePath(self.name)
        return (
            name.with_suffix("") if name.suffix.lower() in archives.COMPRESSION_SUFFIXES else name
        )

    @property
    def suffix(self) -> str:
        """The format's suffix in lower case: ".tsv" for `a.TSV.gz`."""
        return self.plain_name.suffix.lower()

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        """Open the decompressed content, which cannot seek."""
        with (
            self.open_packed() as packed,
            io.BufferedReader(archives.Unpacked(packed, self.name)) as stream,
        ):
            yield stream

    @contextmanager
    def seekable(self) -> Iterator[tuple[IO[bytes], int]]:
        """Give a temporary copy of the decompressed content, and its size."""
        with tempfile.TemporaryFile() as copy:
            with self.binary() as content:
                shutil.copyfileobj(content, copy)
            size = copy.tell()
            copy.seek(0)
            yield copy, size

    @cached_property
    def head(self) -> bytes:
        """The first 256 kB of the content."""
        with self.binary() as stream:
            return stream.read(_BLOCK_BYTES)

    @property
    def may_be_workbook(self) -> bool:
        """Whether it starts as a workbook does, which other office documents do too."""
        return self.head.startswith(archives.WORKBOOK_SIGNATURES)

    @cached_property
    def encoding(self) -> str:
        """The encoding that was given, or else the one that the head is in."""
        if self.given_encoding:
            return known_encoding(self.given_encoding)
        if encoding := detect_encoding(self.head, self.languages):
            return encoding
        raise DataError(
            "not-text",
            "{file} does not look like text; if it is, give its --encoding",
            file=self.name,
        )

    def announce_encoding(self, notice: Notice) -> None:
        """Say which encoding was found, unless it is Unicode and so beyond doubt."""
        if not (self.given_encoding or self.encoding.startswith("utf")):
            notice(f"Reading {self.name} as {self.encoding}; --encoding sets another.")

    @cached_property
    def preview(self) -> str:
        """The start of the text, for telling formats apart. It may end within a line."""
        return self.head.decode(self.encoding, errors="replace").removeprefix("\ufeff")

    @property
    def line_end(self) -> str:
        """LF, or CR in a file that has no LF. Any more would shift a file against its twin."""
        return "\r" if "\r" in self.preview and "\n" not in self.preview else "\n"

    def text_blocks(self) -> Iterator[str]:
        """Yield the text in pieces of any length, without a byte order mark."""
        decoder = codecs.getincrementaldecoder(self.encoding)()
        line, mark = 1, "\ufeff"
        with self.binary() as stream:
            for block in chain(iter(partial(stream.read, _BLOCK_BYTES), b""), [b""]):
                try:
                    text = decoder.decode(block, final=not block)
                except UnicodeError as error:
                    raise self._undecodable(error, line) from error
                yield text.removeprefix(mark)
                line, mark = line + text.count("\n"), ""

    def whole_text(self, limit: int) -> str:
        """Return all the text, with LF for every line end, if it is within a limit."""
        blocks, size = [], 0
        for block in self.text_blocks():
            blocks.append(block)
            size += len(block)
            if size > limit:
                raise DataError(
                    "long-file",
                    "{file} passes the limit of {limit:,} characters for its format; "
                    "cut it into parts",
                    file=self.name,
                    limit=limit,
                )
        return with_line_feeds("".join(blocks))

    def line_batches(self) -> Iterator[list[str]]:
        """Yield the lines in lists, without their ends."""
        unfinished, count, end = "", 0, self.line_end
        for block in self.text_blocks():
            text = unfinished + block
            lines = text.split(end)
            if len(lines[0]) > MAX_LINE_CHARACTERS:
                raise DataError(
                    "long-line",
                    "{file}, line {line}: longer than the limit of {limit:,} characters",
                    file=self.name,
                    line=count + 1,
                    limit=MAX_LINE_CHARACTERS,
                )
            unfinished = lines.pop()
            count += len(lines)
            yield [line.rstrip("\r") for line in lines] if "\r" in text else lines
        if unfinished:
            yield [unfinished.rstrip("\r")]

    def lines(self) -> Iterator[str]:
        """Yield each line, without its end."""
        return chain.from_iterable(self.line_batches())

    def _undecodable(self, error: UnicodeError, line: int) -> DataError:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].decode(error.encoding, "ignore").count("\n")
        return DataError(
            "bad-bytes",
            "{file}, line {line}: not valid {encoding}; "
            "repair the line, or name the file's encoding with --encoding",
            file=self.name,
            line=line,
            encoding=self.encoding,
        )


def input_files(
    path: Path, name: str | None = None, encoding: str | None = None, notice: Notice = unheard
) -> Iterator[InputFile]:
    """Yield a file, or each file of a folder or archive in order of name.

    A spreadsheet or other document is one file, although it is a zip archive.
    """
    name = name or printable(path)
    if not path.is_dir():
        yield from _file_or_members(path, name, None, encoding)
        return
    for file in files_below(path, notice):
        below = printable(file.relative_to(path).as_posix())
        yield from _file_or_members(file, str(Path(name, below)), below, encoding)


def files_below(folder: Path, notice: Notice = unheard) -> Iterator[Path]:
    """Yield a folder's files in order of name, without hidden ones and those of a model.

    Links are followed, but no folder is entered twice, nor one that `folder` itself is in.
    """
    root = folder.resolve()
    entered = {root, *root.parents}

    def walk(parent: Path) -> Iterator[Path]:
        if (parent / _MODEL_MARK).exists():
            return
        for path in sorted(parent.iterdir()):
            if archives.is_hidden(path.name):
                continue
            if path.is_file():
                yield path
            elif not path.is_dir():
                notice(f"Passed over: {printable(path)} is a broken link, or not a file.")
            # A link within the folder leads to what is read under its own name.
            elif (real := path.resolve()) not in entered and not (
                path.is_symlink() and _is_visible_below(root, real)
            ):
                entered.add(real)
                yield from walk(path)

    return walk(folder)


def _is_visible_below(root: Path, path: Path) -> bool:
    return path.is_relative_to(root) and not any(
        map(archives.is_hidden, path.relative_to(root).parts)
    )


def with_line_feeds(text: str) -> str:
    """Return a text with LF for every line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(path: str | Path) -> str:
    """Return a path as text that can be shown and stored, though its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def single_file(path: Path, name: str | None = None, encoding: str | None = None) -> InputFile:
    """Return a file, or the only file in a folder or archive."""
    files = list(input_files(path, name, encoding))
    if len(files) != 1:
        raise DataError(
            "not-one-file",
            "{file} holds {count} files where one is needed",
            file=name or printable(path),
            count=len(files),
        )
    return files[0]


def is_stream(argument: str | Path) -> bool:
    """Say whether an argument is `-` or a pipe, which can be read only once."""
    return str(argument) == "-" or not (Path(argument).is_file() or Path(argument).is_dir())


def copy_stream(argument: str | Path, copy: Path) -> str:
    """Copy `-` or a pipe to a file, and return what messages call it."""
    name = STDIN_NAME if str(argument) == "-" else str(argument)
    stream = nullcontext(sys.stdin.buffer) if name == STDIN_NAME else _open_path(Path(name), name)
    with stream as source, copy.open("wb") as output:
        shutil.copyfileobj(source, output)
    return name


@contextmanager
def rereadable(argument: str | Path) -> Iterator[tuple[Path, str]]:
    """Give a path that can be read twice, and its name. `-` or a pipe is copied for the while."""
    if not is_stream(argument):
        yield Path(argument), printable(argument)
        return
    with tempfile.TemporaryDirectory(prefix="xgrasp-") as folder:
        copy = Path(folder, "input")
        yield copy, copy_stream(argument, copy)


def read_lines(argument: str | Path, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a file, a pipe or `-`, however it is compressed and encoded."""
    with rereadable(argument) as (path, name):
        yield from single_file(path, name, encoding).lines()


def _file_or_members(
    path: Path, name: str, below: str | None, encoding: str | None
) -> Iterator[InputFile]:
    """Yield a file or an archive's members. `below` is its name under a folder that was named."""
    input_name = below or PurePath(name).name
    file = InputFile(name, partial(_open_path, path, name), encoding, input_name, path)
    with file.open_packed() as stream:
        is_zip = stream.read(4) in archives.ZIP_SIGNATURES
    if is_zip:
        archive = archives.Zip(path, name)
        if archive.is_document:
            yield file
            return
        members = archive.members()
    else:
        with file.binary() as stream:
            is_tar = archives.TAR_SIGNATURE.match(stream.read(512))
        if not is_tar:
            yield _checked(file, path.stat().st_size)
            return
        members = archives.Tar(path, name).members()
    for own, packed_size, opener in members:
        input_name = f"{below}/{own}" if below else own
        yield _checked(InputFile(f"{name}/{own}", opener, encoding, input_name, path), packed_size)


def _checked(file: InputFile, packed_size: int) -> InputFile:
    """Unpack a small file once, so that a bomb is refused before any work is spent on it."""
    if packed_size < _SMALL_ARCHIVE_BYTES:
        with file.binary() as stream:
            while stream.read(_BLOCK_BYTES):
                pass
    return file


def _open_path(path: Path, name: str) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise DataError(
            "cannot-read", "cannot read {file}: {cause}", file=name, cause=error.strerror
        ) from error
