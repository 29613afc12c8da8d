"""Telling which format a bitext is in."""

import re

from xgrasp.errors import UsageError
from xgrasp.readers.files.opening import InputFile

SUFFIXES = {
    "tsv": (".tsv", ".tab"),
    "csv": (".csv",),
    "bars": (),
    "xlsx": (".xlsx", ".xlsm", ".xls", ".ods"),
    "json": (".json",),
    "jsonl": (".jsonl", ".ndjson"),
    "tmx": (".tmx",),
    "xliff": (".xlf", ".xliff", ".sdlxliff", ".mxliff", ".mqxliff"),
    "po": (".po",),
    "qt": (".ts",),
    "wmt": (),
    "parquet": (".parquet",),
}
FORMATS = tuple(SUFFIXES)
DELIMITED = ("tsv", "csv", "bars")
FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}

_ALIASES = {"|||": "bars", "fast-align": "bars", "tatoeba": "tsv"}
_XML_ROOT = re.compile(r"<(?:\w+:)?(tmx|xliff|TS|dataset(?= id=))[\s>]")
_FORMAT_OF_ROOT = {"TS": "qt", "dataset": "wmt"}
_JSON_START = re.compile(r'\{\s*+"|\[\s*+[\[{]|\["[^\t\n]*\]\s*$', re.MULTILINE)
_PO_ENTRY = re.compile(r'^msgstr(?:\[0\])? +"', re.MULTILINE)


def format_of(file: InputFile, given: str | None = None) -> str | None:
    """Return a file's format; None for delimited text, whose lines will tell; "xml" for others."""
    if given is not None:
        name = _ALIASES.get(given.lower()) or FORMAT_OF_SUFFIX.get(f".{given.lower()}", given)
        if name not in FORMATS:
            raise UsageError(
                "unknown-bitext-format",
                "--format {format} is not one of {formats}",
                format=given,
                formats=", ".join(FORMATS),
            )
        return name
    if file.may_be_workbook:
        return "xlsx"
    start, hinted = file.preview.lstrip(), FORMAT_OF_SUFFIX.get(file.suffix)
    if start.startswith("<") and (root := _XML_ROOT.search(start)):
        return _FORMAT_OF_ROOT.get(root[1], root[1])
    if start.startswith("<?xml"):
        return "xml"
    # Programs save delimited text as .xls, and tabs as .csv.
    if hinted in (*DELIMITED, "xlsx") or not start:
        return None
    if hinted is None and _JSON_START.match(start):
        return "json"
    return hinted or ("po" if _PO_ENTRY.search(start) else None)
