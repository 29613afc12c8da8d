"""Parquet files, which are read as the JSON Lines that their rows make."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO

from xgrasp.readers.files.opening import InputFile

_SIGNATURE = re.compile(rb"PAR1[\x00-\x1f]")


def is_parquet(file: InputFile) -> bool:
    """Say whether a file is Parquet, whatever it is called."""
    return _SIGNATURE.match(file.head) is not None


@contextmanager
def as_json_lines(file: InputFile) -> Iterator[InputFile]:
    """Give a file whose line `i` is row `i`. Read it once at a time, after its `head`."""
    from xgrasp.readers.files.confined import parsed

    with parsed(file, "xgrasp.readers.tables.parquet_dumping") as dump:

        def reopened() -> IO[bytes]:
            content = os.fdopen(os.dup(dump.fileno()), "rb")
            content.seek(0)
            return content

        lines = replace(file, open_packed=reopened, given_encoding="utf-8")
        _ = lines.head  # Copies of a descriptor share their position.
        yield lines
