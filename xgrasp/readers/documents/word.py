"""Word documents: the body with its tables and text boxes, and then the notes.

The XML is streamed, since libraries for Word hold all of it and pass over tracked insertions.
"""

import re
from collections.abc import Iterator

from xgrasp.readers.cleaning.lines import GAP
from xgrasp.readers.documents.paragraphs import (
    LINE_BREAK,
    MAX_COLUMNS,
    Paragraph,
    check_count,
    texts_of,
)
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.packages import Package, linked_part, opened_package
from xgrasp.readers.files.safe_xml import Element, children, elements, local_name

_CHARACTERS = {"tab": " ", "ptab": " ", "br": LINE_BREAK, "cr": LINE_BREAK, "noBreakHyphen": "-"}
# Fallback repeats a text box for old programs, and rt is a reading above a character.
_UNSHOWN = {"pPr", "rPr", "del", "moveFrom", "Fallback", "rt", "sdtPr"}
_HEADING = re.compile(r"heading ?\d|(?:sub)?title", re.IGNORECASE)
_CONTENTS = re.compile(r"toc ?\d|table of figures", re.IGNORECASE)


def word_paragraphs(file: InputFile) -> Iterator[Paragraph]:
    """Yield the paragraphs as they read with all changes accepted, without heads and comments."""
    with opened_package(file) as package:
        main = _related(package, "").get("officeDocument", "word/document.xml")
        parts = _related(package, main)
        styles = _style_names(package.part(parts["styles"])) if "styles" in parts else {}
        yield from _body(package.part(main), styles)
        for kind in ("footnote", "endnote"):
            if name := parts.get(f"{kind}s"):
                notes = (
                    note
                    for note in elements(package.part(name), kind)
                    if _attribute(note, "type") in ("", "normal")
                )
                for number, note in enumerate(notes, 1):
                    for each in _paragraphs(note, styles):
                        yield each._replace(place={kind: str(number)})


def _related(package: Package, name: str) -> dict[str, str]:
    """Return the parts that a part refers to, by their kinds."""
    folder, slash, own = name.rpartition("/")
    listing = f"{folder}{slash}_rels/{own}.rels"
    links = elements(package.part(listing), "Relationship") if listing in package else ()
    found = ((link.get("Type", ""), linked_part(name, link.get("Target", ""))) for link in links)
    return {kind.rpartition("/")[2]: part for kind, part in found if part in package}


def _style_names(file: InputFile) -> dict[str, str]:
    """A style's id is in the language of the author's Word, but its name is always English."""
    return {
        _attribute(style, "styleId"): _attribute(children(style).get("name"), "val")
        for style in elements(file, "style")
    }


def _body(file: InputFile, styles: dict[str, str]) -> Iterator[Paragraph]:
    table, tables = None, 0
    for row, block in enumerate(elements(file, "p", "tr", outermost=True)):
        check_count(file.name, row, 0)
        if local_name(block) == "p":
            yield from _paragraphs(block, styles)
            continue
        if (around := next(block.iterancestors("{*}tbl"), None)) is not table:
            table, tables = around, tables + 1
        column = _number(block.find("{*}trPr/{*}gridBefore"), 0)
        for cell in block.xpath("*[local-name()='tc'] | *[local-name()='sdt']/*/*"):
            if local_name(cell) == "tc":
                place = tables, row, min(column, MAX_COLUMNS)
                yield from (each._replace(cell=place) for each in _paragraphs(cell, styles))
                column += _number(cell.find("{*}tcPr/{*}gridSpan"), 1)


def _paragraphs(block: Element, styles: dict[str, str]) -> Iterator[Paragraph]:
    """Yield an element's paragraphs. That of a text box follows the one that it is anchored in."""
    found: list[tuple[str, list[str]]] = []
    waiting: list[tuple[Element, list[str]]] = [(block, [])]
    while waiting:
        element, pieces = waiting.pop()
        name = local_name(element)
        if name == "t":
            pieces.append(element.text or "")
        elif name in _CHARACTERS or name == "oMath":
            pieces.append(_CHARACTERS.get(name, GAP))
        elif name not in _UNSHOWN and not (name == "r" and _is_hidden(element)):
            if name == "p":
                style, pieces = _attribute(element.find("{*}pPr/{*}pStyle"), "val"), []
                found.append((styles.get(style, style), pieces))
            waiting += ((child, pieces) for child in reversed(element))
    for style, pieces in found:
        if not _CONTENTS.fullmatch(style) and (written := "".join(pieces)) != GAP:
            for text in texts_of(written):
                yield Paragraph(text, is_heading=_HEADING.fullmatch(style) is not None)


def _is_hidden(run: Element) -> bool:
    mark = next(run[0].iterchildren("{*}vanish"), None) if len(run) else None
    return mark is not None and _attribute(mark, "val") not in ("0", "false", "off")


def _number(element: Element | None, default: int) -> int:
    value = _attribute(element, "val")
    return int(value) if value.isdecimal() and len(value) < 3 else default


def _attribute(element: Element | None, name: str) -> str:
    """Return an attribute in any namespace, as Strict documents have their own."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), "")
