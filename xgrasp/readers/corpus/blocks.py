"""The formats of a corpus, and a file as blocks that can each be parsed alone, in any process."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from xgrasp.errors import DataError, UsageError
from xgrasp.readers.files.opening import InputFile

if TYPE_CHECKING:
    from xgrasp.readers.corpus.vertical.layout import Layout

FORMATS = (
    "text", "lines", "jsonl", "json", "table", "conllu", "vertical", "genia", "tagged", "bnc",
    "html", "markdown", "subtitles",
)  # fmt: skip
ANNOTATED_FORMATS = ("conllu", "vertical", "tagged", "bnc")
ALIASES = {
    **dict.fromkeys(("genia", "vert", "vrt", "wlp"), "vertical"),
    **dict.fromkeys(("csv", "tsv", "xlsx"), "table"),
    "ndjson": "jsonl",
    "txt": "text",
    "md": "markdown",
}
BLOCK_BYTES = 1 << 20
MAX_RECORD_BYTES = 1 << 24

# Where a block of each format may end, best first.
_ENDS = {
    "text": (r"[.!?]\n[ \t]*\n", r"\n[ \t]*\n", r"[.!?]\n", r"\n", r"[.!?] ", "。", r"\s"),
    "lines": (r"\n",),
    "jsonl": (r"\n",),
    "records": (r"\n",),
    "conllu": (r"\n[ \t]*\n", r"\n(?=# sent_id)"),
    "vertical": (r"</s(?:entence)?>\n", r"\n\n", r"\n(?:\d+\t)*[.!?](?:[\t ].*)?\n(?=\w)", r"\n"),
    "tagged": (r"</s>\n", r"\n[ \t]*\n", r"\s[.!?][_/|]\S+ *\n", r"\n", r" \.[_/|]\S+ ", r"\s"),
    "bnc": (r"</s>",),
}


@dataclass(frozen=True)
class CorpusOptions:
    """How to read a corpus's files; None leaves it to be found from each file."""

    format: str | None = None
    encoding: str | None = None
    columns: str | None = None
    """A tagged file's columns, as in `word,tag,lemma`, or a record's keys for the text and the
    name, as in `body,url`."""

    def __post_init__(self) -> None:
        if self.format not in (None, *FORMATS, *ALIASES):
            raise UsageError(
                "unknown-corpus-format",
                "--format {format} is not one of {formats}",
                format=self.format,
                formats=", ".join(FORMATS),
            )


class Block(NamedTuple):
    """Whole lines, records or sentences of one file, with LF for every line end."""

    file: str
    line: int
    data: bytes
    """UTF-8 that is yet to be checked, which is left to the worker."""
    format: str
    """One of `_ENDS`; "records" is what `documents.encode_record` writes."""
    layout: "Layout | None" = None
    starts_file: bool = False

    def text(self) -> str:
        """Return the data decoded."""
        try:
            return self.data.decode()
        except UnicodeDecodeError as error:
            raise DataError(
                "not-utf-8",
                "{file}, line {line}: not valid UTF-8; repair the line, or give --encoding",
                file=self.file,
                line=self.line + self.data.count(b"\n", 0, error.start),
            ) from error


def cut_blocks(pieces: Iterable[bytes], file: str, format: str) -> Iterator[Block]:
    """Regroup a file's pieces as blocks of about a megabyte. There is at least one."""
    held: list[bytes] = []
    line, size, is_first = 1, 0, True
    for piece, following in pairwise(chain(filter(None, pieces), [b""])):
        size += len(piece)
        # The last piece may be too short to have a good place to cut.
        stop = _last_end(piece, _ENDS[format]) if following and size >= BLOCK_BYTES else 0
        if stop:
            data = b"".join([*held, piece[:stop]])
            yield Block(file, line, data, format, starts_file=is_first)
            line += _line_ends(data)
            held, size, is_first = [], len(piece) - stop, False
        elif size > MAX_RECORD_BYTES + BLOCK_BYTES:
            raise DataError(
                "record-too-long",
                "{file}, line {line}: a line or sentence is longer than the limit of "
                "{limit:,} bytes",
                file=file,
                line=line + sum(map(_line_ends, held)),
                limit=MAX_RECORD_BYTES,
            )
        held.append(piece[stop:])
    yield Block(file, line, b"".join(held), format, starts_file=is_first)


def text_pieces(file: InputFile) -> Iterator[bytes]:
    """Yield a file as UTF-8, with LF for every line end."""
    after_return = False
    for piece in _utf8_pieces(file):
        rest = piece.removeprefix(b"\n") if after_return else piece
        after_return = piece.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest


def _utf8_pieces(file: InputFile) -> Iterator[bytes]:
    if codecs.lookup(file.encoding).name not in ("utf-8", "utf-8-sig"):
        yield from (text.encode(errors="replace") for text in file.text_blocks())
        return
    with file.binary() as stream:
        yield stream.read(len(codecs.BOM_UTF8)).removeprefix(codecs.BOM_UTF8)
        yield from iter(partial(stream.read, BLOCK_BYTES // 4), b"")


def _last_end(data: bytes, ends: tuple[str, ...]) -> int:
    for end in ends:
        if found := re.match(f"(?s:.*){end}".encode(), data):
            return found.end()
    return 0


def _line_ends(data: bytes) -> int:
    # Ten times as fast as bytes.count.
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
