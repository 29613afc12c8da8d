"""A user's bitext, in any format, as a stream of pairs."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from xgrasp.errors import DataError
from xgrasp.readers.bitext.columns import pairs_of_table
from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions, Table
from xgrasp.readers.bitext.twin_names import find_twins
from xgrasp.readers.bitext.twins import pairs_of_twins
from xgrasp.readers.files.archives import WORKBOOK_SIGNATURES
from xgrasp.readers.files.formats import FORMAT_OF_SUFFIX, format_of
from xgrasp.readers.files.opening import InputFile, Notice, input_files, single_file
from xgrasp.readers.files.other_kinds import require_text
from xgrasp.readers.tables.delimited import (
    delimited_rows,
    find_dialect,
    is_phrase_table,
    without_overflow,
)

__all__ = ["Pair", "ReadOptions", "read_pairs", "read_twin_files"]

_NOTES = ("readme", "license", "licence", "copying", "_about")


def read_pairs(path: Path, name: str, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
    """Yield the pairs of a file, or of all the files in a folder or zip archive.

    `name` is what messages call the input. In formats with a pair a line, every line but a header
    and its title gives a pair, so that whatever is written for each pair keeps in step with them.
    """
    files = list(input_files(path, name, options.encoding))
    if len(files) == 1:
        return _pairs_of_file(files[0], options, notice)
    return _pairs_of_parts(name, _parts_of_folder(files, options, notice), options, notice)


def read_twin_files(
    source: Path,
    target: Path,
    options: ReadOptions,
    notice: Notice,
    names: tuple[str | None, str | None] = (None, None),
) -> Iterator[Pair]:
    """Yield the pairs of two line-parallel files, which messages call `names`."""
    source_file = single_file(source, names[0], options.encoding)
    target_file = single_file(target, names[1], options.encoding)
    return pairs_of_twins(source_file, target_file, options, notice)


def _parts_of_folder(
    files: list[InputFile], options: ReadOptions, notice: Notice
) -> Iterator[Iterator[Pair]]:
    twins = find_twins(files, options, notice)
    targets = set(twins.values())
    for file in files:
        is_note = file.plain_name.stem.lower().startswith(_NOTES)
        if file in twins or not (file in targets or is_note):
            yield _pairs_of_member(file, twins.get(file), options, notice)
        for finished in (file, twins.get(file, file)):
            finished.forget_head()


def _pairs_of_member(
    file: InputFile, twin: InputFile | None, options: ReadOptions, notice: Notice
) -> Iterator[Pair]:
    if twin is not None:
        yield from pairs_of_twins(file, twin, options, notice)
    elif options.format or file.suffix in (*FORMAT_OF_SUFFIX, ".txt", ".xml"):
        yield from _pairs_of_file(file, options, notice)
    else:
        raise NoBitextError(
            f"{file.name} has neither a bitext's suffix nor a twin named for the other language "
            "(give it by itself, or with --src and --tgt)"
        )


def _pairs_of_parts(
    name: str, parts: Iterable[Iterator[Pair]], options: ReadOptions, notice: Notice
) -> Iterator[Pair]:
    """Yield the pairs of files or sheets, passing over those that are no bitext if any one is."""
    first_refusal, refusals, found = None, 0, False
    for part in parts:
        try:
            yield from part
            found = True
        except NoBitextError as error:
            first_refusal, refusals = first_refusal or error, refusals + 1
    if not found and first_refusal and refusals == 1:
        raise first_refusal
    if not found:
        raise NoBitextError(
            f"{name} has no parallel text in {options.src_lang} and {options.tgt_lang} "
            f"(see --src-lang and --tgt-lang): {first_refusal or 'it is empty'}"
        )
    if refusals:
        notice(f"Passed over {refusals:,} in {name}; the first: {first_refusal}.")


def _pairs_of_file(file: InputFile, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
    if not file.head.startswith(WORKBOOK_SIGNATURES):
        require_text(file)
    format = format_of(file, options.format)
    if format != "xlsx":
        file.announce_encoding(notice)
    match format:
        case "xlsx":
            from xgrasp.readers.tables.workbooks import sheets

            parts = (pairs_of_table(sheet, options, notice) for sheet in sheets(file))
            return _pairs_of_parts(file.name, parts, options, notice)
        case "json" | "jsonl":
            from xgrasp.readers.tables.json_records import json_table

            return pairs_of_table(json_table(file, options), options, notice)
        case "tmx":
            from xgrasp.readers.bitext.tmx import tmx_pairs

            return tmx_pairs(file, options)
        case "xliff":
            from xgrasp.readers.bitext.xliff import xliff_parts

            return _pairs_of_parts(file.name, xliff_parts(file, options), options, notice)
        case "po":
            from xgrasp.readers.bitext.po import po_pairs

            return po_pairs(file, options)
        case "xml":
            raise NoBitextError(f"{file.name} is XML, but neither TMX nor XLIFF")
        case _:
            return pairs_of_table(_delimited_table(file, format, options), options, notice)


def _delimited_table(file: InputFile, format: str | None, options: ReadOptions) -> Table:
    dialect = find_dialect(file, format)
    if options.columns is None and is_phrase_table(file, dialect):
        raise DataError(
            f"{file.name} is a Moses phrase table, not parallel text; "
            "give the sentence pairs that it was made from"
        )
    rows = delimited_rows(file, dialect, literal=options.tokens != "raw")
    return Table(file.name, rows if dialect.delimiter == "\t" else without_overflow(rows, dialect))
