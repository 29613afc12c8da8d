"""Tells which format a corpus file is in, and has that format's module read it."""

import re
from collections.abc import Iterable, Iterator

from xgrasp.languages import Language
from xgrasp.languages.codes import language_code
from xgrasp.languages.tokens import Tokens
from xgrasp.readers.corpus import extracted
from xgrasp.readers.corpus.blocks import ALIASES, Block, CorpusOptions, cut_blocks, text_pieces
from xgrasp.readers.corpus.bnc import bnc_tokens
from xgrasp.readers.corpus.conllu import conllu_tokens, looks_like_conllu
from xgrasp.readers.corpus.documents import (
    Start,
    Starts,
    decode_records,
    encode_record,
    record_keys,
)
from xgrasp.readers.corpus.json_records import document_records, line_records
from xgrasp.readers.corpus.table import has_columns, table_records
from xgrasp.readers.corpus.tagged import concatenated
from xgrasp.readers.corpus.vertical import inline
from xgrasp.readers.corpus.vertical import layout as layouts
from xgrasp.readers.corpus.vertical.sentences import vertical_tokens
from xgrasp.readers.documents.formats import BINARY, document_format
from xgrasp.readers.documents.formats import SUFFIXES as DOCUMENT_SUFFIXES
from xgrasp.readers.files.formats import format_of
from xgrasp.readers.files.json_parsing import has_json_lines
from xgrasp.readers.files.opening import InputFile, Notice, unheard, with_line_feeds
from xgrasp.readers.files.other_kinds import UnsuitableError, require_text
from xgrasp.readers.keyed.formats import is_keyed
from xgrasp.readers.tables.parquet import as_json_lines, is_parquet

_CHARACTERS_TO_GUESS = 1 << 15
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\ufffd]")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_RECORDS = re.compile(r"\[\s*+\{")
_TEXT_KEY = re.compile(rf'"(?:{"|".join(record_keys(None)[0])})"\s*+:')
_KEYS_PER_TEXT_KEY = 10
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|TEI)\b", re.IGNORECASE)
# In COCA's plain text, each line is a document that starts with its number.
_NUMBERED_TEXT = re.compile(rf"{layouts.TEXT_MARK.pattern} ")
_READERS = {
    "keyed": extracted.message_records,
    "qt": extracted.qt_records,
    "wmt": extracted.wmt_records,
}


def read_blocks(
    file: InputFile, options: CorpusOptions, language: Language, notice: Notice = unheard
) -> Iterator[Block]:
    """Yield a file in blocks. One that is no corpus raises `UnsuitableError` before the first."""
    chosen = ALIASES.get(options.format or "", options.format)
    if is_parquet(file):
        return _parquet_blocks(file, options, language)
    document = document_format(file)
    chosen = document if document in BINARY else chosen or document
    is_workbook = file.may_be_workbook and chosen in (None, "table")
    if not (is_workbook or chosen in BINARY):
        _refuse_binary(file)
    chosen = chosen or _guess_format(file, options, language)
    if chosen in DOCUMENT_SUFFIXES:
        records = extracted.passage_records(file, chosen, language, notice)
    elif chosen in _READERS:
        records = _READERS[chosen](file, language)
    elif chosen == "table":
        records = table_records(file, options.columns, language, notice)
    elif chosen == "json" and not has_json_lines(file):
        records = document_records(file, options.columns)
    else:
        return _text_blocks(file, "jsonl" if chosen == "json" else chosen, options, language)
    return cut_blocks(map(encode_record, records), file.name, "records")


def is_plain(file: InputFile) -> bool:
    """Say whether a file is read as text, so that its reader says nothing of its encoding."""
    return not (file.may_be_workbook or is_parquet(file) or document_format(file))


def raw_texts(block: Block, columns: str | None) -> Iterator[tuple[Start | None, str]]:
    """Yield a block's texts, each after its start if it is a document of its own."""
    if block.format == "text":
        yield None, block.text()
    elif block.format == "records":
        yield from decode_records(block.data)
    elif block.format == "jsonl":
        yield from line_records(block, columns)
    else:
        for number, line in enumerate(block.text().split("\n"), block.line):
            if mark := _NUMBERED_TEXT.match(line):
                yield Start(mark[1], number, fields={"id": mark[1]}), line[mark.end() :]
            elif line.strip():
                yield Start(line=number), line


def annotated_tokens(
    blocks: Iterable[Block], layout: layouts.Layout | None, language: Language
) -> tuple[Tokens, Starts]:
    """Parse blocks of `ANNOTATED_FORMATS` that all have one layout, or none."""
    if layout:
        return vertical_tokens(blocks, layout, language)
    parsers = {"bnc": bnc_tokens, "conllu": conllu_tokens}
    return concatenated((block, *parsers[block.format](block, language)) for block in blocks)


def _parquet_blocks(file: InputFile, options: CorpusOptions, language: Language) -> Iterator[Block]:
    with as_json_lines(file) as lines:
        yield from _text_blocks(lines, "jsonl", options, language)


def _text_blocks(
    file: InputFile, format: str, options: CorpusOptions, language: Language
) -> Iterator[Block]:
    finders = {"vertical": layouts.vertical_layout, "tagged": inline.inline_layout}
    find = finders.get(format)
    layout = (
        find(with_line_feeds(file.preview), options.columns, file.name, language) if find else None
    )
    for block in cut_blocks(text_pieces(file), file.name, format):
        if block.starts_file and layout and layout.has_header:
            block = block._replace(line=2, data=block.data.partition(b"\n")[2])
        yield block._replace(layout=layout)


def _refuse_binary(file: InputFile) -> None:
    require_text(file)
    start = file.preview[:8192]
    if file.may_be_workbook or len(_NOT_TEXT.findall(start)) > 2 + len(start) // 20:
        raise UnsuitableError(
            "not-plain-text",
            "{file} is not plain text; save it as text, or give its --encoding",
            file=file.name,
        )


def _guess_format(file: InputFile, options: CorpusOptions, language: Language) -> str:
    if file.may_be_workbook:
        return "table"
    head = with_line_feeds(file.preview.lstrip()[:_CHARACTERS_TO_GUESS])
    if not head:
        return "text"
    suffix = file.suffix.removeprefix(".")
    hint = ALIASES.get(suffix, suffix)
    if hint in ("json", "jsonl") or _JSON.match(head):
        return (
            "keyed" if options.columns is None and _has_messages(file, head, language) else "json"
        )
    if is_keyed(file):
        return "keyed"
    if head.startswith("<") and (root := format_of(file)) in _READERS:
        return str(root)
    if "<bncDoc" in head:
        return "bnc"
    if hint == "conllu" or ("\t" in head and looks_like_conllu(head)):
        return "conllu"
    if inline.looks_inline(head, language):
        return "tagged"
    if (
        hint == "vertical"
        or layouts.looks_vertical(head, language)
        or layouts.names_roles(options.columns)
    ):
        return "vertical"
    if _NUMBERED_TEXT.match(head):
        return "lines"
    if hint == "table" or ("\t" in head and (options.columns or has_columns(head))):
        return "table"
    if _MARKUP.match(head):
        raise UnsuitableError(
            "unknown-markup",
            "{file} is XML of a kind that xgrasp does not read; "
            "save its text without the markup, or give --format",
            file=file.name,
        )
    return "text"


def _has_messages(file: InputFile, head: str, language: Language) -> bool:
    """Tell an app's JSON, which is named for its language, from a collection of records."""
    words = re.split(r"[-_./\\]", "/".join(file.plain_name.parts[-2:]))
    return (
        is_keyed(file)
        and language.code in map(language_code, words)
        and head.startswith("{")
        and not (_RECORDS.search(head) or has_json_lines(file))
        and _KEYS_PER_TEXT_KEY * len(_TEXT_KEY.findall(head)) < head.count('":')
    )
