"""Writes texts with their translations for a translator's tools: TMX, XLSX or TSV."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import BinaryIO, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from xgrasp import __version__
from xgrasp.export.spreadsheet import Cell, Highlighted, write_workbook
from xgrasp.store.origins import RESERVED_KEYS

Tags = tuple[str, str]
"""The full tags of a source and a target language, such as zh-TW and en-GB."""

SCORE = "score"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_TEXT_WIDTH, _FIELD_WIDTH = 60, 16
_DATE = r"\d{8}T\d{6}Z"
_ATTRIBUTES = {
    "tuid": r"\S+",
    "creationid": ".+",
    "changeid": ".+",
    "creationdate": _DATE,
    "changedate": _DATE,
    "lastusagedate": _DATE,
}
"""The fields that TMX has an attribute for, and the values that it allows there."""
_OWN_PROPERTIES = {key: f"x-{key}" for key in (*RESERVED_KEYS, SCORE)}


class Unit(NamedTuple):
    """A text and its translation, either of which may be empty."""

    source: str
    target: str
    fields: Mapping[str, Cell]
    doubtful: bool = False
    """Whether a workbook highlights it for review."""
    tags: Tags | None = None
    """Its own languages, if they are not the whole file's."""


def write_units(
    units: Iterable[Unit], tags: Tags, keys: Sequence[str], format: str, file: BinaryIO
) -> None:
    """Write units as "xlsx", "tmx" or "tsv".

    A workbook has a column for each field in `keys`, and TSV only the texts and score. TMX has
    all fields, and leaves out a unit with an empty side.
    """
    if format == "xlsx":
        names = tags if tags[0] != tags[1] else ("source", "target")
        widths = dict.fromkeys(names, _TEXT_WIDTH)
        widths |= {f"{key}_field" if key in names else key: _FIELD_WIDTH for key in keys}
        write_workbook(file, "Pairs", widths, (_row(unit, keys) for unit in units))
    elif format == "tmx":
        file.writelines(NOT_XML.sub(" ", text).encode() for text in _tmx(units, tags))
    else:
        rows = ((unit.source, unit.target, str(unit.fields[SCORE])) for unit in units)
        lines = ("\t".join(" ".join(cell.split()) for cell in row) for row in rows)
        file.writelines(f"{line}\n".encode() for line in lines)


def _row(unit: Unit, keys: Sequence[str]) -> list[Cell]:
    cells = [unit.source, unit.target, *map(unit.fields.get, keys)]
    return Highlighted(cells) if unit.doubtful else cells


def _tmx(units: Iterable[Unit], tags: Tags) -> Iterator[str]:
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n'
        f'<tmx version="1.4">\n<header creationtool="xgrasp" creationtoolversion="{__version__}" '
        'segtype="sentence" o-tmf="xgrasp" adminlang="en" datatype="plaintext" '
        f"srclang={quoteattr(tags[0])}/>\n<body>\n"
    )
    for unit in units:
        if unit.source and unit.target:
            yield _tmx_unit(unit, tags)
    yield "</body>\n</tmx>\n"


def _tmx_unit(unit: Unit, usual: Tags) -> str:
    tags = unit.tags or usual
    attributes = "" if tags[0] == usual[0] else f" srclang={quoteattr(tags[0])}"
    children = []
    for key, cell in unit.fields.items():
        value = "" if cell is None else str(cell)
        if key in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[key], value):
            attributes += f" {key}={quoteattr(value)}"
        elif value and key == "note":
            children.append(f"<note>{_text(value)}</note>")
        elif value:
            name = quoteattr(_OWN_PROPERTIES.get(key, key))
            children.append(f"<prop type={name}>{_text(value)}</prop>")
    for tag, text in zip(tags, unit[:2], strict=True):
        children.append(f"<tuv xml:lang={quoteattr(tag)}><seg>{_text(text)}</seg></tuv>")
    return "\n  ".join([f"<tu{attributes}>", *children]) + "\n</tu>\n"


def _text(text: str) -> str:
    """A parser would turn a bare carriage return into a line feed."""
    return escape(text, {"\r": "&#13;"})
