"""A corpus file as blocks of text that can each be parsed alone, in any process."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from xgrasp.errors import DataError, UsageError
from xgrasp.readers.corpus.conllu import looks_like_conllu
from xgrasp.readers.corpus.records import NotACorpusError, json_as_lines
from xgrasp.readers.corpus.text_column import has_columns, table_as_lines
from xgrasp.readers.corpus.vertical import Layout, find_layout, looks_like_vertical, names_roles
from xgrasp.readers.files.archives import WORKBOOK_SIGNATURES
from xgrasp.readers.files.json_parsing import has_json_lines
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.other_kinds import require_text

FORMATS = ("text", "lines", "jsonl", "json", "table", "conllu", "vertical", "genia", "bnc")
ANNOTATED_FORMATS = ("conllu", "vertical", "bnc")
BLOCK_BYTES = 1 << 20
MAX_RECORD_BYTES = 1 << 24

_ALIASES = {
    **dict.fromkeys(("genia", "vert", "vrt"), "vertical"),
    **dict.fromkeys(("csv", "tsv", "xlsx"), "table"),
    "ndjson": "jsonl",
    "txt": "text",
}
# Where a block may end, best first.
_ENDS = {
    "text": (r"\n[ \t]*\n", r"[.!?]\n", r"\n", r"[.!?] ", r"\s"),
    "lines": (r"\n",),
    "jsonl": (r"\n",),
    "records": (r"\n",),
    "conllu": (r"\n[ \t]*\n", r"\n(?=# sent_id)"),
    "vertical": (r"</s(?:entence)?>\n", r"\n\n", r"\n[.!?](?:[\t ][^\n]*)?\n(?=\w)", r"\n"),
    "bnc": (r"</s>",),
}
_CHARACTERS_TO_GUESS = 1 << 15
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\ufffd]")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|TEI)\b", re.IGNORECASE)


@dataclass(frozen=True)
class CorpusOptions:
    """How to read a corpus's files; None leaves it to be found from each file."""

    format: str | None = None
    encoding: str | None = None
    columns: str | None = None
    """A vertical file's columns, as in `word,tag,lemma`, or a JSON record's keys for the text
    and the name, as in `body,url`."""

    def __post_init__(self) -> None:
        if self.format not in (None, *FORMATS, *_ALIASES):
            raise UsageError(f"--format {self.format} is not one of {', '.join(FORMATS)}")


class Block(NamedTuple):
    """Whole lines, records or sentences of one file, with LF for every line end."""

    file: str
    line: int
    data: bytes
    """UTF-8 that is yet to be checked, which is left to the worker."""
    starts_file: bool
    format: str
    """One of `_ENDS`; "records" is JSON Lines with the keys `id` and `text`."""
    layout: Layout | None = None

    def text(self) -> str:
        """Return the data decoded."""
        try:
            return self.data.decode()
        except UnicodeDecodeError as error:
            line = self.line + self.data.count(b"\n", 0, error.start)
            raise DataError(
                f"{self.file}, line {line}: not valid UTF-8; repair the line, or give --encoding"
            ) from error


def read_blocks(file: InputFile, options: CorpusOptions) -> Iterator[Block]:
    """Yield a file in blocks of about a megabyte."""
    chosen = _ALIASES.get(options.format or "", options.format) or _guess_format(file, options)
    if options.format and chosen != "table":
        _refuse_binary(file)
    layout = find_layout(file.preview, options.columns, file.name) if chosen == "vertical" else None
    pieces: Iterator[bytes]
    if chosen == "table":
        chosen, pieces = "records", map(str.encode, table_as_lines(file, options.columns))
    elif chosen == "json" and not has_json_lines(file):
        chosen, pieces = "records", map(str.encode, json_as_lines(file, options.columns))
    else:
        chosen = "jsonl" if chosen == "json" else chosen
        pieces = _with_plain_line_ends(_utf8_pieces(file))
    for number, (line, data) in enumerate(_cut(pieces, _ENDS[chosen], file.name)):
        if number == 0 and layout and layout.has_header:
            line, data = line + 1, data.partition(b"\n")[2]
        yield Block(file.name, line, data, number == 0, chosen, layout)


def _refuse_binary(file: InputFile) -> None:
    require_text(file)
    start = file.preview[:8192]
    if (
        file.head.startswith(WORKBOOK_SIGNATURES)
        or len(_BINARY.findall(start)) > 2 + len(start) // 20
    ):
        raise NotACorpusError(
            f"{file.name} is not plain text; save it as text, or give its --encoding"
        )


def _guess_format(file: InputFile, options: CorpusOptions) -> str:
    if file.head.startswith(WORKBOOK_SIGNATURES):
        return "table"
    _refuse_binary(file)
    head = re.sub("\r\n?", "\n", file.preview.lstrip()[:_CHARACTERS_TO_GUESS])
    if not head:
        return "text"
    suffix = file.suffix.removeprefix(".")
    hint = _ALIASES.get(suffix, suffix)
    if hint in ("json", "jsonl") or _JSON.match(head):
        return "json"
    if "<bncDoc" in head:
        return "bnc"
    if hint == "conllu" or ("\t" in head and looks_like_conllu(head)):
        return "conllu"
    if hint == "vertical" or looks_like_vertical(head) or names_roles(options.columns):
        return "vertical"
    if hint == "table" or ("\t" in head and (options.columns or has_columns(head))):
        return "table"
    if _MARKUP.match(head):
        raise NotACorpusError(
            f"{file.name} is XML or HTML of a kind that xgrasp does not read; "
            "save its text without the markup, or give --format"
        )
    return "text"


def _utf8_pieces(file: InputFile) -> Iterator[bytes]:
    if codecs.lookup(file.encoding).name not in ("utf-8", "utf-8-sig"):
        yield from (text.encode(errors="replace") for text in file.text_blocks())
        return
    with file.binary() as stream:
        yield stream.read(len(codecs.BOM_UTF8)).removeprefix(codecs.BOM_UTF8)
        yield from iter(partial(stream.read, BLOCK_BYTES // 4), b"")


def _with_plain_line_ends(pieces: Iterable[bytes]) -> Iterator[bytes]:
    after_return = False
    for piece in pieces:
        rest = piece.removeprefix(b"\n") if after_return else piece
        after_return = piece.endswith(b"\r")
        yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest


def _cut(pieces: Iterable[bytes], ends: tuple[str, ...], name: str) -> Iterator[tuple[int, bytes]]:
    """Regroup pieces so that each stops at one of `ends`, and give its first line."""
    held: list[bytes] = []
    line, size = 1, 0
    for piece, following in pairwise(chain(filter(None, pieces), [b""])):
        size += len(piece)
        # The last piece may be too short to have a good place to cut.
        stop = _last_end(piece, ends) if following and size >= BLOCK_BYTES else 0
        if stop:
            data = b"".join([*held, piece[:stop]])
            yield line, data
            line += _line_ends(data)
            held, size = [], len(piece) - stop
        elif size > MAX_RECORD_BYTES + BLOCK_BYTES:
            raise DataError(
                f"{name}, line {line + sum(map(_line_ends, held))}: a line or sentence is longer "
                f"than the limit of {MAX_RECORD_BYTES:,} bytes"
            )
        held.append(piece[stop:])
    yield line, b"".join(held)


def _last_end(data: bytes, ends: tuple[str, ...]) -> int:
    for end in ends:
        if found := re.match(f"(?s:.*){end}".encode(), data):
            return found.end()
    return 0


def _line_ends(data: bytes) -> int:
    # Ten times as fast as bytes.count.
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
