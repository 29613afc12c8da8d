"""Writes a glossary as CSV, XLSX, TBX or JSON Lines."""

import io
import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from xgrasp.export.spreadsheet import Cell, csv_bytes
from xgrasp.results import to_json
from xgrasp.terms.results import Glossary, Term

_COLUMN_WIDTHS = {
    "source": 24, "target": 36, "count": 8, "source_count": 14, "significance": 13, "score": 8,
    "inconsistent": 13, "variants": 36, "source_example": 50, "target_example": 70,
}  # fmt: skip
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_XML_HEAD = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">\n'
)


def _rows(glossary: Glossary) -> Iterator[list[Cell]]:
    yield list(_COLUMN_WIDTHS)
    for term in glossary.terms:
        cells = vars(term) | {
            "inconsistent": "yes" if term.inconsistent else "no",
            "variants": "; ".join(f"{each.target} ({each.count})" for each in term.variants),
        }
        yield [cells[column] for column in _COLUMN_WIDTHS]


def _as_csv(glossary: Glossary) -> bytes:
    return csv_bytes(_rows(glossary))


def _as_json_lines(glossary: Glossary) -> bytes:
    return "".join(f"{to_json(term)}\n" for term in glossary.terms).encode()


def _as_workbook(glossary: Glossary) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Terms")
        for column, width in enumerate(_COLUMN_WIDTHS.values()):
            sheet.set_column(column, column, width)
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(glossary.terms), len(_COLUMN_WIDTHS) - 1)
        for row, cells in enumerate(_rows(glossary)):
            for column, cell in enumerate(cells):
                # The plain `write` would take some text for a formula or a link.
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                write(row, column, cell)
    return file.getvalue()


def _as_tbx(glossary: Glossary) -> bytes:
    """Write TBX 2008, the version that most translation tools import."""
    root = Element("martif", {"type": "TBX", "xml:lang": "en"})
    description = SubElement(SubElement(root, "martifHeader"), "fileDesc")
    _add(SubElement(description, "sourceDesc"), "p", f"Extracted by xgrasp, by {glossary.method}")
    body = SubElement(SubElement(root, "text"), "body")
    for number, term in enumerate(glossary.terms, 1):
        _add_entry(SubElement(body, "termEntry", id=f"t{number}"), term, glossary)
    indent(root)
    return f"{_XML_HEAD}{tostring(root, encoding='unicode')}\n".encode()


def _add_entry(entry: Element, term: Term, glossary: Glossary) -> None:
    if term.inconsistent:
        _add(entry, "note", "Translated inconsistently")
    source, target = (
        SubElement(entry, "langSet", {"xml:lang": language})
        for language in (glossary.source_language, glossary.target_language)
    )
    _add_term(source, term.source, term.source_count, "preferred", term.source_example)
    _add_term(target, term.target, term.count, "preferred", term.target_example)
    for variant in term.variants:
        _add_term(target, variant.target, variant.count, "admitted")


def _add_term(language: Element, text: str, count: int, status: str, example: str = "") -> None:
    group = SubElement(language, "tig")
    _add(group, "term", text)
    _add(group, "termNote", f"{status}Term-admn-sts", type="administrativeStatus")
    if example:
        _add(group, "descrip", example, type="context")
    _add(group, "note", f"Segments: {count}")


def _add(parent: Element, name: str, text: str, **attributes: str) -> None:
    SubElement(parent, name, attributes).text = _NOT_XML.sub(" ", text)


WRITERS: dict[str, Callable[[Glossary], bytes]] = {
    "csv": _as_csv,
    "xlsx": _as_workbook,
    "tbx": _as_tbx,
    "jsonl": _as_json_lines,
}
