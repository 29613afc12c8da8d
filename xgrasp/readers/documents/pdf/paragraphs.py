"""A PDF's text layer as paragraphs, which may run on over columns and pages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import msgspec

from xgrasp.languages import Language
from xgrasp.languages.scripts import HAN, KANA, LETTER
from xgrasp.readers.cleaning.broken_words import mend_hyphens, mend_ligatures
from xgrasp.readers.cleaning.pages import page_bodies
from xgrasp.readers.documents.paragraphs import (
    Paragraph,
    check_count,
    ends_with_mark,
    one_line,
)
from xgrasp.readers.documents.pdf.layout import Line, Word, columns_of, lines_of
from xgrasp.readers.documents.sides import differ_in_script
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
_LIST_ITEM = re.compile("[•◦▪■●‣\uf000-\uf0ff]|– (?![a-z])")
_NOTE_NUMBER = re.compile(f"[0-9⁰¹²³⁴-⁹]{{1,3}}(?=[A-Z][a-z]|(?![年月日])[{HAN}])")
"""Some fonts have raised digits of their own, which stand on the baseline."""
# Print spells out a link's address, which the document's other editions hide.
_NOT_PROSE = re.compile(r" ?\((?:https?|ftp)://[^()]{1,300}\)|(?<=[ .,;:)”。，])[⁰¹²³⁴-⁹]+")
_CONTENTS_ENTRY = re.compile(r"(?:[.·…] ?){8}\s*[\divxlc]{0,6}$")
_ROMAN_PAGE_NUMBER = re.compile(r"^[ivxl]{1,6}\b|\b[ivxl]{1,6}$")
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
        # A number by itself counts a line or a page, or is a table's cell.
        if LETTER.search(
            joined := _NOT_PROSE.sub("", one_line(lines.split("\n"))).lstrip("•◦▪■●‣– ")
        ):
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
    """Drop the contents' entries, and the heads and page numbers that stand outside the text."""
    downwards = [sorted(page, key=lambda line: line.baseline) for page in pages]
    texts = [[_ROMAN_PAGE_NUMBER.sub("0", line.text) for line in page] for page in downwards]
    bodies = [
        _up_to_gaps(lines, body, step)
        for lines, body in zip(downwards, page_bodies(texts), strict=True)
    ]
    # What recurs where other pages have their text, as "Article 5" may, is text.
    top, foot = (median([body[at].baseline for body in bodies if body] or [0]) for at in (0, -1))
    for page, body in zip(pages, map(set, bodies), strict=True):
        kept = (
            line
            for line in page
            if line in body or (top <= line.baseline <= foot and not line.text.isdecimal())
        )
        yield [line for line in kept if not _CONTENTS_ENTRY.search(line.text[-30:])]


def _up_to_gaps(lines: list[Line], body: slice, step: float) -> list[Line]:
    """Return a page's body, with the lines above and below it that no gap sets off from it."""
    gaps = [0, len(lines)] + [
        place
        for place, (above, line) in enumerate(pairwise(lines), 1)
        if line.baseline - above.baseline > _WIDER_STEP * step * min(above.size, line.size)
    ]
    first = max(gap for gap in gaps if gap <= body.start)
    return lines[first : min(gap for gap in gaps if gap >= body.stop)]


def _blocks(pages: Iterator[list[Line]], body_size: float, step: float) -> list[_Block]:
    blocks: list[_Block] = []
    # The body's latest paragraph, if it broke off. Notes and captions may come before it goes on.
    unfinished: _Block | None = None
    for number, page in enumerate(pages, 1):
        for column in columns_of(page):
            for place, line in enumerate(column):
                is_body = _is_same_size(line.size, body_size)
                note = not is_body and line.size < body_size and _NOTE_NUMBER.match(line.text)
                if note or not (place and _goes_on(column, place, step)):
                    if unfinished and is_body and _resumes(unfinished, column, place):
                        block = unfinished
                    else:
                        blocks.append(block := _Block(number, line.size, []))
                block.lines.append(line.text[note.end() :] if note else line.text)
                if is_body or line.size > body_size:
                    is_full = len(column) > 1 and _is_full(column, place, 6 * line.size)
                    breaks_off = is_body and is_full and not ends_with_mark(line.text)
                    unfinished = block if breaks_off else None
    return blocks


def _resumes(block: _Block, column: list[Line], place: int) -> bool:
    """Say whether a paragraph that broke off goes on at the top of a column, or below a note."""
    line = column[place]
    if place and _is_same_size(column[place - 1].size, line.size):
        return False
    if _LIST_ITEM.match(line.text) or differ_in_script(block.lines[-1], line.text):
        return False
    return (
        line.text[0].islower()
        or ends_with_mark(line.text)
        or _is_full(column, place, 6 * line.size)
    )


def _goes_on(column: list[Line], place: int, step: float) -> bool:
    """Say whether a line is in the same paragraph as the one above it."""
    above, line = column[place - 1], column[place]
    if not _is_same_size(above.size, line.size) or _LIST_ITEM.match(line.text):
        return False
    is_near = line.baseline - above.baseline <= _WIDER_STEP * step * line.size
    if ends_with_mark(above.text):
        if line.left > above.left + line.size / 2 or differ_in_script(above.text, line.text):
            return False
    elif sum((is_near, line.text[0].islower(), above.text.endswith(("-", ",")))) > 1:
        return True
    return is_near and _is_full(column, place - 1, line.first_width + 2 * line.size)


def _is_full(column: list[Line], place: int, room: float) -> bool:
    """Say whether a line ends with less than some room to spare in its column."""
    line, around = column[place], column[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS + 1]
    is_wide = line.right - line.left > _NARROWEST_COLUMN * line.size
    return is_wide and max(each.right for each in around) - line.right < room


def _is_same_size(first: float, second: float) -> bool:
    return max(first, second) <= _OTHER_SIZE * min(first, second)
