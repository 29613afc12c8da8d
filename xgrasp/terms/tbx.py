"""Writes a glossary as TBX 2008 (ISO 30042), the version that most translation tools import.

A TBX file names an XCS file, which lists the languages and the data categories that it may have.
"""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from xgrasp.export.units import NOT_XML
from xgrasp.results import cited
from xgrasp.terms.results import Glossary, Term

_DOCUMENT_TYPES = {
    "martif": 'PUBLIC "ISO 30042:2008A//DTD TBX core//EN" "TBXcoreStructV02.dtd"',
    "TBXXCS": 'PUBLIC "ISO 30042:2008A//DTD TBX XCS//EN" "tbxxcsdtd.dtd"',
}
_PREFERRED, _ADMITTED = "preferredTerm-admn-sts", "admittedTerm-admn-sts"


def tbx_bytes(glossary: Glossary) -> bytes:
    """Return the TBX file."""
    root = Element("martif", {"type": "TBX", "xml:lang": glossary.source_language})
    header = SubElement(root, "martifHeader")
    source = SubElement(SubElement(header, "fileDesc"), "sourceDesc")
    _add(source, "p", f"Extracted by xgrasp, by {glossary.method}")
    _add(SubElement(header, "encodingDesc"), "p", xcs_name(glossary), type="XCSURI")
    body = SubElement(SubElement(root, "text"), "body")
    for number, term in enumerate(glossary.terms, 1):
        _add_entry(SubElement(body, "termEntry", id=f"t{number}"), term, glossary)
    if not glossary.terms:
        # TBX asks for at least one entry, so this is a blank one.
        entry = SubElement(body, "termEntry", id="t0")
        for language in _add_languages(entry, glossary):
            SubElement(SubElement(language, "tig"), "term")
    return _document(root)


def xcs_name(glossary: Glossary) -> str:
    """Return the XCS file's name. Glossaries of the same languages share one."""
    return re.sub(r"[^\w.-]", "_", f"xgrasp.{'.'.join(_languages(glossary))}.xcs", flags=re.ASCII)


def xcs_bytes(glossary: Glossary) -> bytes:
    """Return the XCS file. Its data categories are a subset of the standard's default ones."""
    root = Element("TBXXCS", name="xgrasp", version="1.0", lang="en")
    _add(SubElement(root, "header"), "title", "Constraints on the glossaries of xgrasp")
    languages = SubElement(root, "languages")
    for tag in _languages(glossary):
        language = SubElement(languages, "langInfo")
        _add(language, "langCode", tag)
        _add(language, "langName", tag)
    categories = SubElement(root, "datCatSet")
    status = SubElement(
        categories, "termNoteSpec", name="administrativeStatus", datcatId="ISO12620A-020903"
    )
    _add(status, "contents", f"{_PREFERRED} {_ADMITTED}", datatype="picklist")
    context = SubElement(categories, "descripSpec", name="context", datcatId="ISO12620A-0503")
    _add(context, "contents", "", datatype="noteText")
    _add(context, "levels", "term")
    return _document(root)


def _languages(glossary: Glossary) -> tuple[str, str]:
    return glossary.source_language, glossary.target_language


def _add_languages(entry: Element, glossary: Glossary) -> list[Element]:
    return [SubElement(entry, "langSet", {"xml:lang": tag}) for tag in _languages(glossary)]


def _add_entry(entry: Element, term: Term, glossary: Glossary) -> None:
    if term.inconsistent:
        _add(entry, "note", "Translated inconsistently")
    if term.origin:
        _add(entry, "note", f"Example from {cited(term.origin)}")
    source, target = _add_languages(entry, glossary)
    _add_term(source, term.source, term.source_count, _PREFERRED, term.source_example)
    _add_term(target, term.target, term.count, _PREFERRED, term.target_example)
    for variant in term.variants:
        _add_term(target, variant.target, variant.count, _ADMITTED)


def _add_term(language: Element, text: str, count: int, status: str, example: str = "") -> None:
    group = SubElement(language, "tig")
    _add(group, "term", text)
    _add(group, "termNote", status, type="administrativeStatus")
    if example:
        _add(group, "descrip", example, type="context")
    _add(group, "note", f"Segments: {count}")


def _add(parent: Element, name: str, text: str, **attributes: str) -> None:
    SubElement(parent, name, attributes).text = NOT_XML.sub(" ", text)


def _document(root: Element) -> bytes:
    indent(root)
    head = (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE {root.tag} {_DOCUMENT_TYPES[root.tag]}>'
    )
    return f"{head}\n{tostring(root, encoding='unicode')}\n".encode()
