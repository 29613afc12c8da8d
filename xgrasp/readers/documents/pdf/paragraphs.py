"""A PDF's text layer as paragraphs, which may run on over columns and pages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import msgspec

from xgrasp.languages import Language
from xgrasp.languages.scripts import HAN, KANA
from xgrasp.readers.cleaning.broken_words import mend_hyphens, mend_ligatures
from xgrasp.readers.cleaning.pages import page_bodies
from xgrasp.readers.documents.paragraphs import (
    Paragraph,
    check_count,
    differ_in_script,
    ends_with_mark,
    one_line,
)
from xgrasp.readers.documents.pdf.layout import Line, Word, columns_of, lines_of
from xgrasp.readers.files.confined import parsed
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.files.other_kinds import UnreadableError

_OTHER_SIZE = 1.12
_WIDER_STEP = 1.25
_NEIGHBOURS = 4
_NARROWEST_COLUMN = 10
_LONGEST_HEADING = 200
_LINES_ON_A_SCAN = 2
"""A scanner may stamp a line or two of real text on its picture."""
_LIST_ITEM = re.compile("[•◦▪■●‣\uf000-\uf0ff]")
_CONTENTS_ENTRY = re.compile(r"(?:[.·…] ?){5}\s*[\divxlc]{1,6}$")
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uefff\ufffd]")
# Fonts give radicals for the characters that look the same, and ligatures for letters.
_LOOK_ALIKES = re.compile("[\u2f00-\u2fd5\ufb00-\ufb06]")
_SPACE_IN_UNSPACED = re.compile(f" (?<=[{HAN}{KANA}，。、；：] )(?=[{HAN}{KANA}，。、；：])")


@dataclass
class _Block:
    """The lines of a paragraph."""

    page: int
    size: float
    lines: list[str]


def pdf_paragraphs(file: InputFile, language: Language, notice: Notice) -> Iterator[Paragraph]:
    """Yield each paragraph with the page that it starts on, without heads and page numbers."""
    pages = _pages(file, notice)
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    steps = Counter(
        round((line.baseline - above.baseline) / line.size, 1)
        for page in pages
        for column in columns_of(page)
        for above, line in pairwise(column)
        if line.size and not ends_with_mark(above.text)
    )
    step = steps.most_common(1)[0][0] if steps else 1.2
    blocks = _blocks(_without_furniture(pages, step), body_size, step)
    # The whole text is the evidence for each hyphen. None is mended over two blank lines.
    text = "\n\n\n".join("\n".join(block.lines) for block in blocks).replace("\xad\n", "-\n")
    text = mend_hyphens(mend_ligatures(text, language), language)
    text = _LOOK_ALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    for block, lines in zip(blocks, text.split("\n\n\n"), strict=False):
        is_heading = block.size > _OTHER_SIZE * body_size and len(lines) < _LONGEST_HEADING
        lines = lines if is_heading else _SPACE_IN_UNSPACED.sub("", lines)
        if joined := one_line(lines.split("\n")).lstrip("•◦▪■●‣ "):
            yield Paragraph(joined, {"page": str(block.page)}, is_heading)


def _pages(file: InputFile, notice: Notice) -> list[list[Line]]:
    """Return each page's lines, and refuse a file that has no text to speak of."""
    decode = msgspec.json.Decoder(tuple[list[list[Word]], bool]).decode
    pages, scanned, lines, characters, unmapped = [], [], 0, 0, 0
    with parsed(file, "xgrasp.readers.documents.pdf.extraction") as dump:
        for number, (rows, has_pictures) in enumerate(map(decode, dump), 1):
            pages.append(lines_of(rows))
            text = "".join(line.text for line in pages[-1])
            lines, characters = lines + len(pages[-1]), characters + len(text)
            unmapped += len(_UNMAPPED.findall(text))
            check_count(file.name, lines, characters)
            scanned += [number] * (has_pictures and len(rows) <= _LINES_ON_A_SCAN * (lines > 0))
    if not lines or (
        len(scanned) == len(pages) and len({str(page) for page in pages}) < len(pages)
    ):
        raise UnreadableError(
            "scanned-pdf",
            "{file} is a scan: it has no text layer; run OCR on it first, with OCRmyPDF for one",
            file=file.name,
        )
    if 4 * unmapped > characters:
        raise UnreadableError(
            "garbled-pdf",
            "the fonts of {file} do not say which characters they show; run OCR on it first",
            file=file.name,
        )
    if scanned:
        notice(
            f"{file.name} has pictures and hardly any text on {len(scanned):,} of its "
            f"{len(pages):,} pages, first on page {scanned[0]}; a scan needs OCR."
        )
    return pages


def _without_furniture(pages: list[list[Line]], step: float) -> Iterator[list[Line]]:
    """Drop heads, page numbers and the contents' entries. The first two stand off from the text."""
    downwards = [sorted(page, key=lambda line: line.baseline) for page in pages]
    bodies = page_bodies([[line.text for line in page] for page in downwards])
    for page, lines, body in zip(pages, downwards, bodies, strict=True):
        gaps = [0, len(lines)] + [
            place
            for place, (above, line) in enumerate(pairwise(lines), 1)
            if line.baseline - above.baseline > _WIDER_STEP * step * min(above.size, line.size)
        ]
        first = max(gap for gap in gaps if gap <= body.start)
        kept = set(lines[first : min(gap for gap in gaps if gap >= body.stop)])
        yield [
            line for line in page if line in kept and not _CONTENTS_ENTRY.search(line.text[-30:])
        ]


def _blocks(pages: Iterator[list[Line]], body_size: float, step: float) -> list[_Block]:
    blocks: list[_Block] = []
    # The body's latest paragraph, if it broke off. Notes and captions may come before it goes on.
    unfinished: _Block | None = None
    for number, page in enumerate(pages, 1):
        for column in columns_of(page):
            for place, line in enumerate(column):
                is_body = _is_same_size(line.size, body_size)
                follows_note = place and not _is_same_size(column[place - 1].size, line.size)
                if place and _goes_on(column, place, step):
                    pass
                elif (
                    unfinished
                    and is_body
                    and (follows_note or not place)
                    and _may_go_on(unfinished, line)
                ):
                    block = unfinished
                else:
                    blocks.append(block := _Block(number, line.size, []))
                block.lines.append(line.text)
                if is_body or line.size > body_size:
                    breaks_off = is_body and not ends_with_mark(line.text)
                    unfinished = (
                        block if breaks_off and _is_full(column, place, 6 * line.size) else None
                    )
    return blocks


def _goes_on(column: list[Line], place: int, step: float) -> bool:
    """Say whether a line is in the same paragraph as the one above it."""
    above, line = column[place - 1], column[place]
    if not _is_same_size(above.size, line.size) or _LIST_ITEM.match(line.text):
        return False
    is_near = line.baseline - above.baseline <= _WIDER_STEP * step * line.size
    if ends_with_mark(above.text):
        if line.left > above.left + line.size / 2 or differ_in_script(above.text, line.text):
            return False
    elif line.text[0].islower() and (is_near or above.text.endswith("-")):
        return True
    return is_near and _is_full(column, place - 1, line.first_width + 2 * line.size)


def _may_go_on(block: _Block, line: Line) -> bool:
    return not (_LIST_ITEM.match(line.text) or differ_in_script(block.lines[-1], line.text))


def _is_full(column: list[Line], place: int, room: float) -> bool:
    """Say whether a line ends with less than some room to spare in its column."""
    line, around = column[place], column[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
    is_wide = line.right - line.left > _NARROWEST_COLUMN * line.size
    return is_wide and max(each.right for each in around) - line.right < room


def _is_same_size(first: float, second: float) -> bool:
    return max(first, second) <= _OTHER_SIZE * min(first, second)
