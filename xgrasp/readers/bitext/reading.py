"""A file in any bitext format as a stream of pairs."""

from collections.abc import Iterable, Iterator

from xgrasp.errors import DataError
from xgrasp.readers.bitext.columns import pairs_of_table
from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions
from xgrasp.readers.files.archives import WORKBOOK_SIGNATURES
from xgrasp.readers.files.formats import format_of
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.other_kinds import OtherKindError, require_text
from xgrasp.readers.tables.delimited import (
    delimited_rows,
    find_dialect,
    is_phrase_table,
    without_overflow,
)
from xgrasp.readers.tables.table import Table

__all__ = ["Pair", "ReadOptions", "pairs_of_file", "pairs_of_parts"]

_CAUSES_SHOWN = 10


def pairs_of_parts(
    name: str,
    parts: Iterable[Iterator[Pair]],
    options: ReadOptions,
    notice: Notice,
    required: bool = True,
) -> Iterator[Pair]:
    """Yield the pairs of files or sheets, passing over those that are no bitext if any one is."""
    refusals: list[DataError] = []
    found = not required
    for part in parts:
        try:
            yield from part
            found = True
        except (NoBitextError, OtherKindError) as error:
            # A traceback would keep all that was read of the file in memory.
            error.__cause__ = error.__context__ = None
            refusals.append(error.with_traceback(None))
    if not found and len(refusals) == 1:
        raise refusals[0]
    if not found:
        raise NoBitextError(
            "no-parallel-text",
            "{file} has no parallel text in {source} and {target} "
            "(see --src-lang and --tgt-lang): {cause}",
            file=name,
            source=options.src_lang,
            target=options.tgt_lang,
            cause=str(refusals[0]) if refusals else "it is empty",
        )
    for refusal in refusals[:_CAUSES_SHOWN]:
        notice(f"Passed over: {refusal}.")
    if others := refusals[_CAUSES_SHOWN:]:
        names = ", ".join(str(refusal.parameters.get("file")) for refusal in others)
        notice(f"Passed over {len(others):,} more: {names}.")


def pairs_of_file(file: InputFile, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
    if not file.head.startswith(WORKBOOK_SIGNATURES):
        require_text(file)
    format = format_of(file, options.format)
    if format != "xlsx":
        file.announce_encoding(notice)
    match format:
        case "xlsx":
            from xgrasp.readers.tables.workbooks import sheets

            parts = (
                pairs_of_table(sheet, file.input_name, options, notice) for sheet in sheets(file)
            )
            return pairs_of_parts(file.name, parts, options, notice)
        case "json" | "jsonl":
            from xgrasp.readers.tables.json_records import json_table

            return pairs_of_table(json_table(file, options), file.input_name, options, notice)
        case "tmx":
            from xgrasp.readers.bitext.tmx import tmx_pairs

            return tmx_pairs(file, options)
        case "xliff":
            from xgrasp.readers.bitext.xliff import xliff_parts

            return pairs_of_parts(file.name, xliff_parts(file, options), options, notice)
        case "po":
            from xgrasp.readers.bitext.po import po_pairs

            return po_pairs(file, options)
        case "xml":
            raise NoBitextError(f"{file.name} is XML, but neither TMX nor XLIFF")
        case _:
            return pairs_of_table(
                _delimited_table(file, format, options), file.input_name, options, notice
            )


def _delimited_table(file: InputFile, format: str | None, options: ReadOptions) -> Table:
    dialect = find_dialect(file, format)
    if options.columns is None and is_phrase_table(file, dialect):
        raise DataError(
            f"{file.name} is a Moses phrase table, not parallel text; "
            "give the sentence pairs that it was made from"
        )
    rows = delimited_rows(file, dialect, literal=options.tokens != "raw")
    return Table(file.name, rows if dialect.delimiter == "\t" else without_overflow(rows, dialect))
