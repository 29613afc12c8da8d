"""Parsing a file in a process of its own, where a library may crash or take all the memory."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from tempfile import TemporaryFile, gettempdir
from typing import IO

from xgrasp import system
from xgrasp.errors import BuildError, DataError, XgraspError
from xgrasp.readers.files import archives, confinement
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.other_kinds import UnreadableError

FREE_MEMORY_BYTES = 1 << 30
"""What any file may take: enough for the largest sheet, at 32 bytes a cell."""
MEMORY_PER_BYTE = 10
"""What it may take beyond that, for each of its bytes."""
FREE_SECONDS, BYTES_PER_SECOND = 30, 20_000
"""The CPU time that any file may take, and the size that earns it a further second."""

_PAST_A_LIMIT = (confinement.TOO_LARGE, *system.PAST_A_LIMIT)
# The other allocators reserve more than the limit at once, and so do many threads.
_FRUGAL = {"ARROW_DEFAULT_MEMORY_POOL": "system", "OMP_NUM_THREADS": "1"}


class PastLimitsError(DataError):
    """A file needs more than its size allows."""


class RejectedError(UnreadableError):
    """The library cannot read a file. The `cause` parameter has its words."""


@contextmanager
def parsed(file: InputFile, module: str, *arguments: int) -> Iterator[IO[bytes]]:
    """Give a temporary file of JSON Lines, with what a module's `records` yields for a file."""
    script = find_spec(module)
    assert script
    with TemporaryFile() as dump:
        with file.seekable() as (copy, size):
            memory = FREE_MEMORY_BYTES + MEMORY_PER_BYTE * size
            limits = memory, FREE_SECONDS + size // BYTES_PER_SECOND, archives.most_unpacked(size)
            # -P keeps the modules beside the program from hiding the standard library's.
            program = [sys.executable, "-P", confinement.__file__, system.__file__, script.origin]
            done = subprocess.run(
                list(map(str, [*program, *limits, *arguments])),
                stdin=copy,
                stdout=dump,
                stderr=subprocess.PIPE,
                env=os.environ | _FRUGAL,
                check=False,
            )
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise _failure(file, done.returncode, cause, *limits)
        dump.seek(0)
        yield dump


def _failure(
    file: InputFile, status: int, cause: str, memory: int, seconds: int, output: int
) -> XgraspError:
    if status in _PAST_A_LIMIT:
        return PastLimitsError(
            "past-parsing-limits",
            "{file} passes the limit of {mebibytes:,} MiB of memory, {seconds:,} seconds or "
            "{text:,} MiB of text for a file of its size; save it as text, or in parts",
            file=file.name,
            mebibytes=memory >> 20,
            seconds=seconds,
            text=output >> 20,
        )
    if status == confinement.UNREADABLE:
        return RejectedError(
            "rejected-file",
            "{file} cannot be read ({cause}); save or download it again, with no password",
            file=file.name,
            cause=cause.rstrip("."),
        )
    return BuildError(
        "parsing-process-failed",
        "the process that unpacks {file} into {folder} failed: {cause}",
        file=file.name,
        folder=gettempdir(),
        cause=signal.strsignal(-status) if status < 0 else cause,
    )
