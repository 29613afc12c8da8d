"""Excel and OpenDocument workbooks."""

import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from tempfile import TemporaryFile, gettempdir
from typing import IO

import msgspec

from xgrasp.errors import BuildError, DataError, XgraspError
from xgrasp.readers.files.archives import WORKBOOK_SIGNATURES
from xgrasp.readers.files.formats import SUFFIXES
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.other_kinds import OtherKindError, UnreadableError
from xgrasp.readers.tables import sheet_dumping
from xgrasp.readers.tables.table import Table

MAX_SHEET_CELLS = 25_000_000
FREE_MEMORY_BYTES = 1 << 30
"""What any workbook may take: enough for the largest sheet, at 32 bytes a cell."""
MEMORY_A_BYTE = 10
"""What its text may take beyond that, for each byte of the file."""


def sheets(file: InputFile) -> Iterator[Table]:
    """Yield each visible sheet that has anything in it. Its rows last until the next sheet."""
    if not file.head.startswith(WORKBOOK_SIGNATURES):
        raise OtherKindError(f"{file.name} is not a workbook; leave out --format")
    with TemporaryFile() as dump:
        _write_rows(file, dump)
        dump.seek(0)
        for title, rows in groupby(map(msgspec.json.decode, dump), itemgetter(0)):
            name = f"{file.name} (sheet {title})" if title else file.name
            yield Table(name, enumerate(map(itemgetter(1), rows), 1), sheet=title)


def _write_rows(file: InputFile, dump: IO[bytes]) -> None:
    with TemporaryFile() as copy, file.binary() as content:
        shutil.copyfileobj(content, copy)
        memory = FREE_MEMORY_BYTES + MEMORY_A_BYTE * copy.tell()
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
            f"{file.name} has a sheet past the limit of {MAX_SHEET_CELLS:,} cells or "
            f"{memory >> 20:,} MiB of memory; delete any stray cell far from the others, "
            "or save it as CSV"
        )
    if status != sheet_dumping.UNREADABLE:
        return BuildError(
            f"the process that unpacks {file.name} into {gettempdir()} failed: "
            f"{signal.strsignal(-status) if status < 0 else cause}"
        )
    if file.suffix in SUFFIXES["xlsx"]:
        return UnreadableError(
            f"{file.name} is not a readable workbook ({cause}); save it again, with no password"
        )
    return OtherKindError(
        f"{file.name} is neither text nor a workbook; save a document as text or its table "
        "as a spreadsheet, and unpack an archive that is within another"
    )
