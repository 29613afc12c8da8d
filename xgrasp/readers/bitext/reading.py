"""A file in any bitext format as a stream of pairs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePath

from xgrasp.errors import DataError
from xgrasp.languages.codes import is_known_language, language_code
from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions, untranslated
from xgrasp.readers.bitext.rows import pairs_of_table
from xgrasp.readers.bitext.tools.anki import anki_table, is_anki
from xgrasp.readers.bitext.tools.wordfast import decode_if_wordfast
from xgrasp.readers.documents.reading import is_document
from xgrasp.readers.files.formats import format_of
from xgrasp.readers.files.json_parsing import has_json_lines
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.other_kinds import OtherKindError, require_text
from xgrasp.readers.keyed.formats import is_keyed
from xgrasp.readers.tables.delimited import BARS
from xgrasp.readers.tables.parquet import as_json_lines, is_parquet
from xgrasp.readers.tables.rows import delimited_table
from xgrasp.readers.tables.table import Table

_CAUSES_SHOWN = 10
_SCORES = re.compile(r" *(?:[-+]?\d[-+.\de]*+ *){2,}+")
_OMEGAT_GLOSSARY = "# Glossary in tab-separated format"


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
    """Yield a pair for each record of a file."""
    if is_parquet(file):
        return _parquet_pairs(file, options, notice)
    if options.format is None and is_document(file):
        return _laid_out_pairs(file, options, notice)
    if not file.may_be_workbook:
        require_text(file)
    format = format_of(file, options.format)
    if options.format is None and _is_lone_resource(file, format, options):
        raise NoBitextError(
            "lone-resource",
            "{file} has the messages of one language; give it and the other language's file "
            "with --src and --tgt, or their folder",
            file=file.name,
        )
    if format != "xlsx":
        file.announce_encoding(notice)
    tables: Iterable[Table]
    match format:
        case "tmx":
            from xgrasp.readers.bitext.tools.tmx import tmx_pairs

            return tmx_pairs(file, options, notice)
        case "xliff":
            from xgrasp.readers.bitext.tools.xliff import xliff_parts

            return pairs_of_parts(file.name, xliff_parts(file, options), options, notice)
        case "po":
            from xgrasp.readers.bitext.tools.po import po_pairs

            return po_pairs(file, options)
        case "qt":
            from xgrasp.readers.bitext.tools.qt import qt_pairs

            return qt_pairs(file, options)
        case "wmt":
            from xgrasp.readers.bitext.tools.wmt import wmt_pairs

            return wmt_pairs(file, options)
        case "xml":
            raise NoBitextError(
                "other-xml",
                "{file} is XML, but neither TMX nor XLIFF, nor Qt's or WMT's",
                file=file.name,
            )
        case "parquet":
            raise NoBitextError("not-parquet", "{file} is not a Parquet file", file=file.name)
        case "xlsx":
            from xgrasp.readers.tables.workbooks import sheets

            tables = map(decode_if_wordfast, sheets(file, notice))
        case "json" | "jsonl":
            from xgrasp.readers.tables.json_tables import json_tables

            tables = json_tables(file, options.languages, options.named_columns)
        case _:
            table = _table_of_lines(file, format, options)
            return pairs_of_table(table, file.input_name, options, notice)
    parts = (pairs_of_table(table, file.input_name, options, notice) for table in tables)
    return pairs_of_parts(file.name, parts, options, notice)


def _is_lone_resource(file: InputFile, format: str | None, options: ReadOptions) -> bool:
    """JSON may map a text to its translation, but not if it is named for a third language."""
    if format != "json":
        return format in (None, "xml") and is_keyed(file)
    name = PurePath(file.input_name)
    codes = {language_code(each) for each in (name.stem, name.parent.name)}
    is_third = any(map(is_known_language, codes)) and codes.isdisjoint(options.languages)
    return is_third and file.preview.lstrip().startswith("{") and not has_json_lines(file)


def _parquet_pairs(file: InputFile, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
    with as_json_lines(file) as lines:
        for pair in pairs_of_file(lines, replace(options, format="jsonl"), notice):
            pair.is_record = True
            yield pair


def _laid_out_pairs(file: InputFile, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
    """Yield the pairs of a bilingual document's tables or cues. The rest needs the aligner."""
    from xgrasp.readers.documents.bilingual import read_bilingual

    pairs, source, target = read_bilingual(file, options, notice)
    yield from pairs
    yield from (untranslated(file.input_name, each.line) for each in (*source, *target))


def _table_of_lines(file: InputFile, format: str | None, options: ReadOptions) -> Table:
    is_raw = options.tokens == "raw"
    if is_raw and is_anki(file):
        return anki_table(file)
    table = delimited_table(file, format, literal=not is_raw)
    if file.preview.startswith(_OMEGAT_GLOSSARY):
        rows = islice(table.rows, 1, None)
        return replace(table, rows=rows, labels=[], width=0, notes={2: "comment"})
    if table.delimiter == BARS and options.columns is None and _is_phrase_table(file):
        raise DataError(
            "phrase-table-given",
            "{file} is a Moses phrase table, not parallel text; "
            "give the sentence pairs that it was made from",
            file=file.name,
        )
    return decode_if_wordfast(table)


def _is_phrase_table(file: InputFile) -> bool:
    """Say whether a file has Moses's scores after its two sides."""
    rows = [line.split(BARS) for line in file.preview.split("\n", 10)[:10] if BARS in line]
    return bool(rows) and all(
        len(row) > 2 and _SCORES.fullmatch(row[2][:200].rstrip()) and " " in row[2].strip()
        for row in rows
    )
