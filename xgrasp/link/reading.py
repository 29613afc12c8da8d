"""The pairs to link, in batches: from a file of any bitext format, or from a pipe as they come."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from io import BufferedReader
from pathlib import Path
from typing import cast

from xgrasp.batching import batched
from xgrasp.errors import DataError
from xgrasp.readers.bitext.inputs import read_pairs
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.files.opening import STDIN_NAME, Notice, is_stream, rereadable
from xgrasp.readers.tables.delimited import BARS

TextPair = tuple[str, str]

_CHARACTERS_PER_BATCH = 2_000_000
_CHARACTERS_PER_PAIR = 20
_LONGEST_LINE = 1 << 24


def in_batches(pairs: Iterable[TextPair]) -> Iterator[list[TextPair]]:
    """Yield lists of pairs that are worth linking at once."""
    return batched(
        pairs, _CHARACTERS_PER_BATCH, lambda it: sum(map(len, it)) + _CHARACTERS_PER_PAIR
    )


def read_batches(
    path: str | Path, options: ReadOptions, notice: Notice
) -> Iterator[list[TextPair]]:
    """Yield a file's pairs. A pipe is read to its end first only if an option describes it."""
    is_pipe = str(path) == "-" or (is_stream(path) and Path(path).exists())
    if is_pipe and not (options.format or options.encoding or options.columns):
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as stream:
            name = STDIN_NAME if str(path) == "-" else str(path)
            yield from _arriving(cast(BufferedReader, stream), name, options, notice)
        return
    with rereadable(path) as (place, name):
        pairs = read_pairs(place, name, options, notice)
        yield from in_batches(
            ("", "") if each.left_out else (each.source, each.target) for each in pairs
        )


def _arriving(
    stream: BufferedReader, name: str, options: ReadOptions, notice: Notice
) -> Iterator[list[TextPair]]:
    """Yield the lines that have come so far, so that a program can wait for each one's answer."""
    rest, done, has_warned = b"", 0, False
    own = options.sides[0].recognition
    while (chunk := stream.read1(_CHARACTERS_PER_BATCH)) or rest:
        *lines, rest = (rest + (chunk or b"\n")).split(b"\n")
        if len(rest) > _LONGEST_LINE:
            raise _not_lines(name, done + len(lines) + 1)
        batch = []
        for done, line in enumerate(lines, done + 1):  # noqa: B020
            try:
                text = line.decode("utf-8-sig").rstrip("\r")
            except UnicodeDecodeError:
                raise _not_lines(name, done) from None
            source, target, *_ = *text.split("\t" if "\t" in text else BARS), ""
            if text.strip() and not ("\t" in text or BARS in text or has_warned):
                has_warned = True
                notice(f"{name}, line {done}: expected a source, a tab or |||, and a target.")
            if own.has_own_script and not own.has_letters(source) and own.has_letters(target):
                source, target = target, source
            batch.append((source.strip(" "), target.strip(" ")))
        if batch:
            yield batch


def _not_lines(name: str, line: int) -> DataError:
    return DataError(
        "unreadable-pipe",
        "{file}, line {line}: this is not a line of UTF-8; give the file's name, or its --encoding "
        "or --format",
        file=name,
        line=line,
    )
