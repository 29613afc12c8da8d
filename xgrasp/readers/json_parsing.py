"""JSON as a stream of values, each within a limit."""

import json
from collections.abc import Callable, Iterator
from typing import Any

import ijson

from xgrasp.errors import DataError
from xgrasp.readers.opening import InputFile

MAX_VALUE_BYTES = 1 << 26
JSON_ERRORS = (ijson.JSONError, UnicodeError)

_LINES_TO_TELL = 10
# ijson parses a whole piece before it yields anything, so a piece must not nest deeply.
_PIECE_BYTES, _BRACKETS_A_PIECE = 4096, 1000
# It also scans an unfinished string again for each piece, so pieces grow with what is held.
_PIECES_A_VALUE = 16
# Python writes NaN for a missing value, and people type tabs within strings.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)


def has_json_lines(file: InputFile) -> bool:
    """Say whether a file has a record on each line, and is not one JSON document."""
    first, *others = file.preview.strip().split(file.line_end, _LINES_TO_TELL)[:_LINES_TO_TELL]
    if not others:
        return first.startswith("{") and file.suffix in (".jsonl", ".ndjson")
    whole = [line[:1] + line.rstrip()[-1:] in ("{}", "[]") for line in (first, *others)]
    return whole[0] or sum(whole) > 1


def streamed(file: InputFile, parse: Callable[[Any], Iterator[Any]]) -> Iterator[Any]:
    """Yield the values that `parse` takes from an ijson stream, each of which is held whole."""
    held = 0

    def pieces() -> Iterator[bytes]:
        nonlocal held
        unsent, brackets = bytearray(), 0
        for piece in _small_pieces(file):
            held += len(piece)
            if held > MAX_VALUE_BYTES:
                raise DataError(
                    f"{file.name} has a JSON value past the limit of {MAX_VALUE_BYTES >> 20} MiB; "
                    "save it as JSON Lines, or as an array of records"
                )
            unsent += piece
            brackets += piece.count(b"[") + piece.count(b"{")
            if len(unsent) * _PIECES_A_VALUE >= held or brackets >= _BRACKETS_A_PIECE:
                yield bytes(unsent)
                unsent, brackets = bytearray(), 0
        yield bytes(unsent)

    for value in parse(ijson.from_iter(pieces())):
        held = 0
        yield value


def _small_pieces(file: InputFile) -> Iterator[bytes]:
    for block in file.text_blocks():
        data = block.encode(errors="replace")
        for start in range(0, len(data), _PIECE_BYTES):
            yield data[start : start + _PIECE_BYTES]


def cause_of(error: Exception) -> str:
    """Return the first line of one of `JSON_ERRORS`, which ijson may have left as bytes."""
    message = error.args[0] if error.args else ""
    text = message.decode(errors="replace") if isinstance(message, bytes) else str(error)
    return text.partition("\n")[0]


def parse_line(line: str) -> Any:
    """Return the value on a line. One that is not JSON raises `ValueError`."""
    try:
        return _DECODER.decode(line)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
