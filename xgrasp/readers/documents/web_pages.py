"""HTML as the paragraphs that a reader reads: no navigation, scripts or code."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from lxml import etree

from xgrasp.errors import DataError
from xgrasp.languages.scripts import LETTER
from xgrasp.readers.cleaning.lines import GAP
from xgrasp.readers.documents.paragraphs import (
    LINE_BREAK,
    MAX_COLUMNS,
    Paragraph,
    check_count,
    ends_with_mark,
    texts_of,
)

MAX_DEPTH = 2048

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|"
    "figure|footer|form|h[1-6r]|header|legend|li|main|menu|nav|[ou]l|p|pre|section|summary|table|"
    "t[dhr]"
)
_HEADING = re.compile("h[1-6]")
_UNSHOWN = re.compile(
    "title|script|style|noscript|template|svg|iframe|object|video|audio|canvas|button|select|"
    "textarea|dialog|nav|pre|rt|rp|del"
)
_UNSHOWN_ROLE = re.compile(
    r"\b(?:navigation|banner|contentinfo|search|menu(?:bar)?|toc|noteref|backlink|pagebreak)\b"
)
_UNSHOWN_CLASS = re.compile(
    r"(?<!\S)(?:headerlink|pagenum|mw-editsection|sr-only|visually-hidden|screen-reader-text|"
    r"pg-boilerplate)(?!\S)"
)
_INVISIBLE = re.compile(r"display: *none")
_CODE = ("code", "samp", "tt", "math")
_FURNITURE = re.compile(
    r"(?<![a-z])(?:nav(?:bar|box|igation|header|footer)?|menu|sidebar|breadcrumbs?|footer|masthead|"
    r"toc|pagination|cookies?|share|advert\w*)(?![a-z])"
)
_MOSTLY_LINKS = 0.7


@dataclass(slots=True)
class _Open:
    """An element whose end is yet to come."""

    tag: str
    first: int
    """The number of paragraphs before it."""
    is_block: bool = False
    hides: bool = False
    is_furniture: bool = False
    is_main: bool = False
    in_link: bool = False
    in_article: bool = False
    in_heading: bool = False
    cell: tuple[int, int, int] | None = None
    first_piece: int = 0


def html_paragraphs(name: str, blocks: Iterable[str], is_page: bool) -> Iterator[Paragraph]:
    """Yield the paragraphs of some HTML. A web page has more around its text than a book has."""
    collector = _Collector(name, is_page)
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True, no_network=True)
    size = 0
    for block in blocks:
        size += len(block)
        check_count(name, 0, size)
        parser.feed(block.encode(errors="replace"))
    parser.feed(b"\n")  # An empty text would be an error.
    yield from parser.close()


class _Collector:
    """Takes the parser's events, so that no tree is built."""

    def __init__(self, name: str, is_page: bool) -> None:
        self._name, self._is_page = name, is_page
        self._open = [_Open("", 0)]
        self._paragraphs: list[Paragraph] = []
        self._furniture: list[range] = []
        self._main: list[range] = []
        self._pieces: list[str] = []
        self._linked = self._line = self._rows = 0
        self._tables: list[list[int]] = []
        """The number, present row and next column of each open table."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise DataError(
                "deep-html",
                "{file} nests its tags past the limit of {limit:,} levels; save it as text",
                file=self._name,
                limit=MAX_DEPTH,
            )
        outer = self._open[-1]
        if outer.hides:
            self._open.append(_Open(tag, 0, hides=True))
            return
        if is_block := _BLOCK.fullmatch(tag) is not None:
            self._end_paragraph()
        if (line := attributes.get("data-xgrasp-line", "")).isdecimal():
            self._line = int(line[:9])
        role = attributes.get("role", "")
        is_main = tag == "main" or role == "main"
        hides = _is_unshown(tag, attributes)
        if tag == "br" or (tag in _CODE and not hides):
            self._pieces.append(LINE_BREAK if tag == "br" else GAP)
        self._open.append(
            _Open(
                tag,
                len(self._paragraphs),
                is_block,
                hides or tag in _CODE,
                self._is_page and is_block and _is_furniture(tag, attributes, outer.in_article),
                is_main,
                outer.in_link or (tag == "a" and "href" in attributes),
                outer.in_article or is_main or tag in ("article", "section"),
                outer.in_heading or _HEADING.fullmatch(tag) is not None,
                None if hides else self._cell(tag, attributes) or outer.cell,
                len(self._pieces),
            )
        )

    def data(self, text: str) -> None:
        if not (inner := self._open[-1]).hides:
            self._pieces.append(text)
            self._linked += inner.in_link and len(text.strip())

    def end(self, tag: str) -> None:
        inner = self._open[-1]
        if inner.is_block:
            self._end_paragraph()
        if len(self._open) > 1:
            self._open.pop()
        if inner.hides:
            return
        if tag == "table":
            self._tables.pop()
        elif tag == "sup":
            self._drop_note_mark(inner.first_piece)
        if inner.is_furniture or inner.is_main:
            spans = self._main if inner.is_main else self._furniture
            spans.append(range(inner.first, len(self._paragraphs)))

    def close(self) -> list[Paragraph]:
        """Return the paragraphs of the main part, if one is marked, that are not furniture."""
        self._end_paragraph()
        paragraphs = self._paragraphs
        sizes = [0, *accumulate(len(each.text) for each in paragraphs)]
        main = list(filter(None, self._main))
        text = sum(sizes[span.stop] - sizes[span.start] for span in main) or sizes[-1]
        # The element around the whole text may have a class such as `has-sidebar`.
        furniture = [
            span for span in self._furniture if 2 * (sizes[span.stop] - sizes[span.start]) < text
        ]
        count = len(paragraphs)
        marks = zip(
            _covered(main or [range(count)], count), _covered(furniture, count), strict=True
        )
        return [each for each, mark in zip(paragraphs, marks, strict=True) if mark == (True, False)]

    def _cell(self, tag: str, attributes: Mapping[str, str]) -> tuple[int, int, int] | None:
        if tag == "table":
            self._rows += 1
            self._tables.append([self._rows, self._rows, 0])
        elif tag == "tr" and self._tables:
            self._rows += 1
            self._tables[-1][1:] = self._rows, 0
        elif tag in ("td", "th") and self._tables:
            table, row, column = self._tables[-1]
            span = attributes.get("colspan", "")[:2]
            self._tables[-1][2] += int(span) if span.isdecimal() else 1
            return table, row, min(column, MAX_COLUMNS)
        return None

    def _drop_note_mark(self, first: int) -> None:
        """Drop a raised number, which would become part of a word, unless it is a power."""
        raised, before = self._pieces[first : first + 9], "".join(self._pieces[first - 1 : first])
        if not (LETTER.search("".join(raised)) or before[-1:].isdigit()):
            del self._pieces[first : first + 9]

    def _end_paragraph(self) -> None:
        text, inner = "".join(self._pieces).strip(), self._open[-1]
        is_menu = self._linked > _MOSTLY_LINKS * len(text) and not ends_with_mark(text)
        self._pieces, self._linked = [], 0
        if text.strip(GAP) and (inner.in_heading or not (is_menu and self._is_page)):
            self._paragraphs += (
                Paragraph(each, {}, inner.in_heading, self._line, cell=inner.cell)
                for each in texts_of(text)
            )
            check_count(self._name, len(self._paragraphs), 0)


def _is_unshown(tag: str, attributes: Mapping[str, str]) -> bool:
    if _UNSHOWN.fullmatch(tag):
        return True
    # A page may hide its body until a script has run.
    if not attributes or tag in ("html", "body"):
        return False
    said = attributes.get
    return bool(
        "hidden" in attributes
        or said("aria-hidden") == "true"
        or _UNSHOWN_ROLE.search(f"{said('role')} {said('epub:type')}")
        or _UNSHOWN_CLASS.search(said("class", ""))
        or _INVISIBLE.search(said("style", ""))
    )


def _is_furniture(tag: str, attributes: Mapping[str, str], in_article: bool) -> bool:
    if tag in ("header", "footer", "aside") and not in_article:
        return True
    # The id of a section is made from its title.
    own = "" if in_article or tag == "section" or _HEADING.match(tag) else attributes.get("id", "")
    return _FURNITURE.search(f"{attributes.get('class', '')} {own}".lower()) is not None


def _covered(spans: list[range], count: int) -> Iterator[bool]:
    """Say of each paragraph whether any of the spans has it."""
    changes = [0] * (count + 1)
    for span in spans:
        changes[span.start] += 1
        changes[span.stop] -= 1
    return map(bool, accumulate(changes[:count]))
