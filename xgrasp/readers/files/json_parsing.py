"""JSON as a stream, with a limit on each string and record."""

import json
from collections.abc import Iterator
from typing import Any

import ijson

from xgrasp.errors import DataError
from xgrasp.readers.files.opening import InputFile

MAX_VALUE_BYTES = 1 << 26
MAX_DEPTH = 64
OPENING, CLOSING = ("start_map", "start_array"), ("end_map", "end_array")
"""The kinds of ijson's events that begin and end an object or an array."""
JSON_ERRORS = (ijson.JSONError, UnicodeError)


_LINES_TO_TELL = 10
# ijson parses a whole piece before it yields anything, so a piece must not nest deeply.
_PIECE_BYTES, _BRACKETS_PER_PIECE = 4096, 1000
# It also scans an unfinished string again for each piece, so pieces grow with what is held.
_PIECES_PER_VALUE = 16
# Python writes NaN for a missing value, and people type tabs within strings.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)


def has_json_lines(file: InputFile) -> bool:
    """Say whether a file has a record on each line, and is not one JSON document."""
    first, *others = file.preview.strip().split(file.line_end, _LINES_TO_TELL)[:_LINES_TO_TELL]
    if not others:
        return first.startswith("{") and file.suffix in (".jsonl", ".ndjson", ".parquet")
    whole = [line[:1] + line.rstrip()[-1:] in ("{}", "[]") for line in (first, *others)]
    return whole[0] or sum(whole) > 1


class JsonStream:
    """A file, parsed by ijson. No more than the limit is read between two calls of `let_go`."""

    def __init__(self, file: InputFile) -> None:
        self.file = file
        self._held = 0

    def events(self) -> Any:
        """Return an iterator over the kind and the value of each of ijson's events."""
        return ijson.basic_parse(ijson.from_iter(self._pieces()), multiple_values=True)

    def too_deep(self) -> DataError:
        """Return the error for nesting past `MAX_DEPTH`."""
        return DataError(
            "deep-json",
            "{file} is nested past the limit of {limit} levels",
            file=self.file.name,
            limit=MAX_DEPTH,
        )

    def let_go(self) -> None:
        """Say that what has been parsed is no part of an unfinished record."""
        self._held = 0

    def _pieces(self) -> Iterator[bytes]:
        unsent, brackets = bytearray(), 0
        for piece in _small_pieces(self.file):
            self._held += len(piece)
            if self._held > MAX_VALUE_BYTES:
                raise DataError(
                    "large-json-value",
                    "{file} has a JSON string or record past the limit of {mebibytes} MiB; "
                    "save it as JSON Lines, with shorter records",
                    file=self.file.name,
                    mebibytes=MAX_VALUE_BYTES >> 20,
                )
            unsent += piece
            brackets += piece.count(b"[") + piece.count(b"{")
            if len(unsent) * _PIECES_PER_VALUE >= self._held or brackets >= _BRACKETS_PER_PIECE:
                yield bytes(unsent)
                unsent, brackets = bytearray(), 0
        yield bytes(unsent)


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


def encodable(text: str) -> str:
    """Return a text with `?` for half a surrogate pair, which JSON can spell."""
    return text if text.isascii() else text.encode(errors="replace").decode()
