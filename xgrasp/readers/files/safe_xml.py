"""Streaming XML that reads no other file and keeps within limits."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import Any

from lxml import etree

from xgrasp.errors import DataError
from xgrasp.readers.files.opening import InputFile

Element = Any

MAX_TAGS_BETWEEN_ELEMENTS = 1_000_000
MAX_CHARACTERS_BETWEEN_ELEMENTS = 1 << 28
"""All that comes between two of the elements asked for is held in memory."""

# Translation tools write control characters and HTML's entities, though XML allows neither.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCE = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(#\d{1,2};|#x0{0,3}1?[\da-fA-F];|\w{2,8};)")


def elements(file: InputFile, *local_names: str, outermost: bool = False) -> Iterator[Element]:
    """Yield each complete element with one of these names, in any namespace.

    With `outermost`, one that is within another stays part of that.
    An element is emptied once the next is asked for; its ancestors keep their attributes.
    libxml2 limits the depth of nesting and the expansion of entities.
    """
    wanted = [f"{{*}}{name}" for name in local_names]
    parser = etree.XMLPullParser(
        tag=wanted,
        encoding="utf-8",
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,  # An sdlxliff file has the whole original document in one text node.
    )
    tags = characters = 0
    try:
        for block in _well_formed_blocks(file):
            parser.feed(block.encode(errors="replace"))
            tags, characters = tags + block.count("<"), characters + len(block)
            for _, element in parser.read_events():
                if outermost and next(element.iterancestors(wanted), None) is not None:
                    continue
                tags = characters = 0
                yield element
                _discard(element)
            if tags > MAX_TAGS_BETWEEN_ELEMENTS or characters > MAX_CHARACTERS_BETWEEN_ELEMENTS:
                raise DataError(
                    "large-xml-element",
                    "{file} passes the limit of {tags:,} tags or {characters:,} characters "
                    "without a complete <{element}>",
                    file=file.name,
                    tags=MAX_TAGS_BETWEEN_ELEMENTS,
                    characters=MAX_CHARACTERS_BETWEEN_ELEMENTS,
                    element=local_names[0],
                )
        parser.close()
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        raise DataError(
            "bad-xml",
            "{file} is damaged XML, or past a limit: {cause}",
            file=file.name,
            cause=cause,
        ) from error


def local_name(element: Element) -> str:
    """Return an element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def children(element: Element) -> dict[str, Element]:
    """Return an element's first child of each name, in any namespace; faster than `find`."""
    return {child.tag.rpartition("}")[2]: child for child in reversed(element)}


def _well_formed_blocks(file: InputFile) -> Iterator[str]:
    unfinished, started = "", False
    for block in file.text_blocks():
        text = unfinished + block if started else block.lstrip()
        started = started or bool(text)
        # A reference may be cut in two by the end of a block.
        cut = text.find("&", max(0, len(text) - 10))
        text, unfinished = (text, "") if cut < 0 or not block else (text[:cut], text[cut:])
        yield _REFERENCE.sub(_character, _CONTROLS.sub(" ", text))


def _character(reference: re.Match[str]) -> str:
    name = reference[1]
    if name.startswith("#"):
        code = int(name[2:-1], 16) if name[1] == "x" else int(name[1:-1])
        return " " if code < 32 else reference[0]
    character = html5.get(name, "&")
    return reference[0] if character.isascii() else character


def _discard(element: Element) -> None:
    element.clear(keep_tail=True)
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent
