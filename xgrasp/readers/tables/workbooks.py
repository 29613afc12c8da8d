"""Excel and OpenDocument workbooks."""

import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter
from tempfile import TemporaryFile, gettempdir
from typing import IO

import msgspec

from xgrasp.errors import BuildError, DataError, XgraspError
from xgrasp.readers.files.archives import WORKBOOK_SIGNATURES
from xgrasp.readers.files.formats import SUFFIXES
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.other_kinds import OtherKindError, UnreadableError
from xgrasp.readers.tables import sheet_dumping
from xgrasp.readers.tables.table import Table

MAX_SHEET_CELLS = 25_000_000
FREE_MEMORY_BYTES = 1 << 30
"""What any workbook may take: enough for the largest sheet, at 32 bytes a cell."""
MEMORY_PER_BYTE = 10
"""What its text may take beyond that, for each byte of the file."""


def sheets(file: InputFile, notice: Notice | None = None) -> Iterator[Table]:
    """Yield each visible sheet that has anything in it. Its rows last until the next sheet."""
    if not file.head.startswith(WORKBOOK_SIGNATURES):
        raise OtherKindError(
            "not-a-workbook", "{file} is not a workbook; leave out --format", file=file.name
        )
    with TemporaryFile() as dump:
        _write_rows(file, dump)
        dump.seek(0)
        for title, rows in groupby(map(msgspec.json.decode, dump), itemgetter(0)):
            name = f"{file.name} (sheet {title})" if title else file.name
            cells = map(itemgetter(1), rows)
            if (first := next(cells)) is not None:
                yield Table(name, enumerate(chain([first], cells), 1), sheet=title)
            elif notice:
                notice(f"Passed over: {name} is hidden.")


def _write_rows(file: InputFile, dump: IO[bytes]) -> None:
    with TemporaryFile() as copy, file.binary() as content:
        shutil.copyfileobj(content, copy)
        memory = FREE_MEMORY_BYTES + MEMORY_PER_BYTE * copy.tell()
        copy.seek(0)
        # -P keeps the modules beside the program from hiding the standard library's.
        command = [sys.executable, "-P", sheet_dumping.__file__, str(memory), str(MAX_SHEET_CELLS)]
        done = subprocess.run(command, stdin=copy, stdout=dump, stderr=subprocess.PIPE, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise _failure(file, done.returncode, cause, memory)


def _failure(file: InputFile, status: int, cause: str, memory: int) -> XgraspError:
    # calamine aborts when it is refused memory.
    if status in (sheet_dumping.TOO_LARGE, -signal.SIGABRT):
        return DataError(
            "large-sheet",
            "{file} has a sheet past the limit of {cells:,} cells or {mebibytes:,} MiB of memory; "
            "delete any stray cell far from the others, or save it as CSV",
            file=file.name,
            cells=MAX_SHEET_CELLS,
            mebibytes=memory >> 20,
        )
    if status != sheet_dumping.UNREADABLE:
        return BuildError(
            "workbook-process-failed",
            "the process that unpacks {file} into {folder} failed: {cause}",
            file=file.name,
            folder=gettempdir(),
            cause=signal.strsignal(-status) if status < 0 else cause,
        )
    if file.suffix in SUFFIXES["xlsx"]:
        return UnreadableError(
            "bad-workbook",
            "{file} is not a readable workbook ({cause}); save it again, with no password",
            file=file.name,
            cause=cause,
        )
    return OtherKindError(
        "neither-text-nor-workbook",
        "{file} is neither text nor a workbook; save a document as text or its table "
        "as a spreadsheet, and unpack an archive that is within another",
        file=file.name,
    )
